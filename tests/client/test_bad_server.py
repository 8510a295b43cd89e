"""Whatever a server sends, the player gets a battle that can be shown, or a plain error."""

import json
import random
import socket
from contextlib import suppress

import pytest
from msgspec.structs import replace
from websockets import Headers, Response

from skirmish import words
from skirmish.cli import main
from skirmish.cli.text.choices import Choices
from skirmish.cli.text.tags import Tags
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.match import Seat
from skirmish.online import messages as m
from skirmish.online.client import LinkState, host_battle, look_at
from skirmish.online.client.checks import receive_checked
from skirmish.online.invitations import Admits
from tests.client.mock import (
    ADDED,
    as_json,
    asking_red,
    changed,
    concluded,
    duel,
    fought,
    script,
    told,
    until,
)
from tests.saves.mutation import mutate

OTHER = "07" * 32
WHOLE, ASKING = script(fought()), script(asking_red())


def join(capsys, invitation):
    status = main(["join", invitation, "--player", "random"])
    return status, *capsys.readouterr()


def test_an_honest_script_passes(mock, capsys):
    status, out, err = join(capsys, mock.recite(WHOLE))
    assert (status, err) == (0, "")
    assert json.loads(out)["fair_dice"]["contributions"] == ADDED


def test_the_token_is_not_sent_to_another_certificate(mock):
    mock.recite(WHOLE)
    with pytest.raises(SkirmishError, match="another fingerprint"):
        look_at(str(replace(mock.link, fingerprint="a" * 52)))
    look_at(str(mock.link))
    assert [type(message) for message in mock.received] == [m.Hello]


