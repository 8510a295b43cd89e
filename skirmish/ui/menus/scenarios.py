"""The built-in scenarios or lessons: a list with pictures, beside the chosen one's briefing."""

from functools import cache, partial

import pygame
from pygame import Rect

from skirmish import lessons
from skirmish.draw import palette, text
from skirmish.draw.overlays import strokes
from skirmish.files import catalogue
from skirmish.files.bests import Best, read_bests
from skirmish.files.catalogue import FIRST_BATTLE
from skirmish.files.scenario import load_scenario
from skirmish.files.scenario.document import DIFFICULTIES
from skirmish.lessons.course import PREFIX
from skirmish.model.scenario import Scenario
from skirmish.ui.canvas import SMALL, Canvas, Control, ControlId, Scroll
from skirmish.ui.layout import centred, inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.menus.briefing import Briefing, outline
from skirmish.ui.pictures import ScenarioPicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, face, page, panel, prose
from skirmish.words.grammar import counted

_ROW, _THUMBNAIL, _TICK, _PIP = 68, 90, 24, 9


def lesson_names() -> list[str]:
    return [name for name in catalogue.scenarios() if name.startswith(PREFIX)]


def battle_names() -> list[str]:
    names = [name for name in catalogue.scenarios() if not name.startswith(PREFIX)]
    return sorted(names, key=lambda name: name != FIRST_BATTLE)


@cache
def built_in(name: str) -> Scenario:
    return load_scenario(catalogue.scenarios()[name])


@cache
def _thumbnail(name: str) -> ScenarioPicture:
    return ScenarioPicture(built_in(name), bare=True)


class ScenariosScreen(Screen):
    """Moving the focus down the list shows each briefing; pressing the shown one starts it."""

    def __init__(self, app: ScreenHost, title: str, names: list[str]) -> None:
        super().__init__(app)
        self._title, self._scroll = title, Scroll()
        titles = catalogue.titles()
        self._titles = {name: titles[name] for name in names}
        self._names: dict[ControlId | None, str] = {_row_id(name): name for name in names}
        self._pictured: set[str] = set()
        self._wanted: str | None = None
        self._finished = lessons.finished()
        self._difficulties, self._bests = catalogue.difficulties(), read_bests()
        self._choose(next((name for name in names if name not in self._finished), names[0]))
        self.controls.focus = _row_id(self.chosen)

    def update(self, seconds: float) -> bool:
        focused = self._names.get(self.controls.focus)
        if self.app.using_keys and focused and focused != self.chosen:
            self._choose(focused)
            return True
        # One more picture each frame, so that the list is there at once.
        wanted, self._wanted = self._wanted, None
        if wanted:
            built_in(wanted)
            self._pictured.add(wanted)
        return wanted is not None

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, self._title, self.back)
        room = panel(canvas, take_left(area, canvas.px(320), canvas.px(12)), margin=GAP)
        with scrolling(canvas, room, self._scroll) as rows:
            for name in self._titles:
                self._draw_entry(canvas, take_top(rows, canvas.px(_ROW), canvas.px(2)), name)
        self._briefing.draw_stacked(canvas, panel(canvas, area))

    def _draw_entry(self, canvas: Canvas, row: Rect, name: str) -> None:
        control = Control(_row_id(name), row, partial(self._press, name), label=self._titles[name])
        difficulty = self._difficulties.get(name)
        best = self._bests.get(name) if difficulty else None
        control.tab_stop = name == self.chosen
        ink = face(canvas, control, "chosen" if name == self.chosen else "quiet")
        if not control.seen:
            return
        room = inset(row, canvas.px(3))
        picture = inset(take_left(room, canvas.px(_THUMBNAIL), canvas.px(6)), canvas.px(4))
        if name in self._finished:
            _draw_tick(canvas, take_right(room, canvas.px(_TICK), canvas.px(2)))
        title, style = self._titles[name], canvas.style(colour=ink, bold=True)
        faint = canvas.style(SMALL, palette.MUTED)
        line = text.line_height(faint)
        height = text.height(title, room.width, style) + line * (2 if difficulty else 1)
        room = centred(room, room.width, height)
        prose(canvas, room, title, style, gap=0)
        if difficulty:
            _draw_record(canvas, take_bottom(room, line), difficulty, best)
        if name in self._pictured:
            _thumbnail(name).draw(canvas, picture)
            text.write(canvas.surface, outline(built_in(name)), room, faint)
        elif self._wanted is None:
            self._wanted = name

    def _press(self, name: str) -> None:
        if name == self.chosen:
            self._briefing.fight()
        else:
            self._choose(name)

    def _choose(self, name: str) -> None:
        self.chosen = name
        self._briefing = Briefing(self.app, built_in(name), catalogue.scenarios()[name])
        if name in self._difficulties and name in self._bests:
            self._briefing.best = _in_full(self._bests[name])


def _in_full(best: Best) -> str:
    losses = f"{counted(best.fallen, 'figure')} lost" if best.fallen else "nobody lost"
    return (
        f"{best.result.capitalize()} against the {best.against} computer in "
        f"{counted(best.rounds, 'round')}, with {losses}."
    )


def _draw_record(canvas: Canvas, row: Rect, difficulty: str, best: Best | None) -> None:
    """One to three pips and a word, and then the best result."""
    for step in range(len(DIFFICULTIES)):
        x, y = take_left(row, canvas.px(_PIP)).center
        reach = canvas.px(_PIP) // 2
        corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
        outline_width = 0 if step <= DIFFICULTIES.index(difficulty) else max(1, canvas.px(1))
        pygame.draw.polygon(canvas.surface, palette.BRIGHT_BRASS, corners, outline_width)
    take_left(row, canvas.px(5))
    if best and best.result == "won":
        _draw_tick(canvas, take_right(row, canvas.px(_TICK)))
    words = difficulty.capitalize() + (f" · Best: {best.result}" if best else "")
    text.write(canvas.surface, words, row, canvas.style(SMALL, palette.MUTED))


def _row_id(name: str) -> ControlId:
    return ("scenario", name)


def _draw_tick(canvas: Canvas, room: Rect) -> None:
    box = centred(room, canvas.px(16), canvas.px(13))
    heel = (box.left + box.width // 3, box.bottom)
    for end in (box.midleft, box.topright):
        strokes.line(canvas.surface, palette.GOOD, heel, end, canvas.px(3))
