"""What one figure is doing to another in a position."""

from skirmish.bots.chances.facts import AttemptFacts
from skirmish.bots.chances.figures import share, worth_of
from skirmish.bots.chances.positions import Position
from skirmish.bots.plans import price_from_here, strike_price
from skirmish.bots.prices import Prices
from skirmish.bots.shots import ShotPrices
from skirmish.model import events as e
from skirmish.model.figure import Figure
from skirmish.model.options import Defence
from skirmish.model.references import FigureId
from skirmish.model.state import FollowUp, State
from skirmish.rules.follow_ups import may_press

Attempts = dict[tuple[FigureId, FigureId], AttemptFacts]  # by who acts, and on whom


def attempts_in(position: Position, prices: Prices) -> Attempts:
    state, attempt = position
    if attempt is None:
        return _next_task(state, prices)
    names = (
        (attempt.attacker, attempt.defender) if isinstance(attempt, e.Defended) else attempt.parties
    )
    figure, foe = state.figures[names[0]], state.figures[names[1]]
    worth = worth_of(foe, prices)
    match attempt:
        case e.Struck():
            blow = strike_price(prices, state, figure, foe)
            return {names: AttemptFacts(strikes=1, blow=share(blow, worth))}
        case e.Defended(defence=Defence.COUNTER):
            return {
                names: _free_blow(state, figure, foe, prices),
                (foe.name, figure.name): _free_blow(state, foe, figure, prices),
            }
        case e.Defended(defence=defence):
            price = price_from_here(prices, state, figure, foe)
            blow = price.undefended if defence is Defence.SUSTAIN else price.now(figure, foe)
            return {names: AttemptFacts(met_blow=share(blow, worth))}
        case e.Loosed() if prices.form(figure).kit.missile:
            shot = ShotPrices(state, prices).worth(figure, foe)
            return {names: AttemptFacts(shot=share(shot, worth))}
        case e.Tried(contest=contest):
            return {
                names: AttemptFacts(
                    closes_in=contest is e.Contest.CLOSE_IN,
                    breaks_away=contest is e.Contest.BREAK_AWAY,
                    attacks_weapon=contest is e.Contest.ATTACK_WEAPON,
                )
            }
    return {names: AttemptFacts(casts=1)}


def _next_task(state: State, prices: Prices) -> Attempts:
    if not state.agenda:
        return {}
    task = state.agenda[0]
    if task.follow_up is FollowUp.SIDESTEP:
        return {(task.other, task.figure): AttemptFacts(may_press=1, follows_up=1)}
    if task.follow_up is FollowUp.PRESS:
        presses = may_press(state, state.figures[task.figure])
        return {(task.figure, task.other): AttemptFacts(may_press=presses)}
    return {(task.figure, task.other): AttemptFacts(follows_up=1)}


def _free_blow(state: State, figure: Figure, foe: Figure, prices: Prices) -> AttemptFacts:
    blow = price_from_here(prices, state, figure, foe).undefended
    return AttemptFacts(free_blow=share(blow, worth_of(foe, prices)))
