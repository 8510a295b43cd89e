"""The few plain facts that rule most kinds of act out."""

from operator import attrgetter

from msgspec import Struct

from skirmish.board.stencils import OVERHANG
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.rules.arms import arms_of
from skirmish.rules.hands import can_pay
from skirmish.rules.ranges import foes_in_reach

_lodged = attrgetter("lodged")


class Glance(Struct, frozen=True, gc=False):
    """It names no place and no other figure, so the same few come up again and again.

    Where a figure `may` do something, the rules can still refuse it.
    """

    may_attack: bool
    may_move: bool
    may_manoeuvre: bool
    may_trade: bool
    may_wrench: bool
    foes_in_reach: bool
    has_missile: bool
    unloaded: bool
    has_close_grip: bool
    has_spells: bool
    has_spare_weapon: bool
    hampered: bool  # prone, tangled, or with its weapon stuck
    things_lie_about: bool
    prizes_lie_about: bool
    board_has_doors: bool


def glance_at(state: State, figure: Figure) -> Glance:
    arms, turn, pays = arms_of(state, figure), figure.turn, can_pay(state, figure)
    may_manoeuvre = pays and not turn.manoeuvred
    return Glance(
        may_attack=not turn.attack_spent,
        may_move=pays and not turn.moved,
        may_manoeuvre=may_manoeuvre,
        may_trade=bool(figure.powers) and Power.LEADS in figure.powers and not turn.traded,
        may_wrench=may_manoeuvre and any(map(_lodged, state.around(figure.cells[0], OVERHANG + 1))),
        foes_in_reach=bool(foes_in_reach(state, figure)),
        has_missile=arms.missile is not None,
        unloaded=figure.held is not None and not figure.held.loaded,
        has_close_grip=arms.has_close_grip,
        has_spells=bool(figure.character.spells),
        has_spare_weapon=bool(figure.stowed),
        hampered=figure.prone or figure.tangled or figure.stuck_in is not None,
        things_lie_about=bool(state.ground),
        prizes_lie_about=bool(state.prizes),
        board_has_doors=state.board.has_doors,
    )
