"""The column beside the map: what was inferred, or what may be said of the picked thing."""

from collections import Counter
from functools import partial

import numpy as np
from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.files.tiled.parts import MapPart
from skirmish.files.tiled.shapes import Mask
from skirmish.ui.canvas import SMALL, Canvas, Control, Scroll
from skirmish.ui.foreign.editing import Editing, Picked
from skirmish.ui.foreign.tints import MapTints, swatch
from skirmish.ui.layout import columns, take_bottom, take_left, take_right, take_top
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, button, face, heading, prose
from skirmish.words.grammar import counted

# Each takes a digit, in this order. The last three are not terrains, so a cell cannot be one.
MEANINGS = {
    "open": "Ordinary ground.",
    "wall": "Nobody passes it, or sees through it.",
    "water": "Slow and unsteady. Nobody starts in it.",
    "rough": "Slow ground.",
    "cover": "Slow ground that shelters from missiles.",
    "chasm": "Nobody passes it, and whoever is pushed in is out.",
    "scenery": "It is drawn, and counts for nothing: what lies beneath decides.",
    "overhead": "A roof or a treetop. Figures may walk under it, but nobody starts there.",
    "marker": "A wall whose picture was only for the map's author. It is not drawn.",
}
_TERRAINS = list(MEANINGS)[:6]
_NEXT_PART = "t"
_START_KEYS = ("r", "b")
_NOTHING_INFERRED = "Nothing. It is all open ground, but for what you have said."
_LINE = 28


