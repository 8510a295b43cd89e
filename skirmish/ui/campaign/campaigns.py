"""The player's runs, beside the ways to begin another."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from pygame import Rect

from skirmish.campaign import book, kit, shelf
from skirmish.campaign.run import Run
from skirmish.campaign.shelf import Shelved
from skirmish.draw import palette, text
from skirmish.ui import forms
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.book import BookScreen
from skirmish.ui.campaign.chart import stamp
from skirmish.ui.campaign.figures import Livery
from skirmish.ui.campaign.offers import Offers
from skirmish.ui.campaign.opening import resume
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.dialogs import Dialog
from skirmish.ui.layout import columns, inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import BAR_WIDTH, scrolling
from skirmish.ui.widgets import GAP, ROW, ButtonLook, button, heading, page, panel, prose

_RUN = 112  # the height of one
_READ_AT_ONCE = 5  # runs, in one frame


class CampaignsScreen(Screen):
    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self.runs: list[Shelved] = []
        self._unread: Iterator[Shelved] = iter(())
        self._runs, self._offers = Scroll(), Offers(app)

    def shown(self) -> None:
        self._unread = shelf.shelved()
        self.runs = list(islice(self._unread, max(len(self.runs), _READ_AT_ONCE)))
        under_way = [each for each in self.runs if each.run and not each.run.end]
        self.controls.focus = ("resume", under_way[0].folder) if under_way else "found"

    def update(self, seconds: float) -> bool:
        more = list(islice(self._unread, _READ_AT_ONCE))
        self.runs += more
        return bool(more) | self._offers.update()

    def draw(self, canvas: Canvas) -> None:
        area, gap = page(canvas, "Campaigns", self.back), canvas.px(GAP)
        left, right = columns(area, 2, canvas.px(BAR_WIDTH)) if self.runs else (area, None)
        browse = take_bottom(left, canvas.px(ROW), gap)
        self._offers.draw(canvas, left)
        button(canvas, browse, "Open a campaign file…", self._browse, id="browse")
        if right is None:
            return
        room = panel(canvas, right, margin=12)
        room.width += canvas.px(GAP)
        with scrolling(canvas, room, self._runs) as column:
            self._draw_runs(canvas, column)

    def _draw_runs(self, canvas: Canvas, column: Rect) -> None:
        groups: dict[str, list[Shelved]] = {"Under way": [], "Finished": [], "Damaged": []}
        for each in self.runs:
            group = "Damaged" if not each.run else "Finished" if each.run.end else "Under way"
            groups[group].append(each)
        for title, runs in groups.items():
            if runs:
                heading(canvas, column, title)
            for each in runs:
                if each.run:
                    rect = take_top(column, canvas.px(_RUN), canvas.px(GAP))
                    self._draw_run(canvas, rect, each.folder, each.run)
                else:
                    prose(canvas, column, each.fault, canvas.style(SMALL, palette.BAD))
                    row = take_top(column, canvas.px(30), canvas.px(GAP))
                    self._draw_delete(canvas, row, each.folder, each.folder.name)

    def _draw_run(self, canvas: Canvas, rect: Rect, folder: Path, run: Run) -> None:
        forms.well(canvas, rect)
        room, gap = inset(rect, canvas.px(10)), canvas.px(6)
        row = take_bottom(room, canvas.px(32), gap)
        look: ButtonLook = "plain" if run.end else "primary"
        label, press = "Open" if run.end else "Resume", partial(resume, self.app, folder)
        left = take_left(row, canvas.px(110), gap)
        button(canvas, left, label, press, id=("resume", folder), look=look)
        read = partial(self._read, run, folder)
        button(canvas, take_left(row, canvas.px(80), gap), "Book", read, id=("book", folder))
        self._draw_delete(canvas, row, folder, run.title)
        for fought in run.battles[-(row.width // canvas.px(19)) :]:
            spot = take_left(row, canvas.px(19)).center
            stamp(canvas.surface, fought.outcome.value, spot, canvas.scale * 0.62)
        if rect.colliderect(self._runs.view):
            figures = [member.character for member in run.serving]
            ours = Livery.of(canvas, run.side, kit.known_to(run))
            ours.parade(canvas, take_right(room, room.width * 2 // 5, gap), figures)
        parchment.headline(canvas, room, run.title, 18, palette.BRIGHT_BRASS)
        standing = f"{book.standing(run)} · {run.difficulty}"
        text.write(canvas.surface, standing, room, canvas.style(SMALL), may_cut=True)

    def _draw_delete(self, canvas: Canvas, row: Rect, folder: Path, title: str) -> None:
        rect, ask = take_right(row, canvas.px(84)), partial(self._ask_delete, folder, title)
        button(canvas, rect, "Delete…", ask, id=("delete", folder), look="quiet", size=14)

    def _ask_delete(self, folder: Path, title: str) -> None:
        def delete() -> None:
            shelf.delete(folder)
            self.shown()

        question = f"Delete this run of {title}, with its book and replays? That cannot be undone."
        self.app.push(Dialog(self.app, "Delete", question, {"Keep it": None, "Delete": delete}))

    def _read(self, run: Run, folder: Path) -> None:
        self.app.push(BookScreen(self.app, run, folder))

    def _browse(self) -> None:
        title, open_file = "Open a campaign file", self.app.navigator.open_file
        self.app.push(FileChooser(self.app, title, (".toml", ".zip"), open_file, {"Here": Path()}))
