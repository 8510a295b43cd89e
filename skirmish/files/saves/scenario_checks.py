"""Whether a saved scenario hangs together. Its shape has been checked by the decoder.

These ranges belong to the format. They may widen, but never narrow: old saves must open.
"""

from collections.abc import Container, Sequence

from skirmish.board import Board, Cell, Terrain
from skirmish.board.board import FACINGS, MAX_HEIGHT, MAX_TERRAINS
from skirmish.errors import SkirmishError
from skirmish.files.consequences import figure_names
from skirmish.files.saves.faults import DamageError, LimitError, require, require_between
from skirmish.files.saves.header import SCENARIO
from skirmish.files.typed.spelling import quoted
from skirmish.limits import MAX_BOARD_SIDE, MAX_FIGURES, MAX_SIDES
from skirmish.model.character import RANGES, Character
from skirmish.model.dice import D6
from skirmish.model.objectives import Goal, Objective
from skirmish.model.ruleset import Table
from skirmish.model.scenario import Scenario
from skirmish.model.tokens import is_sound
from skirmish.model.weapons import FISTS, SHIELD_RIM, Motion, ShieldSize, Weapon

MOST_ROUNDS = 10_000
MOST_COLUMNS = 200
MOST_RANGE = 40
MOST_PRIZES = 100


def check_scenario(scenario: Scenario) -> None:
    """Raises DamageError or LimitError."""
    board = scenario.board
    if max(board.width, board.height) > MAX_BOARD_SIDE:
        raise LimitError(f"its board is past the limit of {MAX_BOARD_SIDE:,} cells a side")
    if len(scenario.figures) > MAX_FIGURES:
        raise LimitError(f"it is past the limit of {MAX_FIGURES:,} figures")
    try:
        _check_board(board)
        _check_table(scenario.rules.table)
        for name, weapon in scenario.weapons.items():
            _check_weapon(scenario, name, weapon)
        for name, cells in scenario.zones.items():
            require(all(map(board.contains, cells)), f"zone {quoted(name)} is off the board")
        require_between(scenario.rounds, 1, MOST_ROUNDS, "the round limit")
        _check_sides(scenario)
        _check_figures(scenario)
        _check_prizes(scenario)
    except DamageError as error:
        raise DamageError(f"{SCENARIO}: {error}") from error
    if scenario.art:
        try:
            scenario.art.validate(board.width, board.height)
        except SkirmishError as error:
            raise DamageError(str(error)) from error


def check_objective(scenario: Scenario, figures: Container[str], objective: Objective) -> None:
    """It may name one of `figures`, or any that the scenario lists or is to bring on."""
    kind, name = objective.kind, objective.figure
    if name is not None or kind in (Goal.SLAY, Goal.ESCORT):
        known = name in figures or name in scenario.calls[figure_names,]
        require(known, f"there is no figure {quoted(name)} to {kind}")
    if objective.zone is not None or kind in (Goal.HOLD, Goal.ESCAPE, Goal.FETCH, Goal.ESCORT):
        check_zone(scenario, objective.zone)
    require_between(objective.prizes, 1, MOST_PRIZES, "an objective's `prizes`")
    require_between(objective.rounds, 1, MOST_ROUNDS, "an objective's `rounds`")
    require_between(objective.figures, 1, MAX_FIGURES, "an objective's `figures`")


def check_zone(scenario: Scenario, name: str | None) -> None:
    require(scenario.zones.get(name or ""), f"no zone is {quoted(name)}")


def _check_prizes(scenario: Scenario) -> None:
    names = {prize.name for prize in scenario.prizes}
    require(all(names) and len(names) == len(scenario.prizes), "prizes share or lack a name")
    require_between(len(names), 0, MOST_PRIZES, "the number of prizes")
    for prize in scenario.prizes:
        require(scenario.board.contains(prize.cell), f"{quoted(prize.name)} is off the board")


def _check_board(board: Board) -> None:
    require(min(board.width, board.height) >= 1, "the board has no cells")
    require(len(board.cells) == board.width * board.height, "the cells do not fill the board")
    require(max(board.cells) < len(board.terrains) <= MAX_TERRAINS, "a cell has no terrain")
    for terrain in board.terrains:
        check_terrain(terrain)


