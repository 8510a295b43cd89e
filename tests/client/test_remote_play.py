"""The client and its commands, against a real server."""

import io
import json
import os
import random
import stat
import sys
from contextlib import ExitStack

import pytest
from msgspec.structs import replace
from PIL import Image

from skirmish.bots.orders import NO_ORDERS
from skirmish.cli import main
from skirmish.errors import SkirmishError
from skirmish.files import catalogue, saves
from skirmish.files.warbands import Warband
from skirmish.match.orders import Delegate
from skirmish.model.tokens import Token
from skirmish.online.client import forget, host_battle, joined_battles, look_at
from skirmish.online.messages import MAX_TO_SERVER, Clock, Remedy
from tests.client.mock import duel, until
from tests.staging import scenario_on


@pytest.fixture
def hosted(address):
    return host_battle(address, duel(), ["human", "human"])


def seated(sit, hosted):
    pair = [sit(url, side.title(), orders=NO_ORDERS) for side, url in hosted.invitations.items()]
    until(lambda: all(match.started for match in pair), *pair)
    return pair


def play_out(*matches):
    rng = random.Random(1)

    def is_over():
        for match in matches:
            if match.waits_for_human:
                seat = match.seats[match.side]
                seat.answer([rng.choice(seat.view.decision.options)])
        return all(match.finished for match in matches)

    until(is_over, *matches)


def run(capsys, *arguments):
    return main([*map(str, arguments)]), *capsys.readouterr()


@pytest.fixture
def typing(monkeypatch, tmp_path):
    def type_in(*lines):
        (path := tmp_path / "typed").write_text("".join(f"{line}\n" for line in lines))
        monkeypatch.setattr(sys, "stdin", opened.enter_context(path.open()))

    with ExitStack() as opened:
        yield type_in


def test_a_battle_lands_in_the_library_once_and_a_rematch_has_new_dice(sit, hosted):
    pair, onlooker = seated(sit, hosted), sit(hosted.watch)
    assert {joined.side for joined in joined_battles()} == {"red", "blue"}
    with pytest.raises(SkirmishError, match="once it ends"):
        pair[0].save().result()
    play_out(*pair, onlooker)
    assert [match.dice_fault for match in (*pair, onlooker)] == [None] * 3
    assert [entry.path for entry in saves.entries()] == [pair[0].path] == [pair[1].path]
    assert joined_battles() == []
    for match in pair:
        match.offer_rematch()
    until(lambda: all(match.rematch for match in pair), *pair)
    again = seated(sit, hosted)
    again[0].seats["red"].concede()
    play_out(*again)
    first, second = (match.replay().pledge for match in (pair[0], again[0]))
    assert len({*first.contributions.values(), *second.contributions.values()}) == 4
    assert (again[0].dice_fault, again[0].notice(), len([*saves.entries()])) == (None, None, 2)


def test_a_seat_is_listed_privately_and_can_be_taken_up_again(sit, hosted, capsys, home):
    pair = seated(sit, hosted)
    asked = pair[0].seats[None].view.decision.side
    for match in pair:
        match.close()
    listed = json.loads(run(capsys, "join", "--json")[1])["battles"]
    assert [(each["side"] == asked, each["waits_for_you"]) for each in listed] == [
        (True, True),
        (False, False),
    ]
    if os.name == "posix":
        private = [home / "joined", *(home / "joined").iterdir()]
        assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in private} == {0}
    forget(hosted.invitations["blue"])
    red, blue = seated(sit, hosted)
    play_out(red, blue)
    assert (red.notice(), red.dice_fault, blue.dice_fault) == (None, None, None)
    assert "added nothing to the dice" in blue.notice()


def test_a_warband_brings_its_tokens_however_heavy_they_are(sit, address):
    noise = Image.frombytes("RGB", (128, 128), random.Random(1).randbytes(3 * 128**2))
    noise.save(file := io.BytesIO(), "WEBP")
    orc = replace(catalogue.profiles()["orc"], token=Token("orc.png", file.getvalue()))
    assert 25 * len(orc.token.picture) > MAX_TO_SERVER
    field = scenario_on("A" + "." * 30 + "a", A="swordsman", a="orc")
    links = host_battle(address, field, ["human", "human"], budget=9_999).invitations
    red, blue = sit(links["red"], warband=Warband("Horde", (orc,) * 25)), sit(links["blue"])
    until(lambda: blue.started, red, blue)
    assert sum(bool(placed.character.token) for placed in blue.scenario.figures) == 25


