"""What a seat receives does not depend on another side's secrets, until they are revealed."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from skirmish.bots.orders import Orders
from skirmish.engine.live import LiveReferee
from skirmish.match import Match
from skirmish.match.orders import Wait
from skirmish.model import events as e
from skirmish.online import messages as say
from skirmish.online.server import starting
from tests.server.talking import Line, asked_first, contribution, duel, seated, start

ANSWERS = 400
SCENARIO = duel(changes={"Red": {"skill": 1}, "Blue": {"skill": 6}}, rounds=2)


class Replayer:
    """Plays one battle on one secret again and again, with blue's secrets changed or not."""

    def __init__(self, server, monkeypatch):
        self.server, self.patch = server, monkeypatch
        monkeypatch.setattr(starting, "fresh_secret", lambda: contribution("secret"))

    def heard_by_red(self, cards=None, aim=None, fidget=False):
        """All but the finished record, as red and an onlooker hear it, and as red hears it again
        on coming back. Blue keeps so many `cards` in each round, and gets others for the rest.
        With an `aim`, it stops once blue has laid that one face down."""
        announce = LiveReferee.announce

        def dealing(referee, event):
            if cards and isinstance(event, e.Ranked) and "Blue" in event.standings:
                blue = event.standings["Blue"]
                kept = cards[referee.state.round]
                other = blue.cards[:kept] + tuple(card ^ 1 for card in blue.cards[kept:])
                event = e.Ranked(event.standings | {"Blue": replace(blue, cards=other)})
            announce(referee, event)

        with self.patch.context() as patch:
            patch.setattr(LiveReferee, "announce", dealing)
            red, blue = lines = seated(links := start(self.server, SCENARIO))
            (onlooker := Line(links[None]).sit()).until(say.Told)
            rng = Random(4)
            for _ in range(ANSWERS):
                line = asked_first(lines)[0]
                if (decision := line.told.update.decision) is None:
                    break
                if fidget and line is red:
                    self._fidget(blue)
                strikes = [option for option in decision.options if option.tag() == "strike"]
                option = rng.choice(strikes or decision.options)
                if aim is not None and line is blue and decision.secret:
                    line.answer(decision.options[aim])
                    red.drain()
                    break
                assert not line.answer(option).refusal
        self.red, self.blue = red, blue
        onlooker.drain()
        (back := Line(red.link).sit()).until(say.Told)
        frames = red.frames + onlooker.frames + back.frames
        return [frame for frame in frames if json.loads(frame)["say"] != "concluded"]

    def _fidget(self, blue):
        if blue.seat.may_concede:
            blue.request(say.Instruct, orders=Orders(defences=True))
            assert not blue.request(
                say.GiveOrders, orders={"Blue": Wait(blue.seat.view.state.round)}
            ).refusal
            blue.request(say.Cancel, names=("Blue",))
            blue.request(say.Instruct, orders=Orders())


def cards_shown(events):
    """By round, how many of blue's cards came to lie face up."""
    shown, round_ = {}, 0
    for event in events:
        if isinstance(event, e.RoundBegan):
            shown[round_ := event.round] = 1
        elif isinstance(event, e.Discarded) and event.figure == "Blue":
            shown[round_] += 1
    return shown


@pytest.fixture
def replayer(server, monkeypatch):
    return Replayer(server, monkeypatch)


def test_a_whole_battle_is_the_same_bytes_whatever_cards_and_orders_the_other_side_has(replayer):
    plain = replayer.heard_by_red()
    assert replayer.red.of(say.Concluded) and any(
        t.update.may_undo for t in replayer.red.of(say.Told)
    )
    blues, shown = replayer.blue.seat.view.events, cards_shown(replayer.red.seat.view.events)
    assert replayer.heard_by_red(cards=shown, fidget=True) == plain
    assert replayer.blue.seat.view.events != blues
    assert any(told.update.orders for told in replayer.blue.of(say.Told))


def test_a_face_down_aim_changes_no_byte_until_it_is_turned_over(replayer):
    low = replayer.heard_by_red(aim=0)
    blues = replayer.blue.seat.view.events
    assert replayer.red.told.update.decision.kind == "defence"
    assert replayer.heard_by_red(aim=1) == low
    assert replayer.blue.seat.view.events != blues


def test_a_planted_leak_is_caught(replayer, monkeypatch):
    update_for = Match.update_for

    def leaking(match, side, told):
        return replace(update_for(match, side, told), events=update_for(match, "blue", told).events)

    monkeypatch.setattr(Match, "update_for", leaking)
    assert replayer.heard_by_red(aim=1) != replayer.heard_by_red(aim=0)
