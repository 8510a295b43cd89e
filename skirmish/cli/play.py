"""`skirmish` and `skirmish play`: the game, in a window or in the terminal."""

from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.cli.arguments import (
    Players,
    Preset,
    is_campaign_argument,
    juncture_argument,
    player_names,
    scenario_argument,
)
from skirmish.cli.campaign import campaign
from skirmish.cli.windowed import open_window
from skirmish.engine.battle import Battle
from skirmish.engine.junctures import cut_at, last_asked
from skirmish.engine.tabletop.battle import played_on
from skirmish.engine.timeline import Timeline
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.files.campaigns import is_chapter
from skirmish.files.catalogue import FIRST_BATTLE
from skirmish.files.scenario import examine, find
from skirmish.files.scenario.stock import stocked
from skirmish.lessons import seed_for
from skirmish.match import Match
from skirmish.match.tabletop import TabletopMatch, resumed
from skirmish.model.players import PLAYERS
from skirmish.model.scenario import HUMAN

if TYPE_CHECKING:
    from skirmish.files.scenario.map_draft import MapDraft
    from skirmish.ui.app import App


def play(
    file: str | None = None,
    /,
    *,
    rules: Preset = None,
    players: Players = None,
    seed: int | None = None,
    at: int | None = None,
    answers: int | None = None,
    text: bool = False,
    referee: bool = False,
) -> int | None:
    """Start or resume a battle.

    Parameters
    ----------
    file
        A built-in scenario, a scenario file, a Tiled map or a saved battle. Without one, the menu
        opens; or with any option, the scenario `ford` starts.
    seed
        Fixes the dice. A saved battle plays on with new dice from this seed.
    at
        Play on from a saved battle after so many actions, as a new battle.
    answers
        With --at, also keep so many answers of the next action, as `review` suggests.
    text
        Play in the terminal instead of a window.
    referee
        Run every side of a real table: see everything, type its dice and cards, and make rulings.
    """
    if answers is not None and at is None:
        raise SkirmishError("--answers counts within one action. Say which with --at.")
    if at is not None and not (file and saves.is_save(file)):
        raise SkirmishError("--at needs a saved battle. Name one, or leave it out.")
    if file is None and (rules, players, seed) == (None, None, None) and not (text or referee):
        return open_window()
    file = file or FIRST_BATTLE
    if referee and players:
        raise SkirmishError("The referee runs every side. Leave out --players or --referee.")
    if is_campaign_argument(file):
        if referee:
            raise SkirmishError(f"{file}: a campaign has no referee. Leave out --referee.")
        if rules or players:
            raise SkirmishError(
                f"{file}: a campaign keeps its own rules and players. Leave those out."
            )
        return campaign(file, text=text, seed=seed)
    if saves.is_save(file):
        if rules:
            raise SkirmishError(f"{file}: a saved battle keeps its own rules. Leave out --rules.")
        saved = saves.read_saved(file)
        if at is not None:
            record = cut_at(saved.record, juncture_argument(file, saved.record, at, answers), seed)
            if played_on(record).state.verdict:
                raise SkirmishError(
                    f"{file}: after --at {at} the battle ends with nothing left to decide. "
                    f"Use --at {last_asked(saved.record)} or less."
                )
            saved, seed = saved._replace(record=record), None
        if saved.record.finished:
            return _look_back(saved, text)
        names = player_names(players, saved.record.scenario) if players else None
        match = resumed(saved, names, seed, referee=referee, as_new=at is not None)
        if at is not None:
            match.reserve_question()
    elif referee:
        names = None
        match = TabletopMatch.begin(stocked(scenario_argument(file, rules), _source(file)), seed)
    elif not text and (draft := _to_look_over(file, players)):
        return _look_over(draft, rules, players, seed)
    else:
        scenario = scenario_argument(file, rules)
        names = player_names(players, scenario)
        match = Match(Battle(scenario.seated(names), seed_for(scenario, seed)), names)
    if text:
        from skirmish.cli.text import play_text

        play_text(match)
        return None
    path = None if saves.is_save(file) else _source(file)

    def begin(app: "App") -> None:
        from skirmish.ui.navigator import ScenarioSource

        app.navigator.own_bots = frozenset(names or ()).difference(PLAYERS)
        app.navigator.open_match(match, ScenarioSource(path, rules) if path else None)

    return open_window(begin)


def _source(file: str) -> Path | None:
    """The one file that the battle is read from. A campaign's battle has none."""
    return None if is_chapter(file) else find(file)


def _to_look_over(file: str, players: str | None) -> "MapDraft | None":
    """Another game's map first shows what was inferred of it, unless only bots are to play."""
    from skirmish.files.scenario.map_draft import draft_of

    path = _source(file)
    draft = draft_of(path) if path else None
    return draft if draft and HUMAN in player_names(players, draft.checked.scenario) else None


def _look_over(
    draft: "MapDraft", rules: str | None, players: str | None, seed: int | None
) -> int | None:
    names = player_names(players, examine(draft.document, rules=rules).scenario)

    def begin(app: "App") -> None:
        from skirmish.ui.foreign import ForeignMapScreen

        app.navigator.own_bots = frozenset(names).difference(PLAYERS)
        app.push(ForeignMapScreen(app, draft, rules, names, seed))

    return open_window(begin)


def _look_back(saved: saves.Saved, text: bool) -> int | None:
    """A finished battle has nothing left to play, and needs no autosave."""
    if not text:
        return open_window(lambda app: app.navigator.open_file(saved.path))
    from skirmish.cli.text import tell_result

    tell_result(Timeline(saved.record).end, saved.path)
    return None