def check_terrain(terrain: Terrain) -> None:
    require_between(terrain.height, 0, MAX_HEIGHT, f"the height of {quoted(terrain.name)}")
    require(terrain.facing in FACINGS, f"{quoted(terrain.name)} has an unknown facing")
    if terrain.cost is not None:
        require_between(terrain.cost, 1, 99, f"the cost of {quoted(terrain.name)}")


def _check_table(table: Table) -> None:
    require_between(len(table.columns), 1, MOST_COLUMNS, "the table's number of columns")
    require_between(table.first, -MOST_COLUMNS, MOST_COLUMNS, "the table's first column")
    require(all(len(column) == D6.sides for column in table.columns), "a column is not six long")


def _check_weapon(scenario: Scenario, name: str, weapon: Weapon) -> None:
    what = f"weapon {quoted(name)}"
    require(weapon.name == name, f"{what} has another name inside")
    require(0 < len(weapon.motions) == len(set(weapon.motions)), f"{what} has faulty motions")
    require(Motion.SHOT not in weapon.motions, f"{what} has faulty motions")
    require_between(weapon.range, 0, MOST_RANGE, f"the range of {what}")
    usable = weapon.penalty(weapon.ideal) if weapon.strikes else weapon.range
    require(usable, f"{what} cannot strike in its ideal band")
    require(weapon.on_foot in (None, *scenario.weapons), f"{what} becomes an unknown one on foot")
    for penalty in filter(None, weapon.bands):
        for amount in (penalty.steps, penalty.initiative):
            require_between(amount, 0, 9, f"a penalty of {what}")


def _check_sides(scenario: Scenario) -> None:
    names = [side.name for side in scenario.sides]
    require_between(len(names), 2, MAX_SIDES, "the number of sides")
    require(all(names) and len(set(names)) == len(names), "sides share a name, or lack one")
    require(all(scenario.teams) and len(scenario.teams) > 1, "there are not two teams")
    require(scenario.defender in (None, *names), "the defender is not a side")
    require(set(names) == {s.side for s in scenario.figures}, "sides and figures do not match")
    if ambush := scenario.surprise:
        require(ambush.by in names, "the ambusher is not a side")
        require_between(ambush.distraction, -100, 100, "the distraction")
    for side in scenario.sides:
        for objective in side.objectives:
            check_objective(scenario, (), objective)


def _check_figures(scenario: Scenario) -> None:
    names = {placed.name for placed in scenario.figures}
    require(all(names) and len(names) == len(scenario.figures), "figures share or lack a name")
    ids = {placed.character.id for placed in scenario.figures}
    require(all(ids) and len(ids) == len(names), "figures share or lack an id")
    taken: set[Cell] = set()
    for placed in scenario.figures:
        check_character(scenario, placed.character)
        cells = scenario.board.grid.footprint(placed.at, placed.base)
        fits = scenario.board.cost(placed.at, placed.base) is not None and taken.isdisjoint(cells)
        require(fits, f"{quoted(placed.name)} has no room where it stands")
        taken.update(cells)


def check_character(scenario: Scenario, character: Character) -> None:
    name = quoted(character.name)
    for field, (least, most) in RANGES.items():
        require_between(getattr(character, field), least, most, f"the {field} of {name}")
    for each in character.skills:
        require_between(each.skill, *RANGES["skill"], f"a skill of {name}")
    require_between(character.wounds, 0, character.health - 1, f"the wounds of {name}")
    require(not character.token or is_sound(character.token), f"the token of {name} is no picture")
    rim = () if character.shield is ShieldSize.NONE else (SHIELD_RIM,)
    for weapon in (*character.weapons, FISTS, *rim):
        require(weapon in scenario.weapons, f"there is no weapon {quoted(weapon)}")
    check_abilities(scenario, character.traits, character.spells)


def check_abilities(scenario: Scenario, traits: Sequence[str], spells: Sequence[str]) -> None:
    for noun, names, known in (
        ("trait", traits, scenario.traits),
        ("spell", spells, scenario.spells),
    ):
        require(len(set(names)) == len(names), f"a figure has one {noun} twice")
        for name in names:
            require(name in known, f"there is no {noun} {quoted(name)}")
