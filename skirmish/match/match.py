"""A battle being played. The window and the terminal sit at it, and own no battle themselves."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple, Self

from msgspec.structs import replace

from skirmish import words
from skirmish.bots.driver import Driver
from skirmish.bots.orders import Orders
from skirmish.engine.battle import Battle
from skirmish.engine.secrets import record_seen_by
from skirmish.engine.view import View
from skirmish.files.saves import Saved
from skirmish.match.autosave import Autosave
from skirmish.match.orders import FigureOrder, FigureOrders
from skirmish.match.orders.adjutant import Adjutant
from skirmish.match.orders.giving import figures_of
from skirmish.match.seat import Seat
from skirmish.match.store import Store
from skirmish.match.thinking import Thinker
from skirmish.match.updates import Update, plain
from skirmish.model.decisions import Refusal, RefusedError
from skirmish.model.events import Answered
from skirmish.model.options import Go, Option
from skirmish.model.record import Record
from skirmish.model.references import FigureId
from skirmish.model.scenario import Scenario

# Most answers and writes come at once, and waiting this long for one saves a frame.
PATIENCE_SECONDS = 0.004
_MOST_UNDOS = 1_000


class _Answer(NamedTuple):
    """One of a player's, which waits for the one before it to be saved."""

    figure: FigureId
    option: Option
    narration: str = ""
    chosen: bool = False


class _UndoPoint(NamedTuple):
    """The moment before a player's own choice: an answer, or an order."""

    answers: int  # how many had been given
    orders: FigureOrders


