"""The reader's checks against the limits, and the wording that its messages share."""

from skirmish.errors import SkirmishError
from skirmish.limits import MAX_BOARD_SIDE, MAX_NESTING, MAX_UNPACKED, MAX_UNPACKED_TEXT

RESAVE = "Open it in Tiled and save it again."


class at:  # noqa: N801 (it reads as a phrase, like contextlib's `suppress`)
    """Prefixes the message of any SkirmishError raised in the block with a place in the map.

    It is entered for every tile and object, and a class is faster than `contextmanager`.
    """

    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, SkirmishError):
            raise SkirmishError(f"{self._place}: {error}") from None


def check_size(what: str, width: int, height: int) -> None:
    if max(width, height) > MAX_BOARD_SIDE:
        raise SkirmishError(
            f"{what} is {width:,} by {height:,} cells, past the limit of {MAX_BOARD_SIDE:,} by"
            f" {MAX_BOARD_SIDE:,}. Make it smaller."
        )


def too_deep() -> SkirmishError:
    return SkirmishError(f"it is nested past the limit of {MAX_NESTING} levels. Flatten it.")


class MemoryBudget:
    """The memory that one kind of thing may take, over the whole map."""

    def __init__(self, things: str, fix: str) -> None:
        self._refusal = (
            f"{things} would take more than the limit of {MAX_UNPACKED_TEXT} once unpacked. {fix}"
        )
        self._left = MAX_UNPACKED

    def spend(self, size: int) -> None:
        """Call before the memory is taken."""
        self._left -= size
        if self._left < 0:
            raise SkirmishError(self._refusal)
