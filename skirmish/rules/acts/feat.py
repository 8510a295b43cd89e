"""Acts that are made of effects."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import asdict

from skirmish.model.decisions import Refusal
from skirmish.model.events import Allowance, BlowEnded, Opening, Performed
from skirmish.model.figure import Figure
from skirmish.model.options import notation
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
from skirmish.rules.attacked import after_attack_on
from skirmish.rules.falling import clear_up_everyone
from skirmish.rules.hands import pay
from skirmish.rules.referee import Referee


class Feat(Act, frozen=True):
    """An act on a figure, which rolls dice and takes effects. It needs only `perform`.

    Paying, the odds, the animation and the log all follow from that, and bots weigh its damage.
    It is offered against each enemy: override `candidates` to aim at friends, or at itself.
    """

    target: FigureId

    log_words: ClassVar[str]  # they follow the figure's name: "throws a flask at {target}"
    spends: ClassVar[Allowance] = Allowance.ATTACK  # or MANOEUVRE

    def perform(self, referee: Referee, figure: Figure) -> None:
        """Roll for `Purpose.ACT`, and call `take_effects`. It asks no questions."""
        raise NotImplementedError

    def opening(self, state: State, figure: Figure) -> Opening:
        """A kind with an event of its own for this needs no `log_words`."""
        return Performed(figure.name, self.target, self._filled_in(state))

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
            if self.costs_a_card:
                pay(referee, name)
            spend_attack(referee, name, self.target if hostile else name)
        else:
            spend(referee, name, self.spends)
        referee.announce(self.opening(referee.state, figure))
        self.perform(referee, referee.state.figures[name])
        if hostile:
            after_attack_on(referee, self.target)
        clear_up_everyone(referee)
        referee.announce(BlowEnded())

    def _filled_in(self, state: State) -> str:
        held = state.figures[self.target].held
        blanks = {name: notation(value) for name, value in asdict(self).items()}
        return self.log_words.format(**blanks, their_weapon=held.name if held else "weapon")