class Match:
    """`players` names one for each side, as the driver takes them. Without a `store`, the battle
    is autosaved in the library once a person has answered.

    No answer is given until the last is on the disk, so a kill costs one at most. Call `advance`
    in every frame, or `step` in a loop, for as long as it does not wait for a person.
    """

    def __init__(
        self,
        battle: Battle,
        players: Sequence[str] | None = None,
        origin: Saved | None = None,
        store: Store | None = None,
    ) -> None:
        self.scenario = battle.scenario
        self._battle, self._driver = battle, Driver(battle, players)
        self.players, self.humans = self._driver.players, self._driver.humans
        self._notices = list(battle.notices)
        self._adjutant = Adjutant(self._driver)
        self._thinker = Thinker(self._adjutant)
        self._waiting: deque[_Answer] = deque()
        self._answers = 0
        # By side, or losing an undo would tell a player that the other had given an order.
        self._undo_points: dict[str | None, list[_UndoPoint]] = defaultdict(list)
        self._store = store or Autosave(battle.record(), origin)
        answered = {event.side for event in battle.events if isinstance(event, Answered)}
        self._worth_keeping = bool(store) or not self.humans or not answered.isdisjoint(self.humans)
        self._listeners: list[tuple[str | None, Callable[[Update], None]]] = []
        self.seats = {side: Seat(self, self.scenario, side) for side in (*self.humans, None)}
        """One for each person, and under None one for onlookers."""
        for side, seat in self.seats.items():
            self.listen(side, seat.receive)

    @classmethod
    def resume(
        cls,
        saved: Saved,
        players: Sequence[str] | None = None,
        seed: int | None = None,
        as_new: bool = False,
    ) -> Self:
        """Goes on with a saved battle. With a `seed` for new dice, or `as_new`, it is another."""
        record = saved.record
        if players:
            record = replace(record, scenario=record.scenario.seated(players))
        battle = Battle.resume(record, seed=seed)
        battle.notices += saved.notices + (() if players else saved.stand_ins)
        return cls(battle, players, saved if seed is None and not as_new else None)

    def again(self, scenario: Scenario) -> Self:
        """A new battle on an edited scenario, with the same dice and players."""
        players = [self.players.get(side.name, side.player) for side in scenario.sides]
        return type(self)(Battle(scenario.seated(players), self._battle.seed), players)

    # Seats

    def listen(self, side: str | None, receive: Callable[[Update], None]) -> None:
        """It is told at once all that the side has seen, and then each change."""
        self._listeners.append((side, receive))
        receive(self.update_for(side, 0))

    def update_for(self, side: str | None, told: int) -> Update:
        """For a side that holds so many events."""
        view = self._view_for(side)
        start = min(told, view.event_count)  # an undo leaves fewer events than were told
        return Update(
            start,
            view.events_since(start),
            len(view.action),
            plain(view.decision),
            self._may_undo(side),
            self._adjutant.orders.get(side or "", {}),
            self._adjutant.reasons.get(side or "", ""),
        )

    def answer(
        self, side: str | None, options: Sequence[Option], narration: str, chosen: bool
    ) -> None:
        decision, (first, *rest) = self._battle.decision, options
        if decision is None or decision.side != side or not self.waits_for_human:
            raise RefusedError(words.refusal(Refusal.NOT_OFFERED))
        if reason := self._battle.why_not(first):
            raise RefusedError(words.refusal(reason), reason)
        self._waiting.append(_Answer(decision.figure, first, narration, chosen))
        self._waiting.extend(_Answer(decision.figure, option) for option in rest)
        self._give_waiting(PATIENCE_SECONDS)

    def order(self, side: str | None, orders: Mapping[FigureId, FigureOrder]) -> None:
        own = figures_of(self._battle.state, side)
        if side not in self.humans or not set(orders).issubset(own):
            raise RefusedError("Only your own figures on the board take your orders.")
        self._note_choice(side)
        self._adjutant.change(side, dict(orders))
        self._changed()

    def cancel(self, side: str | None, names: Iterable[FigureId]) -> None:
        """No undo goes back past this, for it would set the computer playing again."""
        if side in self.humans:
            self._undo_points[side].clear()
            self._adjutant.change(side, dict.fromkeys(names))
            self._changed()

    def undo(self, side: str | None) -> None:
        if side is None or not self._may_undo(side):
            raise RefusedError(words.NO_UNDO)
        self._waiting.clear()
        point = self._undo_points[side].pop()
        for _ in range(self._answers - point.answers):
            self._battle.undo()
        self._answers, self._adjutant.orders[side] = point.answers, point.orders
        for points in self._undo_points.values():
            points[:] = [each for each in points if each.answers <= point.answers]
        self._adjutant.reasons.pop(side, None)
        self._changed()

    def concede(self, side: str | None) -> None:
        if side not in self.humans or not self.seats[side].may_concede:
            raise RefusedError("Only a player who is still in the battle can concede.")
        self._waiting.clear()
        self._undo_points.clear()
        self._battle.concede(side)
        self._worth_keeping = True
        self._changed()

    @property
    def orders(self) -> Orders:
        return self._driver.orders

    @orders.setter
    def orders(self, orders: Orders) -> None:
        self._driver.orders = orders

    def reserve_question(self) -> None:
        """The question that is open goes to its person, whatever the standing orders."""
        self._driver.reserved = self._battle.decision

    def restore(self, side: str, standing: Orders, given: FigureOrders | None = None) -> None:
        """Sets one person's own standing orders, and any that their figures had. No undo."""
        self._driver.own_orders[side] = standing
        if given is not None:
            self._adjutant.orders[side] = given

    # Time

    @property
    def waits_for_human(self) -> bool:
        return not self._waiting and self._adjutant.waits_for_human

    def advance(self) -> bool:
        """Gives what answers are ready within a moment, and says whether there were any.

        The computer thinks on another thread. A fault in a user's bot raises SkirmishError.
        """
        if self._waiting:
            return self._give_waiting(PATIENCE_SECONDS)
        if not (self._thinker.is_ready(PATIENCE_SECONDS) and self._store.flush(PATIENCE_SECONDS)):
            return False
        self._give(self._thinker.take())
        return True

    def step(self) -> bool:
        """As `advance`, but it waits. False once a person is to answer, or the battle is over."""
        if self._waiting:
            return self._give_waiting(None)
        think = self._adjutant.thinking()
        option = think() if think else None
        self._store.flush()
        if option:
            self._give(option)
        return option is not None

    @property
    def order_in_force(self) -> FigureOrder | None:
        """The one that answers the battle's question, if any does."""
        return self._adjutant.order_in_force

    def give(self, option: Option) -> None:
        """The computer's answer, for a caller that has had it thought out elsewhere."""
        self._give(option)

    # Saving

    def notice(self) -> str | None:
        """The next thing to tell the players about the battle's files, if there is any."""
        return self._notices.pop(0) if self._notices else self._store.notice()

    @property
    def path(self) -> Path | None:
        return self._store.path

    def save(self, path: Path | None = None) -> Future[Path]:
        """On another thread. Without a path it is a quick save, which replaces no other battle."""
        return self._store.save_copy(self._battle.record(), path)

    def would_lose(self, path: Path) -> bool:
        """Whether saving there would replace anything but an earlier state of this battle."""
        return self._store.would_lose(path)

    def close(self) -> Path | None:
        """Saves what is left to save, and says where the battle is: see `Autosave.close`."""
        self._give_waiting(None)
        return self._store.close()

    def replay(self) -> Record:
        """What has happened, as anyone may see it."""
        return record_seen_by(None, self._battle.record())

    def _give_waiting(self, patience: float | None) -> bool:
        """They go on for as long as the same figure is asked for them."""
        given = False
        while self._waiting and self._store.flush(patience):
            (figure, option, narration, chosen), given = self._waiting.popleft(), True
            decision = self._battle.decision
            if decision and decision.figure == figure and option in decision.options:
                self._give(option, narration, chosen)
            elif not isinstance(option, Go):  # a lone place to go to is never asked for
                self._waiting.clear()
        return given

    def _give(self, option: Option, narration: str = "", chosen: bool = False) -> None:
        if chosen and (decision := self._battle.decision):
            self._note_choice(decision.side)
        self._battle.answer(option, narration)
        self._answers += 1
        self._worth_keeping |= self._battle.result is not None
        self._changed()

    def _note_choice(self, side: str) -> None:
        self._undo_points[side].append(_UndoPoint(self._answers, self._adjutant.orders[side]))
        del self._undo_points[side][:-_MOST_UNDOS]
        self._adjutant.reasons.pop(side, None)
        self._worth_keeping = True

    def _view_for(self, side: str | None) -> View:
        return self._battle.view(side)

    def _review_orders(self) -> None:
        self._adjutant.review()

    def _changed(self) -> None:
        self._review_orders()
        if self._worth_keeping:
            self._store.update(self._battle.record())
        told = self.seats[None].view.event_count
        for side, receive in self._listeners:
            receive(self.update_for(side, told))

    def _may_undo(self, side: str | None) -> bool:
        """Whether no other side has answered since its last choice, and it has seen nothing new."""
        if not (points := self._undo_points[side]):
            return False
        answers = self._answers - points[-1].answers
        return not answers or self._battle.can_undo(side, answers)
