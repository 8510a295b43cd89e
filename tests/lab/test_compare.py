import random
import re
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from skirmish import Battle
from skirmish.cli import main
from skirmish.files.scenario import read_document
from skirmish.lab.batch.intervals import Pairs
from skirmish.lab.comparison.variants import variants


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_each_variant_is_the_simulation_that_its_settings_give(run, duel):
    found = run("compare", duel, "--vary", "rules=crt,classic", "--games", 8, "--seed", 2)
    for variant, preset in zip(found["variants"], ("crt", "classic"), strict=True):
        alone = run("simulate", duel, "--rules", preset, "--games", 8, "--seed", 2)
        assert (variant["wins"], variant["decisions"]) == (alone["wins"], alone["decisions"])
    first, second = found["variants"]
    assert second["change"]["blue"]["value"] == (second["wins"]["blue"] - first["wins"]["blue"]) / 8


def test_keys_combine_and_reach_rules_and_figures(duel):
    varied = ["rules.exhaustion=die,off", "St. <b>Ann</b> $x.level=1,5", "Bo.weapons=pike+dagger"]
    made = [variant.scenario for variant in variants(read_document(duel), "classic", varied)]
    assert [(s.rules.exhaustion, s.figures[0].character.level) for s in made] == [
        ("die", 1),
        ("die", 5),
        ("off", 1),
        ("off", 5),
    ]
    assert {(s.rules.melee, s.figures[1].character.weapons) for s in made} == {
        ("d20", ("pike", "dagger"))
    }


@pytest.mark.parametrize(
    ("vary", "mend"),
    [
        ("rules", "rules.OPTION"),
        ("level=1,2", "FIGURE.FIELD"),
        ("rules=crt,", "no spaces"),
        ("rules=crt,CRT", "twice"),
        ("exhaustion=die,off", "rules.exhaustion=die,off"),
        ("weapon-effects=true,false", "rules.weapon-effects=true,false"),
        ("rules=crt,clasic", "classic"),
        ("rules.exhaustoin=die,off", "exhaustion"),
        ("Boo.level=1,2", "Bo"),
        ("Bo.level=1,99", "30"),
    ],
)
def test_a_bad_key_or_value_names_the_mend(run, duel, vary, mend):
    message = run("compare", duel, "--vary", vary, status=2)
    assert message.startswith("--vary")
    assert mend in message


def test_a_figures_place_can_vary(duel):
    made = variants(read_document(duel), None, ["Bo.at=5+0,3+2"])
    assert [Battle(v.scenario, 0).state.figures["Bo"].at for v in made] == [(5, 0), (3, 2)]


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (("--rules", "cards"), "Leave out --rules"),
        (("rules.preset=cards,opposed",), "given twice"),
        (("--report", "out", "--csv", "./out"), "its own file"),
    ],
)
def test_options_that_would_undo_each_other_are_refused(run, duel, arguments, mend):
    assert mend in run("compare", duel, "--vary", "rules=crt,classic", *arguments, status=2)


def test_players_who_differ_get_their_own_table(run, duel, tmp_path, capsys):
    command = ["compare", duel, "--vary", "rules=crt,classic", "--players", "easy,random", "--swap"]
    command += ["--games", "4", "--jobs", "1"]
    wins = run(*command)["variants"][1]["player_wins"]
    assert main([*command, "--report", str(tmp_path / "r.html")]) == 0
    *_, table, endings, last_line = capsys.readouterr().out.split("\n\n")
    assert re.findall(r"([\d.]+)% \(", table.splitlines()[-1]) == [f"{25 * n:.1f}" for n in wins]
    assert "how blue won" in endings and "r.html" in last_line
    assert "won by player easy" in Page((tmp_path / "r.html").read_text(encoding="utf-8")).text


def test_the_report_stands_alone_and_keeps_names_as_text(run, duel, tmp_path):
    vary = "St. <b>Ann</b> $x.level=1,4"
    run("compare", duel, "--vary", vary, "--games", 6, "--report", tmp_path / "r.html")
    page = Page((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert not page.tags & {"script", "b", "link"}
    assert "<script>alert(1)</script>" in page.text
    assert len(page.sources) == 4  # two charts, and a heat map for each variant
    for source in page.sources:
        assert source.startswith("data:image/")
        content = b64decode(source.partition(",")[2])
        if source.startswith("data:image/svg"):
            assert "Ann</b> $x" in "".join(ElementTree.fromstring(content).itertext())
        else:
            Image.open(BytesIO(content)).verify()


def test_paired_intervals_hold_the_true_change_about_19_times_in_20():
    rng, held = random.Random(1), 0
    for _ in range(500):
        pairs = Pairs()
        for _ in range(100):
            luck = rng.random()
            pairs.add(luck < 0.5, (luck if rng.random() < 0.5 else rng.random()) < 0.6)
        held += pairs.difference().low <= 0.1 <= pairs.difference().high
    assert 460 <= held <= 490
