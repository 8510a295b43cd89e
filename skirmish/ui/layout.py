"""Laying out a screen by cutting strips off a rectangle. Each `take_` shrinks `area` in place."""

from pygame import Rect


def take_top(area: Rect, height: int, gap: int = 0) -> Rect:
    strip = Rect(area.left, area.top, area.width, height)
    area.top += height + gap
    area.height = max(area.height - height - gap, 0)
    return strip


def take_bottom(area: Rect, height: int, gap: int = 0) -> Rect:
    strip = Rect(area.left, area.bottom - height, area.width, height)
    area.height = max(area.height - height - gap, 0)
    return strip


def take_left(area: Rect, width: int, gap: int = 0) -> Rect:
    strip = Rect(area.left, area.top, width, area.height)
    area.left += width + gap
    area.width = max(area.width - width - gap, 0)
    return strip


def take_right(area: Rect, width: int, gap: int = 0) -> Rect:
    strip = Rect(area.right - width, area.top, width, area.height)
    area.width = max(area.width - width - gap, 0)
    return strip


def columns(area: Rect, count: int, gap: int = 0) -> list[Rect]:
    """Equal columns side by side, leaving `area` as it is."""
    rest = area.copy()
    width = (area.width - gap * (count - 1)) // max(count, 1)
    return [take_left(rest, width, gap) for _ in range(count)]


def inset(area: Rect, margin: int) -> Rect:
    return area.inflate(-2 * min(margin, area.width // 2), -2 * min(margin, area.height // 2))


def centred(area: Rect, width: int, height: int) -> Rect:
    """A box in the middle of `area`, and no larger than it."""
    box = Rect(0, 0, min(width, area.width), min(height, area.height))
    box.center = area.center
    return box
