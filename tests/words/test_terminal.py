"""`play --text`, typed at as a player would."""

import io
import random
import re

import pytest

from skirmish import lessons, words
from skirmish.board import HexGrid
from skirmish.cli import main
from skirmish.cli.text import play_text
from skirmish.cli.text.board import draw_board
from skirmish.cli.text.tags import Tags
from skirmish.engine.battle import Battle
from skirmish.engine.tables import strike_table
from skirmish.files import saves
from skirmish.files.scenario import scenario_from
from skirmish.match import Match
from skirmish.model import events as e
from skirmish.model.options import Use
from skirmish.model.state import opening_state
from skirmish.model.weapons import Motion
from tests.rules.sparring import MACE, SPEAR, SWORD
from tests.staging import only, play, scenario_on
from tests.ui.battle.player import duel

IN_TURN = {"preset": "skirmish", "initiative": "dex-fixed"}
QUICK = MACE | {"dex": 19}


def skirmish(picture="..A.d..", rules=IN_TURN, **figures):
    return Battle(scenario_on(picture, rules=rules, **{"A": QUICK, "d": MACE} | figures), seed=1)


def drawn(scenario, width=80, centre=(0, 0), offered=()):
    board = draw_board(
        opening_state(scenario), Tags(opening_state(scenario)), width, centre, offered
    )
    return [line.rstrip() for line in board.plain.splitlines()]


def test_a_square_board_shows_ground_figures_and_cells_on_offer():
    scenario = scenario_on("A.~# ,+:d", A={}, d={})
    assert drawn(scenario, offered={(1, 0), (2, 0)}) == [
        "   0  1  2  3",
        "0  R1 *  ~* #",
        "1  ,  +  :  B1",
    ]


def test_hex_rows_and_columns_are_staggered():
    assert drawn(scenario_on("A.. ..d", grid="hex", A={}, d={}))[1:] == [
        "0  R1  .   .",
        "1    .   .   B1",
    ]
    board = {"grid": "hex", "stagger": {"axis": "x", "index": "odd"}, "rows": ["...", "..."]}
    flat = scenario_on("A.. ..d", extra={"board": board}, A={}, d={})
    assert flat.board.grid == HexGrid("x", "odd")
    assert drawn(flat)[1:] == ["0  R1    .", "      .", "1  .     B1", "      ."]


def test_a_big_board_shows_the_part_that_fits():
    sides = [{"name": name, "figures": [{"at": [at, at]}]} for name, at in (("a", 0), ("b", 150))]
    scenario = scenario_from({"board": {"rows": ["." * 200] * 200}, "sides": sides})
    lines = drawn(scenario, width=70, centre=(150, 150))
    assert len(lines) < 30 and max(map(len, lines)) <= 70
    assert "B1" in "".join(lines) and "A1" not in "".join(lines)


@pytest.mark.parametrize("preset", ["skirmish", "cards", "opposed", "crt", "classic"])
def test_a_whole_battle_is_played_by_numbers(type_in, preset):
    battle = skirmish("A..d", preset, A=SWORD, d=SPEAR)
    out = type_in(battle, *["1"] * 300)
    assert battle.result and "skirmish replay" in out
    assert out.count("-- Round") == battle.state.round


def test_computer_players_need_no_input(type_in):
    battle = skirmish()
    assert "swings a mace" in type_in(battle, players=("normal", "normal"))
    assert battle.result


def test_answers_are_numbered_with_their_odds_and_can_be_typed_by_name(type_in):
    battle = skirmish()
    out = type_in(battle, "b1", "LOW")
    assert re.search(r"1 +Strike d \(B1\) +out \d+%, lands \d+%, \d\.\d damage", out)
    assert only(e.Aimed, battle.events)[0].zone == "low"


@pytest.mark.parametrize("cell", ["1,0", "1 0", "go 1, 0", "[1, 0]"])
def test_a_typed_cell_moves_there_and_undo_takes_it_back(type_in, cell):
    moved, undone = skirmish(), skirmish("..A..d", A=QUICK | {"weapons": ["mace", "axe"]})
    before = undone.events
    type_in(moved, cell)
    assert only(e.Moved, moved.events)[0].path == ((1, 0),)
    out = type_in(undone, "auto foregone", cell, "undo", "undo")
    assert out.count("Taken back.") == 1 and "Undo cannot go back" in out
    assert undone.events == before


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("9", "Type a number from 1 to 2."),
        ("9" * 5000, "Type a number from 1 to 2."),
        ("strike d", "d is out of range from here. Move first."),
        ("0,0", "This figure cannot stand there."),
        ("7,0", "Another figure stands there."),
        ("6,0", "That is too far"),
        ("hlod", 'Did you mean "Hold"?'),
        ("look nobody", 'No figure is "nobody"'),
        ("auto all", 'No order is "all"'),
        ("hint", "Hint: Move (1), to 5,0."),
        ("look b1", "SR free, MR ideal"),
        ("help", "COLUMN,ROW"),
    ],
    ids=lambda value: value[:20],
)
def test_commands_and_slips_get_a_reply_and_change_nothing(type_in, line, reply):
    battle = skirmish("#.A....d")
    before = battle.events
    assert reply in type_in(battle, line)
    assert battle.events == before


