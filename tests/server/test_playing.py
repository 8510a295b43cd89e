"""Battles on a server, from the first seat to the rematch."""

import sqlite3
import time
from random import Random
from threading import Event, Semaphore

import pytest
from msgspec.structs import replace

from skirmish.bots.driver import Driver
from skirmish.bots.orders import Orders
from skirmish.engine.battle import Battle
from skirmish.engine.fair import commitment_to
from skirmish.files import catalogue
from skirmish.files.saves import from_bytes, to_bytes
from skirmish.files.scenario import load_scenario
from skirmish.files.warbands import points
from skirmish.match.orders import Delegate
from skirmish.model.events import Answered, Conceded
from skirmish.online import messages as say
from skirmish.online.server import thinking
from skirmish.online.server.database import Database
from skirmish.online.server.limits import DeniedError
from skirmish.online.server.paperwork import unplayed
from skirmish.online.server.warbands import with_warband, within_budget
from skirmish.rules.acts import HOLD
from tests.server.talking import (
    PATIENCE,
    UNKILLABLE,
    Line,
    asked_first,
    contribution,
    duel,
    offer,
    play,
    seated,
    start,
)


def record_of(line):
    concluded = line.of(say.Concluded) or [line.until(say.Concluded)]
    return from_bytes(concluded[-1].record, "sent").record


def test_a_battle_is_played_on_the_dice_that_were_pledged(server):
    red, _ = lines = seated(links := start(server))
    play(lines, Random(1))
    record = record_of(red)
    pledge = record.pledge
    assert commitment_to(pledge.secret) == red.greeting.commitment
    assert pledge.contributions == {side: contribution(side) for side in ("red", "blue")}
    twin = Battle.pledged(record.scenario, pledge.secret, pledge.contributions)
    for event in record.events:
        if isinstance(event, Answered):
            twin.answer(event.option)
    assert list(twin.events) == record.events
    assert red.seat.view.events == twin.view("red").events
    assert record_of(Line(links[None]).sit()) == record
    assert not any(pledge.secret in frame for frame in red.frames)


def test_the_servers_bots_play_as_they_do_at_home(server):
    links = start(server, players=("normal", "easy"))
    record = record_of(Line(links[None]).sit())
    twin = Battle.pledged(record.scenario, record.pledge.secret, {})
    Driver(twin).run()
    assert list(twin.events) == record.events


def test_a_bots_thinking_holds_up_neither_another_battle_nor_its_own_table(server, monkeypatch):
    think, begun, released = thinking._think, Semaphore(0), Event()

    def brooding(thought, *more):
        if thought.player == "hard":
            begun.release()
            released.wait(PATIENCE * 2)
            thought = thought._replace(player="random")
        return think(thought, *more)

    monkeypatch.setattr(thinking, "_think", brooding)
    try:
        start(server, players=("hard", "hard"))
        (red,) = seated(start(server, players=("human", "hard")))
        red.request(say.GiveOrders, orders={"Red": Delegate()})
        assert begun.acquire(timeout=PATIENCE) and begun.acquire(timeout=PATIENCE)  # all its crew
        assert not asked_first(seated(start(server)))[0].answer().refusal
        assert record_of(Line(start(server, players=("easy", "random"))[None]).sit()).finished
        assert not red.request(say.Chat, text="Take your time").refusal
        assert not red.request(say.Concede).refusal and record_of(red).finished
    finally:
        released.set()


def test_four_sides_may_be_people_and_bots(server):
    players = ("human", "easy", "human", "random")
    lines = seated(start(server, duel(("red", "blue", "green", "gold"), rounds=1), players))
    for line in lines:
        line.request(say.GiveOrders, orders={line.greeting.side.title(): Delegate()})
    red, green = map(record_of, lines)
    assert red == green and tuple(side.player for side in red.scenario.sides) == players
    assert len({event.side for event in red.events if isinstance(event, Answered)}) > 1


def test_a_seat_is_sent_the_art_at_the_start_and_at_the_end(server):
    save = to_bytes(unplayed(load_scenario("ford")), "")
    art = from_bytes(save, "sent").record.scenario.art
    red, _ = seated(start(server, save))
    red.request(say.Concede)
    assert art.images and red.seat.view.state.scenario.art == record_of(red).scenario.art == art


def test_orders_go_on_while_their_player_is_away(server):
    red, blue = seated(links := start(server))
    for line, name in ((red, "Red"), (blue, "Blue")):
        assert not line.request(say.GiveOrders, orders={name: Delegate(True)}).refusal
        line.socket.close()
    assert record_of(Line(links[None]).sit()).finished