def test_neither_a_proxy_nor_a_redirect_is_followed(mock, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as elsewhere:
        place = f"127.0.0.1:{elsewhere.getsockname()[1]}"
        monkeypatch.setenv("https_proxy", f"http://{place}")
        for exception in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(exception, raising=False)
        invitation = mock.recite(WHOLE)
        mock.refusal = Response(302, "Found", Headers(Location=f"wss://{place}/"))
        with pytest.raises(SkirmishError, match="status 302"):
            look_at(invitation)
        elsewhere.setblocking(False)
        with pytest.raises(BlockingIOError):
            elsewhere.accept()


def test_a_port_with_no_server_is_named(mock):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        port = unheard.getsockname()[1]
        with pytest.raises(SkirmishError, match=f"127.0.0.1:{port} cannot be reached: nothing"):
            look_at(str(replace(mock.link, port=port)))


def _update(**fields):
    return changed(ASKING, "told", update=replace(ASKING["told"].update, **fields))


def _decision(**fields):
    return _update(decision=replace(ASKING["told"].update.decision, **fields))


NONSENSE = {
    "cannot be read": ["{"],
    "nested past the limit": ["[" * 100_000],
    "runs release 9.9": changed(WHOLE, "welcome", release="9.9\x1b"),
    "says: No such battle": [m.Refused(m.Denial.UNINVITED, "No such\x1b\nbattle.")],
    "`told` message is out of turn": [WHOLE["told"]],
    "sides do not make a battle": changed(WHOLE, "welcome", side="green"),
    "before the battle began": [WHOLE[name] for name in ("welcome", "seated", "told")],
    "not a whole zip file": changed(WHOLE, "began", scenario=b"PK"),
    "changed its commitment": changed(WHOLE, "began", commitment=OTHER),
    "events are missing": _update(start=5),
    "action has no start": _update(under_way=999),
    "neither ends nor goes on": _update(decision=None),
    "about no figure": _decision(figure="nobody"),
    "not the rules' own": _decision(options=()),
    "battle that is not over": ASKING | {"end": WHOLE["concluded"]},
    "chat is from no side": ASKING | {"chat": m.Heard(1, "green", "", "")},
}


@pytest.mark.parametrize("cause", NONSENSE)
def test_nonsense_gets_a_message_that_names_it(cause, mock, capsys):
    status, out, err = join(capsys, mock.recite(NONSENSE[cause]))
    assert (status, out) == (2, "")
    assert cause in err
    assert "\x1b" not in err


def test_an_oversized_message_is_refused(mock, capsys, monkeypatch):
    monkeypatch.setattr(m, "MAX_TO_CLIENT", 2**20)
    status, _, err = join(capsys, mock.recite(["x" * (2**20 + 1)]))
    assert (status, "past the limit of 1 MB" in err) == (2, True)


def test_an_update_that_passes_can_be_shown():
    rng, passed = random.Random(1), 0
    sound = [told(asking_red()), told(fought())]
    for index in range(120):
        document, seat = as_json(sound[index % 2]), Seat(None, duel(), "red")
        mutate(document["update"], rng)
        with suppress(m.MessageError):
            receive_checked(seat, m.from_server(json.dumps(document)).update)
            view, passed = seat.view, passed + 1
            words.RunningLog(duel()).add(view.events)
            if view.decision and view.decision.options:
                Choices(view, view.decision, Tags(view.state)).rows()
    assert 5 < passed < 60


def test_a_server_chooses_no_path_and_names_no_code(mock, capsys, home):
    scenario = replace(duel(), title="../../../out").seated(["human", "os:abort"])
    record = replace(fought().record(), scenario=scenario)
    opening = saves.to_bytes(replace(record, actions=()), "../../id")
    sly = changed(WHOLE, "began", scenario=opening) | {"concluded": concluded(record)}
    status, out, _ = join(capsys, mock.recite(sly))
    assert (status, json.loads(out)["players"]["blue"]) == (0, "normal")
    assert [path.parent.name for path in home.rglob("*.skirmish")] == ["autosaves"]


def test_an_invitation_is_never_a_command(mock):
    seats = {"red": "a" * 26, "blue": "; echo mine".ljust(26, "a")}
    mock.recite([m.Admitted("1"), 2, m.Started(seats, "a" * 26)])
    address = replace(mock.link, admits=Admits.SERVER)
    with pytest.raises(SkirmishError, match="token is not one"):
        host_battle(str(address), duel(), ["human", "human"])


def _ending(record):
    return WHOLE | {"concluded": concluded(record)}


def _loaded():
    """The battle was played on other dice, under the pledge that was promised."""
    battle, honest = fought(secret=OTHER), fought().record()
    record = replace(battle.record(), pledge=honest.pledge, seed=honest.seed)
    return _ending(record) | {"told": told(battle)}


CHEATS = {
    "commitment is not the one": script(fought(secret=OTHER)),
    "this machine made was left out": script(fought(added=ADDED | {"red": OTHER})),
    "contributions are not those": _ending(fought(added=ADDED | {"blue": OTHER}).record()),
    "not the promised ones": _ending(replace(fought().record(), reseeds={0: 1})),
    "not the one that was played": _ending(
        replace(fought().record(), scenario=replace(duel(), briefing="Other"))
    ),
    "not the battle that you were shown": _ending(fought(seed=2).record()),
    "not what the rules and the promised dice give": _loaded(),
}


@pytest.mark.parametrize("cause", CHEATS)
def test_unfair_dice_are_found_and_the_evidence_is_kept(cause, mock, capsys):
    status, _, err = join(capsys, mock.recite(CHEATS[cause]))
    assert (status, cause in err, len(list(saves.entries()))) == (1, True, 1)


def test_a_commitment_is_remembered_from_one_day_to_the_next(mock, sit, capsys):
    match = sit(mock.recite(ASKING))
    until(lambda: match.started, match)
    match.close()
    status, _, err = join(capsys, mock.recite(changed(WHOLE, "welcome", commitment=OTHER)))
    assert (status, "changed its commitment" in err) == (2, True)
    assert not any(isinstance(message, m.Sit) for message in mock.received)


def test_a_battle_that_is_rewritten_while_the_player_is_away_is_found(mock, sit, capsys):
    shown = script(fought(seed=2))
    del shown["concluded"]
    match = sit(mock.recite(shown))
    until(lambda: match.started, match)
    match.close()
    status, _, err = join(capsys, mock.recite(WHOLE))
    assert (status, "not the battle that you were shown" in err) == (1, True)


@pytest.mark.parametrize(("handled", "copies"), [(0, 2), (1, 1)])
def test_an_answer_is_sent_again_only_if_it_was_not_stored(handled, copies, mock, sit):
    again = [ASKING["welcome"], 1, m.Seated(handled, None), ASKING["told"]]
    again += [] if handled else [1, m.Done(1)]
    match = sit(mock.recite([*ASKING.values(), 2, None], again))
    until(lambda: match.waits_for_human, match)
    seat = match.seats["red"]
    view = seat.view
    seat.answer(view.decision.options[:1])
    assert not match.waits_for_human
    until(lambda: match.is_settled, match)
    answers = [message for message in mock.received if isinstance(message, m.Answer)]
    assert answers == [m.Answer(1, 1, view.decision.options[:1])] * copies
    assert (match.link, match.undone, seat.view is view) == (LinkState.ONLINE, 0, True)


def test_patience_runs_out_with_the_cause(mock, sit):
    match = sit(mock.recite([None]), patience=0.05)
    with pytest.raises(SkirmishError, match="cannot be reached: the connection was cut"):
        until(lambda: False, match)
