"""The options of a decision about where to go."""

from collections.abc import Iterator, Sequence
from typing import overload

from skirmish.board import Cell
from skirmish.model.options import Go


class Places(Sequence[Go]):
    """Reads as a tuple of `Go`, but makes one only when asked: a move may have hundreds."""

    __slots__ = ("_cells",)

    def __init__(self, cells: Sequence[Cell]) -> None:
        self._cells = cells

    def __len__(self) -> int:
        return len(self._cells)

    @overload
    def __getitem__(self, index: int) -> Go: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Go, ...]: ...

    def __getitem__(self, index: int | slice) -> Go | tuple[Go, ...]:
        if isinstance(index, slice):
            return tuple(map(Go, self._cells[index]))
        return Go(self._cells[index])

    def __iter__(self) -> Iterator[Go]:
        return map(Go, self._cells)

    def __contains__(self, option: object) -> bool:
        return isinstance(option, Go) and option.cell in self._cells

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Places | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))
