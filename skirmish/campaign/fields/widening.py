"""A way across a map for a base that is wider than its gates and bridges."""

from collections.abc import Iterator, Sequence

from skirmish.board import Cell, Size
from skirmish.board.lattice import CLIFF
from skirmish.campaign.fields.marks import CLEAR, MARKS, WATER
from skirmish.campaign.fields.roads import cheapest_way
from skirmish.campaign.fields.sketch import Plot, Sketch

_BRIDGED = {"W": "B", ":": "C"}
_JETTY = "J"
_DIGGING = 1000  # for each cell to change: more than any way round costs


def widened(sketch: Sketch, hub: Cell, ends: Sequence[Cell], base: Size) -> Sketch:
    """A copy in which the base can walk from the hub to each end, with few cells changed."""
    sketch = sketch.copy()
    for end in ends:
        bases = {at: sketch.grid.footprint(at, base) for at in sketch.plots}
        bases = {at: cells for at, cells in bases.items() if sketch.plots.keys() >= set(cells)}
        costs = {at: 1 + _DIGGING * len(dict(_works(sketch, bases[at]))) for at in bases}
        first, last = (
            min((at for at in bases if cell in bases[at]), key=costs.__getitem__)
            for cell in (hub, end)
        )
        way = cheapest_way(sketch.grid, costs, first, last)
        # Lowering the ground under one place can leave a cliff under the next.
        while works := {cell: plot for at in way for cell, plot in _works(sketch, bases[at])}:
            sketch.lay(works)
            banks = [(x + dx, y) for x, y in works if sketch.mark((x, y)) == "B" for dx in (-1, 1)]
            sketch.lay({cell: Plot(_JETTY) for cell in banks if sketch.mark(cell) == WATER})
    return sketch


def _works(sketch: Sketch, cells: Sequence[Cell]) -> Iterator[tuple[Cell, Plot]]:
    """What must change before a base can stand on these cells."""
    highest = min(sketch.plots[cell].height for cell in cells) + CLIFF - 1
    for cell in cells:
        plot = wanted = sketch.plots[cell]
        if MARKS[plot.mark].terrain in ("wall", "chasm", "door"):
            wanted = wanted._replace(mark=_BRIDGED.get(plot.mark, CLEAR))
        if (wanted := wanted._replace(height=min(plot.height, highest))) != plot:
            yield cell, wanted
