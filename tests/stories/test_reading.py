import re

import pytest

from skirmish import SkirmishError, load_scenario
from skirmish.files.campaigns import is_campaign, load_campaign
from skirmish.resources import data_dir
from tests.stories.conftest import FARM, HEROES, ROAD

MANUAL = (data_dir("docs") / "stories.md").read_text(encoding="utf-8")
PLAIN, BRANCHING = re.findall(r"```toml\n(.*?)```", MANUAL, re.S)


def faults(path):
    with pytest.raises(SkirmishError) as raised:
        load_campaign(path)
    return str(raised.value).replace(f"{path.parent}/", "").splitlines()


def test_branches_default_to_the_next_battle_and_then_the_end(written):
    story = load_campaign(written(road=PLAIN))
    ways = [(each.name, each.won.next, each.lost.next) for each in story.chapters]
    assert ways == [("farm", "bridge", None), ("bridge", None, None)]
    assert [(each.id, each.name) for each in story.company] == [
        ("member-1", "Ivo"),
        ("member-2", "Swordsman 1"),
        ("member-3", "Swordsman 2"),
    ]


def test_a_choice_has_its_answers_texts_and_recruits(written):
    farm = load_campaign(written(road=BRANCHING)).chapter("farm")
    assert (farm.lost.next, [each.name for each in farm.won.joins]) == ("farm", ["Edda"])
    assert [(way.answer, way.next, way.text) for way in farm.won.options] == [
        ("After them", "bridge", ""),
        ("The harvest comes first", None, "It is a good one."),
    ]


def test_one_scenario_can_serve_two_battles(written):
    story = load_campaign(written(road=ROAD + '[[battles]]\nscenario = "farm"'))
    assert [each.name for each in story.chapters] == ["farm", "bridge", "farm-3"]


def test_its_files_are_all_that_it_names(written):
    path = written(farm=f'include = "brew.toml"\n{FARM}', brew="", unused="")
    names = [file.stem for file in load_campaign(path).files]
    assert names == ["brew", "bridge", "farm", "heroes", "road"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("title", "titel", 'line 1, titel: unknown key "titel". Did you mean "title"?'),
        ('"heroes.toml"', '"heros.toml"', 'line 2, company: there is no warband "heros.toml"'),
        ('"heroes.toml"', '"farm.toml"', "line 2, company: farm.toml: this is a scenario"),
        ('"red"', '"rde"', 'line 3, side: "farm.toml" has no side "rde"'),
        ('"red"', '"red"\nheroes = ["Ivor"]', 'line 4, heroes: unknown member "Ivor"'),
        ('"farm.toml"', '"fram.toml"', 'line 6, scenario: there is no scenario "fram.toml"'),
        ('"farm.toml"', '"road.toml"', "road.toml: this is a campaign"),
        ('"end"', '"brige"', 'line 7, lost: unknown battle "brige". Did you mean "bridge"?'),
        ('"end"', '{ next = "x" }', 'line 7, lost: unknown battle "x"'),
        ('"end"', '"end"\nname = "Bridge"', 'line 11, name: two battles are named "bridge"'),
        ('"bridge"', '"End"', 'line 10, name: "end" stands for the end'),
        ('"end"', '"end"\nwon = "end"', 'line 10, battles: the battle "bridge" can never be'),
        ('"bridge"', '"b"\nwon = "b"\nlost = "b"', 'line 9, battles: the battle "b" is in a loop'),
        ('"end"', '{ choice = { question = "?", options = [{ answer = "a" }] } }', "two or more"),
        ('"end"', '"end"\njoins = [{ count = 98 }]', "line 8, joins: this passes the limit of 100"),
        ('"end"', '"end"\njoins = [{ count = 20 }]', "there is no room on the board for"),
        ('"bridge.toml"', '"a"' + '\n[[battles]]\nscenario = "a"' * 99, "the limit is 100"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_line(written, old, new, fault):
    assert fault in "\n".join(faults(written(road=ROAD.replace(old, new))))


def test_faults_of_every_file_come_together(written):
    path = written(
        road=ROAD.replace("lost", "lots"),
        heroes=HEROES.replace("archer", "acher"),
        bridge=FARM.replace('"orc"', '"ork"'),
    )
    assert sorted(line.partition(":")[0] for line in faults(path)) == [
        "bridge.toml, line 12, profile",
        "heroes.toml, line 2, profile",
        "road.toml, line 11, scenario",
        "road.toml, line 7, lots",
    ]


def test_naming_the_members_of_a_missing_company_is_no_second_fault(written):
    speech = '[[events]]\nwhen = "start"\ndo = [{ say = "Ho!", by = "Ivo" }]'
    path = written(road=ROAD.replace("heroes", "nobody"), farm=FARM + speech)
    assert [line.partition(":")[0] for line in faults(path)] == ["road.toml, line 2, company"]


def test_a_campaign_is_known_even_when_it_is_faulty(written):
    assert is_campaign(written(road=ROAD.replace('"red"', '"red')))
    assert is_campaign(written(road=ROAD.replace("battles", "batles")))
    folder = written().parent
    others = [folder, *(folder / name for name in ("farm.toml", "heroes.toml", "none.toml"))]
    assert not any(map(is_campaign, [*others, "ford", "\0"]))
    assert is_campaign("Tin Bell")


def test_a_campaign_and_a_scenario_are_not_taken_for_each_other(written):
    path = written()
    assert "this is a scenario" in faults(path.with_name("farm.toml"))[0]
    with pytest.raises(SkirmishError, match="skirmish campaign"):
        load_scenario(path)


def test_a_missing_warband_does_not_make_its_heroes_unknown(written):
    road = 'heroes = ["Ivo"]\n' + ROAD.replace("heroes.toml", "heros.toml")
    (fault,) = faults(written(road=road + 'joins = [{ name = "Edda" }]\n'))
    assert 'no warband "heros.toml"' in fault
