"""The chance of winning through a battle, the costliest decisions, and playing on from them."""

import json
import shlex
from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from skirmish import load_scenario
from skirmish.bots import hint
from skirmish.bots.driver import Driver
from skirmish.bots.orders import Orders
from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.engine.junctures import Juncture, cut_at
from skirmish.engine.tabletop.battle import TabletopBattle
from skirmish.engine.timeline import Timeline
from skirmish.engine.verify import first_discrepancy
from skirmish.files.saves import read_record
from skirmish.files.scenario.stock import stocked
from skirmish.lab.export.chronicle import chronicle
from skirmish.lab.export.markdown import plain
from skirmish.lab.review import hindsight as looking_back
from skirmish.lab.review import regrets, retelling
from skirmish.lab.review.hindsight import Hindsight
from skirmish.lab.review.regrets import LEAST_COST, answers_given
from skirmish.lab.review.swings import Mover
from skirmish.match.tabletop import TabletopMatch
from skirmish.model import events as e
from skirmish.model.decisions import Kind
from skirmish.model.options import Go
from skirmish.rules.acts import HOLD, MOVE
from tests.saves.battles import finished, played, saved, scrap
from tests.staging import scenario_on
from tests.tabletop.whims import act_on_a_whim, is_over, settled

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(looking_back, "MOST_SEARCHED", 3)


@cache
def idle():
    """Red holds whenever it could act, and loses."""
    battle = Battle(scrap(rounds=12), 2)
    driver = Driver(battle, ["normal", "normal"])
    while asked := battle.decision:
        if asked.side == "red" and asked.kind is Kind.ACT:
            battle.answer(HOLD)
        else:
            driver.step()
    return battle


@cache
def idle_hindsight():
    return Hindsight.of(Timeline(idle().record()))


def conceded():
    battle = played(scrap(), answers=12)
    battle.concede("red")
    return battle.record()


def allied():
    places = {"red": [0, 0], "gold": [0, 2], "blue": [2, 0], "green": [2, 2]}
    sides = [
        {"name": name, "figures": [{"profile": "orc", "at": at}]} for name, at in places.items()
    ]
    sides[0]["team"] = sides[1]["team"] = "crown"
    return played(scenario_on("... ... ...", extra={"rounds": 3, "sides": sides})).record()


def reinforced():
    arrive = {"arrive": [{"profile": "orc", "count": 2}], "side": "blue", "zone": "road"}
    events = [{"when": {"round": 2}, "do": [arrive]}]
    return played(
        scrap(rounds=3, events=events, zones={"road": {"from": [3, 2], "to": [4, 2]}})
    ).record()


def refereed():
    rng, match = Random(3), TabletopMatch.begin(stocked(scrap()), 3)
    settled(match)
    for _ in range(60):
        if not is_over(match):
            act_on_a_whim(rng, match)
    match.close()
    return match._battle.record()


RECORDS = {
    "won": lambda: finished().record(),
    "opposed": lambda: finished("opposed").record(),
    "unfinished": lambda: played(scrap(), answers=25).record(),
    "not begun": lambda: TabletopBattle(stocked(scrap()), 1).record(),
    "conceded": conceded,
    "allied": allied,
    "reinforced": reinforced,
    "refereed": refereed,
    "format 1": lambda: read_record(FIXTURES / "format-1" / "finished.skirmish"),
    "format 2": lambda: read_record(FIXTURES / "format-2" / "dodge.skirmish"),
}


@pytest.mark.parametrize("name", RECORDS)
def test_the_totals_add_up_from_the_opening_to_the_result(name, brief):
    timeline = Timeline(RECORDS[name]())
    found, verdict = Hindsight.of(timeline), timeline.end.verdict
    opening, last = found.swings[0].after, found.swings[-1].after
    assert list(last) == list(timeline.end.scenario.teams)
    for team, cells in retelling.ledger(found)[1].items():
        assert opening[team] + sum(found.totals(team).values()) == pytest.approx(last[team])
        *parts, result = (int(cell.strip("%").replace("−", "-")) for cell in cells)
        assert sum(parts) == result
    if verdict and verdict.winner:
        assert last[verdict.winner] == 1
    movers = {swing.mover for swing in found.swings}
    assert (Mover.EVENTS in movers) == (name in ("reinforced", "refereed"))
    assert not found.unfit
    for swing in found.swings:
        assert retelling.happening(timeline, swing) or swing.mover is not Mover.LUCK


