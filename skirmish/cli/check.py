"""`skirmish check`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from skirmish import words
from skirmish.board import Board, Cell, HexGrid, StaggeredGrid
from skirmish.board.board import OFF_BOARD
from skirmish.cli.arguments import AsJson, document_argument
from skirmish.cli.check_campaign import campaign_document, tell_chapter
from skirmish.cli.check_figures import figure_document, figure_row, tell_figures
from skirmish.cli.check_rules import rule_facts, rules_document, tell_homebrew
from skirmish.cli.check_story import story_document, tell_story
from skirmish.cli.output import aligned, for_the_shell, print_json, say
from skirmish.engine.timeline import Timeline
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.campaigns import (
    Story,
    at_full_strength,
    chapter_battle,
    company_seated,
    is_campaign,
    load_campaign,
)
from skirmish.files.saves import Header, is_save, read_record
from skirmish.files.scenario import CheckedScenario, examine, scenario_from
from skirmish.files.typed.problems import WARNING
from skirmish.files.warbands import is_warband, points, read_warband
from skirmish.model.character import Placement
from skirmish.model.record import Record
from skirmish.model.scenario import Scenario, Side
from skirmish.model.state import State
from skirmish.model.tiling import Tiling
from skirmish.words.grammar import counted


def check(file: str, /, *, as_json: AsJson = False) -> None:
    """Load a file and say what is in it, or everything that is wrong with it.

    Parameters
    ----------
    file
        A built-in name, a scenario file, a Tiled map, a warband, a campaign, a pack or a save.
        CAMPAIGN/BATTLE is one battle of a campaign, with the company in it.
    """
    if is_save(file):
        _check_save(read_record(file), as_json)
        return
    if is_campaign(file):
        _check_campaign(file, load_campaign(file), as_json)
        return
    document = document_argument(file)
    if is_warband(document.data):
        _check_warband(Path(document.file), as_json)
        return
    checked = examine(document)
    checked = replace(checked, scenario=company_seated(checked.scenario, document))
    board = checked.scenario.board
    if {board.terrains[number].name for number in set(board.cells)} == {OFF_BOARD.name}:
        raise SkirmishError(
            f"{document.file}: this map is empty, so there is no ground to stand on. Paint some "
            "tiles in Tiled, on a layer that is shown."
        )
    if as_json:
        print_json(_document(checked))
    else:
        _tell(checked.scenario, checked.spawns)
        _conclude(checked)


def _check_save(record: Record, as_json: bool) -> None:
    checked, end = CheckedScenario(record.scenario), Timeline(record).end
    if as_json:
        now = [
            {"name": figure.name, "side": figure.side, "cell": figure.at, "health": figure.health}
            for figure in end.on_board()
        ]
        print_json(_document(checked) | {"now": now})
    else:
        say(_progress(Header.of(record)))
        _tell(record.scenario)
        _tell_now(end)
        _conclude(checked)


def _tell_now(state: State) -> None:
    for side in state.sides:
        standing = [figure for figure in state.on_board() if figure.side == side.name]
        say(f"\n{side.name} now has {counted(len(standing), 'figure')} on the board")
        tell_figures(
            [
                (
                    figure.name,
                    f"at {list(figure.at)}",
                    f"health {figure.health} of {figure.character.health}",
                    ", ".join(words.conditions(state, figure)),
                )
                for figure in standing
            ]
        )


def _check_warband(path: Path, as_json: bool) -> None:
    warband = read_warband(path)
    warnings = [] if warband.figures else [f"{path}: it has no figures. Add some to field it."]
    if as_json:
        figures = [
            figure_document(character, catalogue.definitions()) for character in warband.figures
        ]
        print_json(
            {
                "name": warband.name,
                "points": warband.points,
                "figures": figures,
                "warnings": warnings,
            }
        )
        return
    say(warband.name)
    say(f"A warband of {counted(len(warband.figures), 'figure')}, for {warband.points:,} points")
    tell_figures(
        [
            (
                character.name or character.profile or "figure",
                *figure_row(character, catalogue.definitions()),
            )
            for character in warband.figures
        ]
    )
    say()
    _tell_warnings(warnings)


def _check_campaign(file: str, story: Story, as_json: bool) -> None:
    """Its `points` are by side, as the first battle begins."""
    first = story.chapters[0]
    if as_json:
        battle = chapter_battle(story, first, (*story.company, *first.joins))
        company = [figure_document(member, story.known) for member in story.company]
        by_side = {side.name: _points_of(side, battle) for side in battle.sides}
        print_json(campaign_document(story) | {"company": company, "points": by_side})
        return
    worth = sum(points(member, story.known) for member in story.company)
    say(story.title)
    say(f"A campaign of {counted(len(story.chapters), 'battle')}\n")
    say(f"The company fights for {story.side}, and begins with {counted(worth, 'point')}")
    tell_figures([(member.name, *figure_row(member, story.known)) for member in story.company])
    for chapter in story.chapters:
        tell_chapter(chapter, _outline(scenario_from(at_full_strength(story, chapter))))
    say(f"\nFor the whole of one battle: skirmish check {for_the_shell(Path(file, first.name))}")
    _tell_warnings(story.warnings)


def _outline(battle: Scenario) -> list[tuple[str, str]]:
    by_side = (f"{side.name} {_points_of(side, battle):,}" for side in battle.sides)
    events = [("Events", f"{len(battle.triggers):,}")] if battle.triggers else []
    return [("Points", ", ".join(by_side)), *rule_facts(battle), *events]


def _progress(header: Header) -> str:
    actions, stage = counted(header.actions, "action"), "ended" if header.finished else "stands"
    return (
        f"A saved battle of {actions}, which {stage} in round {header.round}. It began like this:\n"
    )


def _document(checked: CheckedScenario) -> dict[str, Any]:
    scenario = checked.scenario
    board, grid = scenario.board, scenario.board.grid
    heights = [terrain.height for terrain in board.terrains]
    return {
        "grid": "hex" if isinstance(grid, HexGrid) else "square",
        "stagger": {"axis": grid.axis, "index": grid.index}
        if isinstance(grid, HexGrid | StaggeredGrid)
        else None,
        "isometric": Tiling.for_board(board, scenario.art).has_diamonds,
        "width": board.width,
        "height": board.height,
        "terrain": _by_cell(board, [terrain.name for terrain in board.terrains]),
        "heights": _by_cell(board, heights) if any(heights) else None,
        "spawns": [{"side": side, "cell": cell} for side, cell in checked.spawns],
        "figures": [_figure(placed, scenario) for placed in scenario.figures],
        "points": {side.name: _points_of(side, scenario) for side in scenario.sides},
        "warnings": [*checked.warnings, *checked.inferred],
        "inferred": checked.inferred,
        "title": scenario.title,
        "briefing": scenario.briefing,
        "sides": msgspec.to_builtins(scenario.sides),
        "zones": scenario.zones,
        **rules_document(scenario),
        **story_document(scenario),
    }


def _by_cell(board: Board, of_terrain: Sequence[object]) -> list[list[object]]:
    starts = range(0, len(board.cells), board.width)
    return [[of_terrain[n] for n in board.cells[at : at + board.width]] for at in starts]


def _figure(placed: Placement, scenario: Scenario) -> dict[str, Any]:
    where = {"name": placed.name, "side": placed.side, "cell": placed.at}
    return where | figure_document(placed.character, scenario)


def _points_of(side: Side, scenario: Scenario) -> int:
    ours = (placed.character for placed in scenario.figures if placed.side == side.name)
    return sum(points(character, scenario) for character in ours)


def _tell(scenario: Scenario, spawns: Sequence[tuple[str | None, Cell]] = ()) -> None:
    facts = [
        ("Board", _board(scenario)),
        ("Terrain", _terrain(scenario.board)),
        *rule_facts(scenario),
        ("Zones", ", ".join(scenario.zones)),
        ("Prizes", ", ".join(f"{prize.name} at {list(prize.cell)}" for prize in scenario.prizes)),
        ("Spawns", _counted(Counter(side or "no side" for side, _ in spawns))),
    ]
    say(scenario.title)
    say(aligned([fact for fact in facts if fact[1]]))
    for side in scenario.sides:
        say()
        _tell_side(side, scenario)
    tell_homebrew(scenario)
    tell_story(scenario)


def _conclude(checked: CheckedScenario) -> None:
    say()
    for note in checked.inferred:
        say(f"Inferred: {note}")
    _tell_warnings(checked.warnings)
    if len({placed.side for placed in checked.scenario.figures}) < len(checked.scenario.sides):
        say("It cannot be played until every side has room to stand.")


def _tell_warnings(warnings: Sequence[str]) -> None:
    for warning in warnings:
        say(f"{WARNING}{warning}")
    count = len(warnings)
    say(f"It loads, with {count or 'no'} warning{'' if count == 1 else 's'}.")


def _board(scenario: Scenario) -> str:
    board = scenario.board
    cells = "hexes" if isinstance(board.grid, HexGrid) else "squares"
    if Tiling.for_board(board, scenario.art).has_diamonds:
        cells = "isometric squares"
    size = f"{board.width} × {board.height} {cells}"
    if not isinstance(board.grid, HexGrid | StaggeredGrid):
        return size
    lines = "rows" if board.grid.axis == "y" else "columns"
    return f"{size}, {board.grid.index} {lines} shifted"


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
    say(f"{side.name} ({side.player}{team}), {_points_of(side, scenario):,} points")
    for objective in side.objectives:
        say(f"  * {words.objective(objective)}")
    tell_figures(
        [(f.name, f"at {list(f.at)}", *figure_row(f.character, scenario)) for f in figures]
    )
