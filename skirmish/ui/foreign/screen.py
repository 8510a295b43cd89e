"""The screen on which another game's map opens."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path

import pygame
from pygame import Rect, Surface

from skirmish.board import Cell
from skirmish.draw import palette, text
from skirmish.draw.overlays import Marks
from skirmish.draw.overlays.patches import patch
from skirmish.draw.scene import Scene
from skirmish.errors import SkirmishError
from skirmish.files.paths import expanded, stamp
from skirmish.files.scenario import scenario_from
from skirmish.files.scenario.map_draft import Corrections, MapDraft, draft_of
from skirmish.model.scenario import Scenario
from skirmish.model.state import opening_state
from skirmish.ui import keys
from skirmish.ui.battle.board import BoardView
from skirmish.ui.battle.keys import SAVE, UNDO
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.foreign.editing import Editing
from skirmish.ui.foreign.panel import MapPanel
from skirmish.ui.foreign.tints import POINTED, MapTints
from skirmish.ui.framed_picture import frame
from skirmish.ui.keyboard import key_of
from skirmish.ui.layout import columns, inset, take_bottom, take_left, take_right
from skirmish.ui.menus.setup import SetupScreen
from skirmish.ui.navigator import ScenarioSource
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.widgets import GAP, button, page, panel

_HINT = "Click a cell or a layer to correct it, or to start a side there. Or use the arrow keys."
_BOX_HINT = "Click the opposite corner of the box."
_SMALLEST_CELL = 8  # pixels. If the whole map needs smaller ones, the view begins on the figures


class ForeignMapScreen(Screen):
    """`rules`, `players` and `seed` are those of the command line, if it gave any.

    With `use`, it hands over the corrected map and closes, instead of starting a battle.
    """

    def __init__(
        self,
        app: ScreenHost,
        draft: MapDraft,
        rules: str | None = None,
        players: Sequence[str] | None = None,
        seed: int | None = None,
        *,
        use: Callable[[MapDraft], object] | None = None,
    ) -> None:
        super().__init__(app)
        self.editing = Editing(draft)
        self._rules, self._players, self._seed = rules, players, seed
        self._use = use
        self._panel = MapPanel(self.editing)
        self._file, self._on_file = draft.opened.path, Corrections()  # where it was last saved
        self._tinted = True
        self._show(draft)
        self.view = BoardView(app, self._scene)
        self.view.on_click = self._click
        self.reload = self._read_again
        self.controls.focus = "use" if use else "fight"

    def draw(self, canvas: Canvas) -> None:
        if self.editing.draft is not self._shown:
            self._show(self.editing.draft)
        area = page(canvas, self._shown.checked.scenario.title, self.back)
        column = panel(canvas, take_right(area, canvas.px(332), canvas.px(12)), margin=12)
        bar = take_bottom(area, canvas.px(28), canvas.px(GAP))
        start, files = (take_bottom(column, canvas.px(high), canvas.px(6)) for high in (40, 30))
        board = inset(area, canvas.px(2))
        self._panel.draw(canvas, column, self._tints)
        self._draw_buttons(canvas, files, start)
        self._draw_board(canvas, board)
        self._draw_bar(canvas, bar)

    def update(self, seconds: float) -> bool:
        return self.view.update(seconds)

    def handle(self, event: pygame.Event) -> bool:
        key = key_of(event)
        step = keys.ARROWS.get(key.removeprefix("shift+"))
        if step and (self.editing.picked or not self._is_in_a_list()):
            self._steer(step, extend=key.startswith("shift+"))
        elif key == "escape" and self.editing.has_choice:
            self.editing.let_go()
        else:
            return self.view.handle(event, key)
        return True

    def back(self) -> None:
        if self.editing.draft.corrections == self._on_file:
            self.app.pop()
        else:
            question = "Your corrections are not saved. Leave without them?"
            self.app.confirm("Leave this map", question, "Leave", self.app.pop)

    def _show(self, draft: MapDraft) -> None:
        self._shown, self._state = draft, opening_state(draft.checked.scenario)
        colours = palette.palette_for(self.app.settings.colour_blind)
        self._scene = Scene(draft.checked.scenario, colours)
        self._tints = MapTints(draft, self._scene.layout)

    def _draw_board(self, canvas: Canvas, rect: Rect) -> None:
        view, editing = self.view, self.editing
        if not view.rect:
            view.rect = rect.copy()
            view.fit()
            if view.camera.cell < _SMALLEST_CELL:
                view.camera.fit(rect.size, list(self._state.occupied), _SMALLEST_CELL)
                view.zoom(0)  # so that it stays there
        if view.scene is not self._scene:  # painted whole first, or the map would flicker
            view.scene = self._scene
            view.scene.draw(canvas.surface.subsurface(rect), self._state, view.camera)
        window = view.draw(canvas, rect, self._state, Marks(), {})
        if self._tinted:
            self._tints.draw(window, view.camera)
        pointed = editing.chosen_cells() if editing.has_choice else self._panel.pointed
        if pointed is not None:
            self._tints.tint(window, view.camera, pointed, POINTED)
        for side, style in self._scene.styles.items():
            cells = [figure.at for figure in self._state.on_board() if figure.side == side]
            self._outline(canvas, window, cells, style.text)
        if editing.picked:
            self._outline(canvas, window, [editing.picked.cursor], palette.FOCUS)
        frame(canvas, rect)
        view.draw_buttons(canvas)

    def _outline(
        self, canvas: Canvas, window: Surface, cells: list[Cell], colour: palette.Colour
    ) -> None:
        shape = patch(self._scene.layout, frozenset(cells))
        shape.outline(window, self.view.camera, palette.SHADOW, canvas.px(5))
        shape.outline(window, self.view.camera, colour, canvas.px(2))

    def _draw_bar(self, canvas: Canvas, bar: Rect) -> None:
        button(
            canvas,
            take_right(bar, canvas.px(92), canvas.px(GAP)),
            "Tints",
            partial(setattr, self, "_tinted", not self._tinted),
            id="tints",
            key="h",
            look="chosen" if self._tinted else "plain",
            size=SMALL,
            tip="Show or hide what each cell was taken for.",
        )
        hint = _BOX_HINT if self.editing.extending else _HINT
        text.write(canvas.surface, hint, bar, canvas.style(SMALL, palette.MUTED))

    def _draw_buttons(self, canvas: Canvas, files: Rect, start: Rect) -> None:
        editing = self.editing
        button(
            canvas,
            take_left(files, canvas.px(92), canvas.px(6)),
            "Undo",
            editing.undo,
            id="undo",
            key=UNDO,
            size=SMALL,
            refusal="" if editing.can_undo else "You have changed nothing yet.",
        )
        button(canvas, files, "Save as scenario…", self._ask_name, id="save", key=SAVE, size=SMALL)
        if self._use:
            hand_over = partial(self._hand_over, self._use)
            button(canvas, start, "Use this map", hand_over, id="use", look="primary", size=18)
            return
        set_up, fight = columns(start, 2, canvas.px(6))
        tip = "Choose the players, the rules and the seed."
        button(canvas, set_up, "Set up…", self._set_up, id="set up", tip=tip)
        button(canvas, fight, "Fight", self._fight, id="fight", look="primary", size=18)

    def _is_in_a_list(self) -> bool:
        focused = self.controls.focused
        return bool(focused and focused.scroll)

    def _click(self, cell: Cell) -> None:
        self.editing.pick(cell, extend=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        self.controls.focus = None

    def _steer(self, step: tuple[int, int], *, extend: bool) -> None:
        board, picked = self._state.board, self.editing.picked
        cell = self.view.cell_under(self.view.rect.center) or (0, 0)
        if picked:
            cell = self._scene.layout.beside(picked.cursor, step)
        if board.contains(cell):
            self.editing.pick(cell, extend=extend or self.editing.extending)
            self.view.watch([cell])
        self.controls.focus = None

    def _scenario(self) -> Scenario:
        scenario = scenario_from(self.editing.draft.document, rules=self._rules)
        return scenario.seated(self._players) if self._players else scenario

    def _hand_over(self, use: Callable[[MapDraft], object]) -> None:
        use(self.editing.draft)
        self.app.pop()

    def _fight(self) -> None:
        self._start(self._scenario(), None)

    def _set_up(self) -> None:
        self.app.push(SetupScreen(self.app, self._scenario(), self._start))

    def _start(self, scenario: Scenario, seed: int | None) -> None:
        is_on_file = self.editing.draft.corrections == self._on_file
        source = ScenarioSource(self._file, scenario.rules) if is_on_file else None
        self.app.navigator.start_battle(scenario, self._seed if seed is None else seed, source)

    def _ask_name(self) -> None:
        map_file, name = self.editing.draft.opened.path, self._file.name
        if self._file == map_file:
            names = (f"{map_file.stem}{n}.toml" for n in chain([""], (f"-{n}" for n in count(2))))
            name = next(name for name in names if stamp(map_file.with_name(name)) is None)
        message = "Name a file beside the map, or give a whole path."
        self.app.ask_text("Save as a scenario", message, self._save_as, name)

    def _save_as(self, name: str) -> None:
        if not name:
            raise SkirmishError("The scenario needs a name. Save it again, with one.")
        name += "" if name.lower().endswith(".toml") else ".toml"
        path = self._file.parent / expanded(name)
        if stamp(path) is None:
            self._save(path)
        else:
            question = f"{path.name} is there already. Replace it?"
            self.app.confirm("Replace a file", question, "Replace", partial(self._save, path))

    def _save(self, path: Path) -> None:
        self.editing.draft.save(path)
        self._file, self._on_file = path, self.editing.draft.corrections
        self.app.toast(f"Saved {path.name}.")

    def _read_again(self) -> None:
        path = self.editing.draft.opened.path
        if (draft := draft_of(path)) is None:
            self.app.pop()
            self.app.navigator.open_file(path)
            return
        self.editing.draft = draft.corrected(self.editing.draft.corrections)
        self.editing.let_go()
        self._show(self.editing.draft)
        self.view = BoardView(self.app, self._scene)
        self.view.on_click = self._click
        self.app.toast(f"Reloaded {path.name}.")