def test_no_die_counts_as_a_choice_and_a_paid_card_parts_from_its_move():
    timeline = Timeline(finished().record())
    events, swings = timeline.record.events, list(looking_back.swings(timeline))[1:]
    for swing in swings:
        if any(isinstance(events[n], e.Rolled | e.Ranked) for n in swing.span):
            assert swing.mover is Mover.LUCK
    bared = [n for n, x in enumerate(events) if isinstance(x, e.Discarded) and x.bared is not None]
    movers = {tuple(swing.mover for swing in swings if n in swing.span) for n in bared}
    assert (Mover.CHOICES, Mover.LUCK) in movers
    assert (Mover.CHOICES,) not in movers


def test_idling_under_attack_is_what_cost_most():
    found = idle_hindsight()
    assert list(found.regrets) == ["red"]
    costs = [regret.cost for regret in found.regrets["red"]]
    assert len(costs) == 3
    assert costs == sorted(costs, reverse=True)
    assert min(costs) >= LEAST_COST
    assert any(regret.given == (HOLD,) for regret in found.regrets["red"])
    assert all(regret.given != regret.better for regret in found.regrets["red"])


def test_hard_s_own_play_has_nothing_to_regret():
    far_apart = scenario_on(f"A{'.' * 30}a", extra={"rounds": 1}, A="swordsman", a="orc")
    battle = Battle(far_apart.seated(["hard", "hard"]), 1)
    Driver(battle).run()
    found = Hindsight.of(Timeline(battle.record()))
    assert found.regrets == {"red": [], "blue": []}
    assert retelling.search_note(found, "red").startswith("No decision was found to cost 2 points")


def test_a_player_who_takes_every_hint_is_never_blamed():
    battle = Battle(load_scenario("ford").seated(["human", "normal"]), 5)
    driver = Driver(battle)
    while battle.state.round < 3:
        if not driver.step():
            battle.answer(hint(battle.view("red"), battle.decision))
    battle.concede("blue")
    timeline = Timeline(battle.record())
    taken = [given for given in answers_given(timeline) if given.answered.side == "red"]
    assert len(taken) > 10
    assert not any(regrets.regret(timeline, given) for given in taken)


def test_the_search_is_bounded_by_a_count(brief):
    found = Hindsight.of(Timeline(idle().record()))
    assert found.searched["red"] == 3 < found.decisions["red"]


def test_a_great_battle_is_judged_only_now_and_then(brief, monkeypatch):
    monkeypatch.setattr("skirmish.lab.review.swings.MOST_WORK", 10)
    monkeypatch.setattr("skirmish.lab.review.swings._COARSE_STEPS", 5)
    found = Hindsight.of(Timeline(idle().record()))
    assert len(found.swings) <= 7
    assert found.swings[-1].after == {"red": 0, "blue": 1}
    assert retelling.ledger(found)[0] == ["Opening", "Mixed", "Result"]


def test_a_battle_may_end_with_nobody_on_the_board(monkeypatch):
    monkeypatch.setattr("skirmish.lab.review.swings._FIGURES_AT_A_TIME", 0)
    record = finished().record()
    *before, last = record.actions
    left = [e.Left(figure.name) for figure in finished().state.on_board()]
    record = replace(record, actions=(*before, replace(last, events=(*last.events, *left))))
    *_, end = looking_back.swings(Timeline(record))
    assert end.after[finished().result.winner] == 1


def rewritten(record, change):
    def each(action):
        return replace(action, events=tuple(map(change, action.events)))

    return replace(record, actions=tuple(map(each, record.actions)), pending=each(record.pending))


def with_other_lower_cards(record, names):
    def change(event):
        if not isinstance(event, e.Ranked):
            return event
        standings = {
            name: replace(x, cards=x.cards[:1] + (0,) * (len(x.cards) - 1)) if name in names else x
            for name, x in event.standings.items()
        }
        return replace(event, standings=standings)

    changed = rewritten(record, change)
    assert changed != record
    return changed


def test_a_decision_is_judged_without_the_enemy_s_cards():
    other = Hindsight.of(Timeline(with_other_lower_cards(idle().record(), "ab")))
    assert other.regrets == idle_hindsight().regrets


def test_an_unfinished_battle_s_review_owes_nothing_to_any_hidden_card():
    record = cut_at(idle().record(), Juncture(14))
    one, other = (
        Hindsight.of(Timeline(x)) for x in (record, with_other_lower_cards(record, "ABab"))
    )
    assert one.regrets["red"]
    assert (one.swings, one.regrets) == (other.swings, other.regrets)


