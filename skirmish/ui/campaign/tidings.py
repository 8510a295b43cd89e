"""What came of the last battle, written on parchment."""

from pygame import Rect

from skirmish.campaign import book
from skirmish.campaign.run import Member, Outcome, Run
from skirmish.draw import palette
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.figures import Livery
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import take_left, take_top
from skirmish.ui.widgets import GAP, prose

_HEADLINES = {Outcome.WON: "Victory", Outcome.LOST: "Defeat", Outcome.RETREATED: "Retreat"}
_BEFORE = (
    "Nothing has happened yet. Point at a figure to see how it fights, and pick a weapon or a "
    "shield to hand it to another."
)


def draw_tidings(canvas: Canvas, area: Rect, run: Run, ours: Livery) -> None:
    """Takes them off the top of `area`, which scrolls."""
    if not run.battles:
        parchment.headline(canvas, area, "The first camp")
        parchment.narrate(canvas, area, _BEFORE, 14)
        return
    last = run.battles[-1]
    ink = palette.INK if last.outcome is Outcome.WON else palette.RED_INK
    parchment.headline(canvas, area, _HEADLINES[last.outcome], 26, ink)
    where = f"{last.title}. {last.result}"
    prose(canvas, area, where, canvas.style(SMALL, parchment.FADED_INK, italic=True))
    for news in last.news:
        parchment.narrate(canvas, area, news, 14)
    draw_deeds(canvas, area, run, ours)


def draw_deeds(canvas: Canvas, area: Rect, run: Run, ours: Livery) -> None:
    """Those who are gone come first."""
    number = len(run.battles)
    told = [member for member in run.members if book.deeds_in(member, number)]
    for title, members in (
        ("Gone", [member for member in told if member.end]),
        ("Deeds and wounds", [member for member in told if not member.end]),
    ):
        if members:
            parchment.rubric(canvas, area, title)
        for member in members:
            draw_entry(canvas, area, member, ours, [book.deeds_in(member, number)])


def draw_entry(
    canvas: Canvas, area: Rect, member: Member, ours: Livery, lines: list[str], bust: int = 36
) -> None:
    """Takes its portrait, its name and these lines off the top of `area`."""
    column, side = area.copy(), canvas.px(bust)
    square = take_top(take_left(column, side, canvas.px(GAP)), side).move(0, canvas.px(2))
    ours.bust(canvas, square, member.character, grey=bool(member.end))
    ink = palette.RED_INK if member.end else palette.INK
    prose(canvas, column, member.name, canvas.style(14, ink, bold=True), gap=0)
    for line in lines:
        prose(canvas, column, line, canvas.style(SMALL, palette.INK), gap=2)
    take_top(area, max(column.top, square.bottom) - area.top, canvas.px(6))
