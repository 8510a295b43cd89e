"""What is true of one figure, and what it could do to an enemy."""

from collections.abc import Iterable
from math import sqrt

from skirmish.bots.chances.facts import CrowdFacts, FigureFacts, ThreatFacts
from skirmish.bots.fields import ways_for
from skirmish.bots.harm import remaining
from skirmish.bots.posts import to_zone
from skirmish.bots.prices import Prices, upper_hand_next_round
from skirmish.bots.threats import CHARGING_HAND
from skirmish.model.figure import Figure, Nerve
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.rules.allowances import (
    declared_victim,
    why_no_attack_left,
    why_not_attack,
    why_not_manoeuvre,
    why_not_move,
)
from skirmish.rules.casting import castings_left
from skirmish.rules.flanks import uncovered_enemies
from skirmish.rules.hands import can_pay_to_step
from skirmish.rules.initiative.order import lead
from skirmish.rules.ranges import gap
from skirmish.rules.reach import enemies_inside, is_inside
from skirmish.rules.sight import why_out_of_sight

_USUAL_WORTH = 6  # in blows
_FAR = 20  # cells: anything farther is just as far
_LEAST_WORTH = 0.5  # in blows


def worth_of(figure: Figure, prices: Prices) -> float:
    """In blows, when unhurt."""
    return max(_LEAST_WORTH, prices.form(figure).worth)


def figure_facts(state: State, figure: Figure, prices: Prices) -> FigureFacts:
    form, board = prices.form(figure), state.board
    terrain, waits = board.terrain(figure.at), figure.name in state.waiting
    zones = [(s.team, aim) for s in state.sides for aim in s.objectives if aim.zone]
    ways = [(team, to_zone(state, figure, aim)(figure.at)) for team, aim in zones]
    ours = [cells for team, cells in ways if team == figure.team]
    theirs = [cells for team, cells in ways if team != figure.team]
    return FigureFacts(
        root_of_worth=sqrt(worth_of(figure, prices) / _USUAL_WORTH),
        remaining=remaining(figure.health, figure.character.health),
        decisive=figure.name in prices.marked,
        hurt=figure.hurt,
        accuracy=form.accuracy,
        helpless=figure.helpless,
        bleeding=figure.bleeding,
        shaken=figure.shaken,
        fleeing=figure.nerve is Nerve.FLEEING,
        skill=form.kit.skill / 4,
        big=len(figure.cells) > 1,
        castings=min(castings_left(figure), 3) / 3 if figure.character.spells else 0,
        unloaded=bool(figure.held and form.shoots and not figure.held.loaded),
        waits=waits,
        may_attack=waits and not why_no_attack_left(figure),
        may_move=waits and not why_not_move(state, figure),
        may_manoeuvre=waits and not why_not_manoeuvre(state, figure),
        may_dodge=can_pay_to_step(figure) and not figure.turn.dodged,
        has_declared=figure.turn.intent is not None,
        score=figure.standing.score / 10,
        cards=min(len(figure.standing.cards) + figure.standing.tokens, 5) / 3,
        unstable=terrain.unstable and Power.SURE_FOOTING not in figure.powers,
        cover=terrain.cover,
        prizes=bool(figure.prizes),
        to_prize=_nearness(board.grid.distance(figure.at, at) for at in state.prizes.values()),
        to_own_zone=_nearness(ours),
        in_own_zone=0 in ours,
        to_their_zone=_nearness(theirs),
        in_their_zone=0 in theirs,
    )


def crowd_facts(state: State, figure: Figure, acts_next: bool, in_reach: bool) -> CrowdFacts:
    """`in_reach` tells whether any enemy is near enough to matter."""
    uncovered = len(uncovered_enemies(state, figure)) if in_reach else 0
    inside = in_reach and bool(enemies_inside(state, figure))
    return CrowdFacts(acts_next, uncovered > 0, max(0, uncovered - 1), inside)


def threat_facts(
    state: State, figure: Figure, foe: Figure, prices: Prices, has_line: bool
) -> ThreatFacts:
    form, theirs, cells = prices.form(figure), prices.form(foe), gap(state, figure, foe)
    board, worth = state.board, worth_of(foe, prices)
    waits = figure.name in state.waiting
    attacks = waits and not why_not_attack(state, figure, foe)
    moves = waits and not why_not_move(state, figure)
    ahead, best = lead(figure, foe, 0), prices.best[form, theirs]
    outranks = foe.name not in state.waiting or figure.standing.place > foe.standing.place

    at_bay = has_line and prices.at_bay(form, theirs, cells)
    now = later = 0.0
    if has_line and cells in form.kit.striking:
        price = prices.strikes[form, theirs, cells, 0]
        now, later = price.now(figure, foe), price.at(upper_hand_next_round(figure, foe))

    steps = _steps(state, figure, foe, cells) - max(form.kit.engaging, default=0)
    charges = not later and steps <= form.move

    shot = in_sight = 0.0
    if cells < form.fire_range + form.move and form.fire_range:
        shot = prices.shots[form, theirs]
        if not why_out_of_sight(state, figure, foe, form.fire_range):
            in_sight = 1 if 2 * (cells + 1) <= form.fire_range else 0.8

    return ThreatFacts(
        present=1,
        nearness=_nearness([steps]),
        engages=has_line and cells in form.kit.engaging,
        inside=has_line and is_inside(state, figure, foe),
        at_bay=at_bay,
        higher=board.height_of(figure.cells) > board.height_of(foe.cells),
        acts_first=waits and outranks,
        leads=ahead > 0,
        ties=ahead == 0,
        declared=declared_victim(state, figure) == foe.name,
        blow_now=share(attacks * (not at_bay) * now, worth),
        blow_next_round=share(later, worth),
        shot_now=share(attacks * in_sight * shot, worth),
        shot_next_round=share(in_sight * shot, worth),
        best_blow=share(best.at(0.5), worth),
        within_a_move=steps <= form.move,
        within_two_moves=steps <= 2 * form.move,
        charge_now=share(
            attacks and moves and (charges or at_bay) and best.after_paying(figure, foe), worth
        ),
        charge_next_round=share(charges * best.at(CHARGING_HAND), worth),
        shot_after_a_move=share(attacks * moves * shot, worth),
    )


def share(blow: float, worth: float) -> float:
    """Scaled, so that a usual blow is near 1."""
    return 3 * blow / worth


def _steps(state: State, figure: Figure, foe: Figure, cells: int) -> int:
    """The cost of walking into contact, with no figure in the way."""
    if cells == 0 or cells >= _FAR:
        return cells
    return ways_for(state.board, figure.base).to_figure(foe.cells, (0,), figure.at)(figure.at)


def _nearness(distances: Iterable[int]) -> float:
    return 1 - max(0, min([*distances, _FAR])) / _FAR
