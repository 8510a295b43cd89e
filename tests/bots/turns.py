"""Letting a bot play one figure's turn, or a whole battle."""

from skirmish import Battle
from skirmish.bots import make_bot
from skirmish.bots.driver import Driver
from skirmish.model.decisions import Kind
from skirmish.rules.acts import Feat, Hold, Strike
from tests.staging import battle_on


def turn_on(picture, bot="normal", **setup):
    """The first figure's acts in notation, up to its attack, and the figure as it is by then.

    Its cards are the best by far, so nobody else comes between.
    """
    name = next(key for key in setup if len(key) == 1)
    cards = {key: "2D 1D 1H 1S" for key in setup if len(key) == 1} | {name: "10S 9S 8S"}
    battle, acts = battle_on(picture, **{"cards": cards} | setup), []
    while (decision := battle.decision) and decision.figure == name and battle.state.round == 1:
        option = make_bot(bot, 0).choose(battle.view(decision.side), decision)
        if decision.kind is Kind.ACT:
            acts.append(str(option))
        if isinstance(option, Strike | Feat | Hold):
            break
        battle.answer(option)
    return acts, battle.state.figures[name]


def fought(scenario, players=("normal", "normal"), seed=0):
    battle = Battle(scenario, seed)
    Driver(battle, players).run()
    return battle