def test_standing_orders_answer_on_the_server(server):
    first, second = asked_first(seated(start(server, duel(changes=UNKILLABLE, rounds=30))))
    first.request(say.Instruct, orders=Orders(defences=True))
    second.request(say.GiveOrders, orders={second.greeting.side.title(): Delegate()})
    for _ in range(100):
        if not first.told.asked:
            first.until(say.Told, lambda told: told.asked)
        decisions = [(told.update.decision, told.asked) for told in first.of(say.Told)]
        if defences := {asked for d, asked in decisions if d.options and d.kind == "defence"}:
            break
        first.answer(HOLD if HOLD in first.told.update.decision.options else None)
    assert defences == {False}


def test_a_restarted_server_goes_on_where_it_was(launch):
    links = start(launch(), duel(changes=UNKILLABLE, rounds=9))
    first, _ = play(seated(links), Random(2), 7)
    first.request(say.Chat, text="back\x1b[2J\nsoon")
    side, told, view = first.greeting.side, first.told, first.seat.view
    launch()
    back = Line(links[side])
    assert back.greeting.waits_for_you
    assert back.sit().until(say.Seated).handled == first.serial
    assert back.until(say.Told).number == told.number
    assert back.seat.view == view
    assert [line.text for line in back.of(say.Heard)] == ["back[2J soon"]
    brief = Line(links[side]).sit(game=1, number=told.number, events=view.event_count, chat=1)
    assert brief.until(say.Told).update.events == ()
    assert not brief.of(say.Began | say.Heard)
    assert back.until(say.Refused).cause is say.Denial.REPLACED


def test_nobody_hears_of_an_answer_that_could_not_be_stored(server, monkeypatch):
    (bystander, _), links = asked_first(seated(start(server))), start(server)
    first, second = asked_first(seated(links))
    amend, number = Database._amend, first.told.number

    def failing(self, battle, amendment):
        amend(self, battle, amendment)
        if battle == first.link.battle:
            raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Database, "_amend", failing)
        first.send(
            say.Answer(serial=99, number=number, options=first.told.update.decision.options[:1])
        )
        assert first.next().cause is second.next().cause is say.Denial.FAULT
        assert not bystander.answer().refusal
    back = Line(first.link).sit()
    assert back.until(say.Told).number == number
    assert not back.answer().refusal


def test_one_who_missed_an_undo_is_told_the_battle_afresh(server):
    first, second = asked_first(seated(start(server)))
    move = next(o for o in first.told.update.decision.options if o.tag() == "move")
    first.answer(move)
    held = second.drain().told.number, second.seat.view.event_count
    assert first.told.update.may_undo and not first.request(say.Undo).refusal
    first.answer(next(o for o in first.told.update.decision.options if o.tag() == "hold"))
    assert first.request(say.Undo).refusal  # the other side is asked now
    back = Line(second.link).sit(game=1, number=held[0], events=held[1])
    assert back.until(say.Told).update.start == 0


def test_a_concession_that_waits_for_another_sides_move_outlasts_a_restart(launch):
    links = start(launch(), duel(("red", "blue", "green")), ("human",) * 3)
    first, second, _ = asked_first(seated(links))
    first.answer(next(o for o in first.told.update.decision.options if o.tag() == "move"))
    assert not second.request(say.Concede).refusal
    launch()
    back = Line(first.link).sit()
    back.until(say.Told)
    back.answer()
    assert back.seat.view.events.count(Conceded(second.greeting.side)) == 1


def test_a_rematch_has_new_dice_and_the_same_invitations(server):
    red, blue = seated(links := start(server))
    assert red.request(say.Rematch, contribution=contribution("r")).refusal
    red.request(say.Concede)
    promised = blue.until(say.Concluded).next_commitment
    red.request(say.Rematch, contribution=contribution("r"))
    assert blue.drain().chair("red").rematch
    blue.request(say.Rematch, contribution=contribution("b"))
    old, new = red.drain().of(say.Began)
    assert (new.game, new.commitment) == (2, promised) and promised != old.commitment
    assert new.id != old.id and new.contributions["blue"] == contribution("b")
    assert Line(links["red"]).greeting.commitment == promised
    blue.request(say.Concede)
    assert commitment_to(record_of(red.drain()).pledge.secret) == promised
    assert sum(isinstance(event, Conceded) for event in record_of(red).events) == 1


def test_looking_in_takes_no_seat(server):
    links = start(server)
    red = Line(links["red"]).sit(name=" Ann\t")
    red.until(say.Seating)
    looked = Line(links["blue"]).greeting
    assert looked.waits_for_you and not Line(links["red"]).greeting.waits_for_you
    assert [(c.name, c.present) for c in looked.seating.chairs] == [("Ann", True), ("", False)]
    assert len(red.drain().of(say.Seating)) == 1
    Line(links["blue"]).sit().socket.close()
    red.until(
        say.Seating, lambda seating: seating.chairs[1].taken and not seating.chairs[1].present
    )


