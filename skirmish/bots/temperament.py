"""What makes one bot play unlike another. Amounts are in blows (see `prices`)."""

from msgspec import Struct


class Temperament(Struct, frozen=True, kw_only=True):
    """The defaults are `normal`'s."""

    moves_kept: int = 1  # among its plans
    patience: int = 0  # rounds for which it need not be the first to fight
    future: float = 0.7  # a blow next round, against one now
    wariness: float = 0.8  # a blow taken, against one dealt
    teamwork: float = 0.6  # for ganging up, as a share of friends' blows; and for covering a flank
    crowding: float = 1  # the weight of being surrounded by foes who have yet to come
    reads_intents: bool = False  # whether it picks its pins by what others have declared
    dodge_margin: float = 0.3  # how much a dodge must save
    habit_share: float = 0.75  # it notices a zone that has this share of an enemy side's choices
    punishing: float = 0.8  # how often, at most, it answers a habit: the answer can be read too


EASY = Temperament(future=0.3, wariness=0, teamwork=0, crowding=0, dodge_margin=0)
NORMAL = Temperament()
HARD = Temperament(
    patience=4,
    future=0.5,
    teamwork=0.3,
    reads_intents=True,
    habit_share=0,
    punishing=0.9,
)
