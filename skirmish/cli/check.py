"""`skirmish check`."""

from collections import Counter
from typing import Any

import msgspec

from skirmish import words
from skirmish.board import Board, HexGrid
from skirmish.cli.arguments import AsJson
from skirmish.cli.output import aligned, print_json, say
from skirmish.files.saves import Header, is_save, read_record
from skirmish.files.scenario import CheckedScenario, examine, read_document
from skirmish.files.typed.problems import WARNING
from skirmish.model.character import Placement
from skirmish.model.scenario import Scenario, Side
from skirmish.words.grammar import counted

MOST_FIGURES_SHOWN = 40  # of a side, in the text for people


def check(file: str, /, *, as_json: AsJson = False) -> None:
    """Load a file and say what is in it, or everything that is wrong with it.

    Parameters
    ----------
    file
        A built-in name, a scenario file, a Tiled map or a saved battle.
    """
    record = read_record(file) if is_save(file) else None
    checked = CheckedScenario(record.scenario) if record else examine(read_document(file))
    if as_json:
        print_json(_document(checked))
        return
    if record:
        say(_progress(Header.of(record)))
    _tell(checked)


def _progress(header: Header) -> str:
    actions, stage = counted(header.actions, "action"), "ended" if header.finished else "stands"
    return (
        f"A saved battle of {actions}, which {stage} in round {header.round}. It began like this:\n"
    )


def _document(checked: CheckedScenario) -> dict[str, Any]:
    scenario = checked.scenario
    board, grid = scenario.board, scenario.board.grid
    names = [terrain.name for terrain in board.terrains]
    starts = range(0, len(board.cells), board.width)
    return {
        "grid": "hex" if isinstance(grid, HexGrid) else "square",
        "stagger": {"axis": grid.axis, "index": grid.index} if isinstance(grid, HexGrid) else None,
        "width": board.width,
        "height": board.height,
        "terrain": [[names[n] for n in board.cells[at : at + board.width]] for at in starts],
        "spawns": [{"side": side, "cell": cell} for side, cell in checked.spawns],
        "figures": [_figure(placed) for placed in scenario.figures],
        "warnings": [*checked.warnings, *checked.inferred],
        "inferred": checked.inferred,
        "title": scenario.title,
        "briefing": scenario.briefing,
        "rules": msgspec.structs.asdict(scenario.rules) | {"table": scenario.rules.table.name},
        "rounds": scenario.rounds,
        "sides": msgspec.to_builtins(scenario.sides),
        "zones": scenario.zones,
    }


def _figure(placed: Placement) -> dict[str, Any]:
    where = {"name": placed.name, "side": placed.side, "cell": placed.at}
    fields: dict[str, Any] = msgspec.to_builtins(placed.character)
    return where | fields


def _tell(checked: CheckedScenario) -> None:
    scenario, rules = checked.scenario, checked.scenario.rules
    systems = f"{rules.initiative} initiative, {rules.melee} melee, {rules.damage} damage"
    facts = [
        ("Board", _board(scenario.board)),
        ("Terrain", _terrain(scenario.board)),
        ("Rules", f"{rules.preset} ({systems}), {scenario.rounds} rounds at most"),
        ("Zones", ", ".join(scenario.zones)),
        ("Spawns", _counted(Counter(side or "no side" for side, _ in checked.spawns))),
    ]
    say(scenario.title)
    say(aligned([fact for fact in facts if fact[1]]))
    for side in scenario.sides:
        say()
        _tell_side(side, scenario)
    say()
    for note in checked.inferred:
        say(f"Inferred: {note}")
    for warning in checked.warnings:
        say(f"{WARNING}{warning}")
    count = len(checked.warnings)
    say(f"It loads, with {count or 'no'} warning{'' if count == 1 else 's'}.")


def _board(board: Board) -> str:
    size = f"{board.width} × {board.height}"
    if not isinstance(board.grid, HexGrid):
        return f"{size} squares"
    lines = "rows" if board.grid.axis == "y" else "columns"
    return f"{size} hexes, {board.grid.index} {lines} shifted"


def _terrain(board: Board) -> str:
    counts: Counter[str] = Counter()
    for number, terrain in enumerate(board.terrains):
        counts[terrain.name] += board.cells.count(number)
    return _counted(+counts)


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())


def _tell_side(side: Side, scenario: Scenario) -> None:
    figures = [placed for placed in scenario.figures if placed.side == side.name]
    team = "" if side.team == side.name else f", team {side.team}"
    say(f"{side.name} ({side.player}{team})")
    for objective in side.objectives:
        say(f"  * {words.objective(objective)}")
    rows = [
        (
            placed.name,
            f"at {list(placed.at)}",
            f"level {placed.character.level}",
            f"skill {placed.character.skill}",
            f"health {placed.character.health}",
            ", ".join(placed.character.weapons) or "unarmed",
        )
        for placed in figures[:MOST_FIGURES_SHOWN]
    ]
    say(aligned(rows))
    if len(figures) > MOST_FIGURES_SHOWN:
        say(f"  and {len(figures) - MOST_FIGURES_SHOWN:,} more")
