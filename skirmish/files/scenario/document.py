"""A scenario as it is written, and every key that it may hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skirmish.files.definitions.figures import FIGURE
from skirmish.files.definitions.library import DEFINITIONS
from skirmish.files.definitions.profiles import HABIT
from skirmish.files.definitions.rules import RULES
from skirmish.files.scenario.event_keys import EVENTS
from skirmish.files.scenario.guests import Guests
from skirmish.files.scenario.including import INCLUDE
from skirmish.files.scenario.objectives import MOST_PRIZES, OBJECTIVES, ROUNDS
from skirmish.files.typed.problems import Locator, unlocated
from skirmish.files.typed.shapes import (
    CellAt,
    FileName,
    Flag,
    Key,
    Keys,
    ListOf,
    Named,
    OneOf,
    Shorthand,
    Text,
    Whole,
)
from skirmish.files.typed.spelling import fold
from skirmish.limits import MAX_BOARD_SIDE, MAX_FIGURES, MAX_SIDES
from skirmish.model.players import PLAYERS

if TYPE_CHECKING:
    from skirmish.files.tiled import TiledBoard

MAX_BUDGET = 10_000
MAX_DRAW = 2**63 - 1  # the largest whole number in TOML
SIDE_NAMES = ("red", "blue", "green", "gold")
DIFFICULTIES = ("easy", "normal", "hard")
DIFFICULTY = Key(OneOf("difficulty", DIFFICULTIES), "what the menu says of it; no rule reads it")


@dataclass(frozen=True)
class Document:
    """A scenario's values before any checking, and where they came from."""

    data: Mapping[str, Any]
    name: str = "scenario"
    file: str = "scenario"  # what messages call it
    folder: Path = Path()  # where the files that it names are looked for
    locate: Locator = unlocated
    tiled: "TiledBoard | None" = None  # its map, if that has been read already
    stock_sides: tuple[str, ...] = ()  # given default figures, which may be dropped for room
    warnings: tuple[str, ...] = ()
    guests: tuple[Guests, ...] = ()  # for one side each, which then needs no figures of its own


def names_battles(values: Mapping[str, Any]) -> bool:
    """Whether a TOML file was meant as a campaign, even a faulty one."""
    keys = {fold(str(key)) for key in values}
    return "battles" in keys or ("company" in keys and "sides" not in keys)


SIDE = Keys(
    {
        "name": Key(Text(), "its name, which spawns and zones refer to"),
        "team": Key(Text(), "sides of one team win together; the side's name unless stated"),
        "player": Key(OneOf("player", tuple(PLAYERS)), "who plays it"),
        "habit": Key(HABIT, "for each of its figures that states none"),
        "objectives": OBJECTIVES,
        "figures": Key(ListOf(FIGURE, MAX_FIGURES), "who fights for it"),
        "warband": Key(FileName(), "a warband file beside this one, whose figures join it"),
        "budget": Key(Whole(1, MAX_BUDGET), "the points of a random warband that joins it"),
        "draw": Key(Whole(0, MAX_DRAW), "which random warband; the side's number unless stated"),
    }
)
_STAGGER = Keys(
    {
        "axis": Key(OneOf("axis", ("x", "y")), "y shifts rows right, x shifts columns down"),
        "index": Key(OneOf("index", ("odd", "even")), "which rows or columns are shifted"),
    }
)
_BOARD = Keys(
    {
        "grid": Key(OneOf("grid", ("square", "hex")), "the shape of the cells"),
        "stagger": Key(_STAGGER, "how hexes are laid; odd rows shift right unless stated"),
        "indoors": Key(Flag(), "whether it is drawn as flagstones and masonry, and not grass"),
        "rows": Key(
            ListOf(Text(longest=2**20), MAX_BOARD_SIDE, "\n"),
            'the board, one character a cell, such as ["..#..", ".,~+:"]',
            required=True,
        ),
    }
)
_ZONE = Keys(
    {
        "from": Key(CellAt(), "one corner of a box of cells"),
        "to": Key(CellAt(), "the opposite corner"),
        "cells": Key(ListOf(CellAt(), 100_000, ";"), "single cells"),
        "side": Key(Text(), "the side that deploys here"),
    }
)
_SURPRISE = Keys(
    {
        "by": Key(Text(), "the side that lies in wait", required=True),
        "distraction": Key(Whole(-20, 20), "taken from the victims' roll"),
    }
)
SCENARIO = Keys(
    {
        "title": Key(Text(longest=200, may_be_empty=True), "what the menu calls it"),
        "briefing": Key(
            Text(longest=20_000, prose=True, may_be_empty=True), "what the players read first"
        ),
        "difficulty": DIFFICULTY,
        "map": Key(FileName(), "a Tiled map beside this file, or a built-in one"),
        "board": Key(_BOARD, "a board drawn in text, instead of a map"),
        "legend": Key(Named(Text(), folded=False), "terrain for a map's words or a board's marks"),
        "zones": Key(Named(_ZONE, most=100, folded=False), "areas for objectives and deployment"),
        "rules": Key(RULES, "a preset's name, or a table of options"),
        "rounds": Key(ROUNDS, "the round limit"),
        "defender": Key(Text(), "the side that wins on equal health at the round limit"),
        "darkness": Key(Flag(), "whether everyone fights with a step of hindrance"),
        "encounter_distance": Key(Flag(), "whether the sides start a rolled distance apart"),
        "surprise": Key(Shorthand(_SURPRISE, ("by",)), "an ambush, rolled before round 1"),
        "sides": Key(
            ListOf(SIDE, MAX_SIDES), "two to four [[sides]], each with its figures", required=True
        ),
        "prizes": Key(Named(CellAt(), MOST_PRIZES, folded=False), "where each thing to fetch lies"),
        "events": Key(EVENTS, "what happens during the battle, and when"),
        "include": INCLUDE,
        **DEFINITIONS,
    }
)