class MapPanel:
    def __init__(self, editing: Editing) -> None:
        self._editing = editing
        self._overview, self._parts = Scroll(), Scroll()
        self._listed_for: Picked | None = None
        self.pointed: Mask | None = None
        """The cells of the row that is under the pointer or has the focus."""

    def draw(self, canvas: Canvas, room: Rect, tints: MapTints) -> None:
        self.pointed = None
        if self._editing.has_choice:
            self._draw_choice(canvas, room)
            return
        with scrolling(canvas, room, self._overview) as area:
            self._draw_findings(canvas, area, tints)
            self._draw_corrections(canvas, area)
            heading(canvas, area, "Layers")
            self._draw_layers(canvas, area)
            if warnings := self._editing.draft.checked.warnings:
                heading(canvas, area, "Worth checking")
            for warning in warnings:
                cause = warning.removeprefix(self._editing.draft.document.file).lstrip(",: ")
                prose(canvas, area, cause, canvas.style(SMALL, palette.BRIGHT_BRASS))

    def _draw_findings(self, canvas: Canvas, area: Rect, tints: MapTints) -> None:
        draft, style = self._editing.draft, canvas.style(SMALL)
        heading(canvas, area, "What was inferred")
        for place, sentence in enumerate(draft.checked.inferred or [_NOTHING_INFERRED]):
            width = area.width - canvas.px(34)
            row = take_top(area, text.height(sentence, width, style) + canvas.px(8))
            control = Control(("finding", place), row, label=sentence, tab_stop=not place)
            face(canvas, control, "quiet")
            findings = [each.sentence == sentence for each in draft.tiled.findings]
            if any(findings):
                meaning = draft.tiled.findings[findings.index(True)].meaning
                swatch(canvas.surface, _swatch_box(canvas, row), meaning)
                if canvas.lit(control):
                    self.pointed = np.array(findings)[draft.causes]
            words_box = Rect(row.left + canvas.px(30), row.top + canvas.px(4), width, row.height)
            text.paragraph(canvas.surface, sentence, words_box, style)
        take_top(area, canvas.px(GAP))
        if tints.masks:
            heading(canvas, area, "Key")
        names = list(tints.masks)
        for start in range(0, len(names), 2):
            row = take_top(area, canvas.px(24))
            for name, box in zip(names[start:], columns(row, 2), strict=False):
                swatch(canvas.surface, _swatch_box(canvas, box), name)
                take_left(box, canvas.px(30))
                text.write(canvas.surface, f"{tints.masks[name].sum():,} {name}", box, style)
        take_top(area, canvas.px(GAP))

    def _draw_corrections(self, canvas: Canvas, area: Rect) -> None:
        said = self._editing.draft.corrections
        lines = [f"{word.replace('=', ' ', 1)}: {meaning}" for word, meaning in said.parts.items()]
        lines += [
            f"{counted(n, 'cell')}: {name}" for name, n in Counter(said.cells.values()).items()
        ]
        lines += [f"where {words.side(side)} starts" for side in said.starts]
        if lines:
            heading(canvas, area, "What you have said")
            prose(canvas, area, "\n".join(lines), canvas.style(SMALL))

    def _draw_layers(self, canvas: Canvas, area: Rect) -> None:
        editing = self._editing
        parts, said = editing.draft.opened.parts, editing.draft.corrections.parts
        for place, layer in enumerate(parts.layers):
            meaning = f" is {said[layer.word]}" if layer.word in said else ""
            control = button(
                canvas,
                take_top(area, canvas.px(_LINE), canvas.px(3)),
                layer.label.removeprefix("Layer: ") + meaning,
                partial(editing.pick_layer, layer),
                id=("layer", place),
                align="left",
                size=SMALL,
                may_cut=True,
            )
            control.tab_stop = not place
            if canvas.lit(control):
                self.pointed = parts.cells(layer)
        take_top(area, canvas.px(GAP))

    def _draw_choice(self, canvas: Canvas, room: Rect) -> None:
        editing, faint = self._editing, canvas.style(SMALL, palette.MUTED)
        top = take_top(room, canvas.px(_LINE), canvas.px(4))
        done = take_right(top, canvas.px(96), canvas.px(GAP))
        button(canvas, done, "Done", editing.let_go, id="done", key="escape", size=SMALL)
        title, why = "A whole layer", "Say what everything on it is."
        if editing.picked:
            cell = editing.picked.cursor
            title = f"{list(cell)} is {editing.draft.tiled.board.terrain(cell).name}"
            why = editing.draft.finding_at(cell).sentence
            self._draw_starts(canvas, take_bottom(room, canvas.px(_LINE), canvas.px(GAP)))
        text.write(canvas.surface, title, top, canvas.style(bold=True), may_cut=True)
        self._draw_meanings(canvas, take_bottom(room, 5 * canvas.px(_LINE + 3), canvas.px(GAP)))
        if editing.picked != self._listed_for:
            self._listed_for, self._parts.offset = editing.picked, 0
        with scrolling(canvas, room, self._parts) as area:
            prose(canvas, area, why, faint)
            self._draw_parts(canvas, area)

    def _draw_parts(self, canvas: Canvas, area: Rect) -> None:
        editing = self._editing
        choices = [*([None] if editing.picked else []), *editing.parts]
        following = choices[(choices.index(editing.part) + 1) % len(choices)]
        for place, part in enumerate(choices):
            row = take_top(area, canvas.px(_LINE), canvas.px(3))
            label = part.label if part else self._draw_box_button(canvas, row)
            button(
                canvas,
                row,
                label,
                partial(self._choose, part, row.copy()),
                id=("part", place),
                key=_NEXT_PART if part == following != editing.part else "",
                look="chosen" if part == editing.part else "plain",
                align="left",
                size=SMALL,
                may_cut=True,
            )

    def _choose(self, part: MapPart | None, row: Rect) -> None:
        self._editing.part = part
        self._parts.reveal(row)

    def _draw_box_button(self, canvas: Canvas, row: Rect) -> str:
        """Takes it off the row of the picked cells, and returns that row's label."""
        editing = self._editing
        button(
            canvas,
            take_right(row, canvas.px(72), canvas.px(3)),
            "Box…",
            partial(setattr, editing, "extending", not editing.extending),
            id="box",
            look="chosen" if editing.extending else "plain",
            size=SMALL,
            tip="Then click the opposite corner. Shift with a click or the arrows does the same.",
        )
        across, down = map(len, editing.picked.spans) if editing.picked else (1, 1)
        return "This cell" if across * down == 1 else f"These {counted(across * down, 'cell')}"

    def _draw_meanings(self, canvas: Canvas, room: Rect) -> None:
        editing = self._editing
        rows = (take_top(room, canvas.px(_LINE), canvas.px(3)) for _ in range(5))
        boxes = [box for row in rows for box in columns(row, 2, canvas.px(3))]
        for digit, (meaning, box) in enumerate(zip(MEANINGS, boxes, strict=False), 1):
            fits = editing.part or meaning in _TERRAINS
            button(
                canvas,
                box,
                meaning.capitalize(),
                partial(editing.say, meaning),
                id=("meaning", meaning),
                key=str(digit),
                look="chosen" if editing.meaning == meaning else "plain",
                size=SMALL,
                tip=MEANINGS[meaning],
                refusal="" if fits else "Only a tile, an object or a layer can be that.",
            )
            swatch(canvas.surface, _swatch_box(canvas, box), meaning if fits else "")
        tip = "Take back what you said of it."
        infer = partial(editing.say, None)
        button(canvas, boxes[-1], "As inferred", infer, id="infer", key="0", size=SMALL, tip=tip)

    def _draw_starts(self, canvas: Canvas, row: Rect) -> None:
        sides = [side.name for side in self._editing.draft.checked.scenario.sides]
        for side, key, box in zip(sides, _START_KEYS, columns(row, 2, canvas.px(3)), strict=True):
            button(
                canvas,
                box,
                f"{words.side(side)} starts",
                partial(self._editing.start_here, side),
                id=("start", side),
                key=key,
                size=SMALL,
                tip="The side starts here.",
            )


def _swatch_box(canvas: Canvas, row: Rect) -> Rect:
    side = canvas.px(18)
    return Rect(row.left + canvas.px(6), row.top + canvas.px(4), side, side)
