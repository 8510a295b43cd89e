"""The ways into a battle: a scenario, a file, a rematch, or the same files read again."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from skirmish.engine.battle import Battle
from skirmish.files import saves
from skirmish.files.catalogue import PLAYERS
from skirmish.files.scenario import load_scenario
from skirmish.lessons import lesson_of, seed_for
from skirmish.match import Match
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import STAND_IN, Scenario
from skirmish.ui.app import App
from skirmish.ui.battle import BattleScreen

_NO_SOURCE = "Only a battle just started from a scenario or a map has files to read again."


class Origin(NamedTuple):
    """Where a scenario was read from, and any rules that the player put in place of its own."""

    path: Path
    rules: RuleSet | str | None = None


def start_battle(
    app: App, scenario: Scenario, seed: int | None = None, source: Origin | None = None
) -> None:
    begin(app, Battle(scenario, seed_for(scenario, seed)), source)


def begin(app: App, battle: Battle, source: Origin | None = None) -> None:
    """As a new battle, with an autosave of its own."""
    show(app, Match(battle, _players(app, battle.scenario)), source)


def show(app: App, match: Match, source: Origin | None = None) -> None:
    """With only the menu beneath it.

    With a `source`, the reload key starts the battle afresh from the edited files.
    """
    from skirmish.ui.menus.lessons import LessonScreen  # it starts battles through this module

    screen = (LessonScreen if lesson_of(match.scenario) else BattleScreen)(app, match)
    if source:
        screen.reload = partial(_reload, app, match, source)
    else:
        screen.reload = partial(app.toast, _NO_SOURCE)
    app.home()
    app.push(screen)


def rematch(app: App, scenario: Scenario) -> None:
    """The same battle on new dice, with each player moved on to the next side."""
    players = [side.player for side in scenario.sides]
    start_battle(app, scenario.seated([players[-1], *players[:-1]]))


def open_file(app: App, path: Path) -> None:
    """A save plays on, or is watched if it is over; a scenario or map shows its briefing."""
    # Both screens offer ways into a battle, so they import this module.
    from skirmish.ui.menus.briefing import FileScreen
    from skirmish.ui.replay import ReplayScreen

    if not saves.is_save(path):
        app.push(FileScreen(app, path))
        return
    saved = saves.read_saved(path)
    if saved.record.finished:
        app.push(ReplayScreen(app, saved.record))
    else:
        show(app, Match.resume(saved))


def _players(app: App, scenario: Scenario) -> list[str]:
    """A seat runs a `module:Class` only if the user has named it."""
    allowed = app.own_bots.union(PLAYERS)
    return [side.player if side.player in allowed else STAND_IN for side in scenario.sides]


def _reload(app: App, match: Match, source: Origin) -> None:
    edited = load_scenario(source.path, source.rules)

    def restart() -> None:
        show(app, match.again(edited), source)
        app.toast(f"Reloaded {source.path.name}.")

    if match.seats[None].view.state.round > 1:
        question = f"Read {source.path.name} again, and start from the first round?"
        app.confirm("Reload", question, "Reload", restart)
    else:
        restart()
