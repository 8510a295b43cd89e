"""The answers of a figure that has been ordered to attack one enemy."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.bots import Bot
from skirmish.bots.doors import door_ahead
from skirmish.bots.fields import FAR, Distance, ways_for
from skirmish.bots.plans import best_of, best_places
from skirmish.bots.positioning import Positioning
from skirmish.bots.prices import prices_for
from skirmish.bots.roles import has_put_its_bow_away
from skirmish.bots.temperament import NORMAL
from skirmish.engine.view import View
from skirmish.match.orders.marching import enemy_in_range
from skirmish.model.decisions import Decision, Kind
from skirmish.model.figure import Figure
from skirmish.model.options import Go, Option, Target
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import HOLD, MOVE, Cast, CloseIn, Handling, Reload, Shoot, Strike
from skirmish.rules.allowances import declared_victim
from skirmish.rules.arms import arms_of
from skirmish.rules.condition import move_allowance
from skirmish.rules.hands import having_paid
from skirmish.rules.movement import walk
from skirmish.rules.objectives import at_exit
from skirmish.rules.ranges import foes_within, standing_at, weapons_in_range
from skirmish.rules.reach import holds_at_bay, why_not_strike
from skirmish.rules.sight import is_engaged, why_out_of_sight


def attack_answer(view: View, decision: Decision, target: FigureId, bot: Bot) -> Option:
    """The order settles where it goes and whom it attacks. The bot fights the blows."""
    state = view.state
    figure = state.figures[decision.figure]
    foe = state.figures[declared_victim(state, figure) or target]
    match decision.kind:
        case Kind.INTENT:
            return Target(_victim(state, figure, foe).name)
        case Kind.ACT:
            return _act(view, decision, foe, bot)
        case Kind.WHERE:
            places = [option.cell for option in decision.options if isinstance(option, Go)]
            if place := _striking_place(state, figure, foe, places):
                return Go(place)
            return Go(_way_on(state, figure, foe, places) or places[0])
    return bot.choose(view, decision)


def _victim(state: State, figure: Figure, foe: Figure) -> Figure:
    """Only a declared victim may be struck, so one that cannot get at its own names another."""
    places = [figure.at, *(() if MOVE.why_not(state, figure) else walk(state, figure).ends)]
    if _in_range_from(state, figure, foe, places):
        return foe
    there = standing_at(state, figure, _way_on(state, figure, foe, places) or figure.at)
    return enemy_in_range(state, figure) or enemy_in_range(state, there) or foe


def _act(view: View, decision: Decision, foe: Figure, bot: Bot) -> Option:
    state, options = view.state, decision.options
    figure = state.figures[decision.figure]
    standing = [option for option in options if option != MOVE]

    def without_walking() -> Option:
        return bot.choose(view, replace(decision, options=standing)) if standing[1:] else HOLD

    armed = figure.held and not (figure.stuck_in or figure.helpless)
    shoots, engaged = _shoots(state, figure), is_engaged(state, figure)
    wrong_weapon = shoots if engaged else has_put_its_bow_away(state, figure)
    if (wrong_weapon or not armed) and isinstance(mending := without_walking(), Handling):
        return mending
    if shoots and Shoot(foe.name) in options:
        return Shoot(foe.name)
    if Reload() in options and not engaged:
        return Reload()
    spells = [
        option for option in options if isinstance(option, Cast) and option.target == foe.name
    ]
    if spell := _worth_doing(state, figure, spells):
        return spell
    if shoots and _can_attack(state, figure, foe):
        return HOLD  # it is well placed, and will shoot when it next may
    if Strike(foe.name) in options and _can_strike(state, figure, foe):
        return Strike(foe.name)
    if CloseIn(foe.name) in options:
        return CloseIn(foe.name)
    places = walk(state, figure).ends if MOVE in options else ()
    if _in_range_from(state, figure, foe, places):
        return MOVE
    if enemy_in_range(state, figure) and (act_in_place := without_walking()) != HOLD:
        return act_in_place
    if (door := door_ahead(state, figure, _way_to(state, figure, foe))) and door in options:
        return door
    if _way_on(state, figure, foe, places):
        return MOVE
    shots = [option for option in options if isinstance(option, Shoot)]
    return _worth_doing(state, figure, shots) or HOLD


def _worth_doing(state: State, figure: Figure, acts: Sequence[Option]) -> Option | None:
    best = best_of(state, figure, acts, prices_for(state)) if acts else HOLD
    return None if best == HOLD else best


def _shoots(state: State, figure: Figure) -> bool:
    """Whether it has a missile in hand, other than the last of a kind that is thrown."""
    return prices_for(state).form(figure).shoots


def _can_attack(state: State, figure: Figure, foe: Figure) -> bool:
    missile = arms_of(state, figure).missile
    if missile and _shoots(state, state.figures[figure.name]):
        if not is_engaged(state, figure):
            return not why_out_of_sight(state, figure, foe, missile.range)
        if not missile.strikes:
            return False
    return _can_strike(state, figure, foe)


def _can_strike(state: State, figure: Figure, foe: Figure) -> bool:
    """With the weapon in its hand. A spearman does not run up to throw a punch."""
    in_range = arms_of(state, figure).in_hand in weapons_in_range(state, figure, foe)
    return in_range and not why_not_strike(state, figure, foe)


def _in_range_from(state: State, figure: Figure, foe: Figure, places: Sequence[Cell]) -> list[Cell]:
    """The places from which it can attack the foe, or else those from which it can close in."""
    tried = [standing_at(state, figure, at) for at in places]
    tried = [there for there in tried if not at_exit(state, there)]
    striking = [there.at for there in tried if _can_attack(state, there, foe)]
    if striking or holds_at_bay(state, foe, figure) or _shoots(state, figure):
        return striking
    return [there.at for there in tried if holds_at_bay(state, foe, there)]


def _striking_place(
    state: State, figure: Figure, foe: Figure, places: Sequence[Cell]
) -> Cell | None:
    if not (good := _in_range_from(state, figure, foe, places)):
        return None
    positioning = Positioning(state, figure, prices_for(state), NORMAL)
    return best_places(positioning.appraise(having_paid(figure), good), figure.at)[0]


def _way_to(state: State, figure: Figure, foe: Figure) -> Distance:
    """Where there are doors it leads to contact, for a place in range may be behind a shut one."""
    board = state.board
    gaps = tuple(arms_of(state, figure).weapons_at)
    ways = ways_for(board, figure.base)
    field = ways.to_figure(foe.cells, gaps, figure.at)
    if board.has_doors and (near := ways.to_figure(foe.cells, (0,), figure.at))(figure.at) < FAR:
        return near
    return field


def _way_on(state: State, figure: Figure, foe: Figure, places: Sequence[Cell]) -> Cell | None:
    """For one that cannot get at the foe in this move: a place that is nearer to it.

    A place from which it can strike someone else comes first, so that a line which attacks one
    enemy meets the enemy's line, and does not queue behind its own front rank.
    """
    left = _way_to(state, figure, foe)
    others, now = foes_within(state, figure, move_allowance(figure)), left(figure.at)
    ranks = {}
    for at in places:
        there = standing_at(state, figure, at)
        if at == figure.at or left(at) > now or at_exit(state, there):
            continue
        fights = any(_can_attack(state, there, other) for other in others)
        if fights or left(at) < now:
            ranks[at] = (not fights, left(at), dist(at, figure.at))
    return min(ranks, key=ranks.__getitem__, default=None)
