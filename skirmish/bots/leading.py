"""A leader's trade, and keeping leaders and the led together."""

from collections.abc import Sequence

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.bots.prices import Prices
from skirmish.model.figure import Figure
from skirmish.model.options import Option
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.rules.acts import Trade
from skirmish.rules.allowances import why_not_attack, why_not_move
from skirmish.rules.morale import LEADERS_REACH
from skirmish.rules.ranges import foes_within, gap

_LEAST_GAIN = 0.1  # in blows
_CHARGE = 0.4  # the share that counts of a blow which needs a move first
_COMPANY = 0.08  # in blows, for a leader: each friend within its reach
_MOST_COMPANY = 3
_STEADYING = 0.8  # in blows, for a shaken figure that is within a leader's reach


def good_trade(
    state: State, leader: Figure, acts: Sequence[Option], prices: Prices
) -> Trade | None:
    """A trade costs nothing, so one that gains comes before all else."""
    trades = [act for act in acts if isinstance(act, Trade)]
    gains = {trade: _gain(state, leader, trade, prices) for trade in trades}
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] > _LEAST_GAIN else None


def _gain(state: State, leader: Figure, trade: Trade, prices: Prices) -> float:
    gain = 0.0
    for name, standing in trade.outcome(state, leader).standings.items():
        figure = state.figures[name]
        gain += _exchanges(state, replace(figure, standing=standing), prices)
        gain -= _exchanges(state, figure, prices)
    return gain


def _exchanges(state: State, figure: Figure, prices: Prices) -> float:
    """Its best blow this round at the score that it has, less the worst that it may take."""
    foes = foes_within(state, figure, figure.character.move)
    dealt = max((_blow(state, figure, foe, prices) for foe in foes), default=0.0)
    return dealt - max((_blow(state, foe, figure, prices) for foe in foes), default=0.0)


def _blow(state: State, attacker: Figure, defender: Figure, prices: Prices) -> float:
    if attacker.name not in state.waiting or why_not_attack(state, attacker, defender):
        return 0.0
    form, cells = prices.form(attacker), gap(state, attacker, defender)
    if cells in form.kit.striking:
        return prices.strikes[form, prices.form(defender), cells, 0].now(attacker, defender)
    if cells > form.move + form.range or why_not_move(state, attacker):
        return 0.0
    return _CHARGE * prices.best[form, prices.form(defender)].after_paying(attacker, defender)


def company(state: State, me: Figure, places: Sequence[Cell]) -> dict[Cell, float]:
    """What a leader gains by having friends in its reach, or a shaken figure by being in one's."""
    leads, board = Power.LEADS in me.powers, state.board
    friends = [f for f in state.on_board() if f.team == me.team and f.name != me.name]
    if not leads:
        friends = [friend for friend in friends if Power.LEADS in friend.powers]
    values = {}
    for at in places:
        cells = board.grid.footprint(at, me.base)
        near = [f for f in friends if board.gap(cells, f.cells) < LEADERS_REACH]
        if leads:
            values[at] = _COMPANY * min(len(near), _MOST_COMPANY)
            values[at] += _STEADYING * any(friend.shaken for friend in near)
        else:
            values[at] = _STEADYING * bool(near)
    return values
