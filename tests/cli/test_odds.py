import json
from fractions import Fraction

import pytest

from skirmish.cli import main


@pytest.fixture
def odds(tmp_path, capsys):
    """Runs `odds` for A against B, who are drawn in a row with their weapons."""

    def odds(row, *options, a='weapons = ["mace"]', b='weapons = ["mace"]', status=0):
        ground = row.replace("A", ".").replace("B", ".")
        path = tmp_path / "duel.toml"
        path.write_text(
            f'board.rows = ["{ground}"]\n'
            f'[[sides]]\nfigures = [{{ name = "A", at = [{row.index("A")}, 0], {a} }}]\n'
            f'[[sides]]\nfigures = [{{ name = "B", at = [{row.index("B")}, 0], {b} }}]\n'
        )
        assert main(["odds", str(path), "A", "B", *options]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in options else printed.out + printed.err

    return odds


def test_a_high_aim_against_a_low_block(odds):
    found = odds("A.B", "--aim", "High", "--defense", "block_low", "--json")
    assert (found["gap"], found["band"], found["legal"], found["reason"]) == (1, "MR", True, None)
    assert found["lands"] == "7369/7776"
    assert sum(map(Fraction, found["damage"].values())) == 1


def test_an_opposed_attack_against_a_parry(odds):
    found = odds("A.B", "--rules", "opposed", "--defence", "parry", "--json")
    assert (found["lands"], found["column"]) == ("19/40", None)


def test_one_roll_on_the_table(odds):
    found = odds("A.B", "--rules", "crt", "--json", b='armour = "mail", level = 1, health = 3')
    assert (found["column"], found["lands"]) == ("1:3", "1")
    assert found["damage"] == {"0": "1/2", "1": "1/6", "2": "1/6", "3": "1/6"}


@pytest.mark.parametrize(
    ("row", "b", "band", "reason"),
    [
        ("A.....B", "level = 1", None, "out-of-range"),
        ("A#..B", "level = 1", "XR", "out-of-range"),
        ("A#B", "level = 1", "MR", "no-line"),
        ("A..B", 'weapons = ["spear"]', "LR", "at-bay"),
    ],
)
def test_strikes_that_are_not_legal(odds, row, b, band, reason):
    found = odds(row, "--json", a='weapons = ["sword"]', b=b)
    assert (found["legal"], found["band"], found["reason"]) == (False, band, reason)
    assert found["column"] is found["lands"] is found["damage"] is None
    assert "No strike" in odds(row, a='weapons = ["sword"]', b=b)


@pytest.mark.parametrize("options", [[], ["--motion", "thrust"]])
def test_a_spear_in_contact_is_out_of_range_and_not_swapped_for_fists(odds, options):
    found = odds("AB", "--json", *options, a='weapons = ["spear"]')
    assert (found["band"], found["legal"], found["reason"]) == ("SR", False, "out-of-range")


def test_another_weapon_to_hand_is_offered_and_can_be_asked_for(odds):
    spearman = 'weapons = ["spear"], shield = "small"'
    assert "Try --weapon fists or --weapon shield-rim." in odds("AB", a=spearman)
    assert "--weapon" not in odds("A#B", a=spearman)
    found = odds("AB", "--weapon", "Fists", "--rules", "cards", "--json", a=spearman)
    assert (found["legal"], found["weapon"], found["motion"]) == (True, "fists", "swing")
    assert odds("A.B", "--weapon", "fists", "--json", a=spearman)["reason"] == "out-of-range"


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        (["--weapon", "pike"], "Choose from: mace, fists"),
        (["--aim", "hihg"], 'Did you mean "high"?'),
        (["--aim", "head"], "Choose from: low, body, high"),
        (["--defence", "parry"], "sustain"),
        (["--motion", "thrust"], "Use swing"),
        (["--rules", "crt", "--aim", "high"], "Leave this option out"),
        (["--rules", "clasic"], 'Did you mean "classic"?'),
    ],
)
def test_choices_that_are_not_open(odds, options, mend):
    assert mend in odds("A.B", *options, status=2)


@pytest.mark.parametrize(
    ("preset", "parts"),
    [
        (
            "skirmish",
            ["1:1 on the torso", "clean blow +1", "armour", "block-high", "A's mix", "B's mix"],
        ),
        ("opposed", ["left-leg", "parry", "skill"]),
        ("classic", ["Needs", "armour"]),
    ],
)
def test_the_text_names_modifiers_and_mixes(odds, preset, parts):
    text = odds("A.B", "--rules", preset, b='weapons = ["mace"], armour = "leather"')
    assert [part for part in parts if part not in text] == []
