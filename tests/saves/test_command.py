"""`skirmish replay`, and its exports."""

import json
from io import BytesIO

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from skirmish import words
from skirmish.cli import main
from skirmish.draw.film import Film
from skirmish.engine.battle import Battle
from skirmish.engine.timeline import Timeline
from skirmish.files.scenario import load_scenario
from skirmish.lab.export import gif
from skirmish.lab.export.chronicle import _marching, chronicle
from skirmish.lab.export.markdown import plain
from skirmish.model.state import opening_state, state_hash
from skirmish.release import VERSION
from tests.saves.battles import edit, finished, first_event, played, saved, scrap

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = "<b>&amp; *a* _b_ `c` [d](e) ![f](g) ~~h~~ | \\ <http://i>"


@pytest.fixture
def path(tmp_path):
    return saved(finished(), tmp_path)


def run(capsys, *arguments):
    status = main(["replay", *map(str, arguments)])
    printed = capsys.readouterr()
    return status, printed.out + printed.err


def test_the_summary(path, capsys):
    battle = finished()
    status, out = run(capsys, path, "--verify", "--json")
    expected = {
        "format": 3,
        "actions": battle.action_count,
        "rounds": battle.state.round,
        "finished": True,
        "winner": battle.result.winner,
        "state_hash": state_hash(battle.state),
        "verified": True,
    }
    assert status == 0
    assert expected.items() <= json.loads(out).items()


@pytest.mark.parametrize(
    ("tag", "which", "change"),
    [
        ("answered", {"kind": "act"}, lambda e: e.update(option={"do": "stand-up"})),
        ("answered", {"kind": "where"}, lambda e: e["option"].update(cell=[0, 2])),
        ("rolled", {}, lambda e: e.update(faces=[face % 6 + 1 for face in e["faces"]])),
        ("wounded", {}, lambda e: e.update(damage=e["damage"] + 1)),
        ("moved", {}, lambda e: e.update(figure="Nobody")),
    ],
)
def test_verify_names_the_action_of_a_planted_change(path, capsys, tag, which, change):
    def plant(battle):
        number, event = first_event(battle, tag, **which)
        change(event)
        return number

    number = edit(path, "battle.json", plant)
    status, out = run(capsys, path, "--verify")
    assert (status, f"action {number}," in out) == (1, True)
    status, out = run(capsys, path, "--verify", "--json")
    assert (status, json.loads(out)["discrepancy"]["action"]) == (1, number)


def test_verify_names_both_releases(path, capsys):
    edit(path, "header.json", lambda header: header.update(release="0.0.1"))
    edit(path, "battle.json", lambda battle: battle.update(seed=-1))
    status, out = run(capsys, path, "--verify")
    assert (status, "0.0.1" in out, VERSION in out) == (1, True, True)


def test_bad_input_exits_with_2(path, capsys, tmp_path):
    assert run(capsys, path, "--export", tmp_path / "out.mp4")[0] == 2
    assert run(capsys, path, "--export", path / "out.md")[0] == 2
    path.write_text("not a save")
    assert [run(capsys, path, flag)[0] for flag in ("--verify", "--json")] == [2, 2]


def test_the_chronicle_tells_every_wound_and_the_result(path, capsys, tmp_path):
    battle = finished()
    assert run(capsys, path, "--export", tmp_path / "story.MD")[0] == 0
    story = (tmp_path / "story.MD").read_text("utf-8")
    entries = words.narrate(battle.events, opening_state(battle.scenario))
    telling = [e.text for e in entries if e.weight >= words.Weight.TELLING and e.topic == "blow"]
    assert telling
    assert all(text in story for text in [*telling, words.result(battle.state)])
    assert story.count("## Round ") == battle.state.round


@pytest.mark.parametrize("text", [MARKUP, "# a", "- a", "12. a", "1) a", "> a", "===", "+ a"])
def test_users_text_stays_text_in_markdown(text):
    _, inline, _ = MARKDOWN.parse(plain(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


def test_the_chronicle_quotes_narration_as_it_was_typed():
    battle = Battle(replace(scrap(), title=MARKUP, briefing=MARKUP), 1)
    battle.answer(battle.decision.options[0], f"{MARKUP}\n\n\x1b")
    tokens = MARKDOWN.parse(chronicle(Timeline(battle.record())))
    pieces = [child for token in tokens for child in token.children or ()]
    assert sum(MARKUP in piece.content for piece in pieces if piece.type == "text") == 3
    assert not any("\x1b" in piece.content for piece in pieces)


def test_the_gif_moves_and_a_long_one_is_trimmed(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(gif, "MOST_FRAMES", 6)
    path = saved(played(scrap("classic")), tmp_path)
    assert run(capsys, path, "--export", tmp_path / "battle.gif")[0] == 0
    with Image.open(tmp_path / "battle.gif") as film:
        assert film.n_frames == 6
        first = film.convert("RGB")
        film.seek(5)
        board = (0, 40, film.width, film.height - 60)
        assert ImageChops.difference(first, film.convert("RGB")).crop(board).getbbox()


def test_the_gif_keeps_the_colours_of_the_board(monkeypatch):
    monkeypatch.setattr(gif, "_takes", lambda timeline: [gif.Take(timeline.end, "", 100)])
    timeline = Timeline(Battle(load_scenario("ford"), 1).record())
    film = Film(timeline.record.scenario, timeline.end.occupied)
    true = Image.frombytes("RGB", film.size, film.frame(gif.Take(timeline.end, "", 100)))
    with Image.open(BytesIO(gif.gif(timeline))) as shown:
        errors = ImageStat.Stat(ImageChops.difference(true, shown.convert("RGB"))).rms
    assert max(errors) < 4  # of 255


def test_verify_says_when_an_answer_was_never_on_offer(path, capsys):
    def plant(battle):
        first_event(battle, "answered", kind="where")[1]["option"].update(cell=[2, 2])  # the wall

    edit(path, "battle.json", plant)
    assert "do not offer that answer" in run(capsys, path, "--verify")[1]


def test_check_says_how_far_a_save_has_got(path, capsys):
    assert main(["check", str(path)]) == 0
    battle = finished()
    told = f"{battle.action_count} actions, which ended in round {battle.state.round}"
    assert told in capsys.readouterr().out


def test_three_sides_march_without_a_string_of_whiles():
    scenario = load_scenario("three-roads")
    walkers = {placed.side: placed.name for placed in scenario.figures}
    told = _marching(opening_state(scenario), set(walkers.values()))
    assert (told.count("changes ground"), told.count("while")) == (3, 0)


def test_nothing_in_the_chronicle_has_to_agree_with_a_sides_name():
    battle = finished()
    story = chronicle(Timeline(battle.record()))
    assert all(f"For **{words.side(side.name)}**: " in story for side in battle.scenario.sides)
    reckoning = story.partition("## Luck and play")[2]
    assert "the dice were" in reckoning
    assert "its" not in reckoning.lower().split()
    reds = {placed.name for placed in battle.scenario.figures if placed.side == "red"}
    assert _marching(battle.state, reds) == "every figure of Red is on the move"
