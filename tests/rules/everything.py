"""A small battle with a bit of every rule that is not melee, for the suites that cover all."""

from tests.staging import scenario_on

PICTURE = """
    A...1.#...a.
    B..122D..:b.
    C...1.#....c
    E..+.....~.d
    F.......,..e
"""
FIGURES = {
    "A": {"profile": "archer", "wounds": 2},
    "B": {"profile": "wizard", "spells": ["bolt", "flame", "mend", "ward", "mist", "haste"]},
    "C": "captain",
    "E": "javelineer",
    "F": {"profile": "man-at-arms", "traits": ["berserk", "nimble", "regenerates"]},
    "a": "crossbowman",
    "b": {"profile": "necromancer", "spells": ["dread", "snare", "keen-edge", "flame"]},
    "c": "wight",
    "d": "goblin-chief",
    "e": "slinger",
}
EVENTS = [
    {"when": "start", "do": [{"say": "To arms!", "by": "C"}, {"mist": 2, "zone": "yard"}]},
    {
        "when": {"round": 2},
        "if": "not alarm",
        "do": [
            {"arrive": [{"profile": "orc", "count": 2}], "side": "blue", "zone": "yard"},
            {"terrain": "rough", "at": [6, 0]},
            {"set": "alarm"},
        ],
    },
    {"when": {"enters": "yard", "side": "red"}, "repeat": True, "do": [{"harm": 1}]},
    {"when": {"attacked": "e"}, "do": [{"change": "it", "side": "red", "level": 2}]},
    {"when": {"round": 3}, "if": "alarm", "do": [{"move": "a", "zone": "camp"}]},
    {"when": {"out": "any", "side": "blue"}, "do": [{"say": "Alas", "by": "it"}, {"remove": "d"}]},
    {"when": {"round": 4}, "do": [{"objectives": "escort b to camp; rout", "side": "blue"}]},
    {"when": "end", "do": [{"say": "And so it ended."}]},
]


def everything(rules="skirmish", grid="square", rounds=6):
    rules = {"preset": rules} if isinstance(rules, str) else rules
    extra = {
        "rounds": rounds,
        "zones": {"yard": {"from": [7, 2], "to": [8, 4]}, "camp": {"from": [0, 0], "to": [1, 4]}},
        "prizes": {"the idol": [2, 2], "the bell": [9, 4]},
        "events": EVENTS,
    }
    sides = {"red": {"objectives": ["fetch camp 2", "rout"]}}
    return scenario_on(PICTURE, grid, rules | {"morale": True}, extra, sides, **FIGURES)
