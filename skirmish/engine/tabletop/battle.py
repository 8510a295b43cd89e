"""A battle under a referee, who may also make rulings and take anything back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from sys import maxsize
from typing import NamedTuple, Self

from msgspec.structs import replace

from skirmish.engine.battle import RESTARTED, Battle
from skirmish.engine.live import LiveReferee
from skirmish.engine.stream import Stream
from skirmish.engine.tabletop.referee import TableReferee, rule_of
from skirmish.engine.tabletop.wanted import Wanted, fits
from skirmish.engine.view import View
from skirmish.errors import SkirmishError
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.decisions import Decision, RefusedError
from skirmish.model.effects import Ruling
from skirmish.model.options import Option
from skirmish.model.record import Action, Record, Typed
from skirmish.model.state import State, opening_state
from skirmish.rules.round import next_action
from skirmish.rules.rulings import carry_out

UNDER_WAY = "A ruling comes between actions. Finish this one first, or undo it."
_NOT_BEGUN = Action((), 0)


class Waypoint(NamedTuple):
    """A point at which the battle waited: after so many actions, and inputs to the next."""

    actions: int
    inputs: int


class TabletopBattle(Battle):
    """While something is `wanted` there is no `decision`, though the battle is not over."""

    _referee: TableReferee | None

    @classmethod
    def resume(
        cls,
        record: Record,
        at: int | None = None,
        seed: int | None = None,
        secret: str | None = None,
    ) -> Self:
        pending = record.pending
        battle = super().resume(replace(record, pending=Action((), pending.drawn)), at, seed)
        if at is None and battle._reseeds == record.reseeds and not record.finished:
            battle._run_again(len(record.actions), pending)
            if battle.events[: len(record.events)] != tuple(record.events):
                battle._run_again(len(record.actions), Action((), pending.drawn))
                battle.notices = (RESTARTED,)
        return battle

    @property
    def wanted(self) -> Wanted | None:
        return self._referee.wanted if self._referee else None

    def enter(self, typed: Typed = (), and_the_rest: bool = False) -> None:
        """The faces or cards that are `wanted`. With none, the game rolls or deals them."""
        referee = self._referee
        if not (referee and referee.wanted and fits(referee.wanted, typed)):
            raise RefusedError("Those are not the dice or cards that the battle is waiting for.")
        with self._all_or_nothing():
            referee.enter(typed, and_the_rest)
            self._follow(referee)

    def state_to_rule_on(self) -> State:
        """A ruling goes before the action under way, so that must have had no input yet."""
        referee = self._referee
        if referee is None or self.state.verdict:
            raise RefusedError("The battle is over. Undo its end to make a ruling.")
        if referee.inputs:
            raise RefusedError(UNDER_WAY)
        return referee.start

    def trial(self, ruling: Ruling) -> Sequence[e.Event]:
        """The events that `rule` would begin with."""
        rule = partial(carry_out, ruling=ruling)
        referee = TableReferee(rule, self.state_to_rule_on(), self._stream.fork())
        referee.run()
        return referee.events

    def rule(self, ruling: Ruling) -> None:
        start = self.state_to_rule_on()
        with self._all_or_nothing():
            self._begin(start, Action((e.Ruled(ruling),), self._drawn))

    def concede(self, side: str) -> None:
        raise RefusedError("Nobody concedes under a referee, who ends the battle by a ruling.")

    # Going back

    @property
    def waypoint(self) -> Waypoint:
        return Waypoint(len(self._actions), _inputs_to(self._under_way()))

    def last_stop(self) -> Waypoint | None:
        """Where it waited before the last input or ruling. None if there is no going back."""
        action, index = self._under_way(), len(self._actions)
        while not _was_played_elsewhere(action):
            if inputs := _inputs_to(action):
                return Waypoint(index, inputs - 1)
            if index == 0 or index in self._reseeds:
                break
            index -= 1
            action = self._actions[index]
        return None

    def go_back(self, to: Waypoint) -> None:
        """The game's own dice go back too, so it rolls the same again."""
        action = (*self._actions, self._under_way())[to.actions]
        if to.inputs == 0:
            self._run_again(to.actions, Action((), action.drawn))
        else:
            self._run_again(to.actions, action, to.inputs - _is_a_ruling(action))

    # What the referee sees, and what is saved

    def open_view(self, side: str | None) -> View:
        """As `view`, with every side's secrets."""
        start = self._referee.start if self._referee else self.state
        history = [event for action in self._actions for event in action.events]
        action = tuple(self._pending())
        return View(side, self.state, self.decision, history, start, action, Battle.at)

    def record(self) -> Record:
        return replace(super().record(), pending=self._under_way())

    def _under_way(self) -> Action:
        typed = self._referee.typed if self._referee else ()
        return Action(tuple(self._pending()), self._drawn, tuple(typed))

    # Running

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """A scenario's triggers can fail."""
        before = self.fork()
        try:
            yield
        except SkirmishError:
            vars(self).update(vars(before))
            raise

    def _run_again(self, index: int, action: Action, most_inputs: int = maxsize) -> None:
        """Forgets all from that action on, and gives it these inputs."""
        self._actions, self._seen, self._drawn = self._actions[:index], {}, action.drawn
        self._stream = Stream(self._stream.seed, action.drawn)
        past = (event for done in self._actions for event in done.events)
        self._begin(apply_all(opening_state(self.scenario), past), action, most_inputs)

    def _begin(self, state: State, action: Action, most_inputs: int = maxsize) -> None:
        self.state, self.decision, self._referee = state, None, None
        if rule := rule_of(state, action):
            referee = TableReferee(rule, state, self._stream)
            referee.follow(action, most_inputs)
            self._follow(referee)

    def _play_on(self, answers: Sequence[e.Event] = ()) -> None:
        self._begin(self.state, _NOT_BEGUN)

    def _accept(
        self, decision: Decision, referee: LiveReferee, option: Option, narration: str
    ) -> None:
        referee.answer(decision, option, narration)
        self._follow(referee)

    def _follow(self, referee: LiveReferee) -> None:
        assert isinstance(referee, TableReferee)
        while referee.is_done:
            self._actions.append(Action(tuple(referee.events), self._drawn, tuple(referee.typed)))
            self._drawn = self._stream.drawn
            if (action := next_action(referee.state)) is None:
                break
            referee = TableReferee(action, referee.state, self._stream)
            referee.run()
        self.state, self.decision = referee.state, referee.decision
        self._referee = None if referee.is_done else referee


def _is_a_ruling(action: Action) -> bool:
    return bool(action.events) and isinstance(action.events[0], e.Ruled)


def _inputs_to(action: Action) -> int:
    """A ruling counts as one."""
    given = sum(isinstance(event, e.Answered | e.Ruled) for event in action.events)
    return given + len(action.typed)


def _was_played_elsewhere(action: Action) -> bool:
    """Whether it is from before the referee took over, and could not be run again at a table."""
    return not action.typed and any(isinstance(x, e.Rolled | e.Conceded) for x in action.events)


def played_on(record: Record, seed: int | None = None) -> Battle:
    """As `Battle.resume`, but a refereed battle stays one."""
    kind = TabletopBattle if record.scenario.is_refereed else Battle
    return kind.resume(record, seed=seed)
