"""Rulings, as they are typed."""

import re
from collections.abc import Callable, Collection
from itertools import product
from typing import NamedTuple

from skirmish.board import Cell
from skirmish.cli.output import named
from skirmish.cli.text.tags import Tags
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import LONGEST_QUOTE, quoted, suggestion
from skirmish.match.tabletop import rulings
from skirmish.model.effects import Ruling, Say
from skirmish.model.references import FigureId
from skirmish.model.state import State

_CELL = r"[(\[]?\d{1,6} ?, ?\d{1,6}[)\]]?"
_AREA = rf"{_CELL}(?: ?(?:-|to) ?{_CELL})?"


class TypedRuling(NamedTuple):
    usage: str
    summary: str
    pattern: str  # of what follows the first word. Its groups follow the first two arguments
    read: Callable[..., Ruling]


def read(word: str, rest: str, state: State, tags: Tags) -> Ruling:
    """`word` is one of `RULINGS`. Raises SkirmishError if the rest does not fit it."""
    usage, summary, pattern, reader = RULINGS[word]
    found = re.fullmatch(pattern, " ".join(rest.split()), re.IGNORECASE)
    if found is None:
        raise SkirmishError(f"Type {usage}: {summary}.")
    return reader(state, tags, *found.groups(""))


def _one_of(noun: str, typed: str, names: Collection[str]) -> str:
    if (name := named(typed, names)) is None:
        raise SkirmishError(f"No {noun} is {quoted(typed)}. {suggestion(typed, names)}")
    return name


def _figure(state: State, tags: Tags, typed: str) -> FigureId:
    return tags.figure(typed) or _one_of("figure", typed, state.figures)


def _cells(typed: str) -> list[Cell]:
    return [(int(column), int(row)) for column, row in re.findall(r"(\d+) ?, ?(\d+)", typed)]


def _split(typed: str, is_first: Callable[[str], object]) -> tuple[str, str]:
    """Two names in a row, either of which may have spaces. The longest known first one wins."""
    parts = typed.split()
    pairs = [(" ".join(parts[:n]), " ".join(parts[n:])) for n in range(len(parts) - 1, 0, -1)]
    return next((pair for pair in pairs if is_first(pair[0])), pairs[0])


def _put(state: State, tags: Tags, who: str, cell: str) -> Ruling:
    return rulings.move(state, _figure(state, tags, who), _cells(cell)[0])


def _add(state: State, tags: Tags, what: str, cell: str, name: str) -> Ruling:
    profiles = rulings.stock_of(state).profiles
    profile, side = _split(what, lambda first: named(first, profiles))
    if len(name) > LONGEST_QUOTE:
        raise SkirmishError(f"A name has at most {LONGEST_QUOTE} characters. Shorten it.")
    return rulings.add(
        state,
        _one_of("profile", profile, profiles),
        _one_of("side", re.sub("(?i)^(to|for) ", "", side), [each.name for each in state.sides]),
        _cells(cell)[0],
        name,
    )


def _remove(state: State, tags: Tags, who: str) -> Ruling:
    return rulings.remove(state, _figure(state, tags, who))


def _health(state: State, tags: Tags, who: str, amount: str) -> Ruling:
    name = _figure(state, tags, who)
    return rulings.set_health(state, name, rulings.health_meant(state, name, amount))


def _condition(on: bool) -> Callable[[State, Tags, str], Ruling]:
    def reader(state: State, tags: Tags, typed: str) -> Ruling:
        who, condition = _split(typed, tags.figure)
        name = _figure(state, tags, who)
        known = rulings.conditions(state, name)
        return rulings.set_condition(state, name, _one_of("condition", condition, known), on)

    return reader


def _terrain(state: State, tags: Tags, kind: str, areas: str) -> Ruling:
    cells: list[Cell] = []
    for area in re.findall(_AREA, areas, re.IGNORECASE):
        corners = _cells(area)
        for corner in corners:
            rulings.require_on_the_board(state, corner)
        spans = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        cells += [(column, row) for column, row in product(*spans)]
    terrains = rulings.stock_of(state).terrains
    return rulings.set_terrain(state, _one_of("terrain", kind, terrains), cells)


def _end(state: State, tags: Tags, winner: str) -> Ruling:
    teams: dict[str, str | None] = {"draw": None}
    teams |= {name: side.team for side in state.sides for name in (side.team, side.name)}
    return rulings.end(teams[_one_of("side", winner, teams)])


RULINGS = {
    "put": TypedRuling(
        "put TAG COLUMN,ROW",
        "move a figure there, at no cost",
        rf"(.+?)(?: at| on| to)? ({_CELL})",
        _put,
    ),
    "add": TypedRuling(
        "add PROFILE SIDE COLUMN,ROW [NAME]",
        "a new figure, which acts from the next ranking",
        rf"(\S+ .+?)(?: at| on)? ({_CELL})(?: (.+))?",
        _add,
    ),
    "remove": TypedRuling("remove TAG", "take a figure off; it is no casualty", "(.+)", _remove),
    "health": TypedRuling(
        "health TAG N",
        "set it, or change it by +N or -N; 0 is out, and more brings it back",
        r"(.+?)(?: to)? ([-+−]? ?\d+)",
        _health,
    ),
    "set": TypedRuling(
        "set TAG CONDITION", "such as prone or burning", r"(\S+ .+)", _condition(True)
    ),
    "clear": TypedRuling(
        "clear TAG CONDITION",
        "end that condition; clear TAG disabled mends its limbs",
        r"(\S+ .+)",
        _condition(False),
    ),
    "terrain": TypedRuling(
        "terrain KIND COLUMN,ROW ...",
        "change those cells; 2,3-4,5 is a block",
        rf"(.+?)(?: at| on)?((?: {_AREA})+)",
        _terrain,
    ),
    "tell": TypedRuling(
        "tell LINE", "a line from the narrator", "(.+)", lambda _, __, line: Ruling(Say(line))
    ),
    "end": TypedRuling("end SIDE, end draw", "end the battle, with that winner", "(.+)", _end),
}
