"""The short names that figures go by on the board, such as R1, and each side's colour."""

from collections import Counter
from string import ascii_uppercase

from skirmish.cli.output import named
from skirmish.model.references import FigureId
from skirmish.model.state import State

_COLOURS = {"red": "bright_red", "blue": "bright_cyan", "green": "bright_green", "gold": "yellow"}


class Tags:
    def __init__(self, state: State) -> None:
        sides = [side.name for side in state.sides]
        initials = [name[:1].upper() for name in sides]
        if len(set(initials) & set(ascii_uppercase)) < len(sides):
            initials = list(ascii_uppercase[: len(sides)])
        self._letters, self._counts = dict(zip(sides, initials, strict=True)), Counter[str]()
        self.of: dict[FigureId, str] = {}
        self._given: dict[tuple[FigureId, str], str] = {}
        self.cover(state)
        spare = iter([colour for name, colour in _COLOURS.items() if name not in sides])
        self.colours = {name: _COLOURS.get(name) or next(spare, "") for name in sides}

    def cover(self, state: State) -> None:
        """Gives a tag to each figure that has entered since, or changed sides."""
        for name, figure in state.figures.items():
            side = figure.side
            if (name, side) not in self._given:
                self._counts[side] += 1
                self._given[name, side] = f"{self._letters[side]}{self._counts[side]}"
            self.of[name] = self._given[name, side]

    def figure(self, typed: str) -> FigureId | None:
        """The figure that a tag or a name means."""
        by_tag = {tag: name for name, tag in self.of.items()}
        return by_tag.get(typed.upper()) or named(typed, self.of)
