"""A battle in progress."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from skirmish.board.memo import Memo
from skirmish.engine.fair import FairStream, commitment_to
from skirmish.engine.live import LiveReferee, Mark
from skirmish.engine.secrets import Censor, decision_seen_by
from skirmish.engine.stream import Stream, fresh_seed
from skirmish.engine.view import View
from skirmish.errors import SkirmishError
from skirmish.model.apply import apply_all
from skirmish.model.decisions import Decision, Kind, Refusal, RefusedError
from skirmish.model.events import Event
from skirmish.model.options import Go, Option
from skirmish.model.pledge import Pledge
from skirmish.model.record import Action, Record
from skirmish.model.result import Result, result_of
from skirmish.model.scenario import Scenario
from skirmish.model.state import State, opening_state
from skirmish.rules import legality
from skirmish.rules.acts import Act
from skirmish.rules.conceding import teams_without
from skirmish.rules.round import next_action

RESTARTED = "The action under way no longer fits the rules, so it starts again."


class _Checkpoint(Struct, frozen=True):
    side: str
    actions: int
    referee: LiveReferee
    mark: Mark


class _Seen(Struct, frozen=True):
    """A side has seen the first `count` of these events, in so many `actions`.

    Forks share the list. Only the battle whose `stream` this is may add to it.
    """

    actions: int
    count: int
    events: list[Event]
    stream: Stream


class Battle:
    """Answer each `decision` until there is none, and then read the `result`.

    The same scenario, seed and answers give the same battle. Without a seed, the dice come from a
    secret that cannot be guessed.
    """

    decision: Decision | None
    state: State
    notices: tuple[str, ...] = ()  # what a player should know about how a save was resumed

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        seed = fresh_seed() if seed is None else operator.index(seed)
        self._set_up(opening_state(scenario), Stream(seed), seed)
        self._play_on()

    @classmethod
    def pledged(cls, scenario: Scenario, secret: str, contributions: Mapping[str, str]) -> Self:
        """A battle on fair dice. Its record holds the secret only once it is over."""
        battle, stream = cls.__new__(cls), FairStream(secret, contributions)
        battle._set_up(opening_state(scenario), stream, stream.seed, stream.pledge)
        battle._play_on()
        return battle

    @classmethod
    def at(cls, state: State, stream: Stream, answers: Sequence[Event] = ()) -> Self:
        """A battle from any state between actions. It has no history, so it cannot be saved."""
        battle = cls.__new__(cls)
        battle._set_up(state, stream, stream.seed)
        battle._has_past = False
        battle._play_on(answers)
        return battle

    @classmethod
    def resume(
        cls,
        record: Record,
        at: int | None = None,
        seed: int | None = None,
        secret: str | None = None,
    ) -> Self:
        """Play on from a record's end, or after its first `at` actions; with a `seed`, on new dice.

        The past is taken as recorded. Only the action under way is run by today's rules. A pledged
        battle keeps its dice only for the server, which gives the `secret`. Others get new ones.
        """
        done = record.actions[:at]
        resumed = record.pending if at is None else Action((), _drawn_before(record, len(done)))
        reseeds = {index: new for index, new in record.reseeds.items() if index <= len(done)}
        goes_on = at is not None or not record.finished
        if record.pledge and goes_on and seed is None and not (secret or reseeds):
            seed = fresh_seed()
        if seed is not None:
            reseeds[len(done)], resumed = seed, Action((), resumed.drawn)
        state = apply_all(opening_state(record.scenario), _events_of(done))
        battle = cls.__new__(cls)
        if secret and not reseeds:
            stream: Stream = (fair := _fair_stream(record, secret, resumed.drawn))
            battle._set_up(state, fair, fair.seed, fair.pledge)
        else:
            stream = Stream(reseeds[max(reseeds)] if reseeds else record.seed, resumed.drawn)
            battle._set_up(state, stream, record.seed, record.pledge)
        battle._actions, battle._reseeds = list(done), reseeds
        if not _still_fits(state, stream.fork(), resumed):
            battle.notices, resumed = (RESTARTED,), Action((), resumed.drawn)
        battle._play_on(resumed.events)
        return battle

    def fork(self) -> Self:
        """An independent copy, at any decision, with the same dice to come and nothing to undo."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._stream, twin._actions = self._stream.fork(), self._actions.copy()
        twin._referee = self._referee and self._referee.fork(twin._stream)
        twin._checkpoints, twin._seen = [], self._seen.copy()
        return twin

    def _set_up(
        self, state: State, stream: Stream, seed: int, pledge: Pledge | None = None
    ) -> None:
        if isinstance(stream, FairStream) and state.scenario.stock:
            raise SkirmishError("A battle on a server's dice has no referee.")
        self.scenario, self.seed, self.state = state.scenario, seed, state
        self._stream, self._pledge = stream, pledge
        self._has_past = True
        self._reseeds: dict[int, int] = {}
        self._actions: list[Action] = []
        self._referee: LiveReferee | None = None  # of the action under way
        self._drawn = stream.drawn  # when that action began
        self._checkpoints: list[_Checkpoint] = []
        self._conceding: tuple[str, ...] = ()  # once the action under way is over
        self._seen: dict[str | None, _Seen] = {}
        self._censors: Memo[str | None, Censor] = Memo(Censor)

    @property
    def result(self) -> Result | None:
        """None until the battle is over."""
        return result_of(self.state)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, secrets included. Players get theirs from `view`."""
        return (*_events_of(self._actions), *self._pending())

    @property
    def actions(self) -> Sequence[Action]:
        """Those that are complete, secrets included. It is no copy, so it grows with the battle."""
        return self._actions

    @property
    def action_count(self) -> int:
        """How many actions are complete."""
        return len(self._actions)

    def answer(self, option: Option, narration: str = "") -> None:
        """Give one of `decision.options`, and run on. The log keeps any line of narration.

        If it raises, the battle is as it was.
        """
        decision, referee = self.decision, self._referee
        if decision is None or referee is None:
            raise RefusedError("The battle is over: it takes no more answers.", Refusal.BATTLE_OVER)
        if option not in decision.options:
            reason = self.why_not(option) or Refusal.NOT_OFFERED
            asked = f"{decision.figure}'s {decision.kind} decision"
            message = f"'{option}' does not answer {asked} ({reason}). Pick from decision.options."
            raise RefusedError(message, reason)
        # Only a scenario's triggers can fail in mid-battle, so only then is a copy worth its cost.
        before = self.fork() if self.scenario.triggers else None
        try:
            self._accept(decision, referee, option, str(narration))
        except SkirmishError:
            vars(self).update(vars(before or self))
            raise

    def _accept(
        self, decision: Decision, referee: LiveReferee, option: Option, narration: str
    ) -> None:
        if self._checkpoints and self._checkpoints[-1].side != decision.side:
            self._checkpoints.clear()
        self._checkpoints.append(
            _Checkpoint(decision.side, len(self._actions), referee, referee.mark())
        )
        drawn = self._stream.drawn
        referee.answer(decision, option, narration)
        self._follow(referee)
        if self._stream.drawn != drawn:
            self._checkpoints.clear()

    def concede(self, side: str) -> None:
        """Give up, whoever is being asked. The last team left wins; several fight on.

        If they do, and one of them is in the middle of an action, it finishes that first.
        """
        self._require_side(side)
        decision, referee = self.decision, self._referee
        if decision is None or referee is None:
            raise RefusedError("The battle is over: it cannot be conceded.", Refusal.BATTLE_OVER)
        self._checkpoints.clear()
        goes_on = len(teams_without(self.state, side)) > 1
        if goes_on and referee.events and decision.side != side:
            self._conceding = (*self._conceding, side)
        else:
            self._follow(referee.conceding(side))

    def why_not(self, option: Option) -> Refusal | None:
        """Why `answer` would refuse this; None if it would accept it."""
        if self.decision is None:
            return Refusal.BATTLE_OVER
        if option in self.decision.options:
            return None
        kind, figure = self.decision.kind, self.state.figures[self.decision.figure]
        if kind is Kind.ACT and isinstance(option, Act):
            return option.why_not(self.state, figure) or Refusal.NOT_OFFERED
        if kind is Kind.WHERE and isinstance(option, Go):
            return legality.why_not_stand_at(self.state, figure, option.cell)
        return Refusal.NOT_OFFERED

    def can_undo(self, side: str | None = None, answers: int = 1) -> bool:
        """Whether the last so many answers were this side's (or any one's), and showed it nothing.

        A roll shows it something, and so does turning over another side's card or aim.
        """
        if len(self._checkpoints) < answers or side not in (None, self._checkpoints[-1].side):
            return False
        first = self._checkpoints[-answers]
        events = chain(_events_of(self._actions[first.actions :]), self._pending())
        shown = filter(None, (event.reveals for event in islice(events, first.mark.events, None)))
        return all(self.state.is_on(first.side, name) for name in shown)

    def undo(self) -> None:
        """Take back one answer, if `can_undo`."""
        if not self.can_undo():
            raise RefusedError("Nothing to undo: a roll or a secret has been shown since.")
        checkpoint = self._checkpoints.pop()
        if checkpoint.actions < len(self._actions):
            self._drawn = self._actions[checkpoint.actions].drawn
            del self._actions[checkpoint.actions :]
            self._seen.clear()
        checkpoint.referee.rewind(checkpoint.mark)
        self._follow(checkpoint.referee)

    def view(self, side: str | None) -> View:
        """What a side knows. None is an onlooker, who is told no side's secrets."""
        history = self._history(side)
        censor, start = self._censors[side], self._referee.start if self._referee else self.state
        seen_start, state = censor.seen(start), censor.seen(self.state)
        action = tuple([event.seen_by(side, state) for event in self._pending()])
        decision = decision_seen_by(side, self.decision)
        return View(side, state, decision, history, seen_start, action, Battle.at)

    def record(self) -> Record:
        """All that a save needs. It is frozen, so another thread may write it out."""
        if not self._has_past:
            raise SkirmishError("An imagined battle has no past to save. Save the real one.")
        pledge, seed = self._pledge, self.seed
        if pledge and self.decision and not self._reseeds:
            pledge, seed = replace(pledge, secret=None), 0
        return Record(
            scenario=self.scenario,
            seed=seed,
            actions=tuple(self._actions),
            pending=Action(tuple(self._pending()), self._drawn),
            reseeds=self._reseeds,
            pledge=pledge,
        )

    def _history(self, side: str | None) -> list[Event]:
        """What a side has seen of the complete actions."""
        seen, stream = self._seen.get(side), self._stream
        if seen is None:
            if side is not None:
                self._require_side(side)
            seen = _Seen(0, 0, [], stream)
        events = seen.events if seen.stream is stream else seen.events[: seen.count]
        state, fresh = self.state, self._actions[seen.actions :]
        events += [event.seen_by(side, state) for action in fresh for event in action.events]
        self._seen[side] = _Seen(len(self._actions), len(events), events, stream)
        return events

    def _require_side(self, side: str) -> None:
        sides = [known.name for known in self.scenario.sides]
        if side not in sides:
            raise SkirmishError(f"There is no side {side!r}. Use one of: {', '.join(sides)}.")

    def _pending(self) -> Sequence[Event]:
        return self._referee.events if self._referee else ()

    def _play_on(self, answers: Sequence[Event] = ()) -> None:
        self.decision = None
        if action := next_action(self.state):
            referee = LiveReferee(action, self.state, self._stream)
            referee.retrace(answers)
            self._follow(referee)

    def _follow(self, referee: LiveReferee) -> None:
        """Take over where a referee has got to, and run actions until one asks something."""
        while referee.decision is None:
            self._actions.append(Action(tuple(referee.events), self._drawn))
            self._drawn = self._stream.drawn
            action = next_action(referee.state)
            if action is None:
                break
            referee = LiveReferee(action, referee.state, self._stream)
            if self._conceding:
                referee, self._conceding = (
                    referee.conceding(self._conceding[0]),
                    self._conceding[1:],
                )
                self._checkpoints.clear()
            else:
                referee.run()
        self.state, self.decision = referee.state, referee.decision
        self._referee = referee if referee.decision else None


def _events_of(actions: Sequence[Action]) -> Iterator[Event]:
    return chain.from_iterable([action.events for action in actions])


def _drawn_before(record: Record, index: int) -> int:
    return (record.actions[index] if index < len(record.actions) else record.pending).drawn


def _fair_stream(record: Record, secret: str, drawn: int) -> FairStream:
    pledge = record.pledge
    if pledge is None or pledge.commitment != commitment_to(secret):
        raise SkirmishError("This battle was not pledged on that secret, so it cannot go on.")
    return FairStream(secret, pledge.contributions, drawn)


def _still_fits(state: State, stream: Stream, pending: Action) -> bool:
    """Whether today's rules, given a recorded action's answers, make the same start on it."""
    action = next_action(state)
    if action is None or not pending.events:
        return True
    trial = LiveReferee(action, state, stream)
    trial.retrace(pending.events)
    return tuple(trial.events[: len(pending.events)]) == pending.events
