"""What the player has picked on the map, and the corrections that they have made so far."""

from dataclasses import dataclass

import numpy as np

from skirmish.board import Cell
from skirmish.files.scenario.map_draft import Corrections, MapDraft
from skirmish.files.tiled.parts import MapPart
from skirmish.files.tiled.shapes import Mask


@dataclass(frozen=True)
class Picked:
    """A box of cells, from where it was begun to the cursor."""

    anchor: Cell
    cursor: Cell

    @property
    def spans(self) -> list[range]:
        """Its columns and its rows."""
        return [
            range(min(ends), max(ends) + 1) for ends in zip(self.anchor, self.cursor, strict=True)
        ]

    @property
    def cells(self) -> list[Cell]:
        columns, rows = self.spans
        return [(column, row) for row in rows for column in columns]


class Editing:
    """A meaning goes to the chosen `part` of the map, or without one to the `picked` cells."""

    def __init__(self, draft: MapDraft) -> None:
        self.draft = draft
        self.picked: Picked | None = None
        self.part: MapPart | None = None
        self.parts: list[MapPart] = []  # that may be chosen
        self.extending = False  # whether the next click ends a box
        self._history: list[Corrections] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def has_choice(self) -> bool:
        return bool(self.picked or self.part)

    def pick(self, cell: Cell, *, extend: bool = False) -> None:
        anchor = self.picked.anchor if self.picked and (extend or self.extending) else cell
        self.picked, self.part, self.extending = Picked(anchor, cell), None, False
        self.parts = self.draft.opened.parts.at(cell) if anchor == cell else []

    def pick_layer(self, layer: MapPart) -> None:
        self.picked, self.part, self.parts = None, layer, [layer]

    def let_go(self) -> None:
        self.picked, self.part, self.parts, self.extending = None, None, [], False

    def chosen_cells(self) -> Mask:
        if self.part:
            return self.draft.opened.parts.cells(self.part)
        cells = np.zeros(self.draft.causes.shape, np.bool_)
        if self.picked:
            cells[np.ix_(*self.picked.spans[::-1])] = True
        return cells

    @property
    def meaning(self) -> str | None:
        """What the player has said of the chosen thing, if anything."""
        corrections = self.draft.corrections
        if self.part:
            return corrections.parts.get(self.part.word)
        return corrections.cells.get(self.picked.cursor) if self.picked else None

    def say(self, meaning: str | None) -> None:
        """None leaves it to be inferred again."""
        corrections = self.draft.corrections
        if self.part:
            self._change(corrections.of_part(self.part.word, meaning))
        elif self.picked:
            self._change(corrections.of_cells(self.picked.cells, meaning))

    def start_here(self, side: str) -> None:
        if self.picked:
            zone = self.draft.start_on(self.picked.cells)
            self._change(self.draft.corrections.of_start(side, zone))

    def undo(self) -> None:
        self.draft = self.draft.corrected(self._history.pop())

    def _change(self, corrections: Corrections) -> None:
        if corrections != (before := self.draft.corrections):
            self.draft = self.draft.corrected(corrections)
            self._history.append(before)
