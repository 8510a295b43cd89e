"""What a decision cost: the chance after the hint, less that after the answer given.

Both are tried in battles imagined from what the player could see, as far as the first dice.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from skirmish.bots.chances.judging import win_chances
from skirmish.bots.hints import Adviser
from skirmish.bots.proposals import SEARCHED
from skirmish.bots.reactions import DODGE
from skirmish.bots.search import Answers, position_after
from skirmish.engine.battle import Battle
from skirmish.engine.junctures import Juncture, before_answer
from skirmish.engine.secrets import state_seen_by
from skirmish.engine.timeline import Timeline
from skirmish.engine.view import Imagined, View
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.decisions import Decision, Kind
from skirmish.model.figure import Figure
from skirmish.model.options import GUARDED_ZONE, Defend, Option
from skirmish.model.state import State
from skirmish.rules import acts
from skirmish.rules.systems import melee_of

LEAST_COST = 0.02
_IMAGININGS = 8  # they differ where a free blow falls, or in the cards that are hidden

# A position shows nothing of an aim, a motion or a nudge. The review of blows weighs those.
_KINDS = (
    *(Kind.ACT, Kind.INTENT, Kind.WHERE, Kind.INSIDE, Kind.FOLLOW_UP),
    *(Kind.DEFENCE, Kind.DODGE, Kind.PRESS, Kind.PUSH),
)
_PLACE_ASKED: dict[Option | None, Kind] = {acts.MOVE: Kind.WHERE, DODGE: Kind.DODGE}


class Given(NamedTuple):
    """An answer of the record, and with it the place where its move or dodge ended."""

    juncture: Juncture
    answered: e.Answered
    answers: Answers
    events: tuple[int, ...]  # the number of each, counted through the whole battle
    step: "Given | None" = None  # the place, as an answer of its own


class Regret(NamedTuple):
    juncture: Juncture
    decision: Decision
    state: State  # as the side saw it
    given: Answers
    better: Answers
    chances: tuple[float, float]  # after the answer given, and after the better one

    @property
    def cost(self) -> float:
        return self.chances[1] - self.chances[0]

    @property
    def stepper(self) -> Figure:
        """The one that goes to any place among the answers."""
        pushed = self.decision.other if self.decision.kind is Kind.PUSH else None
        return self.state.figures[pushed or self.decision.figure]


class _FirstLook(Adviser):
    playouts = 0


class UnfitError(Exception):
    """Today's rules do not ask the recorded question, or do not offer its answer."""


def answers_given(timeline: Timeline) -> Iterator[Given]:
    """Those whose worth the chance of winning can tell."""
    last = None
    for given in _every_answer(timeline):
        if last and _ends_the_step(last.answered, given.answered):
            last = last._replace(
                answers=last.answers + given.answers, events=last.events + given.events, step=given
            )
            continue
        if last:
            yield last
        last = given if _can_be_weighed(given.answered, timeline.end) else None
    if last:
        yield last


def _every_answer(timeline: Timeline) -> Iterator[Given]:
    for at, action in enumerate(timeline.record.actions):
        numbered = enumerate(action.events, timeline.events_before[at])
        answers = [(number, event) for number, event in numbered if isinstance(event, e.Answered)]
        for count, (number, event) in enumerate(answers):
            options = (event.option,) if event.option else ()
            yield Given(Juncture(at, count), event, options, (number,))


def _ends_the_step(first: e.Answered, second: e.Answered) -> bool:
    return first.figure == second.figure and _PLACE_ASKED.get(first.option) is second.kind


def _can_be_weighed(answered: e.Answered, end: State) -> bool:
    if answered.kind is Kind.ACT:
        return isinstance(answered.option, SEARCHED)
    if answered.kind is Kind.DEFENCE and not melee_of(end.scenario.rules).hides_aims:
        return False  # the attack's dice have fallen, and a position cannot hold them
    return answered.kind in _KINDS and answered.option is not None


def regret(timeline: Timeline, given: Given) -> Regret | None:
    """None unless the hint there differs, and gains beyond noise. Raises UnfitError."""
    try:
        return _regret(timeline, given)
    except Exception as error:  # rules that have changed since can fail in any way on old answers
        raise UnfitError from error


def _regret(timeline: Timeline, given: Given) -> Regret | None:
    view = _view_at(timeline, given)
    battle, decision = _imagined(view, given)
    if _lacks_its_place(battle, given):
        return None
    # A first look is quick, and clears most answers.
    at_first = _FirstLook(0).answers(battle.view(decision.side), decision)
    if not (chances := _chances_if_better(view, given, at_first)):
        return None
    better = _hint_at(view, given)
    if given.step and better[0] == given.answers[0] == DODGE:  # its place has a hint of its own
        better = (DODGE, *_hint_at(_view_at(timeline, given.step), given.step))
    if better != at_first:
        chances = _chances_if_better(view, given, better)
    return chances and Regret(given.juncture, decision, view.state, given.answers, better, chances)


def _imagined(view: View, given: Given) -> tuple[Imagined, Decision]:
    battle, answered = view.imagine(Random(0)), given.answered
    decision = battle.decision
    if not decision or (decision.kind, decision.figure) != (answered.kind, answered.figure):
        raise UnfitError
    return battle, decision


def _hint_at(view: View, given: Given) -> Answers:
    """The very one that the player was offered, unless the record hides that side's own cards."""
    battle, decision = _imagined(view, given)
    guessed = battle.view(decision.side)
    seen = view.asked(decision) if guessed.state == view.state else guessed
    return Adviser(0).answers(seen, decision)


def _chances_if_better(view: View, given: Given, better: Answers) -> tuple[float, float] | None:
    if _come_to_the_same(given.answers, better):
        return None
    team, rng = view.state.side(given.answered.side).team, Random(0)

    def chances(imagined: Imagined) -> list[float]:
        tried = [position_after(imagined, answers) for answers in (given.answers, better)]
        return [each[team] for each in win_chances(tried)]

    found = [chances(view.imagine(rng))]
    if found[0][1] - found[0][0] < LEAST_COST / 2:
        return None
    found += [chances(view.imagine(rng)) for _ in range(_IMAGININGS - 1)]
    gains = [after_better - after_given for after_given, after_better in found]
    if fmean(gains) - stdev(gains) / sqrt(len(gains)) < LEAST_COST:
        return None
    was, could_be = map(fmean, zip(*found, strict=True))
    return was, could_be


def _view_at(timeline: Timeline, given: Given) -> View:
    (at, answers), side = given.juncture, given.answered.side
    start, action = timeline.state_at(at), before_answer(timeline.actions[at], answers)
    state = apply_all(start, action)
    history = [x.seen_by(side, state) for x in chain(*islice(timeline.actions, at))]
    seen = tuple(event.seen_by(side, state) for event in action)
    start, state = state_seen_by(side, start), state_seen_by(side, state)
    return View(side, state, None, history, start, seen, Battle.at)


def _lacks_its_place(battle: Imagined, given: Given) -> bool:
    """A save or a concession can cut a move short. Raises if an answer is not offered."""
    trial = battle.fork()
    for answer in given.answers:
        trial.answer(answer)
    return bool(trial.decision and trial.decision.kind is _PLACE_ASKED.get(given.answers[-1]))


def _come_to_the_same(given: Sequence[Option], better: Sequence[Option]) -> bool:
    """A lone place is never asked for. Which zone to guard is a bluff, and has no best answer."""
    guards = all(isinstance(x[0], Defend) and x[0].defence in GUARDED_ZONE for x in (given, better))
    return guards or all(one == other for one, other in zip(given, better, strict=False))
