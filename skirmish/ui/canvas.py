"""One frame being drawn, and the controls that it offers.

Screens keep no widget objects. Each frame they draw themselves afresh, and every widget that they
draw leaves a `Control` here; input then goes to the controls of the last frame. So what can be
clicked is always what can be seen, at any size of window.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import pygame

from skirmish.draw.palette import TEXT, Colour, Palette, palette_for
from skirmish.draw.text import Style
from skirmish.files.settings import Settings
from skirmish.lessons import ScreenPart

Point = tuple[int, int]
Callback = Callable[[], object]
# A word such as "back", or a tuple such as ("recruit", "goblin") for one control of many.
ControlId = str | tuple[Hashable, ...]

# Sizes of text at a scale of 1.
SMALL, BODY, HEADING, TITLE = 13, 15, 19, 28


@dataclass
class Scroll:
    """How far a scrolling area has moved. The screen keeps this between frames."""

    offset: int = 0
    content: int = 0
    view: pygame.Rect = field(default_factory=pygame.Rect)

    def move(self, distance: int) -> None:
        self.offset = max(min(self.offset + distance, self.content - self.view.height), 0)

    def reveal(self, rect: pygame.Rect) -> None:
        """Brings into view something that the last frame drew at `rect`."""
        wanted = rect.inflate(0, min(rect.height, self.view.height // 4))
        self.move(wanted.top - wanted.clamp(self.view).top)


@dataclass
class Control:
    """A part of the frame that answers to the mouse or the keyboard."""

    id: ControlId
    """Unique on its screen, and the same in every frame. It never depends on the text shown."""
    rect: pygame.Rect
    press: Callback | None = None
    """Called for a click, its `key`, or Enter or Space while it has the focus."""
    adjust: Callable[[int], object] | None = None
    """Called with -1 or +1 for the left and right arrows while it has the focus."""
    drag: Callable[[Point], object] | None = None
    """Called with the pointer from when the button goes down on it until it comes up."""
    typed: Callable[[pygame.Event], bool] | None = None
    """Sees keys first while it has the focus, and says whether it used them."""
    caret: pygame.Rect | None = None
    """For a field of text. While one has the focus, and only then, the system sends text."""
    label: str = ""
    """What the player knows it by. The game never finds a control by this."""
    key: str = ""
    tip: str = ""
    tip_clear_of: pygame.Rect | None = None
    """What its tooltip must not cover, if that is more than itself."""
    topic: str = ""
    """A heading of the rulebook, which a right click or the rulebook's key opens."""
    refusal: str = ""
    """Why it cannot be used now. Pressing it shows this instead."""
    focusable: bool = True
    tab_stop: bool = True
    """False for all but the chosen row of a list: the arrows walk it, and Tab leaves it."""
    seen: pygame.Rect = field(default_factory=pygame.Rect)
    scroll: Scroll | None = None


@dataclass
class Canvas:
    """What a screen draws on. `px` and `style` turn sizes at a scale of 1 into pixels."""

    surface: pygame.Surface
    scale: float
    settings: Settings
    pointer: Point | None = None
    focus: ControlId | None = None
    controls: list[Control] = field(default_factory=list)
    scrolls: list[Scroll] = field(default_factory=list)
    within: Scroll | None = None
    untaught: frozenset[ScreenPart] = frozenset()
    """What to leave out of this frame, because a later lesson teaches it."""

    @property
    def rect(self) -> pygame.Rect:
        """The whole window, as a new rectangle that the caller may change."""
        return self.surface.get_rect()

    @property
    def palette(self) -> Palette:
        return palette_for(self.settings.colour_blind)

    def px(self, size: float) -> int:
        return max(round(size * self.scale), 1)

    def style(
        self,
        size: float = BODY,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        italic: bool = False,
    ) -> Style:
        return Style(self.px(size), colour, bold, italic)

    def add(self, control: Control) -> Control:
        """Registers a control for this frame. Later ones lie on top."""
        control.rect = control.rect.copy()
        control.seen = control.rect.clip(self.surface.get_clip())
        control.scroll = self.within
        self.controls.append(control)
        return control

    def hovered(self, control: Control) -> bool:
        return self.pointer is not None and control.seen.collidepoint(self.pointer)

    def lit(self, control: Control) -> bool:
        """Whether the pointer or the keyboard's focus is on it."""
        return self.hovered(control) or self.focus == control.id
