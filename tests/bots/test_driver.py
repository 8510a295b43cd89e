import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from skirmish import Battle, SkirmishError
from skirmish.bots import hint
from skirmish.bots.driver import Driver, seat_seed
from skirmish.bots.orders import Orders
from skirmish.model.decisions import Kind
from skirmish.model.events import Answered
from skirmish.model.options import Defence
from skirmish.model.state import state_hash
from tests.staging import battle_on, only, play, scenario_on


def scuffle():
    picture = "A.....a B..#..b ......."
    return scenario_on(picture, A="swordsman", B="spearman", a="spearman", b="swordsman")


def ending(players, seed=4):
    battle = Battle(scuffle(), seed)
    Driver(battle, players).run()
    return state_hash(battle.state)


def test_it_stops_for_a_human_and_answers_for_the_others():
    driver = Driver(Battle(scuffle(), 1), ["human", "normal"])
    while driver.battle.decision:
        driver.run()
        if decision := driver.battle.decision:
            assert (decision.side, driver.waits_for_human, driver.thinking()) == ("red", True, None)
            driver.battle.answer(hint(driver.battle.view("red"), decision))
    assert not driver.step()


@pytest.mark.usefixtures("short_playouts")
def test_standing_orders_answer_only_what_they_cover():
    orders = Orders(nudges=True, motions=True, presses=True, dodge_cells=True)
    driver, asked = Driver(Battle(scuffle(), 3), ["human", "human"], orders), set()
    while driver.run() or driver.battle.decision:
        if decision := driver.battle.decision:
            asked.add(decision.kind)
            driver.battle.answer(hint(driver.battle.view(decision.side), decision))
    answered = {answer.kind for answer in only(Answered, driver.battle.events)}
    assert {Kind.NUDGE, Kind.MOTION} <= answered - asked
    assert {Kind.ACT, Kind.AIM, Kind.DEFENCE} <= asked


def test_the_order_for_defences_never_spends_the_figures_attack():
    """A dodge is best here: any wound would be the last, and no press can follow."""
    cards, change = {"A": "9S", "b": "8C 7C"}, {"A": {"tangled": True}, "b": {"health": 1}}
    battle = battle_on("A.b..", A="swordsman", b="swordsman", cards=cards, change=change, dice=[10])
    play(battle, "strike b", "use sword thrust", "aim high")
    assert hint(battle.view("blue"), battle.decision).defence is Defence.DODGE
    Driver(battle, ["human", "human"], Orders(defences=True)).step()
    assert only(Answered, battle.events)[3].option.defence.startswith("block")


def test_thinking_in_a_thread_leaves_the_battle_alone_and_gives_the_same_game():
    driver = Driver(Battle(scuffle(), 4), ["normal", "easy"])
    with ThreadPoolExecutor(1) as thread:
        while work := driver.thinking():
            decision = driver.battle.decision
            option = thread.submit(work).result()
            assert driver.battle.decision is decision
            driver.battle.answer(option)
    assert state_hash(driver.battle.state) == ending(["normal", "easy"])


@pytest.mark.parametrize("players", [["hard", "easy"], ["random", "normal"]])
def test_fresh_bots_at_every_decision_play_the_same_game(players):
    battle = Battle(scuffle(), 4)
    while Driver(battle, players).step():
        pass
    assert state_hash(battle.state) == ending(players)


def test_a_cold_process_with_other_hashes_plays_the_same_game():
    script = "from tests.bots.test_driver import ending; print(ending(['hard', 'normal']))"
    environment = os.environ | {"PYTHONHASHSEED": "77", "PYTHONPATH": os.pathsep.join(sys.path)}
    cold = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    ending(["normal", "normal"], seed=9)
    assert cold.strip() == ending(["hard", "normal"])


def test_each_seat_of_each_battle_has_its_own_seed():
    assert len({seat_seed(seed, seat) for seed in range(-5, 50) for seat in range(4)}) == 220


def test_the_wrong_number_of_players_is_refused():
    with pytest.raises(SkirmishError, match="1 players are named for 2 sides"):
        Driver(Battle(scuffle(), 1), ["normal"])
