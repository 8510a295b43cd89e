"""Base sizes, and the range bands that are measured in them."""

from enum import StrEnum
from functools import cache, lru_cache
from math import ceil


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"


class Band(StrEnum):
    """Short, medium, long and extreme range, nearest first."""

    SR = "SR"
    MR = "MR"
    LR = "LR"
    XR = "XR"


BASE_LENGTH = {Size.SMALL: 0.5, Size.MEDIUM: 1, Size.LARGE: 2, Size.HUGE: 3}
SIZE_STEP = {Size.SMALL: -1, Size.MEDIUM: 0, Size.LARGE: 1, Size.HUGE: 2}
BAND_STEP = {band: step for step, band in enumerate(Band)}

_BAND_BY_BASE_LENGTHS = (Band.SR, Band.MR, Band.LR, Band.XR, Band.XR)


@lru_cache(maxsize=256)
def bands_at(size: Size, gap: int) -> tuple[Band, ...]:
    """The bands in which a base of this size sees a gap: none past XR, two for small contact."""
    if gap == 0 and size is Size.SMALL:
        return (Band.SR, Band.MR)
    lengths = ceil(gap / BASE_LENGTH[size])
    return _BAND_BY_BASE_LENGTHS[lengths : lengths + 1]


@cache
def gaps_in(size: Size, band: Band) -> tuple[int, ...]:
    """The gaps that fall in a band, for a base of this size. Never empty; nearest first."""
    farthest = ceil(BASE_LENGTH[size] * len(_BAND_BY_BASE_LENGTHS))
    return tuple(gap for gap in range(farthest + 1) if band in bands_at(size, gap))
