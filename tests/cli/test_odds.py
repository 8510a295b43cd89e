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


BOW, WIZARD = 'weapons = ["bow"]', 'profile = "wizard"'


def test_a_bow_shoots_and_a_distance_moves_its_target(odds):
    far = odds("A......B", "--json", a=BOW)
    assert (far["kind"], far["distance"], far["range"], far["lands"]) == ("shoot", 7, 12, "2/5")
    assert sum(map(Fraction, far["damage"].values())) == 1
    near = odds("A......B", "--distance", "6", "--json", a=BOW)
    assert (near["gap"], near["lands"], near["weapon"]) == (5, "1/2", "bow")
    assert "range" in odds("A......B", a=BOW).partition("Attack")[2]
    assert odds("A......B", "--distance", "2", "--json")["band"] == "MR"


@pytest.mark.parametrize(
    ("row", "reason"),
    [("A.#..B", "no-sight"), ("AB", "engaged"), (f"A{'.' * 12}B", "out-of-range")],
)
def test_shots_that_are_not_legal(odds, row, reason):
    found = odds(row, "--json", a=BOW)
    assert (found["legal"], found["reason"], found["lands"]) == (False, reason, None)
    assert "No shot" in odds(row, a=BOW)


def test_a_javelin_is_thrown_from_afar_and_a_dagger_only_when_asked(odds):
    javelin, dagger = 'weapons = ["javelin"]', 'weapons = ["dagger"]'
    assert [odds(row, "--json", a=javelin)["kind"] for row in ("A.B", "A...B")] == [
        "strike",
        "shoot",
    ]
    assert odds("A..B", "--json", a=dagger)["reason"] == "out-of-range"
    assert "Try --motion throw" in odds("A..B", a=dagger)
    assert odds("A..B", "--motion", "throw", "--json", a=dagger)["lands"] == "2/5"


def test_a_spell_has_odds_for_each_figure_in_its_area(odds):
    found = odds("A...B", "--spell", "Flame", "--json", a=WIZARD, b="will = 10")
    assert (found["kind"], found["spell"], found["others"]) == ("cast", "flame", {})
    assert found["damage"] == {"0": "3/10", "1": "7/10"}
    assert "11 against B" in odds("A...B", "--spell", "flame", a=WIZARD)
    crowd = odds("A...B.", "--spell", "flame", "--json", a=WIZARD, b="will = 10 }, { at = [5, 0]")
    assert crowd["others"]["Fighter"]["lands"] == "7/10"


@pytest.mark.parametrize(
    ("options", "a", "mend"),
    [
        (["--aim", "high"], BOW, "a shot has no aim"),
        (["--motion", "swing"], BOW, "only shoots"),
        (["--motion", "throw"], "level = 1", "cannot be thrown"),
        (["--distance", "9"], BOW, "no free place"),
        (["--distance", "0"], BOW, "Use 1 to 40"),
        (["--spell", "blot"], WIZARD, 'Did you mean "bolt"?'),
        (["--spell", "bolt"], BOW, "Give it `spells`"),
    ],
)
def test_ranged_choices_that_are_not_open(odds, options, a, mend):
    assert mend in odds("A...B", *options, a=a, status=2)
