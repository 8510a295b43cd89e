"""`easy`: knows the objectives and the way to the enemy, and little of fencing."""

from skirmish.bots.bot import luck
from skirmish.bots.normal import NormalBot
from skirmish.bots.temperament import EASY
from skirmish.engine.view import View
from skirmish.model import options as o
from skirmish.model.decisions import Decision, Kind
from skirmish.rules.acts import HOLD, Strike

_HESITATES = 0.25  # the chance that a figure which has not moved lets its turn go by
_RECKLESS = (o.Defence.SUSTAIN, o.Defence.IGNORE, o.Defence.COUNTER)


class EasyBot(NormalBot):
    """Strikes whoever is in reach, guesses its aims and defences, and sometimes hesitates."""

    temperament = EASY

    def _answer(self, view: View, decision: Decision) -> o.Option:
        rng, options = luck(self._seed, view), decision.options
        match decision.kind:
            case Kind.ACT:
                moved = view.state.figures[decision.figure].turn.moved
                if not moved and rng.random() < _HESITATES:
                    return HOLD
                act = super()._answer(view, decision)
                strikes = [option for option in options if isinstance(option, Strike)]
                return rng.choice(strikes) if act in strikes else act
            case Kind.DEFENCE:
                guards = [
                    option
                    for option in options
                    if isinstance(option, o.Defend) and option.defence not in _RECKLESS
                ]
                return rng.choice(guards or options)
            case Kind.MOTION:
                return options[0]
            case Kind.AIM | Kind.COUNTER_AIM | Kind.EFFECT:
                return rng.choice(options)
        return super()._answer(view, decision)
