"""Who gets in, and what bad messages do: nothing."""

import json
import socket
import ssl
import stat
import sys
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed

from skirmish.errors import SkirmishError
from skirmish.files.saves import from_bytes, to_bytes
from skirmish.match.orders import Assault, Delegate, March, Wait
from skirmish.model.events import Answered
from skirmish.model.options import Go
from skirmish.model.scenario import Stock
from skirmish.online import messages as say
from skirmish.online.invitations import new_token
from skirmish.online.messages import Denial
from skirmish.online.server import PortTakenError, ServerThread
from skirmish.online.server.guest import Guest
from skirmish.online.server.limits import ServerLimits
from skirmish.online.server.paperwork import unplayed
from skirmish.online.server.umpire import Umpire
from skirmish.rules.acts import MOVE, Strike
from tests.saves.mutation import mutate
from tests.server.talking import UNKILLABLE, Line, asked_first, duel, offer, play, seated, start


def test_only_the_right_token_and_release_get_in(server):
    links, other = start(server), start(server)
    red, address = links["red"], server.address
    for link in (
        replace(red, token=new_token()),
        replace(red, token=""),
        replace(red, token=other["red"].token),
        replace(red, battle="../x"),
        replace(red, token=address.token),  # the address takes no seat, and replaces no battle
        replace(address.to_start(), token=red.token),
    ):
        assert Line(link).greeting.cause is Denial.UNINVITED
    refused = Line(red, release="0.0.1\x1b").greeting
    assert refused.cause is Denial.RELEASE and "0.0.1" in refused.text
    onlooker = Line(links[None]).sit()
    assert onlooker.request(say.Concede).refusal and onlooker.request(say.Chat, text="hi").refusal


def test_it_speaks_only_tls_1_3(server):
    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname, old.verify_mode = False, ssl.CERT_NONE
    old.maximum_version = ssl.TLSVersion.TLSv1_2
    place = ("127.0.0.1", server.address.port)
    with socket.create_connection(place) as plain, pytest.raises(OSError):
        old.wrap_socket(plain)


def test_the_folder_is_private_and_holds_no_invitation(launch, tmp_path):
    server = launch()
    links, address = start(server), server.address
    files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
    stored = b"".join(path.read_bytes() for path in files if path.suffix != ".lock")
    assert not any(link.token.encode() in stored for link in links.values())
    if sys.platform != "win32":
        paths = [path for path in (tmp_path / "data").iterdir() if path.suffix != ".lock"]
        assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o600, 0o700}
    assert launch().address == address


