"""Under every rule set, a side is told all that it may know, and no more."""

import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.engine.timeline import Timeline
from skirmish.files.saves.writing import Writer
from skirmish.match import Match, Seat, Update
from skirmish.match.autosave import Autosave
from skirmish.match.updates import plain
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.body import Zone
from skirmish.model.cards import HIDDEN
from skirmish.model.decisions import RefusedError
from skirmish.model.options import Aim
from skirmish.model.state import opening_state
from tests.engine.melees import COMBINATIONS, crowded
from tests.match.playing import PEOPLE, asked, begun
from tests.rules.everything import everything
from tests.saves.battles import scrap
from tests.staging import battle_on, only, play, random_play

SIDES = ("red", "blue", None)
# Shots, spells, trades, morale, doors and events are added where there are cards to hide, and
# where there are intents.
CASES = [*COMBINATIONS, ("everything", "skirmish"), ("everything", "opposed")]
every_rule_set = pytest.mark.parametrize("systems", CASES, ids="-".join)


def battle_under(systems):
    scenario = everything(systems[1], rounds=3) if "everything" in systems else crowded(*systems)
    return Battle(scenario, CASES.index(systems))


@pytest.fixture(autouse=True)
def unsaved(monkeypatch):
    monkeypatch.setattr(Autosave, "update", lambda self, record: None)


@every_rule_set
def test_updates_survive_json_and_give_exactly_that_sides_view(systems):
    battle = battle_under(systems)
    match, rng = Match(battle, PEOPLE), random.Random(1)
    remote = {side: Seat(match, match.scenario, side) for side in SIDES}
    told = {side: [] for side in SIDES}

    def send(side, update):
        arrived = Update.from_json(update.to_json())
        assert arrived == update
        told[side][arrived.start :] = arrived.events
        remote[side].receive(arrived)

    for side in SIDES:
        match.listen(side, lambda update, side=side: send(side, update))
    undone = 0
    while seat := asked(match):
        for side in SIDES:
            true, view = battle.view(side), remote[side].view
            assert (view.state, view.action, view.events) == (true.state, true.action, true.events)
            assert view.decision == plain(true.decision)
            assert bool(view.decision.options) == (side == seat.side)
        if remote[seat.side].may_undo and rng.random() < 0.2:
            undone += 1
            remote[seat.side].undo()
        else:
            remote[seat.side].answer([rng.choice(seat.view.decision.options)])
    assert undone
    for side in SIDES:
        assert apply_all(opening_state(match.scenario), told[side]) == battle.view(side).state


def with_other_secrets(record, side):
    """The same battle to that side's eyes, with the others' unseen cards and aims changed."""
    state = apply_all(opening_state(record.scenario), record.events)
    deal = next(event for event in reversed(record.events) if isinstance(event, e.Ranked))

    def other_hand(name, standing):
        unseen = len(state.figures[name].standing.cards[1:]) * (not state.is_on(side, name))
        seen = len(standing.cards) - unseen
        swapped = tuple(card ^ 1 for card in standing.cards[seen:])
        return replace(standing, cards=standing.cards[:seen] + swapped)

    def other(event, pending):
        if event is deal:
            return e.Ranked({name: other_hand(name, s) for name, s in event.standings.items()})
        if pending and isinstance(event, e.Answered) and event.secret and event.side != side:
            return replace(event, option=Aim(_other_zone(event.option.zone)), narration="Low!")
        if pending and isinstance(event, e.Aimed) and event.face_down:
            ours = state.is_on(side, event.attacker)
            return event if ours else replace(event, zone=_other_zone(event.zone))
        return event

    def changed(action, pending=False):
        return replace(action, events=tuple(other(event, pending) for event in action.events))

    face_down = not any(isinstance(event, e.AimShown) for event in record.pending.events)
    actions = tuple(map(changed, record.actions))
    return replace(record, actions=actions, pending=changed(record.pending, face_down))


def _other_zone(zone):
    return Zone.HIGH if zone is Zone.LOW else Zone.LOW


def first_update(record, side):
    heard = []
    Match(Battle.resume(record), PEOPLE).listen(side, heard.append)
    return heard[0].to_json()


