"""A scenario's own spells, traits and statuses, and the files that share them."""

import re

import pytest
from msgspec.structs import replace

from skirmish import Battle, load, load_scenario, save
from skirmish.files import catalogue
from skirmish.files.warbands import Warband, read_warband, write_warband
from skirmish.model import events as e
from skirmish.model.weapons import Trait
from skirmish.resources import data_dir
from tests.saves.battles import played
from tests.scenario.samples import built, refusal

APART = """
rounds = 3
board.rows = [".#."]
[[sides]]
figures = [{{ name = "Ivo", at = [0, 0], {} }}]
[[sides]]
figures = [{{ at = [2, 0] }}]
"""


@pytest.fixture
def folder(tmp_path):
    def write(**files):
        for name, text in files.items():
            (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        return tmp_path / "main.toml"

    return write


def test_the_manuals_house_rule_heals_a_point_a_round_unless_burnt(folder):
    manual = (data_dir("docs") / "homebrew.md").read_text(encoding="utf-8")
    rule = re.search(r"## A house rule.*?```toml\n(.*?)```", manual, re.S)[1]
    assert len(rule.splitlines()) < 10
    battle = APART.format('wounds = 4, traits = ["troll-blood"]') + rule
    fire = '[[events]]\nwhen = "round 2"\ndo = { give = "burning", rounds = 1, on = "Ivo" }'

    def healed_in(text):
        events = played(load_scenario(folder(main=text))).events
        news = [x for x in events if isinstance(x, e.RoundBegan | e.Healed)]
        return [
            news[news.index(e.RoundBegan(n)) + 1 :][:1] == [e.Healed("Ivo", 1)] for n in (1, 2, 3)
        ]

    assert healed_in(battle) == [True, True, True]
    assert healed_in(battle + fire) == [True, False, True]


def test_included_files_stack_and_a_save_needs_none_of_them(folder):
    path = folder(
        main='include = ["a", "b.toml"]'
        + APART.format('profile = "seer"')
        + '[spells.zap]\nlike = "zap"\nrange = 9',
        a='include = "base"\n[profiles.seer]\nlike = "wizard"\nspells = ["zap"]\ntraits = "grim"',
        b='include = "base"\n[traits.grim]\ndealt = 2',
        base='[spells.zap]\neffects = "give dizzy"\n[statuses.dizzy]\nhindrance = 1\n[traits.grim]',
    )
    scenario = load_scenario(path)
    assert (scenario.spells["zap"].range, scenario.traits["grim"].dealt) == (9, 2)
    assert scenario.spells["zap"].effects[0].status.hindrance == 1
    save(Battle(scenario, 1), path.with_name("x.skirmish"))
    for each in path.parent.glob("*.toml"):
        each.unlink()
    assert load(path.with_name("x.skirmish")).scenario == scenario


@pytest.mark.parametrize(
    ("text", "place", "mend"),
    [
        ('\ninclude = ["b"]', "b.toml, line 1", "a.toml includes b.toml includes a.toml"),
        ('include = ["main"]', "a.toml, line 1", "circle"),
        ('\ninclude = ["bb.toml"]', "a.toml, line 2", 'Did you mean "b.toml"?'),
        ('\n[spells.x]\neffects = "give wet"', "a.toml, line 3", "unknown status"),
        ("\n[spells.x]\nrange = ", "a.toml, line 3", "not valid TOML"),
        ("figures = []", "main.toml, line 1", "is a scenario or a warband"),
        ("[spells.x]\nrange = 2", "a.toml, line 1", "does nothing"),
        ('[spells.x]\neffects = "harm 9d6"', "a.toml, line 2", "is not an amount"),
        ('[traits.x]\nunless = "burnt"', "a.toml, line 2", 'Did you mean "burning"?'),
        ('[statuses.x]\neach_round = "give x"', "a.toml, line 2", "above it"),
        ("[statuses.hurt]", "a.toml, line 1", "Choose another name"),
        ('[weapons.x]\nlike = "mace"\ntraits = "thrown"', "a.toml, line 3", "Add range"),
        ("".join(f"[terrains.t{n}]\n" for n in range(200)), "main.toml, line", "limit of 200"),
        ("#" * 2**20 + "#", "main.toml, line 1", "1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_its_own_file_and_line(folder, text, place, mend):
    main = 'include = ["a"]' + APART.format("level = 1") + "[terrains.mud]"
    fault = refusal(load_scenario, folder(main=main, a=text, b='include = ["a"]'))
    assert place in fault.splitlines()[0]
    assert mend in fault.splitlines()[0]


def test_statuses_that_give_each_other_cannot_swell():
    statuses = {
        f"s{n}": {"each_round": [f"give s{n - 1}" if n else "harm 1"] * 9} for n in range(30)
    }
    assert "limit of 16 effects" in refusal(built, statuses=statuses)


def test_a_files_own_names_win_over_the_built_ins():
    scenario = built(
        [{"profile": "archer", "weapons": ["bow"]}],
        [{"profile": "wizard"}],
        ["D1m...", "......"],
        weapons={"bow": {"like": "staff"}},
        profiles={"archer": {"level": 9}},
        terrains={"mist": {"cost": 4}, "door": {"like": "rough"}},
        statuses={"burning": {"each_round": "harm 3"}},
        legend={"D": "door", "1": "water", "m": "mist"},
    )
    assert (scenario.weapons["bow"].range, scenario.figures[0].character.level) == (0, 9)
    ground = [scenario.board.terrain((column, 0)) for column in range(3)]
    assert [(t.cost, t.door, t.height, t.blocks_lines) for t in ground] == [
        (cost, False, 0, False) for cost in (2, 3, 4)
    ]
    assert scenario.spells["flame"].effects[1].status.each_round[0].amount == 3


def test_a_weapon_like_a_dagger_is_thrown_unless_it_has_traits_of_its_own():
    own = {"knife": {"like": "dagger"}, "fang": {"like": "dagger", "traits": ["natural"]}}
    weapons = built([{"weapons": list(own)}], weapons=own).weapons
    assert (weapons["knife"].range, weapons["fang"].range) == (3, 0)
    assert Trait.THROWN in weapons["knife"].traits


def test_a_warband_keeps_traits_spells_and_wounds(tmp_path):
    profiles = catalogue.profiles()
    wizard = replace(profiles["wizard"], spells=("mend",), traits=("leader", "nimble"), wounds=3)
    warband = Warband("Odd", (wizard, replace(profiles["troll"], traits=())))
    assert read_warband(write_warband(warband, tmp_path / "odd.toml")) == warband
