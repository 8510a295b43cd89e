"""Plays a lesson as its coach says, with no screen, and judges whether the seed suits it."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from skirmish import Battle, load_scenario
from skirmish.bots import hint
from skirmish.bots.driver import Driver
from skirmish.bots.orders import Orders
from skirmish.engine.view import View
from skirmish.files.settings import Settings
from skirmish.lessons import Lesson, Remark, orders_for, remark
from skirmish.model.decisions import Kind
from skirmish.model.options import Go
from skirmish.rules.acts import Move

MOST_QUESTIONS = 24  # about three minutes
MOST_RISK = 0.25  # that an advised defence is fatal

_scenario = cache(load_scenario)


class Asked(NamedTuple):
    view: View
    remark: Remark


def follow(lesson: Lesson, battle: Battle, rng: Random | None = None) -> Iterator[Asked]:
    """Each question in turn. It takes the first answer advised, or with `rng` any of them."""
    driver = Driver(battle, orders=orders_for(battle.scenario, Orders(**Settings().orders)))
    driver.run()
    while decision := battle.decision:
        view = battle.view(decision.side)
        said = remark(lesson, view, decision)
        yield Asked(view, said)
        advice = said.advice or (hint(view, decision),)
        option = rng.choice(advice) if rng else advice[0]
        walks = isinstance(option, Go) and decision.kind is Kind.ACT
        battle.answer(Move() if walks else option)
        if walks and battle.decision and battle.decision.kind is Kind.WHERE:
            battle.answer(option)
        driver.run()


def risk_of(view: View, said: Remark) -> float:
    """The chance of being put out by the worst defence that the coach advises."""
    if view.decision.kind is not Kind.DEFENCE:
        return 0
    prospects = view.prospects()
    return max(prospects[option].falls for option in said.advice or [hint(view, view.decision)])


def fault(lesson: Lesson, seed: int, rng: Random | None = None) -> str:
    """Why the seed does not suit the lesson and its encores; empty if it does."""
    untaught = list(lesson.steps)
    for rules in (None, *lesson.encores):
        battle = Battle(_scenario(lesson.name, rules), seed)
        for count, (view, said) in enumerate(follow(lesson, battle, rng)):
            if not (count or rules) and said.step != lesson.steps[0]:
                return "it does not open with its first step"
            if count == MOST_QUESTIONS:
                return f"it takes more than {MOST_QUESTIONS} questions"
            if risk_of(view, said) > MOST_RISK:
                return f"it leaves {view.decision.figure} no safe defence"
            untaught = [step for step in untaught if step != said.step]
        if battle.state.verdict.winner != battle.state.sides[0].team:
            return f"the pupil does not win under {rules or 'its own'} rules"
    return f"it never says: {untaught[0].say}" if untaught else ""
