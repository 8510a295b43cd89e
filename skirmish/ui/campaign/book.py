"""The company's book: its battles on one page, and everyone who served on the other."""

from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish import words
from skirmish.campaign import book, kit
from skirmish.campaign.run import Member, Run
from skirmish.campaign.saving import battle_path
from skirmish.errors import SkirmishError
from skirmish.files.paths import expanded, is_file
from skirmish.files.saves import read_saved
from skirmish.files.saves.library import file_stem
from skirmish.lab.export.book import write_book
from skirmish.resources import user_dir
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.chart import stamp
from skirmish.ui.campaign.figures import Livery
from skirmish.ui.campaign.tidings import draw_entry
from skirmish.ui.canvas import SMALL, Canvas, Control, Scroll
from skirmish.ui.dialogs import Dialog
from skirmish.ui.layout import columns, take_left, take_right, take_top
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, button, page_with_tools, prose

_WHERE = "Give it a name, or a whole path. A name alone goes in {folder}"


class BookScreen(Screen):
    """It only reads, so the run may be open elsewhere."""

    def __init__(self, app: ScreenHost, run: Run, folder: Path) -> None:
        super().__init__(app)
        self._run, self._folder, self._known = run, folder, kit.known_to(run)
        self._battles, self._members = Scroll(), Scroll()
        self.controls.focus = "export"

    def draw(self, canvas: Canvas) -> None:
        run = self._run
        area, tools = page_with_tools(canvas, f"{run.title}: the book", self.back, 200)
        button(canvas, tools, "Export as Markdown", self._ask_where, id="export", key="e")
        left, right = columns(area, 2, canvas.px(4))
        with scrolling(canvas, parchment.sheet(canvas, left, 20), self._battles) as column:
            parchment.headline(canvas, column, "The battles")
            faint = canvas.style(14, parchment.FADED_INK, italic=True)
            prose(canvas, column, f"{book.standing(run)}.", faint)
            if not run.battles:
                parchment.narrate(canvas, column, "None has been fought yet.", 14)
            for number in range(1, run.number):
                self._draw_battle(canvas, column, number)
        ours = Livery.of(canvas, run.side, self._known)
        with scrolling(canvas, parchment.sheet(canvas, right, 20), self._members) as column:
            gone = [member for member in run.members if member.end]
            for title, members in (("Those who serve", run.serving), ("Those who are gone", gone)):
                if members:
                    parchment.headline(canvas, column, title)
                for member in members:
                    self._draw_member(canvas, column, member, ours)

    def _draw_battle(self, canvas: Canvas, area: Rect, number: int) -> None:
        fought, column = self._run.battles[number - 1], area.copy()
        mark = take_top(take_left(column, canvas.px(28), canvas.px(GAP)), canvas.px(28))
        stamp(canvas.surface, fought.outcome.value, mark.center, canvas.scale * 0.9)
        row = take_top(column, canvas.px(28), canvas.px(2))
        watch, press = take_right(row, canvas.px(84), canvas.px(GAP)), partial(self._watch, number)
        button(canvas, watch, "Replay", press, id=("replay", number), size=SMALL)
        parchment.headline(canvas, row, f"{number}. {fought.title}", 17)
        summary = f"{book.outcome(fought)}. {fought.result}"
        prose(canvas, column, summary, canvas.style(SMALL, parchment.FADED_INK, italic=True), gap=4)
        for news in fought.news:
            parchment.narrate(canvas, column, news, SMALL)
        take_top(area, column.top - area.top, canvas.px(GAP))

    def _draw_member(self, canvas: Canvas, area: Rect, member: Member, ours: Livery) -> None:
        titles = dict(enumerate((fought.title for fought in self._run.battles), 1))
        arms = words.capital("; ".join([book.arms(member.character), *book.marks(member)]))
        lines = [f"{book.service(member)} {arms}."]
        lines += [f"• {titles.get(n, 'At the start')}: {deeds}" for n, deeds in book.life(member)]
        top = area.copy()
        draw_entry(canvas, area, member, ours, lines, bust=52)
        # The keyboard turns this page by walking its entries.
        canvas.add(Control(("entry", member.id), top.move_to(height=area.top - top.top)))
        take_top(area, canvas.px(4))

    def _watch(self, number: int) -> None:
        self.app.navigator.open_replay(read_saved(battle_path(self._folder, number)).record)

    def _ask_where(self) -> None:
        message, name = _WHERE.format(folder=_exports()), file_stem(self._run.title)
        self.app.ask_text("Export the book", message, self._export, f"{name}.md")

    def _export(self, typed: str) -> None:
        if not (typed := typed.strip("\"'")):
            raise SkirmishError("The book needs a name. Type one, such as book.md.")
        path = _exports() / expanded(typed if typed.lower().endswith(".md") else f"{typed}.md")
        if is_file(path):
            answers = {"Keep it": None, "Replace it": partial(self._write, path)}
            self.app.push(Dialog(self.app, "Export the book", f"{path} is there already.", answers))
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        write_book(self._run, self._folder, path)
        self.app.tell("Exported", f"It is in {path}")


def _exports() -> Path:
    return user_dir() / "exports"
