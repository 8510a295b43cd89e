"""Under declared initiative, attacking a slower foe costs it its own blow."""

from skirmish.bots.prices import Prices
from skirmish.bots.temperament import Temperament
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.allowances import declared_victim
from skirmish.rules.ranges import gap
from skirmish.rules.systems import initiative_of

_OUT_OF_REACH = 0.5  # what is left of a pin on a foe whose victim is too far off
_SHIELDING = 2.0  # for one that also keeps the foe from pinning a friend
_SECOND_PIN = 0.35  # for one that a friend has declared already


def pin_worth(
    state: State, figure: Figure, foe: Figure, prices: Prices, temperament: Temperament
) -> float:
    if not initiative_of(state.scenario.rules).declares_intents or not _can_pin(state, figure, foe):
        return 0.0
    blow = max(0.0, prices.best[prices.form(foe), prices.form(figure)].seen)
    if temperament.reads_intents:
        blow *= _by_intents(state, figure, foe, prices)
    return blow


def _can_pin(state: State, figure: Figure, foe: Figure) -> bool:
    return foe.name in state.waiting and foe.standing.place < figure.standing.place


def _by_intents(state: State, figure: Figure, foe: Figure, prices: Prices) -> float:
    share, form = 1.0, prices.form(foe)
    if (name := declared_victim(state, foe)) and name != figure.name:
        victim = state.figures[name]
        if gap(state, foe, victim) > form.move + form.range:
            share = _OUT_OF_REACH
        elif _can_pin(state, foe, victim):
            share = _SHIELDING
    others = [state.figures[name] for name in state.waiting if name != figure.name]
    if any(declared_victim(state, o) == foe.name and _can_pin(state, o, foe) for o in others):
        share *= _SECOND_PIN
    return share
