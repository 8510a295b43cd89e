"""A few random events on each kind of screen. `bench_monkey` sends many, and to each dialog too."""

import socket
from collections import Counter
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from skirmish.online.invitations import read_invitation
from skirmish.ui.dialogs import Dialog
from tests.ui.monkeying import census
from tests.ui.monkeying.fence import LOOPBACK, fenced
from tests.ui.monkeying.monkey import Monkey
from tests.ui.monkeying.routes import ONE_FOR_EACH_SCREEN, ROUTES
from tests.ui.monkeying.stage import staged


def test_random_input_raises_nothing_on_any_screen_and_never_traps_the_player(app, tmp_path):
    visits, tried = Counter(), Counter()
    for seed, name in enumerate(ONE_FOR_EACH_SCREEN):
        with staged(app, tmp_path / name) as stage:
            stage.follow(ROUTES[name])
            monkey = Monkey(stage, seed, visits, tried, largest=(1100, 660))
            for _ in range(3):
                monkey.act()
            assert monkey.finds_the_menu(), name
    assert census.screens() - set(visits) == set(), "each needs a route"


@pytest.mark.parametrize(
    ("route", "opener"),
    [("objectives", "battle/pause.py objectives"), ("look up", "rulebook/screen.py draw")],
)
def test_a_common_dialog_is_known_by_the_place_that_opens_it(app, tmp_path, route, opener):
    with staged(app, tmp_path) as stage:
        stage.follow(ROUTES[route])
        assert census.names_of(app.screen) & set(census.openers().values()) == {opener}


def test_an_invitation_to_another_port_or_host_gets_nowhere(app, tmp_path, monkeypatch):
    look_up = Mock(wraps=socket.getaddrinfo)
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    with socket.create_server((LOOPBACK, 0)) as bystander, staged(app, tmp_path) as stage:
        link = read_invitation(stage.duel().invitations["red"])
        elsewhere = replace(link, port=bystander.getsockname()[1])
        for stray in (elsewhere, replace(elsewhere, host="localhost")):
            app.navigator.join(str(stray))
            stage.until(Dialog)
            app.home()
        bystander.setblocking(False)
        with pytest.raises(BlockingIOError):
            bystander.accept()
    assert {call.args[0] for call in look_up.call_args_list} == {LOOPBACK}


def test_a_port_is_outside_the_fence_once_its_server_has_closed(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", connect := Mock())
    with fenced() as refused, socket.socket() as client:
        with socket.create_server((LOOPBACK, 0)) as server:
            client.connect(address := server.getsockname())
        with pytest.raises(ConnectionRefusedError):
            client.connect(address)
    assert (connect.call_count, refused) == (1, [address])
