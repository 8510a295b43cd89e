"""However a scenario is spoilt, it loads or raises SkirmishError; and what loads, plays."""

import copy
import datetime
import random
from itertools import islice

import pytest
import tomli

from skirmish import Battle, SkirmishError, load_scenario
from skirmish.files.definitions.figures import FIGURE
from skirmish.files.scenario import scenario_from
from skirmish.files.warbands import read_warband
from tests.scenario.samples import FULL, marker, write_map
from tests.staging import random_play

ODDITIES = [
    *(-1, 0, 1, 3, 25, 10**30, 2.5, float("nan"), float("inf"), True, False),
    *("", " ", "0", "red", "huge", "fists", "net", "lance", "hex", "none", "../x", "\x1b[0m"),
    *("escape crossing 2", "opposed", "ford.tmx", "a\0b", "x" * 300, datetime.date(2000, 1, 1)),
    *([], [[]], [0, 0], [5, 1], [-1, 9], ["claws"], [{}], {}, {"like": "net"}, {"a": {"b": 1}}),
]
KEYS = [*FIGURE.keys, "team", "map", "rules", "like", "on_foot", "cost", "side"]
MARKS = [*"[]{}=,.\"'#\n\\ -0x", '"""', "True", "\0", "\xa0"]
ANSWERS = 40


def places_in(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def mutate(values, rng):
    holder, key = rng.choice(list(places_in(values)))
    action = rng.random()
    if action < 0.25:
        del holder[key]
    elif action < 0.5 and isinstance(holder, dict):
        holder[rng.choice(KEYS)] = copy.deepcopy(rng.choice(ODDITIES))
    elif action < 0.5:
        holder.append(copy.deepcopy(holder[key]))
    else:
        holder[key] = copy.deepcopy(rng.choice(ODDITIES))


def garbled(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(MARKS) * rng.randrange(3) + text[at + rng.randrange(4) :]


def plays(load, source):
    """Whether it loaded."""
    try:
        scenario = load(source)
    except SkirmishError:
        return False
    cells = [cell for s in scenario.figures for cell in scenario.board.grid.footprint(s.at, s.base)]
    assert len(cells) == len(set(cells))
    assert all(scenario.board.terrain(cell).cost for cell in cells)
    assert len({placed.name for placed in scenario.figures}) == len(scenario.figures)
    list(islice(random_play(Battle(scenario, seed=1)), ANSWERS))
    return True


def spoilt_values(seed, folder):
    rng, values = random.Random(seed), tomli.loads(FULL)
    for _ in range(rng.randint(1, 2)):
        mutate(values, rng)
    return plays(scenario_from, values)


def spoilt_text(seed, folder):
    path = folder / "ford.toml"
    path.write_text(garbled(FULL, random.Random(seed)), encoding="utf-8")
    return plays(load_scenario, path)


def spoilt_map(seed, folder):
    rng = random.Random(seed)
    spawn = {"side": "red", "profile": "orc", "level": 2, "count": 2, "weapons": "axe"}
    zone = {"side": "blue", "objective": "hold", "for": "red", "rounds": 2}
    properties = {"rules": "crt", "surprise": "red", "red.objectives": "rout", "blue.team": "b"}
    simple = [value for value in ODDITIES if type(value) in (str, int, bool)] + [{"head": 1}]
    for _ in range(2):
        holder = rng.choice([spawn, zone, properties])
        holder[rng.choice(list(holder))] = rng.choice(simple)
    objects = [marker("spawn", (0, 0), **spawn), marker("zone", (4, 1), "gate", **zone)]
    return plays(load_scenario, write_map(folder, ["......"] * 3, objects, properties))


def spoilt_warband(seed, folder):
    text = 'format = 1\nname = "Watch"\nfigures = [{ profile = "orc", count = 2 }]'
    path = folder / "watch.toml"
    path.write_text(garbled(text, random.Random(seed)), "utf-8")
    try:
        return read_warband(path).points >= 0
    except SkirmishError:
        return False


@pytest.mark.parametrize("spoilt", [spoilt_values, spoilt_text, spoilt_map, spoilt_warband])
def test_spoilt_files_load_and_play_or_are_refused(spoilt, tmp_path):
    assert {spoilt(seed, tmp_path) for seed in range(150)} == {True, False}
