"""Sitting at a match without a screen."""

import random

from skirmish.engine.battle import Battle
from skirmish.files import saves
from skirmish.match import Match
from skirmish.model.events import Answered
from tests.saves.battles import scrap

PEOPLE = ("human", "human")


def begun(scenario=None, seed=1, players=PEOPLE):
    return Match(Battle((scenario or scrap()).seated(players), seed))


def resumed(path, **changes):
    return Match.resume(saves.read_saved(path), **changes)


def asked(match):
    """The seat of the person who is to answer, once the computer has; None at the end."""
    while match.step():
        pass
    decision = match.seats[None].view.decision
    return decision and match.seats[decision.side]


def play(match, answers=10_000, seed=0):
    """People answer at random, and all that they answer is on the disk afterwards."""
    rng = random.Random(seed)
    for _ in range(answers):
        if seat := asked(match):
            seat.answer([rng.choice(seat.view.decision.options)])
    asked(match)
    return match


def answers_in(events):
    return sum(isinstance(event, Answered) for event in events)


def holds(path, match):
    """Whether the file is at the very point that the match has reached."""
    return saves.load(path).view(None) == match.seats[None].view
