"""Small recorded battles, and ways to tamper with their files."""

import json
import zipfile
from functools import cache
from itertools import count, islice

from skirmish.engine.battle import Battle
from skirmish.files.saves import save
from tests.staging import random_play, scenario_on

PRESETS = ("skirmish", "cards", "opposed", "crt", "classic")


def scrap(rules="skirmish", **extra):
    """Two against two, at close quarters."""
    cast = {"A": "swordsman", "B": "spearman", "a": "rogue", "b": "orc"}
    return scenario_on(".A.a. B.,b. ..#..", rules=rules, extra={"rounds": 6, **extra}, **cast)


def played(scenario, seed=1, answers=None):
    """To the end, or until that many answers have been given."""
    battle = Battle(scenario, seed)
    for _ in islice(random_play(battle, seed), None if answers is None else answers + 1):
        pass
    return battle


@cache
def finished(rules="skirmish"):
    """Won after three rounds or more, with a fall. Shared between tests: do not undo."""
    scenario = scrap(rules)
    battles = (played(scenario, seed) for seed in count(1))
    return next(
        battle
        for battle in battles
        if battle.result.winner and battle.state.round >= 3 and len(battle.state.on_board()) < 4
    )


def saved(battle, folder, name="battle.skirmish"):
    save(battle, folder / name)
    return folder / name


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, contents, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)


def edit(path, member, change):
    """`change` alters the member's JSON in place. Returns what it returns."""
    contents = members(path)
    document = json.loads(contents[member])
    result = change(document)
    repack(path, contents | {member: json.dumps(document)})
    return result


def first_event(battle_json, tag, **fields):
    """The first such event, after the number of its action."""
    return next(
        (number, event)
        for number, action in enumerate(battle_json["actions"], 1)
        for event in action["events"]
        if event["event"] == tag and fields.items() <= event.items()
    )
