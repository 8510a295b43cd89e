"""Damaging a save's JSON at random, and then doing with it all that the game would."""

import copy
import random
from itertools import islice

from skirmish import words
from skirmish.engine.tally import tally
from skirmish.engine.timeline import Timeline
from skirmish.engine.verify import first_discrepancy
from skirmish.files.saves import load, read_record
from skirmish.model.state import state_hash
from tests.staging import random_play

ODD_VALUES = (None, True, 0, -1, 7, 41, 10**7, 2**70, 1.5, "", "A", "b", "red", "x", [], {}, [0, 0])


def places(value):
    """Each container in a document, with each of its keys or indices."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate(document, rng: random.Random):
    """Most changes keep a value's type, or the decoder would catch them all."""
    everywhere = list(places(document))
    container, key = rng.choice(everywhere)
    value, roll = container[key], rng.random()
    if roll < 0.15:
        del container[key]
    elif roll < 0.3 and isinstance(container, list):
        container.insert(rng.randrange(len(container)), copy.deepcopy(value))
    elif roll < 0.5:
        container[key] = rng.choice(ODD_VALUES)
    elif isinstance(value, int):
        container[key] = (
            not value if isinstance(value, bool) else value + rng.choice((-3, -1, 1, 9))
        )
    else:
        namesakes = [other[k] for other, k in everywhere if k == key and other[k] != value]
        container[key] = copy.deepcopy(rng.choice(namesakes or ODD_VALUES))


def use_fully(path, answers=15):
    """Watches it, verifies it, and plays on. Only opening it may refuse."""
    timeline = Timeline(read_record(path))
    for _, state, events in timeline.steps():
        words.narrate(events, state)
    words.result(timeline.end), tally(timeline), state_hash(timeline.end)
    first_discrepancy(read_record(path))
    battle = load(path)
    for decision in islice(random_play(battle), answers):
        battle.view(decision.side)
    return battle
