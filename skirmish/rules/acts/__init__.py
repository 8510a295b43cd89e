"""Every kind of act. The screen, the terminal, the bots and saves all work from this one table."""

from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from skirmish.model.figure import Figure
from skirmish.model.options import PLAIN_OPTIONS, Option, UnknownAct
from skirmish.model.state import State
from skirmish.rules.acts.act import Act
from skirmish.rules.acts.basic import HOLD, MOVE, Hold, Move, Strike
from skirmish.rules.acts.feat import Feat
from skirmish.rules.acts.glance import Glance, glance_at
from skirmish.rules.acts.handling import (
    ChangeGrip,
    Handling,
    LetGo,
    PickUp,
    PullFree,
    Ready,
    StandUp,
    Untangle,
    WrenchOut,
)
from skirmish.rules.acts.leading import Trade
from skirmish.rules.acts.ranged import Cast, Reload, Shoot
from skirmish.rules.acts.reach import AttackWeapon, BreakAway, CloseIn
from skirmish.rules.acts.surroundings import OpenDoor, ShutDoor, SwingDoor, TakePrize

__all__ = [
    "ACTS",
    "HOLD",
    "MOVE",
    "Act",
    "AttackWeapon",
    "BreakAway",
    "Cast",
    "ChangeGrip",
    "CloseIn",
    "Feat",
    "Handling",
    "Hold",
    "LetGo",
    "Move",
    "OpenDoor",
    "PickUp",
    "PullFree",
    "Ready",
    "Reload",
    "Shoot",
    "ShutDoor",
    "StandUp",
    "Strike",
    "SwingDoor",
    "TakePrize",
    "Trade",
    "Untangle",
    "WrenchOut",
    "decode_option",
    "legal_acts",
    "register",
]

ActKind = TypeVar("ActKind", bound=type[Act])

# In the order in which they are offered.
ACTS: list[type[Act]] = [
    *(Strike, Shoot, Cast, Move, CloseIn, AttackWeapon, PullFree, LetGo, BreakAway),
    *(Reload, TakePrize, OpenDoor, ShutDoor, StandUp, Untangle, ChangeGrip, Ready, PickUp),
    *(WrenchOut, Trade, Hold),
]


def register(kind: ActKind) -> ActKind:
    """Adds a kind of act to every battle in this process. It serves as a class decorator."""
    if any(known.tag() == kind.tag() for known in (*ACTS, *PLAIN_OPTIONS)):
        raise ValueError(f"the tag {kind.tag()!r} is taken")
    ACTS.insert(ACTS.index(Hold), kind)
    return kind


def legal_acts(state: State, figure: Figure) -> tuple[Act, ...]:
    """All that it may do. Holding is always among them, and comes last."""
    acts = []
    for kind in _arising(glance_at(state, figure), *ACTS):
        for act in kind.candidates(state, figure):
            if not act.why_not(state, figure):
                acts.append(act)
    return tuple(acts)


@lru_cache(maxsize=1024)
def _arising(now: Glance, *kinds: type[Act]) -> list[type[Act]]:
    return [kind for kind in kinds if kind.arises(now)]


def decode_option(_: type, fields: Any) -> Option:
    """The `dec_hook` for anything that holds an `Option`."""
    tag = fields.get("do") if isinstance(fields, dict) else None
    for kind in (*PLAIN_OPTIONS, *ACTS):
        if kind.tag() == tag:
            return msgspec.convert(fields, kind)
    if not isinstance(tag, str):
        raise ValueError("an answer does not say what to `do`")
    return UnknownAct(fields)
