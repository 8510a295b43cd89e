"""A picture of a coming battle's ground, which is made and painted without stopping the window."""

from collections.abc import Callable

from pygame import Rect, Surface

from skirmish.draw import palette, text
from skirmish.draw.ground import Ground
from skirmish.model.scenario import Scenario
from skirmish.ui.campaign.worker import in_turn
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.framed_picture import frame
from skirmish.ui.screen import ScreenHost

_TRIM = 1.08  # which crops the ragged edge of hexes


class GroundPicture:
    """`draw` shows what there is so far, and `update` paints a little more."""

    def __init__(self, app: ScreenHost, make: Callable[[], Scenario]) -> None:
        self._job = in_turn(app, make)
        self._ground: Ground | None = None  # while it paints: its tiles take megabytes
        self._picture: Surface | None = None
        self._size, self._failed = (0, 0), False

    @property
    def scenario(self) -> Scenario | None:
        """None until it is made."""
        return self._job.result() if self._job.done() and not self._job.exception() else None

    def update(self) -> bool:
        """Says whether it painted. If the battle cannot be made, it raises that, once."""
        if not self._job.done() or self._failed or not all(self._size):
            return False
        self._failed = self._job.exception() is not None
        scenario = self._job.result()
        if self._picture is None or self._picture.size != self._size:
            self._picture = Surface(self._size)
            self._picture.fill(palette.WELL)
        elif self._ground is None:
            return False
        ground = self._ground or Ground(scenario.board, scenario.art)
        (width, height), (across, down) = self._size, ground.layout.size
        zoom = max(width / across, height / down) * _TRIM
        scroll = (across * zoom - width) / 2, (down * zoom - height) / 2
        ground.draw(self._picture, scroll, zoom, hurry=self._picture.get_rect())
        self._ground = ground if ground.busy else None
        return True

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self._size = rect.size
        canvas.surface.fill(palette.WELL, rect)
        if self._picture:
            canvas.surface.blit(self._picture, rect, Rect((0, 0), rect.size))
        else:
            faint = canvas.style(SMALL, palette.MUTED, italic=True)
            text.write(canvas.surface, "The scouts are out…", rect, faint, "centre")
        frame(canvas, rect)
