"""What makes one bot play unlike another. Amounts are in blows (see `prices`)."""

from msgspec import Struct


class Style(Struct, frozen=True, kw_only=True):
    stands_fast: bool  # whether a sound strike from where it is ends its thinking
    future: float  # a blow next round, against one now
    wariness: float  # a blow taken, against one dealt
    teamwork: float  # for ganging up, as a share of friends' blows; and for covering a flank
    crowding: float  # the weight of being surrounded by foes who have yet to come
    dodge_margin: float  # how much a dodge must save
    moves_kept: int = 1  # among its plans


EASY = Style(stands_fast=True, future=0.3, wariness=0, teamwork=0, crowding=0, dodge_margin=0)
NORMAL = Style(
    stands_fast=True, future=0.7, wariness=0.8, teamwork=0.3, crowding=1, dodge_margin=0.3
)
HARD = Style(
    stands_fast=False,
    future=0.9,
    wariness=1.1,
    teamwork=0.3,
    crowding=1,
    dodge_margin=0,
    moves_kept=24,
)
