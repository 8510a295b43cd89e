"""The questions that a battle asks, and the reasons for which it refuses an answer."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from skirmish.errors import SkirmishError
from skirmish.model.options import Option
from skirmish.model.references import FigureId


class Kind(StrEnum):
    """Beside each kind, the options that it offers."""

    ACT = "act"  # any of `rules.acts`
    INTENT = "intent"  # Hold, Move, Target
    WHERE = "where"  # Go: the end of a move, a break away or a declared move
    INSIDE = "inside"  # Go: where to stand after closing in on `other`
    FOLLOW_UP = "follow-up"  # Strike, Decline: whether to strike at once from there
    MOTION = "motion"  # Use
    FREE_MOTION = "free-motion"  # Use: for a counter, a riposte or a free blow
    AIM = "aim"  # Aim, or Call under opposed melee
    DEFENCE = "defence"  # Defend
    COUNTER_AIM = "counter-aim"  # Aim
    NUDGE = "nudge"  # Nudge
    DODGE = "dodge"  # Go
    PRESS = "press"  # Decline, Go
    EFFECT = "effect"  # Pick
    PUSH = "push"  # Go: where `other` is pushed to


class Decision(Struct, frozen=True):
    """A question for `side`, about its `figure`. It has two options or more, for that side."""

    kind: Kind
    side: str
    figure: FigureId
    options: Sequence[Option]
    other: FigureId | None = None  # the opponent, where there is one
    secret: bool = False  # whether other sides must not see the answer


class Refusal(StrEnum):
    OUT_OF_RANGE = "out-of-range"
    NO_LINE = "no-line"
    AT_BAY = "at-bay"
    NOT_AN_ENEMY = "not-an-enemy"
    ONLY_DEFENDS = "only-defends"
    ATTACK_SPENT = "attack-spent"
    SPARED = "spared"  # it blocked that enemy at equal scores
    NOT_DECLARED = "not-declared"
    ALREADY_MOVED = "already-moved"
    ALREADY_MANOEUVRED = "already-manoeuvred"
    NO_CARD = "no-card"
    PRONE = "prone"
    TANGLED = "tangled"
    ENEMY_INSIDE = "enemy-inside"
    NOBODY_INSIDE = "nobody-inside"
    NOT_AT_BAY = "not-at-bay"
    NO_ROOM = "no-room"
    WEAPON_STUCK = "weapon-stuck"
    ARM_DISABLED = "arm-disabled"
    LAME = "lame"
    ALREADY_DODGED = "already-dodged"
    NOTHING_TO_DO = "nothing-to-do"  # such as standing up when not prone
    NO_SIGHT = "no-sight"
    ENGAGED = "engaged"  # so it cannot shoot or cast
    NO_MISSILE = "no-missile"
    UNLOADED = "unloaded"
    NO_CASTINGS = "no-castings"
    NOT_A_FRIEND = "not-a-friend"
    ALREADY_TRADED = "already-traded"
    SHAKEN = "shaken"
    FLEEING = "fleeing"
    IMPASSABLE = "impassable"
    OCCUPIED = "occupied"
    UNREACHABLE = "unreachable"
    NOT_OFFERED = "not-offered"
    BATTLE_OVER = "battle-over"


class RefusedError(SkirmishError, ValueError):
    """An answer that the battle does not accept. It has changed nothing."""

    def __init__(self, message: str, reason: Refusal = Refusal.NOT_OFFERED) -> None:
        super().__init__(message)
        self.reason = reason
