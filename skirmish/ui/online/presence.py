"""Who is at the table, and what each is doing, as the waiting room and the battle show it."""

from typing import NamedTuple

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, shapes, text
from skirmish.draw.palette import Colour, Palette, SideStyle, side_styles
from skirmish.files.typed.spelling import printable
from skirmish.model.scenario import HUMAN
from skirmish.online.client import LinkState, RemoteMatch
from skirmish.online.messages import Chair, Phase, Seating
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import take_left, take_right
from skirmish.ui.online.chat import ChatRemark
from skirmish.ui.online.wording import called, clock_face, sitter

_LOW_SECONDS = 30


class Presence(NamedTuple):
    """One side's line. While these are equal, nothing needs drawing again."""

    side: str
    name: str
    doing: str
    ink: Colour
    clock: str = ""
    clock_ink: Colour = palette.MUTED


def presences(seating: Seating, own: str | None, match: RemoteMatch | None) -> list[Presence]:
    """While the link is down, nothing is claimed of the clocks or of what anyone does."""
    lines = []
    for chair in seating.chairs:
        name = sitter(chair) or words.side(chair.side)
        doing, ink = _doing(chair, seating.phase, chair.side == own)
        line = Presence(chair.side, f"{name} (you)" if chair.side == own else name, doing, ink)
        if match and match.link is not LinkState.ONLINE:
            line = line._replace(doing="")
        elif match and (left := match.time_left(chair.side)) is not None:
            running = palette.TEXT if chair.thinking else palette.MUTED
            ink = palette.BAD if left < _LOW_SECONDS else running
            line = line._replace(clock=clock_face(left), clock_ink=ink)
        lines.append(line)
    return lines


def styles_of(seating: Seating, colours: Palette) -> dict[str, SideStyle]:
    return side_styles([chair.side for chair in seating.chairs], colours)


def draw_presence(canvas: Canvas, row: Rect, line: Presence, style: SideStyle) -> None:
    surface, gap = canvas.surface, canvas.px(8)
    shapes.side_mark(surface, style, take_left(row, canvas.px(14), gap).center, canvas.px(13))
    for part, lettering in (
        (line.clock, canvas.style(14, line.clock_ink, bold=True)),
        (line.doing, canvas.style(SMALL, line.ink)),
    ):
        if part:
            # Measured in zeros, so that a running clock moves nothing beside it.
            width = text.width("".join("0" if c.isdigit() else c for c in part), lettering) + 2
            text.write(surface, part, take_right(row, width, gap), lettering, "right")
    text.write(surface, line.name, row, canvas.style(14, style.text, bold=True), may_cut=True)


def remarks_in(match: RemoteMatch, colours: Palette) -> list[ChatRemark]:
    """The chat and then, while the link is down, the player's lines that wait for it."""
    waiting = [] if match.link is LinkState.ONLINE else match.unsent_chat
    styles = styles_of(match.table, colours) if match.table else {}
    who = {chair.side: chair for chair in match.chairs}
    return [
        ChatRemark(
            called(who[heard.side], heard.name), styles[heard.side].text, printable(heard.text)
        )
        if heard.side in who
        else ChatRemark("The table", palette.BRASS, printable(heard.text))
        for heard in match.chat
    ] + [ChatRemark("You, not sent yet", palette.MUTED, line) for line in waiting]


def _doing(chair: Chair, phase: Phase, own: bool) -> tuple[str, Colour]:
    if not chair.taken:
        return ("not seated" if own else "has not come yet"), palette.MUTED
    if chair.late:
        return "out of time", palette.BAD
    if phase is Phase.OVER and chair.rematch and chair.player == HUMAN and not own:
        return "wants a rematch", palette.GOOD
    if not chair.present:
        return "away", palette.BAD if chair.thinking else palette.MUTED
    if chair.thinking:
        return ("to play" if own else "thinking"), palette.BRIGHT_BRASS
    return ("ready", palette.GOOD) if phase is Phase.GATHERING else ("", palette.MUTED)