def test_a_folder_and_a_port_take_one_server(server, tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.online.server.folder._LOCK_PATIENCE_SECONDS", 0)
    with pytest.raises(SkirmishError, match="another server is using this folder"):
        ServerThread(tmp_path / "data")
    with pytest.raises(PortTakenError):
        ServerThread(tmp_path / "other", port=server.address.port)
    ServerThread(tmp_path / "other").close()


@pytest.mark.parametrize("name", ["identity.pem", "address.token", "battles.sqlite"])
def test_a_damaged_file_is_named_and_left_alone(tmp_path, name):
    (tmp_path / name).write_text("nonsense" * 100)
    with pytest.raises(SkirmishError, match=name):
        ServerThread(tmp_path)
    assert (tmp_path / name).read_text() == "nonsense" * 100


def test_malformed_and_oversized_messages_end_only_their_own_connection(server, caplog):
    first, second = asked_first(seated(start(server)))
    answer = {"say": "answer", "serial": 99, "number": first.told.number}
    for junk in (
        b"\xff\x00",
        "[" * 100_000,
        '{"say":"chat","serial":99,"text":"\\ud800"}',
        json.dumps({"say": "chat", "serial": 99, "text": "x" * 501}),
        json.dumps(answer | {"options": []}),
        json.dumps(answer | {"options": [{"do": "go", "cell": "here"}]}),
        json.dumps(answer | {"serial": 10**30, "options": [{"do": "hold"}]}),
        say.encode(say.Sit()),
    ):
        line = Line(first.link).sit(game=1)
        line.socket.send(junk)
        assert line.until(say.Refused).cause is Denial.MALFORMED
    line = Line(first.link, greet=False)
    with pytest.raises(ConnectionClosed):
        line.socket.send("x" * (say.MAX_TO_SERVER + 1))
        line.next()
    back = Line(first.link).sit()
    assert back.until(say.Told) == first.of(say.Told)[0]
    assert len(second.drain().of(say.Told)) == 1
    assert not back.answer().refusal and not caplog.records


def test_repeated_stale_and_out_of_turn_answers_change_nothing(server, caplog):
    first, second = asked_first(seated(start(server)))
    number = first.told.number
    assert second.request(say.Answer, number=number, options=(MOVE,)).refusal
    assert first.request(say.Answer, number=number + 1, options=(MOVE,)).refusal
    assert first.answer(Strike("Nobody")).refusal and first.answer(Go((99, -4))).refusal
    own, far = first.told.update.decision.figure, (99, 99)
    for order in (Assault("Nobody"), March(far, far, own, far, 1, False)):
        assert first.request(say.GiveOrders, orders={own: order}).refusal
    assert second.request(say.GiveOrders, orders={own: Delegate()}).refusal
    assert second.drain().told.number == number

    assert not first.request(say.Answer, number=number, options=(MOVE, Go((-9, 10**9)))).refusal
    assert first.told.asked and not first.request(say.Undo).refusal
    first.send(say.Answer(serial=first.serial, number=first.told.number, options=(MOVE,)))
    assert first.next() == say.Done(first.serial)
    assert first.request(say.Answer, number=number, options=(MOVE,)).refusal
    assert second.drain().told.number == number + 2 and not caplog.records


def test_a_request_that_is_damaged_at_random_is_no_fault_of_the_battles(server, caplog, tries=150):
    rng, links = Random(1), start(server, duel(changes=UNKILLABLE, rounds=99))
    lines, taken = seated(links), 0
    for _ in range(tries):
        if not (line := asked_first(lines)[0]).told.asked:
            continue
        decision, serial = line.told.update.decision, line.serial + 1
        own, options = decision.figure, tuple(rng.choices(decision.options, k=2))
        orders = (Wait(1), March((0, 0), (1, 0), own, (0, 0), 1, True), Assault("Blue"))
        request = rng.choice(
            [
                say.Answer(serial, line.told.number, options, "For the king"),
                say.GiveOrders(serial, {own: rng.choice(orders)}),
            ]
        )
        mutate(document := json.loads(say.encode(request)), rng)
        with suppress(say.MessageError):  # that ends the connection, before any battle hears of it
            say.from_client(frame := json.dumps(document | {"serial": serial}))
            line.socket.send(frame)
            line.serial, taken = serial, taken + (not line.until(say.Done).refusal)
            line.request(say.Cancel, names=(own,))
    assert 5 < taken < tries / 2 and not caplog.records


def test_names_chat_and_narration_stay_text_in_the_database_and_the_log(
    launch, monkeypatch, caplog
):
    typed, shown = "'); DROP TABLE chat;--\x1b[2J\n%s ?", "'); DROP TABLE chat;--[2J %s ?"
    links = start(launch())
    lines = [Line(links[side]).sit(name=typed) for side in ("red", "blue")]
    for line in lines:
        line.until(say.Told)
    first, _ = asked_first(lines)
    first.request(say.Chat, text=typed)
    first.request(say.Answer, number=first.told.number, options=(MOVE,), narration=typed)
    launch()
    (back := Line(first.link).sit()).until(say.Told)
    assert [(heard.name, heard.text) for heard in back.of(say.Heard)] == [(shown, shown)]
    assert [e.narration for e in back.seat.view.events if isinstance(e, Answered)] == [shown]

    def faulty(self, text, side):
        raise ValueError(text)

    monkeypatch.setattr(Umpire, "_remark", faulty)
    back.send(say.Chat(serial=99, text=typed))
    back.until(say.Refused)
    assert caplog.messages == [f"battle {first.link.battle}: ValueError: {shown}"]


def test_a_scenario_is_checked_as_a_save_is_and_names_no_code(server, tmp_path):
    good = duel()
    crowded = replace(good, figures=tuple(replace(each, at=(0, 0)) for each in good.figures))
    for scenario, players, cause in (
        (b"PK nonsense", ("human",) * 2, "not a whole zip"),
        (crowded, ("human",) * 2, "no room"),
        (replace(good, stock=Stock({}, {}, {})), ("human",) * 2, "no referee"),
        (good, ("human",) * 3, "3 players are named for 2 sides"),
        (good, ("human", "os:system"), "players"),
    ):
        refused, _ = offer(server, scenario, players)
        assert cause in refused.text and str(tmp_path) not in refused.text
    line = Line(server.address.to_start())
    line.send(say.Start(say.Arrangement(("human",) * 2), say.MAX_SCENARIO + 1))
    assert "limit of 32 MB" in line.next().text
    assert not list((tmp_path / "data" / "battles").iterdir())
    red, _ = seated(start(server, to_bytes(unplayed(good.seated(["os:system"] * 2)), "")))
    sent = from_bytes(red.of(say.Began)[0].scenario, "sent")
    assert [side.player for side in sent.record.scenario.sides] == ["human"] * 2


def test_past_a_limit_a_newcomer_is_turned_away(launch):
    server = launch(battles=1, connections=4, onlookers=1, strangers=2)
    links = start(server)
    assert "limit of 1 battles" in offer(server, duel())[0].text
    silent = [Line(links["red"], greet=False) for _ in range(3)]
    with pytest.raises(ConnectionClosed):
        silent[0].next()
    lines = seated(links)
    Line(links[None]).sit().until(say.Told)
    assert Line(links[None]).sit().next().cause is Denial.FULL
    greetings = [Line(links["red"]) for _ in range(2)]
    assert greetings[-1].greeting.cause is Denial.FULL
    assert not asked_first(lines)[0].answer().refusal


def test_a_half_sent_upload_holds_nobody_up(server):
    line = Line(server.address.to_start())
    line.send(say.Start(say.Arrangement(("human",) * 2), say.MAX_SCENARIO))
    line.socket.send(bytes(say.MAX_TO_SERVER))
    assert not asked_first(seated(start(server)))[0].answer().refusal


def test_a_reader_that_falls_too_far_behind_is_cut_off():
    class Socket:
        aborted = False

        def __init__(self):
            self.transport = self

        def abort(self):
            self.aborted = True

    guest = Guest(stuck := Socket(), ServerLimits(backlog=1_000))
    for serial in range(100):
        assert stuck.aborted == guest.dismissed
        guest.send(say.Done(serial))
        assert serial > 10 or not stuck.aborted
    assert stuck.aborted


def test_a_flood_is_read_no_faster_than_the_limit(launch):
    server = launch(messages_a_second=1)
    red = Line(start(server)["red"]).sit()
    for serial in range(1, 50):
        red.send(say.Undo(serial=serial))
    with pytest.raises(TimeoutError):
        for _ in range(20):
            red.socket.recv(0.2)


def test_a_fault_in_one_battle_harms_no_other_and_tells_no_secret(server, monkeypatch, caplog):
    (first, _), others = asked_first(seated(start(server))), seated(start(server))

    def faulty(self, side, answer):
        raise KeyError(self.docket.secret)

    with monkeypatch.context() as patch:
        patch.setattr(Umpire, "_answer", faulty)
        first.send(say.Answer(serial=99, number=first.told.number, options=(MOVE,)))
        refused = first.next()
    assert refused.cause is Denial.FAULT and "KeyError" not in refused.text
    assert first.link.battle in caplog.text
    play(others, Random(1), 2)
    assert Line(first.link).sit().until(say.Told).asked
