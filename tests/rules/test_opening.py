"""Before the first round: encounter distance and surprise."""

import pytest

from skirmish.engine.battle import Battle
from skirmish.engine.stream import LoadedStream
from skirmish.model import events as e
from skirmish.model.state import opening_state
from tests.rules.sparring import MACE, defences, hold_until_round, the
from tests.staging import play, scenario_on


def opened(picture, dice, **setup):
    return Battle.at(opening_state(scenario_on(picture, **setup)), LoadedStream(0, dice))


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("dice", [(1, 1), (3, 4), (6, 6)])
def test_the_sides_deploy_2d6_and_4_cells_apart(grid, dice):
    picture = f"A{'.' * 20}d B{'.' * 20}e"
    extra = {"encounter_distance": True}
    state = opened(picture, dice, grid=grid, extra=extra, A={}, B={}, d={}, e={}).state
    cells = {name: figure.cells for name, figure in state.figures.items()}
    gaps = [state.scenario.board.gap(cells[red], cells[blue]) for red in "AB" for blue in "de"]
    assert min(gaps) == sum(dice) + 4


def ambush(dice, **setup):
    figures = {
        "A": MACE | {"stealth": 5},
        "B": {"stealth": 2},
        "d": MACE | {"perception": 4},
        "e": {"perception": -1},
    }
    extra = {"surprise": {"by": "red", "distraction": 3}}
    return opened("B..A.d..e", dice, extra=extra, **figures, **setup)


@pytest.mark.parametrize(("die", "surprised"), [(9, ()), (10, ("d", "e"))])
def test_surprise_is_the_worst_stealth_against_the_best_perception_less_distraction(die, surprised):
    ambushed = the(e.Ambushed, ambush([die, 10]).events)
    assert ambushed.margin == (die + 2) - (10 + 4 - 3)
    assert ambushed.surprised == surprised


def test_surprised_figures_only_defend_and_in_round_1_only():
    battle = ambush([20, 1], rules={"preset": "skirmish", "counter": "always"})
    assert set(battle.state.order_of_play()) == {"A", "B"}
    while battle.decision.figure != "A":
        play(battle, "hold")
    offers = defences(battle)
    assert "defend block-low" in offers and "defend counter" not in offers
    battle = ambush([20, 1])
    hold_until_round(battle, 2)
    assert set(battle.state.order_of_play()) == set("ABde")
