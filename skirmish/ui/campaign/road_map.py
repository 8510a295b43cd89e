"""The map of a run: the battles behind, the company, the forks ahead and the lord at the end."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Vector2

from skirmish import words
from skirmish.campaign import book, contracts
from skirmish.campaign.founding import THEIR_SIDE
from skirmish.campaign.run import Outcome, Run
from skirmish.draw import palette, shapes, text
from skirmish.files import catalogue
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.chart import Chart, inked, stamp
from skirmish.ui.campaign.figures import Livery, particulars
from skirmish.ui.canvas import Canvas, Control
from skirmish.ui.layout import centred, inset, take_bottom, take_left
from skirmish.ui.widgets import explain

_PATCH = palette.mix(palette.PARCHMENT, palette.DARK_PARCHMENT, 0.3)
_USUAL_HEIGHT = 190  # at which a sign is drawn at its own size


def draw_road_map(
    canvas: Canvas,
    rect: Rect,
    run: Run,
    lit: int | None = None,
    take: Callable[[int], object] | None = None,
) -> None:
    """With `take`, the forks are shown, and a click on one takes it. `lit` is one of them."""
    room = parchment.sheet(canvas, rect, 4)
    _draw_caption(canvas, take_bottom(room, canvas.px(24)).inflate(-canvas.px(20), 0), run)
    countries = tuple(each.country for each in run.contracts) if take else ()
    unit = round(min(room.height / _USUAL_HEIGHT, canvas.scale * 1.1), 2)
    chart = Chart(run.seed, run.route, countries, room.size, max(unit, 0.7 * canvas.scale))
    canvas.surface.blit(inked(chart), room)
    corner = Vector2(room.topleft)
    _draw_lord(canvas, room, run, chart)
    behind = [corner + at for at in chart.travelled()]
    stamp(canvas.surface, "croft", behind[0], chart.unit * 1.3)
    for number, at in enumerate(behind[1 : len(run.battles) + 1], 1):
        _draw_battle(canvas, run, number, at, chart)
    for place, at in enumerate(chart.forks()):
        box = _square(corner + at, 34 * chart.unit)
        press = partial(take, place) if take else None
        fork = canvas.add(Control(("fork", place), box, press, focusable=False))
        is_lit = place == lit or canvas.hovered(fork)
        stamp(canvas.surface, "fork-lit" if is_lit else "fork", box.center, chart.unit)
        ink = canvas.style(14, palette.PARCHMENT if is_lit else palette.RED_INK, bold=True)
        text.write(canvas.surface, str(place + 1), box, ink, "centre")
    if run.serving:
        box = _square(behind[-1] + Vector2(-14, -24) * chart.unit, 52 * chart.unit)
        if box.top < room.top:  # beside the last battle's sign, and not on it
            box.move_ip(-18 * chart.unit, 0)
        box.clamp_ip(room)
        ours = Livery.of(canvas, run.side, catalogue.definitions())
        ours.stand(canvas, box, run.serving[0].character)
        explain(canvas, box, f"{run.title}. {book.standing(run)}.", id="marker")


def _draw_caption(canvas: Canvas, row: Rect, run: Run) -> None:
    standing, bold = book.standing(run), canvas.style(13, palette.RED_INK, bold=True)
    text.write(canvas.surface, standing, take_left(row, text.width(standing, bold), 12), bold)
    if not run.end:
        text.write(canvas.surface, book.stakes(run), row, canvas.style(13, palette.INK), "right")


def _draw_battle(canvas: Canvas, run: Run, number: int, at: Vector2, chart: Chart) -> None:
    fought = run.battles[number - 1]
    stamp(canvas.surface, fought.outcome.value, at, chart.unit)
    if number < contracts.length():
        label = Rect(0, 0, chart.size[0] * 0.09, canvas.px(14))
        label.midtop = round(at.x), round(at.y + 15 * chart.unit)
        style = canvas.style(11, palette.INK, bold=True)
        _draw_name(canvas, label, fought.title, style)
    tip = f"{fought.title}. {book.outcome(fought)}, in {words.counted(fought.rounds, 'round')}."
    explain(canvas, _square(at, 30 * chart.unit), tip, id=("fought", number))


def _draw_lord(canvas: Canvas, room: Rect, run: Run, chart: Chart) -> None:
    assert run.lord, "only the generated campaign has a map"
    lord, end = run.lord.character, Vector2(room.topleft) + chart.place(contracts.length())
    stamp(canvas.surface, "keep", end + Vector2(34, -22) * chart.unit, chart.unit * 1.6)
    box = _square(end + Vector2(84, 2) * chart.unit, 58 * chart.unit).clamp(room)
    theirs = Livery.of(canvas, THEIR_SIDE, catalogue.definitions(), enemy=True)
    theirs.stand(canvas, box, lord, shrouded=run.end is Outcome.WON)
    label = Rect(end.x - 10 * chart.unit, box.bottom, 0, canvas.px(18))
    label.width = min(room.right - label.left, round(150 * chart.unit))
    style = canvas.style(12, palette.RED_INK, bold=True)
    text.write(canvas.surface, lord.name, inset(label, 1), style, "centre", may_cut=True)
    explain(canvas, box, particulars(lord, theirs.known), id="lord")


def _draw_name(canvas: Canvas, box: Rect, name: str, style: text.Style) -> None:
    """On a patch of clean parchment, since a road may run under it."""
    patch = centred(box, text.width(name, style) + canvas.px(4), box.height)
    shapes.plate(canvas.surface, patch, _PATCH, radius=canvas.px(4))
    text.write(canvas.surface, name, box, style, "centre", may_cut=True)


def _square(centre: Vector2, side: float) -> Rect:
    return Rect(centre.x - side / 2, centre.y - side / 2, side, side)
