"""A door needs something to hang on. Chance, or a way widened for a giant, can take that away."""

from collections.abc import Iterator

from skirmish.board import Cell
from skirmish.campaign.fields.marks import CLEAR, DOOR, MARKS
from skirmish.campaign.fields.sketch import Sketch
from skirmish.draw.tiles import door_spans, shape_of, sides_of


def without_loose_doors(sketch: Sketch) -> Sketch:
    sketch = sketch.copy()
    while loose := list(_loose_doors(sketch)):  # one leaf of a pair may hang on the other
        sketch.lay({cell: sketch.plots[cell]._replace(mark=CLEAR) for cell in loose})
    return sketch


def _loose_doors(sketch: Sketch) -> Iterator[Cell]:
    for cell in sketch.plots:
        if sketch.mark(cell) == DOOR:
            posts = [_holds_a_door(sketch, at) for at in sides_of(sketch.grid, cell)]
            if not any(posts[a] and posts[b] for a, b in door_spans(shape_of(sketch.grid))):
                yield cell


def _holds_a_door(sketch: Sketch, cell: Cell) -> bool:
    return cell not in sketch.plots or MARKS[sketch.mark(cell)].terrain in ("wall", "door")
