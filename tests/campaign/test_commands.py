"""`campaign --text` and `simulate CAMPAIGN`."""

import io
import json
import re

import pytest
from markdown_it import MarkdownIt

from skirmish.campaign import shelf
from skirmish.cli import main
from skirmish.files.saves import read_record
from tests.campaign.staging import write_tale


@pytest.fixture
def typing(monkeypatch, capsys):
    def run(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["campaign", *map(str, arguments), "--text"]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def runs():
    return [each.run for each in shelf.shelved()]


def test_a_company_is_founded_retreats_and_is_resumed(typing):
    shown = typing([3, 1, 1, 2, 2, 1, 1, "retreat", "yes", "quit"], "company", "--seed", 1)
    for term in ("Ground", "Mission", "Enemy", "Danger", "Reward", "got away"):
        assert term in shown
    (run,) = runs()
    assert (run.title, run.difficulty, run.defeats) == ("The Deep Delvers", "easy", 1)
    assert [member.battles for member in run.members] == [0, 1, 1, 1]
    name = run.members[0].name
    assert "Battle 2 of 8" in typing([f"stow {name} shield", "drill"], "company", "--seed", 1)
    (run,) = runs()
    assert (len(run.baggage), run.evening) == (1, False)


def test_other_options_start_another_run_and_keep_the_first(typing):
    for more in ([], [], ["--new"], ["--seed", 5]):
        typing([], "Company", "--company", "outlaws", "--difficulty", "hard", *more)
    assert len(runs()) == 3


def test_the_book_keeps_text_as_text_and_links_to_replays(typing, tmp_path):
    tale = write_tale(tmp_path)
    band = tmp_path / "band.toml"
    band.write_text(band.read_text().replace("Ada", "<b>*Ada*</b> [x](y)"))
    typing([1, "retreat", "yes"], tale)
    assert main(["campaign", str(tale), "--book", str(tmp_path / "book.md")]) == 0
    html = MarkdownIt().render((tmp_path / "book.md").read_text())
    assert "<h3>&lt;b&gt;*Ada*&lt;/b&gt; [x](y)</h3>" in html
    (link,) = [part.partition('"')[0] for part in html.split('href="')[1:]]
    assert read_record(tmp_path / link.replace("%20", " ")).finished


def test_bots_play_whole_runs_and_replace_no_other(tmp_path, capsys):
    command = ["simulate", str(write_tale(tmp_path)), "--games", "2", "--jobs", "1", "--json"]
    command += ["--save", str(tmp_path / "out")]
    assert main(command) == 0
    report = json.loads(capsys.readouterr().out)
    expected = {"games": 2, "completed": 2, "mean_battles": 2, "win_rates": [1, 1]}
    assert report.items() >= expected.items()
    assert read_record(tmp_path / "out" / "run-0002" / "battle-02.skirmish").finished
    assert main(command) == 0
    assert main([*command, "--seed", "1"]) == 2
    assert "--force" in capsys.readouterr().err
    assert main([*command, "--seed", "1", "--force"]) == 0


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        ("campaign compnay --text", "company"),
        ("campaign company --difficulty haard --text", "hard"),
        ("campaign company --company coven --difficulty easy --text", "winning a run"),
        ("campaign company --book book.md", "Play one first"),
        ("simulate company --swap", "Leave out"),
        ("simulate ford --difficulty hard", "for a campaign"),
    ],
)
def test_bad_options_name_the_mend(arguments, mend, capsys):
    assert main(arguments.split()) == 2
    assert mend in capsys.readouterr().err


def test_a_story_goes_on_however_it_spells_its_side(typing, tmp_path):
    tale = write_tale(tmp_path)
    tale.write_text(tale.read_text().replace('"red"', '"Red"'))
    assert "Completed, with 2 of 2" in typing([1, "computer all", "run"] * 2, tale, "--seed", 1)


NEW = ("company", "--seed", 5, "--company", "free-lances", "--difficulty", "normal")


def test_contracts_are_told_once_and_points_only_for_the_one_that_is_picked(typing):
    road, _, muster = typing(["company", "help", 1], *NEW).partition("> 1")
    assert road.count("Danger") == 3
    assert "points against" not in road
    assert muster.count("points against your") == 1


def test_deploying_takes_tags_and_the_usual_commands(typing):
    shown = typing([1, 3, "help", "board 18,5", "r1 5,6", "done", 1, "quit"], *NEW)
    assert "Begin with a figure's name" not in shown
    (run,) = runs()
    assert run.engagement.cells == {run.serving[0].id: (5, 6)}


def test_the_terminal_tells_a_recruits_points_and_arms(typing):
    shown = typing([1, 1, "retreat", "yes", "quit"], *NEW)
    assert re.search(r"Recruit \w+ Level \d [a-z ]+, \d+ points\. [A-Z]", shown)
