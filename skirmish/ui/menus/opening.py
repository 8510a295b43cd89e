"""The ways into a battle: a scenario, a file, a rematch, or the same files read again."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from skirmish.engine.battle import Battle
from skirmish.files import saves
from skirmish.files.scenario import load_scenario
from skirmish.lessons import seed_for
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import Scenario
from skirmish.ui.app import App
from skirmish.ui.battle import BattleScreen


class Source(NamedTuple):
    """Where a scenario was read from, and any rules that the player put in place of its own."""

    path: Path
    rules: RuleSet | str | None = None


def start_battle(
    app: App, scenario: Scenario, seed: int | None = None, source: Source | None = None
) -> None:
    resume(app, Battle(scenario, seed_for(scenario, seed)), source=source)


def resume(
    app: App, battle: Battle, players: Sequence[str] | None = None, source: Source | None = None
) -> None:
    """Shows a battle, with only the menu beneath it.

    `players` may name a user's own bots, which a scenario's seats cannot. With a `source`, the
    reload key starts the battle afresh from the edited files.
    """
    from skirmish.ui.menus.lessons import coach_for  # it starts battles through this module

    screen = BattleScreen(app, battle, players)
    screen.coach = coach_for(app, battle.scenario)
    if source:
        screen.reload = partial(_reload, app, battle, players, source)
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
    record = saves.read_record(path)
    if saves.Header.of(record).finished:
        app.push(ReplayScreen(app, record))
    else:
        resume(app, saves.load(path))


def _reload(app: App, battle: Battle, players: Sequence[str] | None, source: Source) -> None:
    edited = load_scenario(source.path, source.rules)
    seats = {side.name: side.player for side in battle.scenario.sides}
    seated = edited.seated([seats.get(side.name, side.player) for side in edited.sides])

    def restart() -> None:
        names = [side.player for side in seated.sides] if players else None
        resume(app, Battle(seated, battle.seed), names, source)
        app.toast(f"Reloaded {source.path.name}.")

    if battle.state.round > 1:
        question = f"Read {source.path.name} again, and start from the first round?"
        app.confirm("Reload", question, "Reload", restart)
    else:
        restart()
