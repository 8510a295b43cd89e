"""How a scenario's `events` are written."""

from skirmish.files.definitions import effects
from skirmish.files.definitions.figures import FIGURE
from skirmish.files.definitions.profiles import FIELDS
from skirmish.files.scenario.objectives import OBJECTIVES, ROUNDS
from skirmish.files.typed.shapes import CellAt, Flag, Key, Keys, ListOf, Text
from skirmish.files.typed.verbs import Verbs
from skirmish.limits import MAX_FIGURES

MOST_EVENTS, MOST_STEPS = 200, 50
ANY, IT, ALL, NOBODY = "any", "it", "all", "nobody"  # unless a figure or side has that name
ALTERABLE = ("level", "skill", "str", "dex", "con", "will", "move", "traits", "spells")

_SIDE = Key(Text(), "only figures of this side")
_FIGURE = Key(Text(), f'a figure\'s name, or "{ANY}"')
_WHEN = Verbs(
    "time",
    {
        "round": Keys({"round": Key(ROUNDS, "as this round begins")}),
        "start": Keys({"start": Key(effects.Yes(), "as the battle begins")}),
        "end": Keys({"end": Key(effects.Yes(), "once the battle is over")}),
        "won": Keys({"won": Key(Text(), "once this side's team has won")}),
        "enters": Keys({"enters": Key(Text(), "a zone"), "side": _SIDE, "figure": _FIGURE}),
        "out": Keys({"out": _FIGURE, "side": _SIDE}),
        "attacked": Keys({"attacked": _FIGURE, "side": _SIDE}),
    },
)

_WHO = Key(Text(), f'a figure\'s name, "{IT}" for the one that set the event off, or "{ALL}"')
_AMONG = {"side": _SIDE, "zone": Key(Text(), "only figures in this zone")}
_PLACE = {"zone": Key(Text(), "a zone"), "at": Key(CellAt(), "a cell")}
_STEPS = {
    "change": {
        "change": _WHO,
        "side": Key(Text(), "the side that it joins"),
        **{key: FIELDS[key] for key in ALTERABLE},
    },
    "say": {"say": effects.LINE, "by": Key(Text(), f'the speaker, or "{IT}"; else the narrator')},
    "arrive": {
        "arrive": Key(ListOf(FIGURE, MAX_FIGURES), "figures, as a side lists them"),
        "side": Key(Text(), "the side that they join", required=True),
        **_PLACE,
    },
    "move": {"move": _WHO, "side": _SIDE, **_PLACE},
    "remove": {"remove": _WHO, **_AMONG},
    "objectives": {
        "objectives": OBJECTIVES,
        "side": Key(Text(), "the side whose objectives these become", required=True),
    },
    "win": {"win": Key(Text(), f'the side whose team wins, or "{NOBODY}" for a draw')},
    **effects.FLAGS,
    **{verb: keys | _PLACE for verb, keys in effects.ON_THE_GROUND.items()},
    **{verb: keys | {"on": _WHO} | _AMONG for verb, keys in effects.ON_A_FIGURE.items()},
}
_STEP = Verbs("effect", {verb: Keys(keys) for verb, keys in _STEPS.items()})

NEEDING_A_PLACE = ("arrive", "move", *effects.ON_THE_GROUND)

EVENT = Keys(
    {
        "when": Key(_WHEN, 'such as "start" or { round = 4 }', required=True),
        "if": Key(
            ListOf(Text(), 20, r"(?i)[,;\n]|\sand\s", or_one=True),
            'flags that must be set, or with "not" must not',
        ),
        "repeat": Key(Flag(), "whether it fires every time, and not just once"),
        "do": Key(
            ListOf(_STEP, MOST_STEPS, "\n", or_one=True), "what happens, in order", required=True
        ),
    }
)
EVENTS = ListOf(EVENT, MOST_EVENTS)
