"""The weights that make one bot play unlike another. Amounts are in blows (see `prices`)."""

from msgspec import Struct


class Style(Struct, frozen=True, kw_only=True):
    future: float = 0.7  # a blow next round, against one now
    wariness: float = 0.8  # a blow taken, against one dealt
    pull: float = 0.2  # for each cell nearer to the enemy
    ganging: float = 0.3  # what an extra attacker adds to each friend's blow, as a share
    covering: float = 0.3  # for taking a foe off a friend who has several to face
    crowding: float = 0.5  # the weight of being surrounded by foes who have yet to come
    first_blow: float = 0.0  # the weight of being charged at all
    lower_hand: float = 0.0  # for each pip lost by moving, with the enemy near
    fatigue: float = 0.0  # for a round of exertion
    dodge_price: float = 0.1
    ground: float = 0.3  # the weight of the place given up in a dodge; the foe may follow
    press_price: float = 0.0
    rearming: float = 2.0  # for how many rounds a better weapon is counted
    zone: float = 1.5  # for being the one who stands in a zone


NORMAL = Style()
EASY = Style(future=0.3, wariness=0, ganging=0, covering=0, crowding=0, ground=0)
