"""The places to which any screen can send the player.

Screens lead to each other in circles: a battle to its report, the report to a replay, and the
replay to a new battle. So they ask a `Navigator`, and only `router.py` imports them all.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from skirmish.engine.battle import Battle
from skirmish.engine.timeline import Timeline
from skirmish.files.scenario.map_draft import MapDraft
from skirmish.files.warbands import Warband
from skirmish.model.record import Record
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import Scenario
from skirmish.ui.canvas import Callback


class ScenarioSource(NamedTuple):
    """Where a scenario was read from, and any rules that the player put in place of its own."""

    path: Path
    rules: RuleSet | str | None = None


class Waiting(Protocol):
    """The battles on servers that wait for the player, as their answers come in."""

    @property
    def waiting(self) -> int: ...

    def update(self, seconds: float) -> bool:
        """Says whether any news has come."""


class Navigator(Protocol):
    """A battle closes every screen but the menu. The others open on top of the current one."""

    def start_battle(
        self, scenario: Scenario, seed: int | None = None, source: ScenarioSource | None = None
    ) -> None:
        """With a `source`, the reload key starts the battle afresh from the edited files."""

    def play_on(self, battle: Battle) -> None:
        """Continues this battle as a new one, with an autosave of its own.

        Its first question goes to the player, whatever the standing orders.
        """

    def rematch(self, scenario: Scenario) -> None:
        """Starts the same battle on new dice, with each player moved on to the next side."""

    def open_file(self, path: Path) -> None:
        """A save plays on, or is watched if it is over. A scenario or map shows its briefing.

        A campaign's file starts or resumes it.
        """

    def correct_map(self, draft: MapDraft, use: Callable[[MapDraft], object]) -> None:
        """Shows what was inferred of another game's map, and hands it back corrected."""

    def open_replay(self, record: Record, moment: int = 0) -> None: ...

    def open_report(self, record: Record, ask_name: Callback, *, replace: bool = False) -> None:
        """`ask_name` asks what to call the battle, and saves it under that name.

        With `replace`, the report takes the place of the current screen.
        """

    def open_review(
        self, record: Record, timeline: Timeline, watch: Callable[[int], object]
    ) -> Callback:
        """`timeline` is what may be shown, and `watch` is called with a moment that is picked.

        Returns a way to open the same review again, with what it has worked out.
        """

    def open_rules(self, topic: str = "") -> None:
        """Opens the rulebook at the first heading that contains `topic`."""

    def open_settings(self) -> None: ...

    def open_campaigns(self) -> None: ...

    def resume_campaign(self, folder: Path) -> None: ...

    def open_friends(self) -> None:
        """Hosting and joining, and the list of the player's battles on servers."""

    def join(self, invitation: str, name: str = "", warband: Warband | None = None) -> None:
        """Takes that seat, by way of the waiting room. With no `name`, the last one serves."""

    def roll_call(self) -> Waiting:
        """Starts asking after the player's battles on servers, if there are any."""
