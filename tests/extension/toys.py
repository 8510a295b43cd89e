"""An act and a status from outside the package, in one definition each."""

from skirmish.model.decisions import Refusal
from skirmish.model.dice import D4, D6, Purpose
from skirmish.model.effects import Give, Harm, Status
from skirmish.rules.acts import Feat
from skirmish.rules.effects import take_effects
from skirmish.rules.ranges import gap

BURNING = Status("burning", "Loses 1 health a round.", hindrance=1, each_round=(Harm(1),))


class ThrowFlask(Feat, frozen=True, tag="throw-flask"):
    label = "Flask at {target}"
    hint = "On a d6 of 3 or more, it burns the target and everyone in contact."
    log_words = "throws a flask at {target}"

    def why_not(self, state, figure):
        if refusal := super().why_not(state, figure):
            return refusal
        return Refusal.OUT_OF_RANGE if gap(state, figure, state.figures[self.target]) > 4 else None

    def perform(self, referee, figure):
        state = referee.state
        if referee.passes(D6, 3, Purpose.ACT, figure.name):
            for victim in state.on_board():
                if gap(state, victim, state.figures[self.target]) <= 0:
                    effects = Harm(dice=D4), Give(BURNING, rounds=2)
                    take_effects(referee, effects, figure.name, victim.name)
