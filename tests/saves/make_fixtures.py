"""Writes this format's fixtures: a save for each kind of pending decision, and two more.

python -m tests.saves.make_fixtures

Fixtures stand for the files that players have. Once a format is released, its folder is never
written again, so this refuses to touch one that exists.
"""

import json
import sys
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from skirmish.engine.battle import Battle
from skirmish.files.saves import FORMAT, SUFFIX, save
from skirmish.files.scenario import scenario_from
from skirmish.model.decisions import Kind
from tests.rules.everything import everything
from tests.saves.battles import PRESETS, played
from tests.staging import random_play, scenario_on

FIXTURES = Path(__file__).parent / "fixtures"

MAP = """<map orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="8"
 width="5" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <image source="ground.png" width="32" height="16"/>
  <tile id="1"><properties><property name="terrain" value="water"/></properties></tile>
 </tileset>
 <imagelayer name="backdrop"><image source="ground.png" width="32" height="16"/></imagelayer>
 <layer name="ground" width="5" height="3">
  <data encoding="csv">1,1,2,1,1,1,1,2,1,1,1,1,1,2,1</data>
 </layer>
 <objectgroup name="props"><object id="1" gid="2" x="60" y="16" width="8" height="8"/></objectgroup>
</map>"""


def facts(battle):
    """What any later release must still make of the save, in terms that outlast the model."""
    figures = battle.state.figures
    return {
        "round": battle.state.round,
        "actions": battle.action_count,
        "winner": battle.result and battle.result.winner,
        "figures": {name: f"{f.health} at {f.at[0]},{f.at[1]}" for name, f in figures.items()},
    }


def battles_at_each_kind():
    """Each is paused after the first round, so that it has a past."""
    cast = {"A": "swordsman", "B": "pikeman", "C": "netter", "a": "assassin", "b": "ogre"}
    wanted = set(Kind)
    for seed in count():
        for preset, grid in product(PRESETS, ("square", "hex")):
            battle = Battle(scenario_on(".A..a. B.,... .C.b.. ..#...", grid, preset, **cast), seed)
            for decision in random_play(battle, seed):
                if decision.kind in wanted and battle.state.round > 1:
                    wanted.remove(decision.kind)
                    yield decision.kind.value, battle
                    break
            if not wanted:
                return


def write_map(folder):
    tiles = Image.new("RGB", (32, 16), "olivedrab")
    tiles.paste("steelblue", (16, 0, 32, 16))
    tiles.save(folder / "ground.png")
    (folder / "brook.tmx").write_text(MAP)


def finished_on_a_map():
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_map(folder)
        sides = [
            {"name": "red", "figures": [{"profile": "veteran", "at": [0, 1]}]},
            {"name": "blue", "figures": [{"profile": "goblin", "at": [4, row]} for row in (0, 1)]},
        ]
        document = {"title": "The brook", "map": str(folder / "brook.tmx"), "sides": sides}
        return played(scenario_from(document))


def with_everything():
    """Paused in its fourth round, on the seed that has given the most kinds of event."""

    def paused(seed):
        battle = Battle(everything(), seed)
        next((d for d in random_play(battle, seed) if battle.state.round == 4), None)
        return battle

    unfinished = (battle for battle in map(paused, range(40)) if battle.decision)
    return max(unfinished, key=lambda battle: len(set(map(type, battle.events))))


def main():
    folder = FIXTURES / f"format-{FORMAT}"
    if folder.exists():
        sys.exit(f"{folder} exists. A released format's fixtures are never written again.")
    expected = {}
    others = ("finished", finished_on_a_map()), ("everything", with_everything())
    for name, battle in (*battles_at_each_kind(), *others):
        save(battle, folder / f"{name}{SUFFIX}")
        expected[name] = facts(battle)
    (folder / "expected.json").write_text(json.dumps(expected, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
