"""Nothing lacks words because somebody forgot it."""

import ast
from pathlib import Path
from typing import get_args

import pytest

from skirmish import words
from skirmish.model import effects as fx
from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.figure import Nerve
from skirmish.model.modifiers import Cause
from skirmish.model.spells import CastOn
from skirmish.model.state import Alarm, Ending
from skirmish.model.traits import Power
from skirmish.model.weapons import Motion
from skirmish.words import abilities, aftermath, blows, deeds, goals, morale, names, numbers

TELLERS = "aftermath blows deeds incidents log morale runs shots spells workings"
# Bookkeeping, or what another event's sentence covers.
UNTOLD = {"Dislodged", "Exerted", "FlagSet", "Queued", "Spent"}


def mentioned(modules):
    folder = Path(words.__file__).parent
    trees = [ast.parse((folder / f"{name}.py").read_text("utf-8")) for name in modules.split()]
    return {x.attr for tree in trees for x in ast.walk(tree) if isinstance(x, ast.Attribute)}


@pytest.mark.parametrize(
    ("members", "table"),
    [
        (Alarm, morale._ALARMS),
        (CastOn, abilities._TARGETS),
        (Cause, numbers.CAUSES),
        (Ending, goals.ENDINGS),
        (e.Gait, deeds.GAITS),
        (e.Miss, blows.MISSES),
        (Motion, names.MOTIONS),
        (Nerve, morale.NERVES),
        (Power, abilities._POWERS),
        (Purpose, names.PURPOSES),
        (e.Source, aftermath.SOURCES),
    ],
)
def test_every_member_has_words(members, table):
    assert set(table) == set(members)


def test_every_kind_of_event_is_told_or_is_left_untold_on_purpose():
    assert {kind.__name__ for kind in e.EVENT_TYPES} - mentioned(TELLERS) == UNTOLD


def test_every_kind_of_effect_can_be_described():
    assert {kind.__name__ for kind in get_args(fx.Effect)} <= mentioned("abilities")
