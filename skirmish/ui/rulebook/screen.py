"""The rulebook's screen: the contents on the left, one chapter on parchment on the right."""

from functools import cache, partial

import pygame

from skirmish.draw import palette
from skirmish.errors import SkirmishError
from skirmish.resources import data_dir
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.keyboard import key_of
from skirmish.ui.layout import columns, take_bottom, take_left, take_top
from skirmish.ui.rulebook.chapters import Block, Heading, RuleChapter, find, read_chapters
from skirmish.ui.rulebook.typeset import Page
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import BAR_WIDTH, scrolling
from skirmish.ui.widgets import GAP, ROW, ButtonLook, button, page, panel

_KEY_STEP = 60


@cache
def rulebook() -> list[RuleChapter]:
    path = data_dir("docs") / "rules.md"
    try:
        return read_chapters(path.read_text(encoding="utf-8"))
    except OSError as error:
        raise SkirmishError(f"{path}: the rulebook is missing. Install the game again.") from error


class RulebookScreen(Screen):
    """Left and right turn the chapters; up and down scroll."""

    def __init__(self, app: ScreenHost, topic: str = "") -> None:
        super().__init__(app)
        self._chapters = rulebook()
        self._contents, self._scroll = Scroll(), Scroll()
        self._page: tuple[object, Page] | None = None
        self.chapter = 0
        self._wanted: Block | None = None
        if topic:
            self._turn_to(*find(self._chapters, topic) or (0, None))

    def handle(self, event: pygame.Event) -> bool:
        match key_of(event):
            case "left" | "right" as key:
                self._turn_to(self.chapter + (1 if key == "right" else -1))
            case "up" | "down" as key:
                self._scroll.move(round(_KEY_STEP * self.app.scale) * (1 if key == "down" else -1))
            case _:
                return False
        return True

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, "Rules", self.back)
        side = panel(canvas, take_left(area, canvas.px(270), canvas.px(12)), margin=GAP)
        search = take_bottom(side, canvas.px(ROW), canvas.px(GAP))
        self._draw_contents(canvas, side)
        ask = partial(self.app.ask_text, "Look up", "Which word or rule?", self._look_up)
        button(canvas, search, "Look up…", ask, id="look up", key="ctrl+f")
        paper = panel(canvas, area, palette.PARCHMENT, margin=24)
        setting = self._set_page(canvas, paper.width - canvas.px(BAR_WIDTH))
        if self._wanted:
            self._scroll.offset, self._scroll.content = setting.tops[self._wanted], setting.height
            self._wanted = None
        with scrolling(canvas, paper, self._scroll) as sheet:
            setting.draw(canvas.surface, take_top(sheet, setting.height, canvas.px(GAP)).topleft)
            self._draw_turns(canvas, take_top(sheet, canvas.px(ROW)))

    def _draw_contents(self, canvas: Canvas, rect: pygame.Rect) -> None:
        with scrolling(canvas, rect, self._contents) as area:
            for number, chapter in enumerate(self._chapters):
                look: ButtonLook = "chosen" if number == self.chapter else "quiet"
                turn = partial(self._turn_to, number)
                row = take_top(area, canvas.px(30))
                button(
                    canvas,
                    row,
                    chapter.title,
                    turn,
                    id=("chapter", number),
                    look=look,
                    align="left",
                    may_cut=True,
                )
                for place, block in enumerate(chapter.blocks[1:] if number == self.chapter else ()):
                    if isinstance(block, Heading):
                        self._draw_section(canvas, take_top(area, canvas.px(25)), place, block)

    def _draw_section(self, canvas: Canvas, row: pygame.Rect, place: int, section: Heading) -> None:
        take_left(row, canvas.px(14))
        turn = partial(self._turn_to, self.chapter, section)
        button(
            canvas,
            row,
            section.text,
            turn,
            id=("section", self.chapter, place),
            look="quiet",
            align="left",
            size=SMALL,
            may_cut=True,
        )

    def _draw_turns(self, canvas: Canvas, row: pygame.Rect) -> None:
        for step, box in zip((-1, 1), columns(row, 2, canvas.px(GAP)), strict=True):
            number = self.chapter + step
            if 0 <= number < len(self._chapters):
                label = f"{'Next' if step > 0 else 'Before'}: {self._chapters[number].title}"
                turn = partial(self._turn_to, number)
                button(canvas, box, label, turn, id=("turn", step), may_cut=True)

    def _set_page(self, canvas: Canvas, width: int) -> Page:
        shape = (self.chapter, width, canvas.scale)
        if self._page is None or self._page[0] != shape:
            self._page = shape, Page(canvas, self._chapters[self.chapter], width, data_dir("docs"))
        return self._page[1]

    def _turn_to(self, chapter: int, block: Block | None = None) -> None:
        if 0 <= chapter < len(self._chapters):
            self.chapter, self._wanted, self._scroll.offset = chapter, block, 0

    def _look_up(self, words: str) -> None:
        if found := find(self._chapters, words):
            self._turn_to(*found)
        else:
            self.app.toast(f"The rulebook does not mention “{words}”.")
