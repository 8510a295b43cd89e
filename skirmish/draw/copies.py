"""Surfaces for the large, opaque pictures that are copied to the window in every frame."""

from pygame import Surface


def blank(size: tuple[int, int], like: Surface) -> Surface:
    """Its rows lie an odd number of pixels apart.

    Between rows that are aligned to 16 bytes SDL copies past the processor's cache. That takes up
    to four times as long, and slows whatever is then drawn on top.
    """
    return Surface((size[0] | 1, size[1]), 0, like).subsurface((0, 0), size)


def quick_copy(picture: Surface) -> Surface:
    copy = blank(picture.size, picture)
    copy.blit(picture)
    return copy