def test_a_standing_order_can_be_switched(type_in):
    assert "How does A strike d?" not in type_in(skirmish(A=QUICK | SWORD), "1")
    assert "How does A strike d?" in type_in(skirmish(A=QUICK | SWORD), "auto motions", "1")


def test_narration_goes_with_the_next_answer(type_in):
    assert 'A: "Have at you!"' in type_in(skirmish(), "1", "say Have at you!", "high")


def test_users_text_is_printed_as_text(type_in):
    name = "[bold]:smile:\x1b[2J\x07x"
    battle = skirmish(extra={"title": "[red]T\x1b]0;t\x07"}, d=MACE | {"name": "[bold]:smile:"})
    out = type_in(battle, "look b1", f"say {name}", "1", "low", "log")
    assert "Strike [bold]:smile:" in out and 'A: "[bold]:smile:[2Jx"' in out and "[red]T" in out
    assert "\x1b" not in out and "\x07" not in out


def test_bytes_that_are_no_text_spoil_only_their_own_line(monkeypatch):
    battle = skirmish()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff\n1\n"), encoding="utf-8"))
    play_text(Match(battle, ("human", "normal")))
    assert battle.decision.kind == "aim"


def test_two_players_hand_over_and_the_aim_stays_secret(type_in):
    out = type_in(skirmish(), "", "1", "high", "", players=("human", "human"))
    blues_screen = out.rpartition("\n" * 20)[2]
    assert blues_screen.startswith("Blue to play.")
    assert "the aim face down" in blues_screen and "mace high" not in blues_screen


def test_each_player_sees_only_their_own_lower_cards(type_in):
    out = type_in(skirmish(rules="skirmish"), "", "hold", "", players=("human", "human"))
    for screen in out.split("to play.")[1:]:
        asked = re.search(r"(\w)1> ", screen)[1]
        assert re.findall(r"^(\w)1 .* \?", screen, re.MULTILINE) == [{"R": "B", "B": "R"}[asked]]


@pytest.mark.parametrize("ending", [(), ("quit",)])
def test_quitting_or_running_out_of_input_leaves_a_save_that_resumes(
    type_in, monkeypatch, capsys, ending
):
    battle = skirmish()
    out = type_in(battle, "1", *ending)
    path = saves.latest_unfinished().path
    assert str(path) in out and saves.load(path).events == battle.events
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["play", str(path), "--text", "--players", "human,normal"]) == 0
    assert "Where does A aim at d?" in capsys.readouterr().out


def test_saving_by_name_asks_before_it_replaces(type_in, tmp_path):
    battle, path = skirmish(), tmp_path / "mine.skirmish"
    type_in(battle, f"save {path}", "1", f"save {path}", "n")
    assert saves.load(path).decision.kind == "act"
    type_in(battle, f"save {path}", "y")
    assert saves.load(path).decision.kind == "aim"


def test_a_save_that_fails_says_why_and_play_goes_on(type_in, tmp_path):
    (tmp_path / "file").touch()
    battle = skirmish()
    assert "Saved as" not in type_in(battle, f"save {tmp_path}/file/x.skirmish", "1")
    assert battle.decision.kind == "aim"


@pytest.mark.parametrize("preset", ["skirmish", "opposed"])
def test_nothing_that_is_typed_breaks_the_game(type_in, preset):
    lines = [*"123456", "", "undo", "hint", "look", "look 99,99", "board 500,500", "log 0", "b1"]
    lines += ["r1", "move", "hold", "close b1", "attack r1", "2,0", "4,1", "figures", "goals", "²"]
    lines += ["auto defences", "auto nudges", "auto presses", "auto dodge cells", "say", "٣", "-"]
    battle = skirmish("A..d.. B..e..", preset, A=SWORD, B=SPEAR, d=SPEAR, e=SWORD)
    type_in(battle, *random.Random(1).choices(lines, k=200), players=("human", "human"))
    assert only(e.Struck, battle.events)


