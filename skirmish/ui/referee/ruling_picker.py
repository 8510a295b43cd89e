"""The referee's free hand: choose what to do, and then point at the figure or the cell."""

from collections.abc import Callable, Iterable
from enum import Enum
from functools import partial

import pygame

from skirmish import words
from skirmish.board import Cell
from skirmish.draw.overlays import Marks
from skirmish.match.tabletop import rulings
from skirmish.model.decisions import RefusedError
from skirmish.model.effects import Ruling, Say
from skirmish.model.figure import Fate, Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.ui.battle import keys
from skirmish.ui.battle.board import BoardView
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.controls import Controls
from skirmish.ui.dialogs import ListDialog
from skirmish.ui.keys import ARROWS
from skirmish.ui.referee.stock_dialog import StockDialog
from skirmish.ui.screen import ScreenHost


class RulingTool(Enum):
    MOVE = "Move"
    HEALTH = "Health"
    CONDITION = "Condition"
    ADD = "Add…"
    REMOVE = "Remove"
    TERRAIN = "Terrain…"


class RulingPicker:
    """The battle stands still while there is one. `rule` may raise RefusedError."""

    def __init__(
        self,
        app: ScreenHost,
        state: State,
        board: BoardView,
        controls: Controls,
        rule: Callable[[Ruling], None],
    ) -> None:
        self.state = state
        self.tool = RulingTool.MOVE
        self.lifted: FigureId | None = None
        """The figure that waits to be put down."""
        self.cursor: Cell | None = None
        self._app, self._board, self._controls, self._rule = app, board, controls, rule
        self._profile = self._terrain = ""
        self._side = state.sides[0].name
        controls.focus = None

    @property
    def advice(self) -> str:
        """What to point at, to follow the word for how."""
        if self.lifted:
            return f"the cell where {self.lifted} is to stand."
        back = " An empty cell brings back one that has gone." * bool(self._gone())
        recruit = f"{words.ability(self._profile)} of {words.side(self._side)}"
        return {
            RulingTool.MOVE: "a figure, and then where it is to stand. It costs nothing.",
            RulingTool.HEALTH: f"a figure to set its health. At 0 it is out.{back}",
            RulingTool.CONDITION: "a figure to give it a condition, or to clear one.",
            RulingTool.ADD: f"a cell for each new {recruit}. It acts from the next ranking.",
            RulingTool.REMOVE: "a figure to take it off the board. It is no casualty.",
            RulingTool.TERRAIN: f"each cell that is to become {words.ability(self._terrain)}.",
        }[self.tool]

    def pointed(self, canvas: Canvas) -> Cell | None:
        if self._app.using_keys:
            return None if self._controls.focused else self.cursor
        return None if self._controls.at(canvas.pointer) else self._board.pointed(canvas.pointer)

    def marks(self, canvas: Canvas) -> Marks:
        return Marks(self.lifted, cursor=self.pointed(canvas))

    def take_up(self, tool: RulingTool) -> None:
        app, stock = self._app, rulings.stock_of(self.state)
        self.lifted = self._controls.focus = None
        if tool is RulingTool.ADD:
            sides = [side.name for side in self.state.sides]
            app.push(StockDialog(app, "Add a figure", stock.profiles, self._add, sides, self._side))
        elif tool is RulingTool.TERRAIN:
            app.push(StockDialog(app, "Change the ground", stock.terrains, self._paint))
        else:
            self.tool = tool

    def click(self, cell: Cell) -> None:
        try:
            self._use_on(cell)
        except RefusedError as refusal:
            self._app.play_sound("refuse")
            self._app.toast(str(refusal))

    def tell(self) -> None:
        def say(line: str) -> None:
            if line:
                self._rule(Ruling(Say(line)))

        self._app.ask_text("Narrate", "A line for the log and the chronicle.", say)

    def end(self) -> None:
        winners = [(f"{words.side(team)} wins", team) for team in self.state.scenario.teams]
        ends = [(label, rulings.end(team)) for label, team in (*winners, ("A draw", None))]
        self._offer("End the battle", ends)

    def key(self, event: pygame.Event, key: str) -> bool:
        on_board = self._controls.focused is None
        if key in ARROWS and (on_board or key == "up"):
            start, layout = self.cursor or self._first_cell(), self._board.scene.layout
            self._point_at(layout.beside(start, ARROWS[key]) if on_board else start)
        elif key in ("return", "space") and on_board:
            if self.cursor:
                self.click(self.cursor)
        elif self._app.pressed(event, keys.NEXT_TARGET):
            cells = [figure.at for figure in self.state.on_board()] or [self._first_cell()]
            place = cells.index(self.cursor) + 1 if self.cursor in cells else 0
            self._point_at(cells[place % len(cells)])
        else:
            return False
        return True

    def _use_on(self, cell: Cell) -> None:
        state, name = self.state, self.state.occupied.get(cell)
        if self.tool is RulingTool.ADD:
            self._rule(rulings.add(state, self._profile, self._side, cell))
        elif self.tool is RulingTool.TERRAIN:
            self._rule(rulings.set_terrain(state, self._terrain, [cell]))
        elif self.lifted and name in (None, self.lifted) and cell != state.figures[self.lifted].at:
            self._rule(rulings.move(state, self.lifted, cell))
        elif name is None and self.tool is RulingTool.HEALTH and self._gone():
            self._bring_back(cell)
        elif name is None:
            raise RefusedError("No figure stands there.")
        elif self.tool is RulingTool.MOVE:
            self.lifted = None if name == self.lifted else name
        elif self.tool is RulingTool.REMOVE:
            self._rule(rulings.remove(state, name))
        elif self.tool is RulingTool.HEALTH:
            self._ask_health(name)
        else:
            self._offer(name, self._conditions(name))

    def _gone(self) -> list[Figure]:
        return [figure for figure in self.state.figures.values() if figure.fate]

    def _bring_back(self, cell: Cell) -> None:
        """A body that lies there alone needs no choosing."""
        gone = self._gone()
        bodies = [each for each in gone if each.fate is Fate.OUT and cell in each.cells]
        if len(bodies) == 1:
            self._ask_health(bodies[0].name)
        else:
            rows = [(each.name, partial(self._ask_health, each.name, cell)) for each in gone]
            self._app.push(ListDialog(self._app, "Who comes back here?", rows))

    def _ask_health(self, name: FigureId, at: Cell | None = None) -> None:
        state, figure = self.state, self.state.figures[name]

        def accept(typed: str) -> None:
            health = rulings.health_meant(state, name, typed)
            self._rule(rulings.set_health(state, name, health, at))

        full = figure.character.health
        question = (
            f"With how much does it come back? Type a number from 1 to {full}."
            if figure.fate
            else f"It has {figure.health} of {full}. Type a number, or a change such as -3 or +2."
        )
        self._app.ask_text(f"{name}'s health", question, accept, str(max(figure.health, 1)))

    def _conditions(self, name: FigureId) -> Iterable[tuple[str, Ruling]]:
        """Those that it is in come first."""
        known = rulings.conditions(self.state, name)
        for condition in sorted(known, key=lambda each: not known[each]):
            label = "No longer " * known[condition] + words.ability(condition)
            ruling = rulings.set_condition(self.state, name, condition, not known[condition])
            yield words.capital(label), ruling

    def _offer(self, title: str, choices: Iterable[tuple[str, Ruling]]) -> None:
        rows: list[tuple[str, Callback]] = [(x, partial(self._rule, y)) for x, y in choices]
        self._app.push(ListDialog(self._app, title, rows))

    def _add(self, profile: str, side: str) -> None:
        self.tool, self._profile, self._side = RulingTool.ADD, profile, side

    def _paint(self, terrain: str, _: str) -> None:
        self.tool, self._terrain = RulingTool.TERRAIN, terrain

    def _first_cell(self) -> Cell:
        acting = (self.state.figures[name].at for name in self.state.order_of_play())
        return next(acting, next(iter(self.state.occupied), (0, 0)))

    def _point_at(self, cell: Cell) -> None:
        if self.state.board.contains(cell):
            self.cursor, self._controls.focus = cell, None
            self._board.watch([cell])