def test_an_answer_that_today_s_rules_do_not_offer_is_left_out():
    def change(event):
        held = isinstance(event, e.Answered) and event.side == "red" and event.option == HOLD
        return replace(event, kind=Kind.WHERE, option=Go((9, 9))) if held else event

    found = Hindsight.of(Timeline(rewritten(idle().record(), change)))
    assert found.unfit["red"]
    assert "that today's rules do not fit" in retelling.search_note(found, "red")


def test_a_move_that_was_cut_short_is_not_regretted():
    battle = Battle(scenario_on("A...... ....... ......a", A="swordsman", a="orc"), 1)
    while battle.decision.side != "red":
        battle.answer(HOLD)
    battle.answer(MOVE)
    battle.concede("red")
    found = Hindsight.of(Timeline(battle.record()))
    assert (found.searched["red"], found.regrets["red"]) == (1, [])


@pytest.mark.parametrize("seed", [None, 7])
@pytest.mark.parametrize("name", ["won", "opposed", "refereed", "format 1", "format 2"])
def test_a_battle_plays_on_from_any_decision(name, seed):
    record = RECORDS[name]()
    kind = TabletopBattle if record.scenario.is_refereed else Battle
    answers = list(answers_given(Timeline(record)))
    assert any(given.juncture.answers for given in answers) or name == "opposed"
    for given in answers:
        battle = kind.resume(cut_at(record, given.juncture, seed))
        asked, answered = battle.decision, given.answered
        assert (asked.kind, asked.figure, battle.notices) == (answered.kind, answered.figure, ())
        assert list(battle.events) == record.events[: given.events[0]]
    if not name.startswith("format"):
        assert first_discrepancy(battle.record()) is None


def test_the_terminal_json_and_chronicle_agree_and_the_command_plays_on(
    tmp_path, capsys, monkeypatch
):
    path = saved(idle(), tmp_path, "my battle.skirmish")
    before, found = path.read_bytes(), idle_hindsight()
    regrets = found.regrets["red"]
    monkeypatch.setattr(Hindsight, "of", lambda _: found)
    assert main(["review", str(path)]) == 0
    told, story = capsys.readouterr().out, chronicle(Timeline(idle().record()))
    assert main(["review", str(path), "--json"]) == 0
    document, matches = json.loads(capsys.readouterr().out), []
    *parts, last = document["chances"]["red"].values()
    assert sum(parts) == pytest.approx(last, abs=1e-5)
    monkeypatch.setattr("skirmish.cli.text.play_text", matches.append)
    for regret, listed in zip(regrets, document["decisions"]["red"]["costliest"], strict=True):
        assert listed["words"] in told
        assert listed["command"] in told
        assert plain(retelling.advice(regret)) in story
        assert main([*shlex.split(listed["command"])[1:], "--text"]) == 0
        match = matches.pop()
        match.orders = Orders(defences=True, foregone=True, presses=True, dodge_cells=True)
        assert match.waits_for_human
        asked = match.seats["red"].view.decision
        assert (asked.kind, asked.figure) == (regret.decision.kind, regret.decision.figure)
        match.answer("red", regret.better, "", chosen=True)
        assert match.close() != path
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--answers 1", "Say which with --at"),
        ("--at -1", "outside this battle"),
        ("--at {end}", "the battle is over"),
        ("--at 0 --answers 9", "no question follows"),
    ],
)
def test_a_place_that_is_not_in_the_battle_is_refused(options, complaint, tmp_path, capsys):
    options = options.format(end=idle().action_count).split()
    assert main(["play", str(saved(idle(), tmp_path)), "--text", *options]) == 2
    assert complaint in capsys.readouterr().err


def test_playing_on_past_the_last_question_is_refused_with_a_place_that_works(
    tmp_path, capsys, monkeypatch
):
    matches, command = [], ["play", str(saved(idle(), tmp_path)), "--text", "--at"]
    monkeypatch.setattr("skirmish.cli.text.play_text", matches.append)
    assert main([*command, str(idle().action_count - 1)]) == 2
    offered = int(capsys.readouterr().err.split("Use --at ")[1].split()[0])
    assert main([*command, str(offered + 1)]) == 2
    assert main([*command, str(offered)]) == 0
    (match,) = matches
    assert match.waits_for_human or match.step()