@every_rule_set
def test_changing_a_secret_changes_no_byte_that_another_side_is_sent_or_shown(systems):
    battle, changed = battle_under(systems), 0
    every = 9 if "everything" in systems else 4  # that battle is the longer by far
    for count, decision in enumerate(random_play(battle)):
        if count % every and decision.kind != "defence":  # when an aim may lie face down
            continue
        record = battle.record()
        for side in SIDES:
            twin = with_other_secrets(record, side)
            assert Timeline(replace(twin, seed=-1), side).record == Timeline(record, side).record
            if twin != record:
                changed += 1
                assert first_update(twin, side) == first_update(record, side)
    face_down = [aim for aim in only(e.Aimed, battle.events) if aim.face_down]
    assert changed or not (systems[0] == "cards" or face_down)


@pytest.mark.parametrize(
    "command",
    [
        "replay b.skirmish --export out.md",
        "replay b.skirmish --export out.gif",
        "replay b.skirmish --json",
        "replay b.skirmish --verify",
        "replay b.skirmish --verify --json",
        "render b.skirmish --out out.png",
        "check b.skirmish --json",
    ],
)
def test_nothing_exported_of_an_unfinished_battle_changes_with_its_secrets(
    command, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    battle = Battle(scrap(), 2)
    next(
        decision
        for decision in random_play(battle)
        if decision.kind == "defence" and battle.record().pending.events[-1].face_down
    )
    ours = replace(battle.record(), release="0.0.1")
    twin = replace(with_other_secrets(ours, None), seed=3)
    if "--verify" in command:  # so that both fail at the deal, and print it
        ours = replace(ours, seed=3)

    def shown(record):
        Writer().write(record, Path("b.skirmish"))
        assert main(command.split()) == ("--verify" in command)
        return capsys.readouterr(), [path.read_bytes() for path in Path().glob("out.*")]

    assert twin.pending != ours.pending
    assert shown(twin) == shown(ours)


@every_rule_set
def test_an_answer_can_be_undone_only_if_no_secret_could_have_changed_what_followed(systems):
    battle = battle_under(systems)
    rng, checked = random.Random(2), 0
    while decision := battle.decision:
        twin, option = battle.view(decision.side).imagine(rng), rng.choice(decision.options)
        counts = len(battle.events), len(twin.events)
        battle.answer(option)
        if battle.can_undo():
            checked += 1
            twin.answer(option)
            ours, theirs = battle.view(decision.side), twin.view(decision.side)
            assert ours.events_since(counts[0]) == theirs.events_since(counts[1])
    assert checked


@pytest.mark.parametrize(("answer", "kind"), [("trade B", e.Traded), ("cast B haste", e.Drew)])
def test_a_trade_or_a_drawn_card_shows_the_enemy_only_best_cards(answer, kind):
    leader = {"profile": "captain", "class": "hybrid", "spells": ["haste"]}
    battle = battle_on("AB......z", A=leader, B="veteran", z="swordsman")
    assert only(kind, play(battle, answer))
    for side in ("blue", None):
        view = battle.view(side)
        (seen,) = only(kind, view.events)
        hands = [*seen.standings.values()] if kind is e.Traded else [seen.standing]
        hands += [view.state.figures[name].standing for name in "AB"]
        assert all(set(hand.cards[1:]) == {HIDDEN} for hand in hands)


@pytest.mark.parametrize(
    ("answer", "may_undo"),
    [("trade B", True), ("shoot z", False), ("cast z bolt", False), ("cast B haste", False)],
)
def test_a_trade_can_be_undone_but_not_a_shot_a_resisted_spell_or_a_draw(answer, may_undo):
    leader = {"profile": "archer", "level": 4, "class": "hybrid", "traits": ["leader"]}
    leader["spells"] = ["bolt", "haste"]
    battle = battle_on("AB....z", A=leader, B="veteran", z="swordsman")
    play(battle, answer)
    assert battle.can_undo() == may_undo


def test_a_new_kind_of_event_is_shown_to_nobody_until_it_says_who_may_see_it():
    class Whispered(e.Event, frozen=True):
        word: str

    with pytest.raises(NotImplementedError, match="who may see it"):
        Whispered("low").seen_by("red", opening_state(scrap()))
    assert all(kind.seen_by is not e.Event.seen_by for kind in e.EVENT_TYPES)


def test_a_seat_answers_only_for_its_own_side_and_the_computers_has_none():
    match = begun()
    seat = asked(match)
    for other in set(match.seats.values()) - {seat}:
        with pytest.raises(RefusedError):
            other.answer(seat.view.decision.options[:1])
    assert set(begun(players=("human", "hard")).seats) == {"red", None}
