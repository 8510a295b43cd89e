"""Acts that are made of effects."""

from collections.abc import Iterable
from typing import ClassVar, Self

from skirmish.model.decisions import Refusal
from skirmish.model.events import Allowance, BlowEnded, Performed
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts.act import Act
from skirmish.rules.allowances import (
    spend,
    spend_attack,
    why_no_attack_left,
    why_not_attack,
    why_not_manoeuvre,
)
from skirmish.rules.falling import clear_up_everyone
from skirmish.rules.initiative.declared import after_attack_on
from skirmish.rules.referee import Referee


class Feat(Act, frozen=True):
    """An act on a figure, which rolls dice and takes effects. It needs only `perform`.

    Paying, the odds, the bots' judgement, the animation and the log all follow from that.
    """

    target: FigureId

    told: ClassVar[str]  # for the log, after the figure's name: "throws a flask at {target}"
    spends: ClassVar[Allowance] = Allowance.ATTACK  # or MANOEUVRE

    def perform(self, referee: Referee, figure: Figure) -> None:
        """Roll for `Purpose.ACT`, and call `take_effects`. It asks no questions."""
        raise NotImplementedError

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        return [cls(foe.name) for foe in state.enemies(figure)]

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        target = state.figures.get(self.target)
        if target is None or target.fate:
            return Refusal.NOT_OFFERED
        if self.spends is not Allowance.ATTACK:
            return why_not_manoeuvre(state, figure)
        if figure.opposes(target):
            return why_not_attack(state, figure, target)
        return why_no_attack_left(figure)

    def resolve(self, referee: Referee, figure: Figure) -> None:
        name, attacks = figure.name, self.spends is Allowance.ATTACK
        hostile = attacks and figure.opposes(referee.state.figures[self.target])
        if attacks:
            spend_attack(referee, name, self.target if hostile else name)
        else:
            spend(referee, name, self.spends)
        referee.announce(Performed(name, self.target, self.told.format(target=self.target)))
        self.perform(referee, referee.state.figures[name])
        if hostile:
            after_attack_on(referee, self.target)
        clear_up_everyone(referee)
        referee.announce(BlowEnded())