def test_the_board_and_the_first_question_fit_a_terminal_of_24_lines(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["play", "ford", "--text", "--players", "human,human", "--rules", "classic"]) == 0
    lines = capsys.readouterr().out.splitlines()
    top = next(at for at, line in enumerate(lines) if line.split()[:3] == ["0", "1", "2"])
    prompt = next(at for at, line in enumerate(lines) if re.match(r"[RB]\d+>", line))
    assert 0 < prompt - top < 24


@pytest.mark.parametrize(("answers", "ticked"), [(1, set()), (200, {"lesson-2-bluff"})])
def test_a_lesson_is_ticked_only_when_played_to_its_end(monkeypatch, answers, ticked):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * answers))
    assert main(["play", "lesson-2-bluff", "--text"]) == 0
    assert lessons.finished() == ticked


def test_a_strike_is_listed_with_the_odds_of_its_best_motion(type_in):
    battle = skirmish("..A.d..", A=SWORD | {"dex": 19}, d=MACE | {"armour": "mail"})
    motions = (Motion.SWING, Motion.THRUST)
    tables = [strike_table(battle.state, "A", "d", Use("sword", motion)) for motion in motions]
    worst, best = sorted((table.overall for table in tables), key=lambda odds: odds.balance)
    out = type_in(battle)
    assert words.odds(best) in out and words.odds(worst) not in out


@pytest.mark.parametrize("typed", ["undo", "1"])
def test_only_enter_shows_the_next_players_cards(type_in, typed):
    battle = skirmish()
    before = battle.events
    out = type_in(battle, "", "hold", typed, players=("human", "human"))
    assert "B1> " not in out
    assert (battle.events == before) == (typed == "undo")


def test_play_goes_on_after_an_undo_at_the_hand_over(type_in):
    battle = skirmish()
    out = type_in(battle, "undo", "", "hold", "undo", "", "1,0", players=("human", "human"))
    assert "Undo cannot go back" in out
    assert only(e.Moved, battle.events)[0].figure == "A"


def test_undo_is_refused_once_a_dodge_has_shown_the_aim(type_in):
    battle = duel("S.w. ....")
    play(battle, "strike w", "use sword swing", "aim low")
    out = type_in(battle, "dodge", "undo", players=("normal", "human"))
    assert "Undo cannot go back" in out
    assert "Taken back" not in out


@pytest.mark.parametrize(("picture", "reason"), [("ACd ...", "C is"), ("A#d ...", "A wall is")])
def test_a_refused_strike_names_what_is_in_the_way(type_in, picture, reason):
    friends = {"C": MACE | {"dex": 3}} if "C" in picture else {}
    assert f"{reason} in the way." in type_in(skirmish(picture, **friends), "b1")


def army():
    picture = "AB.................. C..................d"
    return skirmish(picture, B=MACE, C=SPEAR)


def test_a_march_is_previewed_told_in_one_line_and_can_be_cancelled(type_in):
    said = type_in(
        army(), "march all to 6,0", "n", "march r1-r2, C to 6,0", "", "cancel r1", "orders"
    )
    assert said.count("3 figures will march to 6,0, in about 2 rounds.") == 2
    assert "No order was given." in said
    assert re.search(r"^\w, \w and \w march\.$", said, re.MULTILINE)
    assert "You will be asked for A again." in said
    assert said.count("\nR2 R3: marching to 6,0.") == 2


def test_a_side_that_the_computer_plays_can_be_taken_back_each_round(type_in):
    said = type_in(army(), "computer all", "hold", "cancel", "hold all")
    assert "R1 R2 R3: played by the computer." in said
    assert "type cancel to answer for them" in said
    assert "3 figures will hold this round." in said


def test_an_attack_order_runs_to_the_end_and_bad_orders_say_why(type_in):
    bad = ("march", "march r9 to 1,1", "attack r2 with all", "computer", "cancel", "help")
    said = type_in(army(), *bad, "attack b1 with all", "run")
    for reply in ("Say who marches", "none of your figures", "Say whom", "no such order", "WHO is"):
        assert reply in said
    assert "Victory for" in said


def test_conceding_needs_a_yes(type_in):
    said = type_in(army(), "concede", "", "concede", "y")
    assert "The battle goes on." in said
    assert "Victory for Blue in round 1: the losing side has given up." in said
    assert "Defeat in round 1: your side has given up." in said
