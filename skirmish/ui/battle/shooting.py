"""What the screen needs to know of those who shoot or cast: how far, at whom, and from where."""

from collections.abc import Container

from skirmish.board import Cell
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.spells import CastOn, Spell
from skirmish.model.state import State
from skirmish.rules.acts import Shoot
from skirmish.rules.arms import arms_of
from skirmish.rules.casting import castings_left
from skirmish.rules.movement import Walk
from skirmish.rules.objectives import at_exit
from skirmish.rules.ranges import standing_at
from skirmish.rules.sight import distance, figures_in_the_way, why_out_of_sight

_FARTHER_FOR_A_CLEAR_LINE = 2  # steps


def only_shoots(state: State, figure: Figure) -> bool:
    """Whether it holds a bow or the like, which is no use in a melee."""
    weapon = arms_of(state, figure).missile
    return weapon is not None and not weapon.strikes


def shoots_readily(state: State, figure: Figure) -> bool:
    """Whether it holds a missile that is not its last weapon."""
    has_one = arms_of(state, figure).missile is not None
    return has_one and not Shoot(figure.name).is_rare(state, figure)


def prefers_to_shoot(state: State, figure: Figure) -> bool:
    """Whether a click on an enemy means a shot, and not a charge. A thrower needs a like spare."""
    held = figure.held
    spare = held is not None and any(gear.name == held.name for gear in figure.stowed)
    return only_shoots(state, figure) or (spare and shoots_readily(state, figure))


def longest_spell(state: State, figure: Figure) -> Spell | None:
    """Of those that it can still cast at an enemy."""
    known = figure.character.spells if castings_left(figure) else ()
    spells = [state.scenario.spells[name] for name in known]
    hostile = [spell for spell in spells if spell.on is CastOn.ENEMY]
    return max(hostile, key=lambda spell: spell.range, default=None)


def range_of(state: State, figure: Figure) -> int:
    """Of the missile that it would readily shoot, or else of its spells. 0 if it has neither."""
    weapon = arms_of(state, figure).missile
    if weapon and shoots_readily(state, figure):
        return weapon.range
    spell = longest_spell(state, figure)
    return spell.range if spell else 0


def watchers(state: State, figure: Figure) -> list[FigureId] | None:
    """The enemy shooters and casters that have it in range and sight. None if there are none."""
    ranges = [(foe, reach) for foe in state.enemies(figure) if (reach := range_of(state, foe))]
    if not ranges:
        return None
    return [foe.name for foe, reach in ranges if not why_out_of_sight(state, foe, figure, reach)]


def best_vantage(
    state: State, figure: Figure, foe: Figure, way: Walk, engaged: Container[Cell]
) -> Cell | None:
    """The nearest place with a shot at the foe, or one a little farther with a clearer line."""
    reach, cost = range_of(state, figure), way.routes.cost
    found: list[tuple[int, int, int, Cell]] = []
    for at in sorted(way.ends, key=cost.__getitem__):
        if found and cost[at] > found[0][1] + _FARTHER_FOR_A_CLEAR_LINE:
            break
        there = standing_at(state, figure, at)
        if not (
            at in engaged or why_out_of_sight(state, there, foe, reach) or at_exit(state, there)
        ):
            in_the_way = len(figures_in_the_way(state, there, foe))
            found.append((in_the_way, cost[at], -distance(state, there, foe), at))
    return min(found)[-1] if found else None
