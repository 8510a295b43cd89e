import pytest

from skirmish.board import Band, Size
from skirmish.files import catalogue
from skirmish.files.scenario import examine, read_document
from skirmish.model.ruleset import Severity
from skirmish.model.weapons import FREE, Penalty
from tests.scenario.samples import built, refusal


def test_the_sword_and_the_pike_have_their_bands():
    sword, pike = catalogue.weapons()["sword"], catalogue.weapons()["pike"]
    assert (sword.ideal, sword.bands) == (Band.MR, (FREE, FREE, Penalty(steps=1), None))
    assert (pike.ideal, pike.bands) == (Band.XR, (None, None, Penalty(initiative=1), FREE))


def test_the_extended_table_holds_the_standard_one():
    standard, extended = catalogue.tables()["standard"], catalogue.tables()["extended"]
    assert (standard.first, standard.last, extended.first, extended.last) == (-5, 5, -9, 9)
    assert extended.columns[4:15] == standard.columns
    assert "".join(standard.columns[0]) == "-----S"
    assert "".join(standard.columns[-1]) == "SWXXKK"
    assert extended.harm(-7, 6) is Severity.LONG_SHOT


def test_no_result_is_milder_to_the_right_or_on_a_higher_face():
    severity = list(Severity).index
    columns = catalogue.tables()["extended"].columns
    for line in (*columns, *zip(*columns, strict=True)):
        assert list(line) == sorted(line, key=severity)


@pytest.mark.parametrize(
    ("rules", "shield"),
    [
        ("skirmish", "none"),
        ("crt", "column"),
        ({"melee": "direct"}, "column"),
        ({"preset": "crt", "melee": "d20"}, "none"),
        ({"preset": "crt", "shield": "die"}, "die"),
    ],
)
def test_the_shield_option_follows_the_final_melee(rules, shield):
    assert catalogue.rule_set(rules).shield == shield


def test_presets_differ_in_their_options():
    presets = catalogue.presets()
    assert (presets["cards"].glancing, presets["cards"].dodges) == (False, "any")
    assert [name for name, rules in presets.items() if not rules.weapon_effects] == ["crt"]


def test_a_table_file_beside_the_scenario(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[columns]\n"1:1" = "– – s w x k"\n"2 : 1" = ["S", "S", "W", "W", "K", "K"]')
    table = built(rules={"table": str(path)}).rules.table
    assert (table.name, table.first, "".join(table.columns[0])) == ("mine", 0, "--SWXK")


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ('"1:1" = "- - S W X"', "line 2, 1:1: this column has 5 results"),
        ('"1:1" = "- - S W X Q"', 'unknown result "Q"'),
        ('"3:2" = "- - S W X K"', '"3:2" is not a column'),
        ('"1:2" = "- - S W X K"\n"2:1" = "- - S W X K"', "Add a column for 1:1"),
        ("", "Add a column for 1:1"),
    ],
)
def test_a_faulty_table_file(tmp_path, columns, message):
    path = tmp_path / "mine.toml"
    path.write_text(f"[columns]\n{columns}")
    assert message in refusal(catalogue.rule_set, {"table": str(path)})


def test_every_profile_deploys():
    scenario = built([{"profile": name} for name in catalogue.profiles()], rows=["." * 20] * 20)
    assert len(scenario.figures) > 20
    assert {placed.base for placed in scenario.figures} == set(Size)


@pytest.mark.parametrize("name", catalogue.scenarios())
def test_built_in_scenarios_load_without_warnings(name):
    assert examine(read_document(name)).warnings == ()
