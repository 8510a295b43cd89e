"""The built-in scenarios or lessons: a list with pictures, beside the chosen one's briefing."""

from functools import cache, partial

from pygame import Rect

from skirmish import lessons
from skirmish.draw import palette, text
from skirmish.draw.overlays import strokes
from skirmish.files import catalogue
from skirmish.files.catalogue import FIRST_BATTLE
from skirmish.files.scenario import load_scenario
from skirmish.lessons.course import PREFIX
from skirmish.model.scenario import Scenario
from skirmish.ui.canvas import SMALL, Canvas, Control, ControlId, Scroll
from skirmish.ui.layout import centred, inset, take_left, take_right, take_top
from skirmish.ui.menus.briefing import Briefing, outline
from skirmish.ui.pictures import ScenarioPicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, face, page, panel, prose

_ROW, _THUMBNAIL, _TICK = 68, 90, 24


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
        room = centred(
            room, room.width, text.height(title, room.width, style) + text.line_height(faint)
        )
        prose(canvas, room, title, style, gap=0)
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


def _row_id(name: str) -> ControlId:
    return ("scenario", name)


def _draw_tick(canvas: Canvas, room: Rect) -> None:
    box = centred(room, canvas.px(16), canvas.px(13))
    heel = (box.left + box.width // 3, box.bottom)
    for end in (box.midleft, box.topright):
        strokes.line(canvas.surface, palette.GOOD, heel, end, canvas.px(3))
