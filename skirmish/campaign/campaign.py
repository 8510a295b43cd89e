"""A run in play, under the window or the terminal. Each change is saved before it is shown."""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.campaign import progress, shelf, story_copy
from skirmish.campaign.camp import CampChoice
from skirmish.campaign.founding import company_run, story_run
from skirmish.campaign.kit import with_armoury
from skirmish.campaign.lore import USUAL_DIFFICULTY, lore
from skirmish.campaign.progress import Stage
from skirmish.campaign.run import Contract, Outcome, Run
from skirmish.campaign.saving import RunBattleFiles, battle_path, read_run, write_run
from skirmish.engine.battle import Battle
from skirmish.engine.stream import fresh_seed
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.atomic import explaining, remove_stale_drafts
from skirmish.files.campaigns import Story
from skirmish.files.definitions.library import Definitions
from skirmish.files.locks import Claim
from skirmish.files.paths import is_file
from skirmish.files.saves import Saved, read_saved
from skirmish.files.saves.faults import DamageError
from skirmish.match import Match
from skirmish.match.autosave import Autosave
from skirmish.model.scenario import Scenario

REBUILT = (
    "The campaign's own file was damaged, so it has been rebuilt from its battles. "
    "Any choices since the last battle are to be made again."
)
RESTARTED = "The save of the battle under way was damaged. It starts again, on the same dice."


class Campaign:
    """No other game can open the run until `close`.

    Whatever fails raises SkirmishError, and leaves `run` as it was.
    """

    def __init__(self, folder: Path, run: Run, story: Story | None, claim: Claim) -> None:
        self.folder, self.run, self.story = folder, run, story
        self.notices: list[str] = []  # for the front end to take, and tell
        self._claim = claim
        self._match: Match | None = None

    @classmethod
    def found(
        cls, banner: str | None = None, difficulty: str | None = None, seed: int | None = None
    ) -> Self:
        """A new run of the generated campaign."""
        banner = banner or next(iter(lore().banners))
        if reason := shelf.why_locked(banner):
            raise SkirmishError(f"{lore().banners[banner].title}: not yet yours. {reason}")
        seed = fresh_seed() if seed is None else seed
        run = company_run(seed, banner, difficulty or USUAL_DIFFICULTY)
        return cls._started(shelf.new_folder(run.title), run, None)

    @classmethod
    def begin(cls, story: Story, seed: int | None = None) -> Self:
        """A new run of a story."""
        seed = fresh_seed() if seed is None else seed
        run = story_run(seed, story, story_copy.source_of(story.path))
        folder = shelf.new_folder(run.title)
        assert run.story, "it is a story's run"
        run = replace(run, story=replace(run.story, copy=story_copy.copied(story, folder)))
        return cls._started(folder, run, story_copy.story_of(run, folder))

    @classmethod
    def _started(cls, folder: Path, run: Run, story: Story | None) -> Self:
        claim = shelf.claimed(folder)
        write_run(folder, run)
        return cls(folder, run, story, claim)

    @classmethod
    def open(cls, folder: Path) -> Self:
        """It settles a battle that was finished, if the game was stopped before it could."""
        claim = shelf.claimed(folder)
        try:
            remove_stale_drafts(folder)
            run, was_sound = read_run(folder)
            campaign = cls(folder, run, story_copy.story_of(run, folder), claim)
            campaign._recover(was_sound)
        except BaseException:
            claim.release()
            raise
        return campaign

    def close(self) -> None:
        self._claim.release()

    @property
    def stage(self) -> Stage:
        return progress.stage(self.run, self.story)

    @property
    def known(self) -> Definitions:
        """All the weapons, traits and spells that its members may have."""
        return with_armoury(self.story.known if self.story else catalogue.definitions(), self.run)

    def choices(self) -> list[CampChoice]:
        return list(progress.choices(self.run, self.story))

    def go_on(self, run: Run) -> None:
        """With a pick's `after`, or a run from `kit`. One that is out of date is refused."""
        if run.revision != self.run.revision:
            raise SkirmishError("That choice is no longer open.")
        run = replace(run, revision=run.revision + 1)
        write_run(self.folder, run)
        self.run = run
        self._note_any_honour()

    def replay_path(self, number: int) -> Path:
        return battle_path(self.folder, number)

    def preview(
        self, contract: Contract | None = None, fighters: Sequence[str] | None = None
    ) -> Scenario:
        """The battle that `engage` would start, to look at and to deploy on."""
        return progress.battle_of(progress.engaged(self.run, contract, fighters), self.story)

    def engage(
        self,
        contract: Contract | None = None,
        fighters: Sequence[str] | None = None,
        cells: Mapping[str, Cell] | None = None,
    ) -> None:
        """Commits the company to a battle, as `progress.engaged` says. `match` then plays it."""
        if self.stage is not Stage.ROAD:
            raise SkirmishError("The company is not ready to march.")
        run = progress.engaged(self.run, contract, fighters, cells)
        progress.battle_of(run, self.story)  # which refuses a deployment that cannot be
        self.go_on(run)

    def match(self) -> Match:
        """The battle under way, from where it stands. Give it to `leave` however it stops."""
        saved = self._saved_battle()
        if saved:
            battle = Battle.resume(saved.record)
            battle.notices += saved.notices
        else:
            scenario = progress.battle_of(self.run, self.story)
            battle = Battle(scenario, progress.battle_seed(self.run))
        record, files = battle.record(), RunBattleFiles(self.folder, self.run, saved)
        store = Autosave(record, saved, files)
        store.update(record)
        self._match = Match(battle, store=store)
        return self._match

    def leave(self, match: Match) -> None:
        """Saves the battle, and settles it if it is over. Doing so again changes nothing."""
        match.close()
        record = match.replay()
        if record.finished and match is self._match:
            self.go_on(progress.settled(self.run, self.story, record))
            self._match = None

    def _recover(self, was_sound: bool) -> None:
        saved = self._saved_battle() if self.run.engagement else None
        if saved and saved.record.finished:
            self.go_on(progress.settled(self.run, self.story, saved.record))
        elif not was_sound:
            self.go_on(self.run)
        self.notices += [REBUILT] * (not was_sound)
        self._note_any_honour()

    def _saved_battle(self) -> Saved | None:
        """One that is damaged, or has had a referee, is set aside and never written over."""
        path = self.replay_path(self.run.number)
        if not is_file(path):
            return None
        try:
            if (saved := read_saved(path)).record.scenario.stock is None:
                return saved
        except SkirmishError as error:
            if not isinstance(error.__cause__, DamageError):
                raise
        aside = (path.with_suffix(f".damaged-{number}") for number in count(1))
        with explaining(path, "the battle"):
            path.rename(next(each for each in aside if not each.exists()))
        self.notices.append(RESTARTED)
        return None

    def _note_any_honour(self) -> None:
        if self.run.end is Outcome.WON and not self.story:
            shelf.honour(self.folder)