def test_a_battle_with_nobody_at_it_leaves_memory_and_comes_back(launch):
    server = launch(idle_seconds=0.02)
    lines = play(seated(start(server)), Random(3), 3)
    assert server.service.rooms
    for line in lines:
        line.socket.close()
    for _ in range(500):
        time.sleep(0.01 * bool(server.service.rooms))
    assert not server.service.rooms
    back = Line(lines[0].link).sit()
    back.until(say.Told)
    assert back.seat.view == lines[0].seat.view


def test_only_battles_that_are_not_in_play_are_forgotten(launch, tmp_path):
    server = launch()
    unbegun, playing = start(server), start(server)
    seated(playing)
    launch(days_kept=0)
    saves = tmp_path / "data" / "battles"
    for _ in range(500):
        time.sleep(0.01 * (saves / unbegun["red"].battle).exists())
    assert [folder.name for folder in saves.iterdir()] == [playing["red"].battle]
    assert Line(unbegun["red"]).greeting.cause is say.Denial.UNINVITED
    assert Line(playing["red"]).sit().until(say.Told)


# Clocks


def pass_time(server, seconds):
    server.service._database._started -= seconds


def test_a_clock_runs_for_the_side_that_is_asked_and_only_while_the_server_is_up(
    launch, monkeypatch
):
    server = launch()
    first, second = asked_first(seated(start(server, clock=say.Clock(1_000))))
    pass_time(server, 400)
    server.close()
    real = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: real() + 86_400)
    launch()
    seconds = {chair.side: chair.seconds for chair in Line(first.link).greeting.seating.chairs}
    assert 570 < seconds[first.greeting.side] < 600
    assert seconds[second.greeting.side] == 1_000


@pytest.mark.parametrize("remedy", say.Remedy)
def test_the_other_side_decides_what_becomes_of_one_that_is_out_of_time(server, remedy):
    first, second = asked_first(seated(start(server, clock=say.Clock(1_000))))
    late = first.greeting.side
    assert second.request(say.Overtime, side=late, remedy=remedy).refusal
    pass_time(server, 1_000)
    assert second.drain().chair(late).late
    assert first.request(say.Overtime, side=late, remedy=remedy).refusal
    assert not second.request(say.Overtime, side=late, remedy=remedy).refusal
    assert late.title() in second.of(say.Heard)[-1].text and not second.chair(late).late
    if remedy is say.Remedy.WAIT:
        assert 220 < second.chair(late).seconds <= 250
    elif remedy is say.Remedy.BOT:
        assert second.chair(late).player == "normal" and first.request(say.Concede).refusal
        second.until(say.Told, lambda told: told.asked)
    else:
        assert Conceded(late) in record_of(second).events


# Warbands

ORC, SWORDSMAN = catalogue.profiles()["orc"], catalogue.profiles()["swordsman"]


def test_a_warband_takes_the_place_of_a_sides_figures(server):
    links = start(server, budget=200)
    archer = replace(catalogue.profiles()["archer"], name="Blue")
    red = Line(links["red"]).sit(warband=(ORC, ORC, archer))
    Line(links["blue"]).sit()
    red.until(say.Told)
    sides = {figure.name: figure.side for figure in red.seat.view.state.on_board()}
    assert sides == {"Red orc 1": "red", "Red orc 2": "red", "Blue 2": "red", "Blue": "blue"}


@pytest.mark.parametrize(
    ("budget", "warband", "cause"),
    [
        (39, (SWORDSMAN,) * 2, "costs 40 points, and the budget is 39"),
        (99, (replace(ORC, weapons=("laser",)),), 'no weapon "laser"'),
        (99, (replace(ORC, level=-5),), "level"),
        (9_999, (ORC,) * 18, "no room"),
    ],
)
def test_a_faulty_warband_is_refused(budget, warband, cause):
    with pytest.raises(DeniedError, match=cause):
        with_warband(duel(), "red", warband, budget)


def test_a_side_that_brings_none_keeps_its_figures_only_if_they_are_within_the_budget():
    scenario = duel()
    cost = points(scenario.figures[0].character)
    assert within_budget(scenario, "red", (), cost, 1) is scenario
    dealt = within_budget(scenario, "red", (), cost - 1, 1).figures
    assert 0 < sum(points(each.character) for each in dealt if each.side == "red") < cost


def test_a_refused_warband_leaves_the_seat_free(server):
    link = start(server)["red"]
    assert Line(link).sit(warband=(ORC,)).next().cause is say.Denial.WARBAND
    assert not Line(link).greeting.seating.chairs[0].taken


def test_no_budget_is_taken_where_the_scenario_needs_its_own_figures(server):
    scenario = duel(events=[{"when": {"out": "Blue"}, "do": [{"say": "Alas"}]}])
    refused, _ = offer(server, scenario, budget=100)
    assert refused.cause is say.Denial.SCENARIO and "without a budget" in refused.text
