"""The `normal` player."""

from skirmish.bots.bot import drawn_from, luck
from skirmish.engine.odds import best_for
from skirmish.engine.view import View
from skirmish.model import options as o
from skirmish.model.decisions import Decision, Kind
from skirmish.model.events import Occasion, Struck
from skirmish.rules.legality import HOLD, MOVE
from skirmish.rules.ranges import gap, standing_at
from skirmish.rules.reach import engaging_gaps


class NormalBot:
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, view: View, decision: Decision) -> o.Option:
        state, options, rng = view.state, decision.options, luck(self._seed, view)
        figure = state.figures[decision.figure]
        if decision.kind in (Kind.AIM, Kind.DEFENCE) and (table := view.strike_table()):
            if table.bout.face_down and decision.kind is Kind.AIM:
                return drawn_from(table.aim_mix, rng) or options[0]
            if table.bout.face_down:
                return drawn_from(table.defence_mix, rng) or options[0]
        if odds := view.prospects():
            strikes = [e for e in view.action if isinstance(e, Struck)]
            defends = any(
                e.occasion is Occasion.STRIKE and e.defender == figure.name for e in strikes
            )
            return list(odds)[best_for(not defends, list(odds.values()))]
        ideal = max(engaging_gaps(state, figure), default=0)

        def distance(option: o.Option) -> int:
            if isinstance(option, o.Target):
                return gap(state, figure, state.figures[option.target])
            if not isinstance(option, o.Go):
                return 10**6
            there = standing_at(state, figure, option.cell)
            gaps = [abs(gap(state, there, foe) - ideal) for foe in state.enemies(figure)]
            return min(gaps, default=0)

        if decision.kind is not Kind.ACT:
            return min(options, key=distance)
        for kind in (o.StandUp, o.Strike, o.CloseIn, o.Untangle, o.PullFree, o.AttackWeapon):
            for option in options:
                if isinstance(option, kind):
                    return option
        return MOVE if MOVE in options else HOLD
