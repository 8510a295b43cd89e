"""Where a base can walk, and by which way. All the places of one cost are found at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Protocol

from skirmish.board.bases import Size
from skirmish.board.bitboard import Bitboard, Bits
from skirmish.board.grids import Cell
from skirmish.board.lattice import CLIMB


class Walkable(Protocol):
    """What `routes` needs of a board."""

    @property
    def bitboards(self) -> Mapping[tuple[Cell, Size, int], Bitboard]: ...


class Routes:
    """The cheapest way to each place within a budget. The first step is always affordable.

    A walk never steps on a `barred` place, and goes no farther than one of the `stops`. Some
    stops are slow to work out: those places are `doubtful`, and `halts` is asked about each one
    only if the walk reaches it.
    """

    def __init__(
        self,
        bitboard: Bitboard,
        start: Cell,
        budget: int,
        barred: Bits = 0,
        stops: Bits = 0,
        doubtful: Bits = 0,
        halts: Callable[[Cell], bool] = bool,
    ) -> None:
        self.bitboard = bitboard
        edge = bitboard.bit[start]
        # Both are indexed by cost: the places reached, and those from which the walk went on.
        self._by_cost = by_cost = [edge] + [0] * (budget + bitboard.dearest_step)
        self._walked_on = walked_on = [0] * len(by_cost)
        unseen, open_ = bitboard.fits & ~(edge | barred), ~stops
        prices, hilly = bitboard.prices, bitboard.climbs
        for spent in range(budget or 1):
            if spent:
                edge = by_cost[spent] & open_
                if edge & doubtful:
                    edge ^= bitboard.bits(filter(halts, bitboard.places(edge & doubtful)))
                if not edge:
                    continue
            walked_on[spent] = edge
            # A later way starts at least one dearer and saves at most a climb, which costs one. So
            # the first way found is the cheapest.
            new = bitboard.beside(edge) & unseen
            unseen ^= new
            if hilly:
                prices = _with_climbs(bitboard, edge)
            for price, ground in prices:
                if spent + price <= budget or not spent:
                    by_cost[spent + price] |= new & ground
        self._reached = sum(by_cost)

    def ends(self, taken: Bits = 0) -> "Area":
        """The places reached that are not `taken`, the cheapest first."""
        return Area(self.bitboard, self._reached & ~taken, self._by_cost)

    @cached_property
    def cost(self) -> dict[Cell, int]:
        """The cost of each place reached, the cheapest first. The start is included."""
        return {
            at: cost for cost, bits in enumerate(self._by_cost) for at in self.bitboard.places(bits)
        }

    def path_to(self, end: Cell) -> tuple[Cell, ...]:
        """Each place stepped on, from the first step to `end`."""
        here = self.bitboard.bit[end]
        for spent, places in enumerate(self._by_cost):
            if here & places:
                return self.bitboard.way_to(here, spent, self._walked_on)
        return ()


def _with_climbs(bitboard: Bitboard, edge: Bits) -> list[tuple[int, Bits]]:
    """The bitboard's `prices`, raised for the places that are uphill from all of this edge."""
    level = bitboard.beside_without_climbing(edge)
    return [
        part
        for price, ground in bitboard.prices
        for part in ((price, ground & level), (price + CLIMB, ground & ~level))
    ]


class Area(Sequence[Cell]):
    """A set of places that reads as a list, group by group.

    It unpacks a place only when asked: a move has a hundred ends, and often just one is used.
    """

    __slots__ = ("_bitboard", "_bits", "_groups")

    def __init__(self, bitboard: Bitboard, bits: Bits, groups: Iterable[Bits]) -> None:
        self._bitboard, self._bits, self._groups = bitboard, bits, groups

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __contains__(self, at: object) -> bool:
        return isinstance(at, tuple) and bool(self._bits & self._bitboard.bit[at])

    def __iter__(self) -> Iterator[Cell]:
        return chain.from_iterable(
            self._bitboard.places(self._bits & bits) for bits in self._groups if bits
        )

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and index >= 0:
            for group in self._groups:
                bits = group & self._bits
                if index < (count := bits.bit_count()):
                    for _ in range(index):
                        bits &= bits - 1  # drops the lowest
                    return self._bitboard.place(bits & -bits)
                index -= count
            raise IndexError("past the last place")
        return tuple(self)[index]


def routes(
    board: Walkable, start: Cell, size: Size, budget: int, barred: Iterable[Cell] = ()
) -> Routes:
    bitboard = board.bitboards[start, size, budget]
    return Routes(bitboard, start, budget, bitboard.bits(barred))
