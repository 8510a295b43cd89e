"""Who fights for a contract, and where they stand."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from skirmish.campaign import book, contracts, lineup
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.injuries import as_it_fights
from skirmish.campaign.run import Contract, Member
from skirmish.draw import palette, shapes, text
from skirmish.draw.overlays import strokes
from skirmish.model.scenario import Scenario
from skirmish.ui import forms
from skirmish.ui.campaign.figures import Livery, particulars
from skirmish.ui.canvas import SMALL, Canvas, Control, Scroll
from skirmish.ui.layout import centred, inset, take_left, take_right, take_top
from skirmish.ui.menus.deploy import DeployScreen
from skirmish.ui.screen import ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import face, heading, panel, prose

_COLUMN, _ROW = 290, 42


class MusterScreen(DeployScreen):
    """Nothing is committed until Fight, which engages the company and then calls `march`."""

    def __init__(
        self, app: ScreenHost, campaign: Campaign, contract: Contract, march: Callable[[], object]
    ) -> None:
        self._campaign, self._contract, self._march = campaign, contract, march
        self.fighters = lineup.best_lineup(campaign.run)
        scenario = campaign.preview(contract, self.fighters)
        super().__init__(app, scenario, self._engage)
        self.title = f"{scenario.title}: {contracts.mission_of(contract).title}"
        self._scroll = Scroll()
        self.controls.focus = "done"

    def draw_aside(self, canvas: Canvas, area: Rect) -> None:
        run = self._campaign.run
        room = panel(canvas, take_left(area, canvas.px(_COLUMN), canvas.px(12)), margin=10)
        points = f"{lineup.strength(run, self.fighters)} of {lineup.cap(run)} points"
        heading(canvas, room, f"Who fights · {points}")
        room.width += canvas.px(6)
        with scrolling(canvas, room, self._scroll) as rows:
            for member in run.serving:
                self._draw_member(canvas, take_top(rows, canvas.px(_ROW), canvas.px(3)), member)
            if len(self.fighters) < len(run.serving):
                note = "Wounds heal for those who stay behind."
                prose(canvas, rows, note, canvas.style(SMALL, palette.MUTED), gap=2)
            heading(canvas, rows, "Orders")
            prose(canvas, rows, book.orders(self.state.scenario), canvas.style(SMALL))

    def _draw_member(self, canvas: Canvas, row: Rect, member: Member) -> None:
        run, known, character = self._campaign.run, self._campaign.known, as_it_fights(member)
        fights = member.id in self.fighters
        changed = tuple(m.id for m in run.serving if (m.id in self.fighters) != (m is member))
        control = Control(("fighter", member.id), row, partial(self._field, changed))
        control.label, control.tip = member.name, particulars(character, known)
        control.refusal = lineup.why_not(run, changed) or ""
        face(canvas, control, "plain" if fights else "quiet")
        room = inset(row, canvas.px(4))
        _draw_tick_box(canvas, take_left(room, canvas.px(24), canvas.px(4)), fights)
        bust = take_left(room, room.height, canvas.px(8))
        Livery.of(canvas, run.side, known).bust(canvas, bust, character, grey=not fights)
        cost = canvas.style(colour=palette.BRASS if fights else palette.MUTED, bold=True)
        price = take_right(room, canvas.px(32), canvas.px(2))
        text.write(canvas.surface, str(lineup.cost(run, member)), price, cost, "centre")
        name = canvas.style(14, palette.TEXT if fights else palette.MUTED, bold=True)
        top = take_top(room, room.height // 2)
        health = canvas.style(12, palette.BAD if character.wounds else palette.MUTED)
        text.write(canvas.surface, book.health(member), take_right(top, canvas.px(40)), health)
        text.write(canvas.surface, member.name, top, name, may_cut=True)
        faint = canvas.style(12, palette.MUTED)
        text.write(canvas.surface, book.rank(character), room, faint, may_cut=True)

    def _field(self, fighters: tuple[str, ...]) -> None:
        self.set_out(self._campaign.preview(self._contract, fighters))
        self.fighters = fighters

    def _engage(self, deployed: Scenario) -> None:
        side = self._campaign.run.side
        cells = {each.character.id: each.at for each in deployed.figures if each.side == side}
        self._campaign.engage(self._contract, self.fighters, cells)
        self.app.pop()
        self._march()


def _draw_tick_box(canvas: Canvas, room: Rect, ticked: bool) -> None:
    box = centred(room, canvas.px(18), canvas.px(18))
    if not ticked:
        forms.well(canvas, box)
        return
    shapes.plate(canvas.surface, box, palette.BRASS, radius=canvas.px(4))
    tick = box.inflate(-canvas.px(8), -canvas.px(10))
    heel = (tick.left + tick.width // 3, tick.bottom)
    for end in (tick.midleft, tick.topright):
        strokes.line(canvas.surface, palette.INK, heel, end, canvas.px(2))
