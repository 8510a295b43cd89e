"""Files as people type them read as the clean file does, and faults name their lines."""

import pytest

from skirmish import SkirmishError, load_scenario
from tests.scenario.samples import FULL, refusal


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "ford.toml"
        path.write_bytes(text.encode(encoding))
        return load_scenario(path)

    return load


def retyped(clean, typed):
    assert clean in FULL
    return FULL.replace(clean, typed)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(load, encoding, line_end):
    assert load(FULL.replace("\n", line_end), encoding) == load(FULL)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Иван", "cp1251"), ("Muñoz", "cp1252"), ("太郎", "shift_jis"), ("Ann", "utf-16-le")],
)
def test_a_code_page_is_refused_and_never_guessed(load, name, encoding):
    text = retyped("Café ford", name)
    assert load(text).title == name
    with pytest.raises(SkirmishError, match=r"ford\.toml.*Save it as UTF-8"):
        load(text, encoding)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("level = 3", 'LEVEL = " 3"'),
        ("level = 3", '" Level " = 3.0'),
        ("armour = {", "armor = {"),
        ('"magic-user"', '" Magic_User"'),
        ('"hand-axe"', '"Hand Axe"'),
        ('["bill-hook", "hand-axe"]', '"bill hook, hand_axe"'),
        ("[weapons.bill-hook]", "[Weapons.Bill Hook]"),
        ("weapon_effects = true", "weapon effects = True"),
        ("darkness = true", 'darkness\xa0= "yes"'),
        ("at = [7, 0]", 'at = ["7", "0"]'),
        ('"-10%"', '"−10 %"'),
        ('by = "red"', 'by = "RED"'),
        ("distraction = 2 }", "\n  distraction = 2, # they are eating\n}"),
        ("distraction = 2", "distraction = # they are eating\n  2"),
        ("distraction = 2", "distraction\n  = 2"),
        ('"..#....."', '" . . # . . . . . "'),
        ("Café", "Cafe\u0301"),
        ('{ kind = "hold", zone = "crossing", rounds = 3 }', '"Hold Crossing 3"'),
    ],
)
def test_other_spellings(load, clean, typed):
    assert load(retyped(clean, typed)) == load(FULL)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "mend"),
    [
        ("level = 3", "levle = 3", 38, 'Did you mean "level"?'),
        ("level = 3", "Strength = 3", 38, 'Did you mean "str"?'),
        ("level = 3", "hp = 3", 38, 'Did you mean "health"?'),
        ("distraction = 2", "distraction: 2", 6, "not a colon"),
        ("at = [7, 0]", "at = (7, 0)", 50, "square brackets"),
        ("level = 3", "level = 31", 38, "from 1 to 30"),
        ("level = 3", "level = 2.5", 38, "not a whole number"),
        ("level = 3", "level = true", 38, "not a whole number"),
        ("level = 3", "level = 3, Level = 4", 38, "given twice"),
        ('profile = "reeve"', 'profile = "reve"', 39, 'Did you mean "reeve"?'),
        ('"hand-axe"', '"hand-ax"', 49, 'Did you mean "hand-axe"?'),
        ('"crt"', '"ctr"', 3, 'Did you mean "crt"?'),
        ('zone = "crossing"', 'zone = "crosing"', 36, 'Did you mean "crossing"?'),
        ("slay Aldric", "slay Aldrik", 44, 'Did you mean "Aldric"?'),
        ("slay Aldric", "slay Duck", 44, "Name an enemy"),
        ("slay Aldric", "survive", 44, "needs `rounds`"),
        ('defender = "blue"', 'defender = "bleu"', 7, 'Did you mean "blue"?'),
        ('"human"', '"os:getcwd"', 35, "unknown player"),
        ("at = [7, 0]", "at = [8, 0]", 50, "Columns run from 0 to 7"),
        ("at = [7, 0]", "at = [2, 0]", 50, "[2, 0] is wall"),
        ("at = [7, 0]", "at = [1, 2]", 50, "overlaps Aldric"),
        ('size = "small"', 'size = "large"', 50, "its large base covers [8, 0]"),
        ("count = 2", 'name = "Duck"', 47, "Rename one"),
        ("....m...", "....?...", 11, "cell [4, 2]"),
        ("....m...", "....m..", 11, "row 2 has 7 cells"),
        ('m = "mud"', 'm = "mudd"', 14, 'Did you mean "mud"?'),
        ('LR = "ideal"', 'LR = "free"', 25, "exactly one"),
        ("to = [4, 2]", "to = [4, 3]", 20, "off the board"),
        ('size = "small"', "size = small", 48, "Put text in quotes"),
        ('size = "small"', "size = “small”", 48, "straight quotes"),
        ('size = "small"', 'size: "small"', 48, "not a colon"),
        ('"magic-user" }', '"magic-\nuser" }', 38, "Check the quotes"),
        ("distraction = 2", "distraction = 1\n2", 6, "not valid TOML"),
        ("distraction = 2 }", "distraction = 2\n\n# no brace", 6, "brackets"),
        ("distraction = 2", "\n  distraction: 2,\n", 7, "not a colon"),
        ("distraction = 2", "\n  distracton = 2,\n", 7, 'Did you mean "distraction"?'),
        ("level = 3", "level =\n  3,\n  skill = 9", 40, "from 1 to 8"),
        ("level = 3", "level =\n  3,\n  skill: 2", 40, "not a colon"),
        ("rounds = 4", "rounds =", 4, "Give this key a value"),
        ("darkness = true", 'darkness = True\nmap = "ford', 6, "Check the quotes"),
        ("rounds = 4", "rounds = 4\nrounds = 5", 5, "given twice"),
    ],
)
def test_one_fault_gets_one_message(load, clean, typed, line, mend):
    message = refusal(load, retyped(clean, typed))
    assert f"ford.toml, line {line}" in message
    assert mend in message
    assert message.count("ford.toml") == 1


