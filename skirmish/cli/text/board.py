"""The board in letters."""

from collections.abc import Collection

from rich.text import Text

from skirmish.board import Cell, HexGrid, StaggeredGrid
from skirmish.board.board import Terrain
from skirmish.cli.text.tags import Tags
from skirmish.files.scenario.battlefield import MARKS
from skirmish.model.art import art_in_play
from skirmish.model.state import State
from skirmish.rules.sight import misted

MOST_ROWS = 24
OPEN_TO_IT, DROPPED, PRIZE, MIST, OPEN_DOOR = "*", "%", "$", "=", "/"

_MARK_OF = {terrain: mark for mark, terrain in MARKS.items()} | {"void": " "}
_STYLES = {".": "dim", ",": "yellow", "~": "blue", "+": "green", "#": "bold", ":": "magenta"}
_STYLES |= {_MARK_OF["door"]: "bold yellow", OPEN_DOOR: "yellow", MIST: "cyan"}
_HEIGHTS = "1-3"
# These are explained under any board that has them.
_UNUSUAL = {
    _HEIGHTS: "height",
    _MARK_OF["door"]: "shut door",
    OPEN_DOOR: "open door",
    MIST: "mist",
    PRIZE: "prize",
}
_ISOMETRIC = "An isometric map: north is the top left corner."
_STAGGERED = {
    "y": "Diamonds: cells two rows apart touch too.",
    "x": "Diamonds: cells two columns apart touch too.",
}
LEGEND = (
    *[(_MARK_OF[name], name) for name in ("open", "rough", "water", "cover", "wall", "chasm")],
    *_UNUSUAL.items(),
    (OPEN_TO_IT, "a cell to choose"),
    (DROPPED, "something dropped"),
    ("( )", "an objective"),
)


def legend_in_use(state: State) -> str:
    board = state.board
    marks = {_mark(board.terrains[index]) for index in set(board.cells)}
    others = {_HEIGHTS: not board.is_flat, MIST: state.mists, PRIZE: state.prizes}
    return "  ".join(f"{x} {name}" for x, name in _UNUSUAL.items() if x in marks or others.get(x))


def draw_board(
    state: State, tags: Tags, width: int, centre: Cell, offered: Collection[Cell] = ()
) -> Text:
    """As much of the board round `centre` as fits in `width` letters and `MOST_ROWS` lines.

    Staggered rows start half a cell late, and staggered columns sit on lines of their own.
    """
    board, grid = state.board, state.board.grid
    axis, shifted = None, False
    if isinstance(grid, HexGrid | StaggeredGrid):
        axis, shifted = grid.axis, grid.index == "odd"
    pitch = max(2, len(str(board.width - 1)), *map(len, tags.of.values())) + 1
    pitch += pitch % 2 if axis == "y" else 0
    margin = len(str(board.height - 1)) + 1
    columns = _window(centre[0], board.width, (width - margin - pitch // 2) // pitch)
    rows = _window(centre[1], board.height, MOST_ROWS if axis != "x" else MOST_ROWS // 2)
    painter = _Painter(state, tags, offered, pitch)

    lines = [Text(" " * margin + "".join(str(column).center(pitch) for column in columns), "dim")]
    for row in rows:
        number = Text(str(row).rjust(margin - 1) + " ", "dim")
        cells = [painter.cell((column, row)) for column in columns]
        if axis == "x":
            for low in (False, True):
                these = (
                    cell if (column % 2 == shifted) == low else " " * pitch
                    for column, cell in zip(columns, cells, strict=True)
                )
                lines.append(Text.assemble(" " * margin if low else number, *these))
        else:
            indent = " " * (pitch // 2) if axis == "y" and row % 2 == shifted else ""
            lines.append(Text.assemble(number, indent, *cells))
    if isinstance(grid, StaggeredGrid):
        lines.append(Text(_STAGGERED[grid.axis], "dim"))
    elif (art := art_in_play(state.scenario.art)) and art.isometric:
        lines.append(Text(_ISOMETRIC, "dim"))
    if (len(columns), len(rows)) != (board.width, board.height):
        lines.append(Text(f"Part of {board.width} by {board.height}: board COLUMN,ROW shows more."))
    return Text("\n", no_wrap=True).join(lines)


def _window(centre: int, length: int, room: int) -> range:
    room = max(1, min(room, length))
    first = max(0, min(centre - room // 2, length - room))
    return range(first, first + room)


def _mark(terrain: Terrain) -> str:
    """A scenario's own terrain borrows the mark of the kind that it plays most like."""
    if terrain.door:
        return _MARK_OF["door"] if terrain.cost is None else OPEN_DOOR
    if terrain.name == "void":
        return _MARK_OF["void"]
    if terrain.cost is None:
        return _MARK_OF["wall" if terrain.blocks_lines else "chasm"]
    if terrain.blocks_lines:
        return MIST
    if terrain.cover or terrain.unstable:
        return _MARK_OF["cover" if terrain.cover else "water"]
    return _MARK_OF["rough" if terrain.cost > 1 else "open"]


class _Painter:
    def __init__(self, state: State, tags: Tags, offered: Collection[Cell], pitch: int) -> None:
        self._state, self._tags, self._offered, self._pitch = state, tags, offered, pitch
        self._dropped = {thing.cell for thing in state.ground}
        self._prizes, self._mist = set(state.prizes.values()), misted(state)
        scenario = state.scenario
        zones = {goal.zone for side in state.sides for goal in side.objectives if goal.zone}
        self._goals = [scenario.zone_cells[zone] for zone in zones]

    def cell(self, at: Cell) -> Text:
        state = self._state
        if name := state.occupied.get(at):
            colour = self._tags.colours[state.figures[name].side]
            return Text(self._tags.of[name].center(self._pitch), f"bold {colour}")
        terrain = state.board.terrain(at)
        mark = MIST if at in self._mist and terrain.cost else _mark(terrain)
        style = _STYLES.get(mark, "")
        if at in self._dropped or at in self._prizes:
            mark, style = PRIZE if at in self._prizes else DROPPED, "bold"
        in_goal = any(at in zone for zone in self._goals)
        if terrain.height and terrain.cost and not state.board.is_flat:
            if mark == _MARK_OF["open"]:
                mark, style = str(terrain.height), ""
            elif not in_goal:
                mark += str(terrain.height)
        if at in self._offered:  # beside any ground that is worth knowing of, where there is room
            mark = OPEN_TO_IT if in_goal or mark == _MARK_OF["open"] else mark + OPEN_TO_IT
            style = "bold"
        if in_goal:
            mark = f"({mark})"
        return Text(mark.center(self._pitch), style)
