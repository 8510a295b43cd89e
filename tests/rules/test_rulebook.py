"""The rulebook's tables and figures are those that the game plays by."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from skirmish import words
from skirmish.board import Band, Size
from skirmish.board.bases import gaps_in
from skirmish.engine.tables import contest_odds, strike_table
from skirmish.files import catalogue
from skirmish.model.events import Contest
from skirmish.model.options import Aim, Defence, Defend
from skirmish.model.ruleset import ratio
from tests.rules.sparring import MACE, SPEAR, SWORD
from tests.staging import state_on

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
TEXT = PAGE.read_text(encoding="utf-8")


def tables_headed(first):
    """The rows, heading first, of each table whose heading starts with this cell."""
    blocks = re.findall(rf"^\| {re.escape(first)} \|.*\n(?:\|.*\n)+", TEXT, re.MULTILINE)
    return [
        [
            [cell.strip(" `") for cell in line.split("|")[1:-1]]
            for line in block.splitlines()
            if not line.startswith("|---")
        ]
        for block in blocks
    ]


def test_the_weapon_table_is_the_weapon_data():
    (_, *rows), _ = tables_headed("weapon")
    printed = {name: rest for names, *rest in rows for name in names.split(", ")}
    assert printed == {
        words.weapon(name): [
            *words.bands(weapon),
            weapon.size,
            f"{'sharp' if weapon.sharp else 'blunt'} {' or '.join(weapon.motions)}",
            ", ".join(words.traits(weapon)),
        ]
        for name, weapon in catalogue.weapons().items()
        if weapon.strikes
    }


def test_the_missiles_spells_and_traits_are_their_data():
    known = catalogue.definitions()
    ((_, *missiles),), ((_, *spells),) = tables_headed("missile"), tables_headed("spell")
    assert {name: row[1:3] for row in missiles for name in row[0].split(", ")} == {
        words.weapon(name): [str(weapon.range), "sharp" if weapon.sharp else "blunt"]
        for name, weapon in known.weapons.items()
        if weapon.range
    }
    assert spells == [
        [name.replace("-", " "), spell.on, str(spell.range), spell.meaning]
        for name, spell in known.spells.items()
    ]
    assert tables_headed("trait")[0][1:] == [[t.name, t.meaning] for t in known.traits.values()]


@pytest.mark.parametrize(("name", "parts"), [("standard", 1), ("extended", 2)])
def test_the_combat_results_tables_are_the_table_data(name, parts):
    printed = {
        odds: [entry.replace("–", "-") for entry in entries]
        for rows in tables_headed("d6")[:parts]
        for odds, *entries in list(zip(*rows, strict=True))[1:]
    }
    table = catalogue.rule_set({"preset": "crt", "table": name}).table
    columns = enumerate(table.columns, start=table.first)
    assert printed == {ratio(column): list(entries) for column, entries in columns}


def test_the_presets_are_the_preset_data():
    ((_, *rows),) = tables_headed("preset")
    assert {row[0]: row[1:4] for row in rows} == {
        name: [rules.initiative, rules.melee, rules.damage]
        for name, rules in catalogue.presets().items()
    }


def test_the_terrain_costs_are_the_terrain_data():
    ((_, *rows),) = tables_headed("terrain")
    printed = {name: cost for names, cost, _ in rows for name in names.split(", ")}
    terrains = catalogue.terrains()
    assert printed == {name: str(terrains[name].cost or "no entry") for name in terrains}


def test_the_gaps_of_each_band_are_those_on_the_board():
    ((_, *rows),) = tables_headed("the attacker is")
    for size, *spans in rows:
        for band, span in zip(Band, spans, strict=True):
            ends = [int(end) for end in span.replace("contact", "0").split("–")]
            assert gaps_in(Size(size), band) == tuple(range(ends[0], ends[-1] + 1))


def test_the_chances_of_a_block_are_the_games_odds_and_the_dices():
    ((_, *rows),) = tables_headed("chance of a block, with no nudge")
    zones = ("low", "body", "high")
    throws = [sorted(faces) for faces in product(range(1, 7), repeat=3)]
    ways = {zone: Counter(faces[kept] for faces in throws) for kept, zone in enumerate(zones)}
    cells = strike_table(state_on("A.d", A=MACE, d=MACE), "A", "d", exact=True).cells
    for aim, (_, *printed) in zip(zones, rows, strict=True):
        for guard, shown in zip(zones, printed, strict=True):
            chance = Fraction(sum(ways[aim][face] * ways[guard][face] for face in range(7)), 216**2)
            assert 1 - cells[Aim(aim), Defend(Defence(f"block-{guard}"))].lands == chance
            assert shown == words.percent(chance)


def test_the_chance_of_closing_in_is_the_games_odds():
    odds = contest_odds(state_on("A..d", A=SWORD, d=SPEAR), "A", Contest.CLOSE_IN, "d")
    assert f"that happens {words.percent(odds.wins)} of the time" in TEXT


def test_every_picture_is_there():
    pictures = re.findall(r"!\[.+\]\((.+)\)", TEXT)
    assert pictures and all((PAGE.parent / picture).is_file() for picture in pictures)