def test_all_faults_at_once_in_the_order_of_their_lines(load):
    text = retyped("rounds = 4", "ronds = 4").replace("[7, 0]", "[2, 0]").replace("mail", "male")
    lines = refusal(load, text).splitlines()
    assert [line.split(", ")[1] for line in lines] == ["line 4", "line 31", "line 50"]


def test_lines_are_counted_past_long_strings_and_comments(load):
    prose = 'briefing = """\n[[sides]] # "x" \\"""\nlevel = {\n""" # [ {'
    text = retyped('briefing = "Hold the crossing."', prose).replace("level = 3", "level = 0")
    assert "line 41, level" in refusal(load, text)


def test_a_key_typed_below_the_wrong_heading(load):
    assert "Move it above the first [heading]" in refusal(load, FULL + 'map = "ford.tmx"')


def test_figures_given_as_a_list_and_then_under_a_heading(load):
    text = '[[sides]]\nfigures = [{ name = "A" }]\n[[sides.figures]]\nname = "B"'
    assert "already given above" in refusal(load, text)


def test_a_picture_or_a_word_processor_file_is_not_quoted_as_toml(load):
    assert "not UTF-8 text" in refusal(load, "PK\3\4\0\0word/document.xml")


def test_text_loses_its_escape_codes(load):
    scenario = load(retyped("Café ford", "\\u001b[31mred\\u0007 [bold]"))
    assert scenario.title == "[31mred [bold]"
    assert "\x1b" not in refusal(load, retyped("darkness", '"\\u001b[2J"'))


@pytest.mark.parametrize(
    ("clean", "typed", "limit"),
    [
        ("count = 2", "count = 900_000_000", "2,000"),
        ("count = 2", "count = 2000", "2,000 figures"),
        ("rounds = 4", "rounds = " + "[" * 5000 + "]" * 5000, "64 levels"),
        ("rounds = 4", "a" + ".a" * 50_000 + " = 1", "64 levels"),
        ("rounds = 4", "rounds = " + "{ a = " * 65 + "1" + " }" * 65, "line 4: this is nested"),
        ("rounds = 4", "rounds = [" + "1," * 500_000 + "]", "1,000,000 words"),
        ("rounds = 4", "rounds = " + "9" * 5000, "too long"),
        ("..#.....", "." * 90_000, "1,024"),
        ('"..#.....",', '".",' * 1025, "1,024"),
        ("rounds = 4", '\\"""\n' * 50_000, "not valid TOML"),
        ("rounds = 4", "#" * 9_000_000, "8 MB"),
    ],
    ids=lambda value: value[:16],
)
def test_limits(load, clean, typed, limit):
    assert limit in refusal(load, retyped(clean, typed))


def test_names_that_are_no_file(tmp_path):
    assert 'Did you mean "ford"?' in refusal(load_scenario, "frod")
    assert "folder" in refusal(load_scenario, tmp_path)
    assert "no such file" in refusal(load_scenario, "x" * 5000)
    assert "no such file" in refusal(load_scenario, "a\0b")


def test_a_look_is_checked_like_any_other_name(load):
    assert load(retyped("level = 3", 'look = " Troll"')).figures[0].character.look == "troll"
    with pytest.raises(SkirmishError, match=r'line \d+, look: unknown look "trol".*"troll"'):
        load(retyped("level = 3", 'look = "trol"'))
