"""A match at a real table. Every seat is the referee's, and sees everything."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from skirmish.bots.orders import Orders
from skirmish.engine.tabletop.battle import TabletopBattle, Waypoint
from skirmish.engine.tabletop.wanted import Wanted
from skirmish.engine.view import View
from skirmish.files.saves import Saved
from skirmish.files.saves.event_checks import check_seen_events
from skirmish.files.saves.faults import DamageError
from skirmish.files.scenario.stock import stocked
from skirmish.match.match import Match
from skirmish.match.orders import FigureOrders
from skirmish.model.decisions import RefusedError
from skirmish.model.effects import Ruling
from skirmish.model.options import Option
from skirmish.model.record import Typed
from skirmish.model.scenario import Scenario
from skirmish.model.state import State

# The players at the table make their own choices, so the game answers only what is no choice.
TABLE_ORDERS = Orders(foregone=True)
NOTHING_TO_UNDO = "There is nothing more to undo."


class TabletopMatch(Match):
    """It also waits for a person while something is `wanted`, and no seat is then asked."""

    _battle: TabletopBattle

    def __init__(self, battle: TabletopBattle, origin: Saved | None = None) -> None:
        self._choices: list[tuple[Waypoint, dict[str, FigureOrders]]] = []
        self._game_rolls = False
        super().__init__(battle, origin=origin)
        self.orders = TABLE_ORDERS

    @classmethod
    def begin(cls, scenario: Scenario, seed: int | None = None) -> Self:
        """The scenario must be `stocked`."""
        return cls(TabletopBattle(scenario, seed))

    def again(self, scenario: Scenario) -> Self:
        return self.begin(scenario, self._battle.seed)

    # Dice and cards

    @property
    def wanted(self) -> Wanted | None:
        return self._battle.wanted

    @property
    def waits_for_human(self) -> bool:
        return self.wanted is not None or super().waits_for_human

    def enter(self, typed: Typed = (), and_the_rest: bool = False) -> None:
        """As the battle's. Raises RefusedError unless it fits what is `wanted`."""
        self._store.flush()
        before = self._as_it_stands()
        self._battle.enter(typed, and_the_rest)
        self._chose(before)
        self._go_on()

    @property
    def game_rolls(self) -> bool:
        """Whether the game rolls and deals everything, without asking."""
        return self._game_rolls

    def let_the_game_roll(self, always: bool) -> None:
        self._game_rolls = always
        if always and self.wanted:
            self.enter(and_the_rest=True)

    # Rulings

    def state_to_rule_on(self) -> State:
        """Raises RefusedError if no ruling can be made just now."""
        return self._battle.state_to_rule_on()

    def rule(self, ruling: Ruling) -> None:
        """Raises RefusedError if it would change nothing, or leave a save that cannot be opened."""
        events = self._battle.trial(ruling)
        if len(events) == 1:
            raise RefusedError("That would change nothing.")
        try:
            check_seen_events(self.state_to_rule_on(), events)
        except DamageError as error:
            raise RefusedError(f"A battle cannot hold that ruling: {error}.") from error
        self._store.flush()
        before = self._as_it_stands()
        self._battle.rule(ruling)
        self._waiting.clear()
        self._chose(before)
        self._tell_afresh()
        self._go_on()

    # Undo

    def undo(self, side: str | None = None) -> None:
        """Back to the referee's last choice, for whichever side, and past any roll."""
        if not self._may_undo(side):
            raise RefusedError(NOTHING_TO_UNDO)
        self._waiting.clear()
        self._adjutant.reasons.clear()
        if self._choices:
            waypoint, self._adjutant.orders = self._choices.pop()
            self._battle.go_back(waypoint)
        else:  # into what was loaded, which does not say who chose what
            self._adjutant.orders = {each: {} for each in self.humans}
            while stop := self._battle.last_stop():
                self._battle.go_back(stop)
                if self.waits_for_human:
                    break
        self._worth_keeping = True
        self._tell_afresh()
        self._changed()

    def _may_undo(self, side: str | None) -> bool:
        return bool(self._choices or self._battle.last_stop())

    def _as_it_stands(self) -> tuple[Waypoint, dict[str, FigureOrders]]:
        return self._battle.waypoint, self._adjutant.orders.copy()

    def _chose(self, before: tuple[Waypoint, dict[str, FigureOrders]]) -> None:
        self._choices.append(before)
        self._worth_keeping = True

    def _note_choice(self, side: str) -> None:
        self._chose(self._as_it_stands())
        self._adjutant.reasons.pop(side, None)

    # Telling the seats

    def _view_for(self, side: str | None) -> View:
        return self._battle.open_view(side)

    def _give(self, option: Option, narration: str = "", chosen: bool = False) -> None:
        super()._give(option, narration, chosen)
        if self.wanted:
            self._waiting.clear()
            if self._game_rolls:
                self._go_on()

    def _go_on(self) -> None:
        try:
            while self._game_rolls and self.wanted:
                self._battle.enter(and_the_rest=True)
        finally:
            self._changed()

    def _review_orders(self) -> None:
        if not self.wanted:  # with nobody asked, the adjutant would take the battle to be over
            super()._review_orders()

    def _tell_afresh(self) -> None:
        """Events that the seats hold may have been replaced, and not only cut off."""
        for side, receive in self._listeners:
            receive(self.update_for(side, 0))


def resumed(
    saved: Saved,
    players: Sequence[str] | None = None,
    seed: int | None = None,
    referee: bool = False,
    as_new: bool = False,
) -> Match:
    """As `Match.resume`, but a refereed battle stays one unless `players` fill its seats.

    Where a `referee` takes over, or `as_new`, it is a new battle, and the save is left as it is.
    """
    record = saved.record
    if not referee and (players or not record.scenario.is_refereed):
        return Match.resume(saved, players, seed, as_new)
    is_the_same = record.scenario.is_refereed and seed is None and not as_new
    if not record.scenario.is_refereed:
        record = replace(record, scenario=stocked(record.scenario))
    battle = TabletopBattle.resume(record, seed=seed)
    battle.notices += saved.notices
    return TabletopMatch(battle, saved if is_the_same else None)
