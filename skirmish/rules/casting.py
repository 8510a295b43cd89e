"""Castings, whom a spell takes in, and its roll. What it then does is its effects."""

from msgspec.structs import replace

from skirmish.board import Board, Cell
from skirmish.board.grids import Footprint
from skirmish.board.memo import Memo
from skirmish.model import effects as fx
from skirmish.model.character import Calling, Character, bonus
from skirmish.model.dice import D20, Purpose
from skirmish.model.events import AttackRolled, Miss, Missed
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifiers, named, total
from skirmish.model.references import FigureId
from skirmish.model.spells import CastOn, Spell
from skirmish.model.state import State
from skirmish.rules.condition import hindrance, on_d20
from skirmish.rules.effects import take_effects
from skirmish.rules.referee import Referee

MOST_CASTINGS = 6
SPELL_NEEDS = 11


def castings(character: Character) -> int:
    """In one battle."""
    full = min(MOST_CASTINGS, 1 + character.level // 2)
    return {Calling.MAGIC_USER: full, Calling.HYBRID: full // 2}.get(character.calling, 0)


def castings_left(figure: Figure) -> int:
    return max(0, castings(figure.character) - figure.spells_cast)


def area_of(state: State, spell: Spell, target: Figure) -> tuple[Cell, ...]:
    """It does not spread through walls."""
    return state.board.kept(_areas)[target.cells, spell.area] if spell.area else target.cells


def _areas(board: Board) -> Memo[tuple[Footprint, int], tuple[Cell, ...]]:
    def area(key: tuple[Footprint, int]) -> tuple[Cell, ...]:
        return tuple(sorted(at for at in board.visible_from(*key) if not _is_solid(board, at)))

    return Memo(area, limit=200)


def _is_solid(board: Board, cell: Cell) -> bool:
    terrain = board.terrain(cell)
    return terrain.blocks_lines and terrain.cost is None


def taken_in(state: State, spell: Spell, caster: Figure, target: Figure) -> list[Figure]:
    """The figures that its effects may take hold of, the target first."""
    if not any(isinstance(effect, fx.FigureEffect) for effect in spell.effects):
        return []
    there = [state.occupied[at] for at in area_of(state, spell, target) if at in state.occupied]
    figures = [state.figures[name] for name in dict.fromkeys([target.name, *there])]
    return [f for f in figures if spell.on is not CastOn.FRIEND or f.team == caster.team]


def resists(spell: Spell, caster: Figure, figure: Figure) -> bool:
    """Whether the spell takes a roll against it."""
    willing = figure.team == caster.team and spell.on is not CastOn.ENEMY
    return figure.name != caster.name and not willing


def spell_modifiers(state: State, caster: Figure) -> Modifiers:
    steps = hindrance(state, caster, None)
    return named((Cause.LEVEL, caster.character.level // 2)) + on_d20(steps)


def resistance(figure: Figure) -> Modifiers:
    return named((Cause.WILL, bonus(figure.character.will)))


def work(referee: Referee, spell: Spell, caster: Figure, target: Figure) -> None:
    """Each victim has a roll of its own, and all of them are made as things stood at first."""
    state = referee.state
    modifiers = spell_modifiers(state, caster)
    for figure in taken_in(state, spell, caster, target):
        rolled = modifiers if resists(spell, caster, figure) else None
        referee.aside(_take_hold, spell, caster.name, figure.name, rolled)
    cells = area_of(state, spell, target)
    once = [_over(cells, x) for x in spell.effects if not isinstance(x, fx.FigureEffect)]
    take_effects(referee, once, caster.name, caster.name)


def _take_hold(
    referee: Referee, spell: Spell, caster: FigureId, name: FigureId, modifiers: Modifiers | None
) -> None:
    if modifiers is not None:
        opposing = resistance(referee.state.figures[name])
        needs = SPELL_NEEDS + total(opposing)
        hits = referee.passes(D20, needs - total(modifiers), Purpose.SPELL, caster)
        referee.announce(AttackRolled(caster, name, modifiers, opposing, needs))
        if not hits:
            referee.announce(Missed(caster, name, Miss.RESISTED))
            return
    take_effects(
        referee, [x for x in spell.effects if isinstance(x, fx.FigureEffect)], caster, name
    )


def _over(cells: tuple[Cell, ...], effect: fx.Effect) -> fx.Effect:
    takes_cells = isinstance(effect, fx.ChangeTerrain | fx.RaiseMist)
    return replace(effect, cells=cells) if takes_cells else effect
