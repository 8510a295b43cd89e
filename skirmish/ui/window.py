"""The window itself: opening it, and the scale at which to draw in it."""

import os
from collections.abc import Iterator

import pygame

from skirmish.errors import SkirmishError

SMALLEST = (1024, 640)
# The automatic scale keeps the window about this large, in units at a scale of 1.
_COMFORTABLE = (1280, 720)
_SHARE_OF_DESKTOP = 0.85
_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")
_KEY_REPEAT_MS = (350, 45)
# Held a moment too long, these would answer the next question or close the next screen as well.
_UNREPEATED = {pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_ESCAPE}
_UNREPEATED |= {*range(pygame.K_0, pygame.K_9 + 1), *range(pygame.K_F1, pygame.K_F12 + 1)}

_NO_DISPLAY = (
    "There is no display to open a window on. Play in the terminal with `skirmish play --text`, "
    "or let the computer play with `skirmish simulate`."
)
_PLAIN_PYGAME = (
    "Skirmish needs pygame-ce, but plain pygame is installed over it. Mend that with "
    "`pip uninstall -y pygame pygame-ce` and then `pip install pygame-ce`."
)


def require_display() -> None:
    """Starts the video system, or says why there can be no window."""
    if not getattr(pygame, "IS_CE", False):
        raise SkirmishError(_PLAIN_PYGAME)
    # Windows would otherwise stretch the window on a dense screen, and blur it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # Without this, Windows shows no list of an input method's candidates.
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise SkirmishError(f"{_NO_DISPLAY} ({error})") from error
    # SDL falls back to an invisible driver unasked, and the game would seem to hang.
    driver = pygame.display.get_driver()
    if driver in _INVISIBLE_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        pygame.display.quit()
        raise SkirmishError(_NO_DISPLAY)


def fitting_size(wanted: tuple[int, int] | None) -> tuple[int, int]:
    """The wanted size, limited to the desktop. With none wanted, most of the desktop."""
    require_display()
    desktop = pygame.display.get_desktop_sizes()[0]
    size = wanted or [round(length * _SHARE_OF_DESKTOP) for length in desktop]
    width, height = (max(min(size[axis], desktop[axis]), SMALLEST[axis]) for axis in (0, 1))
    return width, height


def open_window(size: tuple[int, int]) -> "pygame.Window":
    require_display()
    if pygame.display.get_driver() == "x11":
        # SDL would pass each frame through OpenGL, which without a graphics card is slow and large.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    window = pygame.Window("Skirmish", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST
    window.get_surface()  # gives `Surface.convert` its pixel format
    pygame.key.set_repeat(*_KEY_REPEAT_MS)
    return window


def density(window: "pygame.Window") -> float:
    """Pixels to a point. A Retina screen has two, and gives sizes and the pointer in points."""
    return window.get_surface().width / window.size[0]


def in_pixels(event: "pygame.Event", window: "pygame.Window") -> "pygame.Event":
    """The event, with any position of the pointer as a pixel of the window's surface."""
    if not hasattr(event, "pos"):
        return event
    x, y = (round(length * density(window)) for length in event.pos)
    return pygame.Event(event.type, {**event.dict, "pos": (x, y)})


def centre_pointer(window: "pygame.Window") -> None:
    pygame.mouse.set_pos(pygame.Rect((0, 0), window.size).center)


class TextInput:
    """Turns text input on only in a text field. Elsewhere an input method would eat shortcuts."""

    def __init__(self, window: "pygame.Window") -> None:
        self._window = window
        self._caret: pygame.Rect | None = None
        pygame.key.stop_text_input()

    def follow(self, caret: "pygame.Rect | None") -> None:
        if caret == self._caret:
            return
        if caret is None:
            pygame.key.stop_text_input()
        else:
            points = [length / density(self._window) for length in caret]
            pygame.key.set_text_input_rect(pygame.Rect(points))
            if self._caret is None:  # starting it again may reset the input method
                pygame.key.start_text_input()
        self._caret = caret


def live_events(held: set[int]) -> "Iterator[pygame.Event]":
    """The waiting events, without unwanted key repeats. Pass the same `held` every frame."""
    events = pygame.event.get()
    # A timer makes the repeats, and through a slow frame it runs on after the key has been let go.
    spent = _UNREPEATED | {event.key for event in events if event.type == pygame.KEYUP}
    for event in events:
        if event.type == pygame.KEYUP:
            held.discard(event.key)
        elif event.type == pygame.KEYDOWN:
            if event.key in held and event.key in spent:
                continue
            held.add(event.key)
        yield event


def scale_for(size: tuple[int, int], chosen: float | None) -> float:
    """The UI scale. It is never so large that less than the smallest window would fit."""
    automatic = max(min(size[0] / _COMFORTABLE[0], size[1] / _COMFORTABLE[1]), 1)
    # In eighths, so that dragging the window's edge does not load a font at every size.
    wanted = chosen or int(automatic * 8) / 8
    return min(wanted, size[0] / SMALLEST[0], size[1] / SMALLEST[1])
