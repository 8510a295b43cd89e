"""What the coach says. It keeps nothing between questions, but reads the battle's past afresh,
so it is never out of step after an undo, a save or a replay.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skirmish.engine.view import View
from skirmish.lessons.course import Lesson, LessonStep, ScreenPart, common_words
from skirmish.lessons.moment import Moment, detour
from skirmish.lessons.reactions import reaction
from skirmish.lessons.vocabulary import filled_in, holds
from skirmish.model.apply import apply
from skirmish.model.decisions import Decision, Kind
from skirmish.model.events import Answered
from skirmish.model.options import Go, Option
from skirmish.model.state import opening_state
from skirmish.rules.acts import Move

_OWN_WAY = "You went your own way, so we go on from here."
# How much likelier to be fatal than the safest defence an advised one may be. An ordinary guess
# between equals, which the lessons have to teach, stays below this.
_NEEDLESS_RISK = 0.2


class Remark(NamedTuple):
    step: LessonStep
    news: str
    """On what has happened since the player's last choice. It may be empty."""
    text: str
    on_screen: str
    in_terminal: str
    advice: tuple[Option, ...]
    """Answers that would all do. In a figure's turn, a `Go` stands for moving there."""


def remark(lesson: Lesson, view: View, decision: Decision) -> Remark:
    """For the question that the view's side is being asked."""
    untaught, strayed = list(lesson.steps), False
    for moment, answer in _answers_so_far(view):
        step = _first_to_fit(untaught, moment)
        followed = step is None or str(answer).startswith(filled_in(step.advise, moment))
        if step and followed:
            untaught.remove(step)
        if moment.kind not in (Kind.WHERE, Kind.MOTION):
            strayed = not followed
    figure = view.state.figures[decision.figure]
    now = Moment(decision.kind, figure, decision.secret, view.state, view.events)
    *asides, anything = common_words().asides
    fitting = (aside for aside in (*lesson.asides, *asides) if _fits(aside, now))
    possible = (aside for aside in fitting if not aside.advise or _advice(aside, now, decision))
    step = _first_to_fit(untaught, now) or next(possible, anything)
    adviser = next(possible, anything) if step.then_aside else step
    advice = _advice(adviser, now, decision)
    if decision.kind is Kind.DEFENCE:
        step, advice = _made_safe(step, advice, view)
    say = f"{step.say} {adviser.say}" if step.then_aside else step.say
    news = reaction(view, ScreenPart.TABLE not in lesson.hides) or _OWN_WAY * strayed
    text, on_screen, in_terminal = (
        filled_in(words, now) for words in (say, step.on_screen, step.in_terminal)
    )
    return Remark(step, news, text, on_screen, in_terminal, advice)


def farewell(lesson: Lesson, view: View) -> str:
    """Once the battle is over."""
    result, team = view.state.verdict, view.state.sides[0].team
    won = result is not None and result.winner == team
    return f"{'Well fought!' if won else 'No win this time, but the idea stands.'} {lesson.idea}"


def _answers_so_far(view: View) -> Iterator[tuple[Moment, Option | None]]:
    state, events = opening_state(view.state.scenario), view.events
    for count, event in enumerate(events):
        if isinstance(event, Answered) and event.side == view.side:
            figure = state.figures[event.figure]
            yield Moment(event.kind, figure, event.secret, state, events[:count]), event.option
        state = apply(state, event)


def _first_to_fit(steps: Sequence[LessonStep], moment: Moment) -> LessonStep | None:
    return next((step for step in steps if _fits(step, moment)), None)


def _fits(step: LessonStep, moment: Moment) -> bool:
    return all(holds(fact, moment) for fact in step.when)


def _made_safe(
    step: LessonStep, advice: tuple[Option, ...], view: View
) -> tuple[LessonStep, tuple[Option, ...]]:
    """Drops the defences that run a needless risk. If none is left, the warning takes over."""
    falls = {option: odds.falls for option, odds in view.prospects().items()}
    least = min(falls.values(), default=0)
    risky = {option for option in falls if falls[option] - least >= _NEEDLESS_RISK}
    kept = tuple(option for option in advice if option not in risky)
    if kept or not risky:
        return step, kept
    return common_words().warning, tuple(option for option in falls if falls[option] == least)


def _advice(step: LessonStep, moment: Moment, decision: Decision) -> tuple[Option, ...]:
    wanted = filled_in(step.advise, moment)
    if wanted == str(Move()) and moment.destination:
        return (Go(moment.destination),)
    advised = [option for option in decision.options if wanted and str(option).startswith(wanted)]
    if cells := [option.cell for option in advised if isinstance(option, Go)]:
        return (Go(min(cells, key=lambda cell: detour(moment.figure, cell, moment.foe))),)
    return tuple(advised)
