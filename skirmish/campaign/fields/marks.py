"""What each character in the drawing of a piece stands for."""

from typing import NamedTuple


class Meaning(NamedTuple):
    terrain: str
    patches: tuple[str, ...] = ()  # tilesets that lie over the ground
    prop: str = ""


FREE = "."  # open ground, on which another piece may be laid
CLEAR = "_"  # open ground that stays so
ROAD, COBBLES, FLAGSTONES, DOOR, RUBBLE, WATER, WALL = "=", "p", "f", "D", ",", "~", "#"
MARKS = {
    FREE: Meaning("open"),
    CLEAR: Meaning("open"),
    ROAD: Meaning("open", ("road",)),
    COBBLES: Meaning("open", ("cobbles",)),
    FLAGSTONES: Meaning("open"),
    DOOR: Meaning("door"),
    RUBBLE: Meaning("rough", ("rough",)),
    "w": Meaning("cover", ("wheat",)),
    "m": Meaning("mist", ("mist",)),
    WATER: Meaning("water", ("water",)),
    "s": Meaning("water", ("road", "water", "shoal")),
    "W": Meaning("chasm", ("water", "deep")),
    "B": Meaning("open", ("water", "deep"), "bridge"),
    "J": Meaning("open", ("water",), "bridge"),
    ":": Meaning("chasm", ("chasm",)),
    "C": Meaning("open", ("chasm",), "bridge"),
    WALL: Meaning("wall", ("wall",)),
    "^": Meaning("wall", ("crag",)),
    "T": Meaning("cover", prop="tree"),
    "b": Meaning("cover", prop="bush"),
    "x": Meaning("cover", prop="stores"),
    "g": Meaning("cover", prop="grave"),
    "o": Meaning("wall", prop="boulder"),
    "I": Meaning("wall", prop="pillar"),
    "A": Meaning("wall", prop="tent"),
    "H": Meaning("wall", prop="altar"),
    "*": Meaning("rough", prop="campfire"),
    "l": Meaning("rough", prop="log"),
}
# Each of these becomes one of its marks, by chance, as the piece is laid.
CHANCES = {
    "t": "TTb..",
    ";": ",.",
    "-": "~.",
    "%": "##,_",
    "&": "^^.",
    "i": "II,",
    "0": "oo,.",
    "X": "x_",
    "G": "gg_",
}
