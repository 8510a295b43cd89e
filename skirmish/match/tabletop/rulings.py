"""What a referee may ask for, as rulings. Each raises RefusedError with the reason if it cannot."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from skirmish import words
from skirmish.board import Cell, Size
from skirmish.limits import MAX_FIGURES
from skirmish.model import effects as fx
from skirmish.model.character import Placement
from skirmish.model.decisions import RefusedError
from skirmish.model.effects import Plight, Ruling
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.scenario import Stock
from skirmish.model.state import State
from skirmish.rules.plights import is_in

_DISABLED = "disabled"  # only a blow brings it about, but a ruling can clear it


def stock_of(state: State) -> Stock:
    assert state.scenario.stock, "the battle is refereed"
    return state.scenario.stock


def move(state: State, name: FigureId, to: Cell) -> Ruling:
    """One that has gone comes back, with 1 health if it had none."""
    figure = _known(state, name)
    if to == figure.at and not figure.fate:
        raise RefusedError(f"{name} is there already.")
    _require_room(state, to, figure.base, name)
    return Ruling(fx.Return(to, max(figure.health, 1)) if figure.fate else fx.MoveTo(to), name)


def add(state: State, profile: str, side: str, at: Cell, name: str = "") -> Ruling:
    """A name that is taken gets a number."""
    character = stock_of(state).profiles[profile]
    if len(state.figures) >= MAX_FIGURES:
        raise RefusedError(f"A battle holds at most {MAX_FIGURES:,} figures.")
    _require_room(state, at, character.base)
    named = replace(character, name=name or words.capital(words.ability(profile)))
    return Ruling(fx.Enter(Placement(named, side, at)))


def remove(state: State, name: FigureId) -> Ruling:
    return Ruling(fx.Leave(), _on_the_board(state, name).name)


def health_meant(state: State, name: FigureId, typed: str) -> int:
    """A number, or a change such as `-3`, which stops at 0 and at full health."""
    figure = _known(state, name)
    found = re.fullmatch(r"([-+−]?) ?(\d{1,6})", typed.strip())
    if found is None:
        raise RefusedError("Type a whole number, or a change such as +2 or -3.")
    sign, number = found[1], int(found[2])
    if sign == "+":
        return min(figure.health + number, figure.character.health)
    return max(figure.health - number, 0) if sign else number


def set_health(state: State, name: FigureId, health: int, at: Cell | None = None) -> Ruling:
    """One that has gone comes back, as near as it can to `at`, or else to where it last stood."""
    figure = _known(state, name)
    if not 0 <= health <= figure.character.health:
        raise RefusedError(
            f"{name}'s health goes from 0, which is out, to {figure.character.health}."
        )
    if figure.fate and health:
        return Ruling(fx.Return(at or figure.at, health), name)
    if health == _on_the_board(state, name).health:
        raise RefusedError(f"{name} has {health} health already.")
    change = health - figure.health
    return Ruling(fx.Heal(change) if change > 0 else fx.Harm(-change), name)


def conditions(state: State, name: FigureId) -> dict[str, bool]:
    """Each that a ruling can set, and whether the figure is in it."""
    figure = _on_the_board(state, name)
    statuses = dict.fromkeys(stock_of(state).statuses, False)
    held = {timed.status.name: True for timed in figure.statuses}
    plights = {plight.value: is_in(figure, plight) for plight in Plight}
    return plights | ({_DISABLED: True} if figure.disabled else {}) | statuses | held


def set_condition(state: State, name: FigureId, condition: str, on: bool) -> Ruling:
    """A status lasts until it is lifted."""
    figure = _on_the_board(state, name)
    if conditions(state, name)[condition] == on:
        raise RefusedError(f"{name} is {f'{condition} already' if on else f'not {condition}'}.")
    statuses = stock_of(state).statuses
    if condition not in (*statuses, *(timed.status.name for timed in figure.statuses)):
        effect = fx.Mend() if condition == _DISABLED else fx.SetPlight(Plight(condition), on)
        return Ruling(effect, name)
    return Ruling(fx.Give(statuses[condition], fx.UNTIL_LIFTED) if on else fx.Lift(condition), name)


def set_terrain(state: State, name: str, cells: Iterable[Cell]) -> Ruling:
    terrain, cells = stock_of(state).terrains[name], tuple(dict.fromkeys(cells))
    for cell in cells:
        require_on_the_board(state, cell)
        if terrain.cost is None and cell in state.occupied:
            raise RefusedError(
                f"{state.occupied[cell]} stands at {words.cell(cell)}. Move it first."
            )
    return Ruling(fx.ChangeTerrain(terrain, cells))


def end(winner: str | None) -> Ruling:
    """`winner` is a team, or None for a draw."""
    return Ruling(fx.End(winner))


def _known(state: State, name: FigureId) -> Figure:
    figure = state.figures.get(name)
    if figure is None:  # a trigger has brought it on as this round begins
        raise RefusedError(f"{name} is only now arriving. Rule on it once the round has begun.")
    return figure


def _on_the_board(state: State, name: FigureId) -> Figure:
    if (figure := _known(state, name)).fate:
        raise RefusedError(f"{name} is off the board. Give it some health to bring it back.")
    return figure


def require_on_the_board(state: State, cell: Cell) -> None:
    board = state.board
    if not board.contains(cell):
        corner = words.cell((board.width - 1, board.height - 1))
        raise RefusedError(f"{words.cell(cell)} is off the board, which runs from 0,0 to {corner}.")


def _require_room(state: State, at: Cell, base: Size, mover: FigureId | None = None) -> None:
    board = state.board
    for cell in board.grid.footprint(at, base):
        require_on_the_board(state, cell)
        if (other := state.occupied.get(cell)) not in (None, mover):
            raise RefusedError(f"{other} stands at {words.cell(cell)}.")
        if (terrain := board.terrain(cell)).cost is None:
            raise RefusedError(
                f"Nobody can stand in the {words.terrain(terrain)} at {words.cell(cell)}."
            )
    if board.cost(at, base) is None:
        raise RefusedError(f"There is no room for its base at {words.cell(at)}.")
