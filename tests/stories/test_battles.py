from functools import cache

from msgspec.structs import replace

from skirmish import Battle, load, save
from skirmish.bots.driver import Driver
from skirmish.files.campaigns import chapter_battle, load_campaign
from skirmish.model.events import Said
from skirmish.model.objectives import Goal, Objective
from tests.stories.conftest import FARM

NAMING_IVO = (
    FARM.replace(
        'name = "red"', 'name = "red"\nobjectives = ["escort Ivo to gate", "escape gate 3"]'
    )
    .replace('name = "blue"', 'name = "blue"\nobjectives = "slay Ivo"')
    .replace("[zones]", "[zones]\ngate = { cells = [[5, 0]] }")
    + """
[[events]]
when = "start"
do = [{ say = "Mine!", by = "Ivo" }, { harm = 1, on = "Ivo" }, { say = "Grr.", by = "Grak" }]

[[events]]
when = "out Ivo"
do = [{ win = "blue" }]
"""
)


def first_battle(path, company=lambda members: members):
    story = load_campaign(path)
    return chapter_battle(story, story.chapters[0], company(story.company))


def speeches(battle):
    return [event.text for event in battle.events if isinstance(event, Said)]


def test_members_arrive_exactly_as_they_are_in_their_zone(written):
    story = load_campaign(written())
    company = [replace(each, level=7, traits=("nimble",)) for each in story.company[::2]]
    scenario = chapter_battle(story, story.chapters[0], company)
    ours = [placed for placed in scenario.figures if placed.side == "red"]
    assert [placed.character for placed in ours] == company
    assert all(placed.at in scenario.zones["yard"] for placed in ours)
    assert "nimble" in scenario.traits


def test_the_scenario_keeps_a_name_that_a_member_shares(written):
    scenario = first_battle(written(farm=FARM.replace("Grak", "Ivo")))
    names = {placed.character.id: placed.name for placed in scenario.figures}
    assert (names["member-1"], names["blue-1"]) == ("Ivo (red)", "Ivo")


def test_the_player_has_the_company_beside_the_sides_own_figures(written):
    path = written()
    path.write_text(path.read_text().replace('"red"', '"Blue"'))
    for name in ("farm", "bridge"):
        own = FARM.replace('name = "red"', 'name = "red"\nfigures = [{ profile = "orc" }]')
        path.with_stem(name).write_text(own)
    scenario = first_battle(path)
    assert [side.player for side in scenario.sides] == ["normal", "human"]
    assert [placed.side for placed in scenario.figures].count("blue") == 4


def test_on_a_bare_map_the_company_takes_the_place_of_stock_figures(written):
    road = 'company = "heroes"\nside = "red"\n[[battles]]\nscenario = "old-keep.tmx"'
    ours = [
        placed.name for placed in first_battle(written(road=road)).figures if placed.side == "red"
    ]
    assert ours == ["Ivo", "Swordsman 1 (red)", "Swordsman 2 (red)"]


def test_events_and_objectives_may_name_a_member(written):
    scenario = first_battle(written(farm=NAMING_IVO))
    assert speeches(Battle(scenario, 1)) == ["Mine!", "Grr."]
    assert scenario.side("blue").objectives == (Objective(Goal.SLAY, "Ivo"),)


def test_a_battle_goes_on_without_a_dead_member_and_can_be_saved(written, tmp_path):
    scenario = first_battle(written(farm=NAMING_IVO), lambda members: members[1:])
    assert scenario.side("blue").objectives == (Objective(Goal.ROUT),)
    assert [(goal.kind, goal.figures) for goal in scenario.side("red").objectives] == [
        (Goal.ESCAPE, 1),
        (Goal.ESCAPE, 2),
    ]
    battle = Battle(scenario, 1)
    Driver(battle, ["random", "random"]).run()
    assert speeches(battle) == ["Grr."]
    save(battle, tmp_path / "farm.skirmish")
    assert load(tmp_path / "farm.skirmish").result == battle.result


def test_a_home_made_weapon_can_be_carried_into_another_battle(written):
    armed = FARM.replace('"orc"', '"orc", weapons = ["cleaver"]')
    story = load_campaign(written(farm=armed + '[weapons.cleaver]\nlike = "axe"'))
    looter = replace(story.company[0], weapons=("cleaver",))
    assert "cleaver" in chapter_battle(story, story.chapter("bridge"), [looter]).weapons


@cache
def tin_bell():
    return load_campaign("tin-bell")


def test_every_way_through_the_built_in_story_has_six_to_eight_battles():
    def lengths(name):
        if name is None:
            return {0}
        chapter = tin_bell().chapter(name)
        onward = {way.next for way in (*chapter.won.ways, *chapter.lost.ways)}
        return {1 + length for each in onward for length in lengths(each)}

    assert lengths(tin_bell().chapters[0].name) == {6, 7, 8}
    assert tin_bell().warnings == ()


def test_the_built_in_story_keeps_the_names_that_saved_runs_know():
    assert {chapter.name for chapter in tin_bell().chapters} >= {
        *("arrears", "lock-up", "stones", "eels", "beacon"),
        *("foundry", "pass", "ford", "dusk", "pans"),
    }
    assert [member.name for member in tin_bell().cast[:9]] == [
        *("Hesper", "Marl", "Dob", "Fitch", "Nan Tolly"),
        *("Pell", "Gudgeon", "Brannoch", "Corporal Ames"),
    ]
