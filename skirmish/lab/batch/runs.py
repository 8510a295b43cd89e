"""Whole runs of a campaign between bots, and what is counted of them."""

import sys
from contextlib import redirect_stdout
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from skirmish.campaign import steward
from skirmish.campaign.founding import company_run, story_run
from skirmish.campaign.lore import COMPANY
from skirmish.campaign.run import Outcome
from skirmish.campaign.saving import battle_path
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.campaigns import Story, load_campaign
from skirmish.files.named import version_of
from skirmish.files.paths import Stamp, is_file
from skirmish.files.saves.writing import to_bytes
from skirmish.lab.batch.intervals import Estimate, share
from skirmish.lab.batch.keeping import csv_text

EARLY = 3  # battles


class Expedition(NamedTuple):
    """What all the runs of a batch share."""

    source: str  # `company`, or what `source_of` gives for a story
    banner: str
    difficulty: str
    players: tuple[str, str | None]  # as the steward takes them
    keeps_saves: bool
    path: Path | None = None  # of a story that is not built in


class RunBattle(NamedTuple):
    scenario: str  # in the generated campaign, the mission
    title: str
    won: bool
    rounds: int
    dead: int  # in the whole run so far
    save: bytes  # empty unless asked for


class PlayedRun(NamedTuple):
    number: int  # from 1
    seed: int
    completed: bool
    battles: tuple[RunBattle, ...]


def play_run(expedition: Expedition, number: int, seed: int) -> PlayedRun:
    source, banner, difficulty, players, keeps_saves, path = expedition
    story = None if source == COMPANY else _story(path or catalogue.campaigns()[source])
    run = story_run(seed, story, source) if story else company_run(seed, banner, difficulty)
    battles = []
    try:
        with redirect_stdout(sys.stderr):  # what a user's bot prints must not spoil JSON
            for record, run in steward.played_out(run, story, players):  # noqa: B020
                fought, dead = run.battles[-1], len(run.members) - len(run.serving)
                won, save = fought.outcome is Outcome.WON, to_bytes(record) if keeps_saves else b""
                name = record.scenario.name
                battles.append(RunBattle(name, fought.title, won, fought.rounds, dead, save))
    except SkirmishError as error:
        raise SkirmishError(f"run {number} (seed {seed}): {error}") from None
    return PlayedRun(number, seed, run.end is Outcome.WON, tuple(battles))


def _story(path: Path) -> Story:
    return _story_at(path, version_of(path))


@lru_cache(maxsize=1)
def _story_at(path: Path, version: Stamp | None) -> Story:
    """One copy for all of a worker's runs."""
    return load_campaign(path)


def save_run(played: PlayedRun, folder: Path, force: bool) -> None:
    """Unless forced, it writes nothing where a different run has its folder."""
    home = folder / f"run-{played.number:04}"
    saves = {battle_path(home, n): each.save for n, each in enumerate(played.battles, 1)}
    with explaining(home, "the run"):
        for path, save in saves.items():
            if not force and is_file(path) and path.read_bytes() != save:
                raise SkirmishError(
                    f"--save: {path} holds a different battle. Name another folder, or add "
                    "--force to replace it."
                )
        for path, save in saves.items():
            write_atomically(path, save)
        later = len(saves) + 1  # the run that it replaces may have been longer
        while force and is_file(stale := battle_path(home, later)):
            stale.unlink()
            later += 1


class RunResults:
    def __init__(self) -> None:
        self.runs: list[PlayedRun] = []

    def add(self, played: PlayedRun) -> None:
        battles = tuple(each._replace(save=b"") for each in played.battles)
        self.runs.append(played._replace(battles=battles))

    @property
    def mean_battles(self) -> float:
        return fmean([len(run.battles) for run in self.runs] or [0])

    @property
    def mean_deaths(self) -> float:
        return fmean([run.battles[-1].dead for run in self.runs] or [0])

    def completion(self) -> Estimate:
        return _completion(self.runs)

    def after_an_early_defeat(self) -> Estimate | None:
        runs = [run for run in self.runs if not all(each.won for each in run.battles[:EARLY])]
        return _completion(runs) if runs else None

    def by_battle(self) -> list[tuple[int, Estimate]]:
        """For each battle in order, how many runs fought it, and the share of those that won."""
        longest = max((len(run.battles) for run in self.runs), default=0)
        wins = ([r.battles[n].won for r in self.runs if r.battles[n:]] for n in range(longest))
        return [(len(won), share(sum(won), len(won))) for won in wins]

    def as_json(self) -> dict[str, Any]:
        early, battles = self.after_an_early_defeat(), self.by_battle()
        return {
            "games": len(self.runs),
            "completed": sum(run.completed for run in self.runs),
            "completion_rate": self.completion().value,
            "completion_rate_after_early_defeat": early and early.value,
            "mean_battles": self.mean_battles,
            "mean_deaths": self.mean_deaths,
            "win_rates": [won.value for _, won in battles],
            "fought": [fought for fought, _ in battles],
        }

    def as_csv(self) -> str:
        headings = ("run", "seed", "battle", "scenario", "title", "won", "rounds", "dead")
        rows = (
            (run.number, run.seed, number, b.scenario, b.title, int(b.won), b.rounds, b.dead)
            for run in self.runs
            for number, b in enumerate(run.battles, 1)
        )
        return csv_text([headings, *rows])


def _completion(runs: list[PlayedRun]) -> Estimate:
    return share(sum(run.completed for run in runs), len(runs))