def test_a_win_can_be_claimed_on_time(sit, address):
    pair = seated(sit, host_battle(address, duel(), ["human", "human"], clock=Clock(1)))
    late = pair[0].seats[None].view.decision.side
    (other,) = (match for match in pair if match.side != late)
    until(lambda: any(chair.late for chair in other.chairs), other)
    assert (other.time_left(late), other.time_left(other.side)) == (0, 1)
    other.overtime(late, Remedy.CLAIM)
    until(lambda: other.finished, other)
    assert (other.seats[None].view.state.verdict.winner, other.dice_fault) == (other.side, None)
    until(lambda: other.chat, other)
    told = f"Time is up for {late.title()}, and the win is claimed by {other.side.title()}."
    assert other.chat[-1].text == told


def test_a_bot_prints_what_replay_would_and_replaces_no_other_battle(sit, hosted, capsys, tmp_path):
    blue, path = sit(hosted.invitations["blue"]), tmp_path / "game.skirmish"
    red = sit(hosted.invitations["red"])
    until(lambda: blue.started, blue)
    red.close()
    blue.seats["blue"].order({"a": Delegate()})
    command = ["join", hosted.invitations["red"], "--player", "Random", "--save", path]
    for _ in range(2):
        assert run(capsys, *command) == run(capsys, "replay", path, "--json")
    path.write_text("mine")
    status, _, err = run(capsys, *command)
    assert (status, "--force" in err, path.read_text()) == (2, True, "mine")


def test_the_terminal_keeps_chat_as_text_and_concedes(sit, hosted, capsys, typing):
    blue = sit(hosted.invitations["blue"], "[red]Bo")
    until(lambda: blue.side, blue)
    blue.say("[bold]hi[/]\x1b[2J\nRed says: no")
    until(lambda: blue.chat, blue)
    typing("chat well met", "look b1", "who", "concede", "y", "1")
    status, out, _ = run(capsys, "join", hosted.invitations["red"], "--text", "--name", "Al")
    assert status == 0
    assert "Blue ([red]Bo) says:  [bold]hi[/][2J Red says: no\n" in out
    assert "\x1b" not in out
    assert "The dice were fair" in out
    until(lambda: blue.finished, blue)
    assert (blue.chat[-1].name, blue.chat[-1].text) == ("Al", "well met")


def test_the_terminal_tells_the_terms(sit, address, capsys, typing):
    links = host_battle(address, duel(), ["human"] * 2, 900, Clock(600)).invitations
    blue = sit(links["blue"], "Bo")
    until(lambda: any(chair.taken for chair in blue.chairs), blue)
    typing("quit")
    out = " ".join(run(capsys, "join", links["red"], "--text", "--name", "Al")[1].split())
    assert "up to 900 points. Each person has 10 min. Whoever first joins without --warband" in out
    assert "Red (Al)" in out and "(human)" not in out


def test_host_invites_every_side_and_takes_terms(address, capsys):
    terms = ["--budget", "90", "--clock", "1h 30m + 10 s"]
    status, out, _ = run(capsys, "host", "ford", "--server", address, "--json", *terms)
    invitations = json.loads(out)["invitations"]
    welcome = look_at(invitations["blue"])
    assert (status, [*invitations], welcome.side) == (0, ["red", "blue"], "blue")
    assert (welcome.terms.budget, welcome.terms.clock) == (90, Clock(5400, 10))


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--clock", "20", "Give each number its unit"),
        ("--clock", "0s", "from 1s"),
        ("--budget", "0", "from 1 to"),
        ("--players", "human,mine:Bold", "join INVITATION --player mine:Bold"),
    ],
)
def test_host_names_what_is_wrong(option, value, cause, address, capsys):
    status, _, err = run(capsys, "host", "ford", "--server", address, option, value)
    assert (status, cause in err) == (2, True)
