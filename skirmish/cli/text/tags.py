"""The short names that figures go by on the board, such as R1, and each side's colour."""

from collections import Counter
from string import ascii_uppercase

from skirmish.cli.output import named
from skirmish.model.scenario import Scenario
from skirmish.model.sheet import FigureId

_COLOURS = {"red": "bright_red", "blue": "bright_cyan", "green": "bright_green", "gold": "yellow"}


class Tags:
    def __init__(self, scenario: Scenario) -> None:
        sides = [side.name for side in scenario.sides]
        initials = [name[:1].upper() for name in sides]
        if len(set(initials) & set(ascii_uppercase)) < len(sides):
            initials = list(ascii_uppercase[: len(sides)])
        letters, counts = dict(zip(sides, initials, strict=True)), Counter[str]()
        self.of: dict[FigureId, str] = {}
        for sheet in scenario.figures:
            counts[sheet.side] += 1
            self.of[sheet.name] = f"{letters[sheet.side]}{counts[sheet.side]}"
        spare = iter([colour for name, colour in _COLOURS.items() if name not in sides])
        self.colours = {name: _COLOURS.get(name) or next(spare, "") for name in sides}

    def figure(self, typed: str) -> FigureId | None:
        """The figure that a tag or a name means."""
        by_tag = {tag: name for name, tag in self.of.items()}
        return by_tag.get(typed.upper()) or named(typed, self.of)
