"""The true reason why a figure cannot strike, shoot or cast at another in its turn."""

from collections.abc import Iterable

from skirmish.board import Cell
from skirmish.board.lines import line_between
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.acts import MOVE, Cast, Shoot, Strike
from skirmish.rules.arms import arms_of
from skirmish.rules.condition import move_allowance
from skirmish.rules.movement import walk
from skirmish.rules.ranges import foes_near, gap, standing_at
from skirmish.rules.reach import engages, why_not_strike
from skirmish.rules.sight import distance, misted
from skirmish.words import names
from skirmish.words.grammar import a, capital, counted, listed
from skirmish.words.refusals import refusal

_MOST_NAMED = 2


def why_no_attack(state: State, figure: Figure, foe: Figure) -> str:
    """As a shot if the weapon in hand is only for shooting, and else as a strike."""
    weapon = arms_of(state, figure).missile
    shot = why_no_shot(state, figure, foe) if weapon and not weapon.strikes else ""
    return shot or why_no_strike(state, figure, foe)


def why_no_shot(state: State, figure: Figure, foe: Figure) -> str:
    """Empty if it can shoot."""
    weapon = arms_of(state, figure).missile
    reason = Shoot(foe.name).why_not(state, figure)
    what, reach = (f"the {names.weapon(weapon.name)}", weapon.range) if weapon else ("", 0)
    return _at_range(reason, state, figure, foe, (what, reach))


def why_no_cast(state: State, figure: Figure, target: Figure, spell: str) -> str:
    """Empty if it can cast it."""
    if spell not in figure.character.spells:
        return f"{figure.name} does not know that spell."
    reason, what = Cast(target.name, spell).why_not(state, figure), names.ability(spell)
    if reason in (Refusal.NOT_AN_ENEMY, Refusal.NOT_A_FRIEND):
        whom = "an enemy" if reason is Refusal.NOT_AN_ENEMY else "a friend"
        return f"{capital(what)} is cast on {whom}."
    if reason is Refusal.NOTHING_TO_DO:
        return f"{capital(what)} would do nothing to {target.name}."
    return _at_range(reason, state, figure, target, (what, state.scenario.spells[spell].range))


def _at_range(
    reason: Refusal | None, state: State, figure: Figure, target: Figure, means: tuple[str, int]
) -> str:
    match reason:
        case None:
            return ""
        case Refusal.OUT_OF_RANGE:
            away = counted(distance(state, figure, target), "cell")
            return f"{target.name} is {away} away, and {means[0]} has a range of {means[1]}."
        case Refusal.NO_SIGHT:
            return why_unseen(state, figure, target)
        case Refusal.ENGAGED:
            foe = next(foe for foe in foes_near(state, figure) if engages(state, foe, figure))
            return f"{foe.name} engages {figure.name}, who cannot shoot or cast until clear."
    return refusal(reason)


def why_unseen(state: State, figure: Figure, target: Figure) -> str:
    """For a target that is out of sight: which of wall, door, higher ground or mist hides it."""
    ends = (figure.cells, target.cells)
    if not state.board.open_lines[ends]:
        return f"{capital(_barrier(state, figure, target))} hides {target.name}."
    if not state.board.sight_lines[ends]:
        return f"Higher ground hides {target.name}."
    if misted(state).issuperset(figure.cells):
        return f"{figure.name} stands in mist, and sees only those in contact."
    return f"Mist hides {target.name}."


def _barrier(state: State, figure: Figure, other: Figure) -> str:
    """What blocks the lines between them. A door counts only if opening it would help."""
    board = state.board
    ground = map(board.terrain, line_between(board.grid, figure.at, other.at).passed)
    blocking = [terrain for terrain in ground if terrain.blocks_lines]
    doors = [terrain for terrain in blocking if terrain.door]
    if board.has_doors and board.with_doors_open.open_lines[figure.cells, other.cells]:
        return a(f"shut {names.door(doors[0]) if doors else 'door'}")
    if blocking and all(terrain.cost is not None for terrain in blocking):
        return f"the {names.terrain(blocking[0])}"
    return "a wall"


def why_no_strike(state: State, figure: Figure, foe: Figure) -> str:
    reason = Strike(foe.name).why_not(state, figure) or Refusal.NOT_OFFERED
    if reason is Refusal.NO_LINE:
        wall = capital(_barrier(state, figure, foe))
        return f"{_in_the_way(state, [figure], foe, wall)} in the way."
    if reason is not Refusal.OUT_OF_RANGE or MOVE.why_not(state, figure):
        return refusal(reason)
    in_range = _in_range(state, figure, foe, walk(state, figure).ends)
    if any(why_not_strike(state, there, foe) is not Refusal.NO_LINE for there in in_range):
        return f"{foe.name} is out of range from here. Move first."
    if in_range:
        blocking = _in_the_way(state, in_range, foe, _barrier(state, in_range[0], foe))
        return f"A move would bring {foe.name} into range, but {blocking} in the way."
    unhindered = state.board.open_routes[figure.at, figure.base, move_allowance(figure)].ends()
    if _in_range(state, figure, foe, unhindered):
        return f"Other figures bar the way to {foe.name}, or stop the move short."
    return f"{foe.name} is out of range, even after a move. Step closer first."


def _in_range(state: State, figure: Figure, foe: Figure, places: Iterable[Cell]) -> list[Figure]:
    gaps = arms_of(state, figure).weapons_at
    theres = (standing_at(state, figure, at) for at in places)
    return [there for there in theres if gap(state, there, foe) in gaps]


def _in_the_way(state: State, theres: list[Figure], foe: Figure, wall: str) -> str:
    """Whoever stands on the lines that no wall blocks, with "is" or "are"."""
    lines = [line for there in theres for line in state.board.open_lines[there.cells, foe.cells]]
    cells = [cell for line in lines for cell in line.crossed if cell in state.occupied]
    cells = cells or [cell for line in lines for cell in line.grazed if cell in state.occupied]
    standing = dict.fromkeys(state.occupied[cell] for cell in cells)
    others = [name for name in standing if name not in (theres[0].name, foe.name)]
    if len(others) > _MOST_NAMED:
        return f"{others[0]} and {len(others) - 1} more are"
    return f"{listed(others) or wall} {'are' if len(others) > 1 else 'is'}"
