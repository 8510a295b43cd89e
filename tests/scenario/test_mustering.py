"""Sides that take their figures from a warband file or a budget."""

import json

import pytest

import skirmish
from skirmish.cli import main
from skirmish.files.scenario import examine, read_document
from skirmish.files.warbands import points, random_warband
from tests.scenario.samples import marker, refusal, write_map

WATCH = """\
name = "Watch"
figures = [
  { name = "Odo", profile = "veteran", skills = { sword = 5 }, habit = "aims-low" },
  { profile = "spearman", count = 2 },
]
"""


@pytest.fixture
def written(tmp_path):
    def write(red, blue="budget = 60", warband=WATCH, top=""):
        (tmp_path / "watch.toml").write_text(warband)
        board = f"board.rows = {json.dumps(['.' * 12] * 8)}"
        path = tmp_path / "fight.toml"
        path.write_text(f"{board}\n[[sides]]\n{red}\n[[sides]]\n{blue}\n{top}")
        return path

    return write


def side_of(path, side):
    return [each.character for each in skirmish.load_scenario(path).figures if each.side == side]


@pytest.mark.parametrize("name", ["watch.toml", "watch", "Watch.TOML", "./watch.toml"])
def test_a_warband_joins_the_listed_figures(written, name):
    path = written(f'warband = "{name}"\nfigures = [{{ name = "Ivo" }}]\nhabit = "guards-high"')
    red = side_of(path, "red")
    assert [each.name for each in red[:2]] == ["Ivo", "Odo"]
    assert [each.habit for each in red] == ["guards-high", "aims-low", *["guards-high"] * 2]
    assert red[1].skill_with("sword") == 5


def test_a_warband_can_meet_itself_and_a_namesake(written):
    path = written('warband = "watch"\nfigures = [{ name = "Odo" }]', 'warband = "watch"')
    names = {each.name for each in skirmish.load_scenario(path).figures}
    assert names > {"Odo", "Odo (red)", "Odo (blue)"}


def test_a_budget_buys_the_warband_that_is_drawn(written):
    blue = side_of(written("budget = 60", "budget = 90\ndraw = 3"), "blue")
    assert [each.profile for each in blue] == [f.profile for f in random_warband(90, 3).figures]
    path = written("budget = 90", "budget = 90")
    assert [f.profile for f in side_of(path, "red")] != [f.profile for f in side_of(path, "blue")]


def test_a_budget_pays_for_the_scenarios_own_profiles(written):
    profiles = {each.profile for each in random_warband(90, 3).figures}
    top = "".join(f'[profiles.{name}]\nlike = "{name}"\nhealth = 30\n' for name in profiles)
    path = written("budget = 60", "budget = 90\ndraw = 3", top=top)
    assert sum(map(points, side_of(path, "blue"))) <= 90


@pytest.mark.parametrize(
    ("red", "warband", "said"),
    [
        ('warband = "wach.toml"', WATCH, ["fight.toml, line 3", 'mean "watch.toml"']),
        ('warband = "fight.toml"', WATCH, ["fight.toml, line 3", "this is a scenario"]),
        ('warband = "watch"', WATCH.replace("spearman", "spearmn"), ["watch.toml, line 4"]),
        ('warband = "watch"', "\nfigures = [", ["watch.toml, line 2", "not valid TOML"]),
        ('warband = "watch"', "figures = []", ["fight.toml, line 3", "has no figures"]),
        ('warband = "watch"', "figurs = []", ["watch.toml, line 1", 'mean "figures"']),
        ("budget = 2", WATCH, ["fight.toml, line 3", "Allow at least"]),
        ("draw = 2", WATCH, ["fight.toml, line 3", "Add budget"]),
    ],
)
def test_a_fault_names_its_file_its_line_and_the_mend(written, red, warband, said):
    message = refusal(skirmish.load_scenario, written(red, warband=warband))
    assert all(part in message for part in said), message


def test_a_budget_is_not_mistaken_for_a_limit(written):
    (warning,) = examine(read_document(written('warband = "watch"\nbudget = 30'))).warnings
    assert "does not limit" in warning


def test_a_save_needs_no_warband_file(written, tmp_path):
    battle = skirmish.Battle(skirmish.load_scenario(written('warband = "watch"')), seed=1)
    skirmish.save(battle, tmp_path / "a.skirmish")
    (tmp_path / "watch.toml").unlink()
    assert skirmish.load(tmp_path / "a.skirmish").state == battle.state


def test_a_command_does_not_replace_the_warband(written, tmp_path, capsys):
    path, watch = written('warband = "watch"'), tmp_path / "watch.toml"
    assert main(["simulate", str(path), "--games", "1", "--csv", str(watch)]) == 2
    assert "this command reads" in capsys.readouterr().err
    assert watch.read_text() == WATCH


def test_a_warband_is_no_scenario(written):
    watch = written("").with_name("watch.toml")
    assert 'warband = "watch.toml"' in refusal(skirmish.load_scenario, watch)


def spawning(folder, skills):
    fields = {"side": "red", "profile": "orc", "skills": skills, "habit": "aims-high"}
    return write_map(folder, ["......"] * 4, [marker("spawn", (0, 0), **fields)])


@pytest.mark.parametrize(
    "skills", ["axe 4, hand axe 3", "{ axe = 4, hand-axe=3 }", {"axe": 4, "hand-axe": 3}]
)
def test_a_spawn_gives_skills_and_a_habit(tmp_path, skills):
    (orc,) = side_of(spawning(tmp_path, skills), "red")
    assert (orc.skill_with("axe"), orc.skill_with("hand-axe"), orc.habit) == (4, 3, "aims-high")


@pytest.mark.parametrize("skills", ["axe", "axe 9", "ax 4", "axe 4, axe 3"])
def test_a_spawns_faulty_skills_are_refused(tmp_path, skills):
    assert "skills" in refusal(skirmish.load_scenario, spawning(tmp_path, skills))
