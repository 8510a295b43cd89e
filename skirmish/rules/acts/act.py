"""What every kind of act defines."""

from collections.abc import Iterable
from typing import ClassVar, Self

from skirmish.model.decisions import Refusal
from skirmish.model.events import Allowance, Contest
from skirmish.model.figure import Figure
from skirmish.model.options import TaggedOption
from skirmish.model.state import State
from skirmish.rules.acts.glance import Glance
from skirmish.rules.referee import Referee


class Act(TaggedOption, frozen=True):
    """One thing that a figure can do in its turn. The class is the rule, and a value is an answer.

    In `label` and `hint`, `{target}` or any other field's name stands for its value, and
    `{their_weapon}` for what the target holds.
    """

    label: ClassVar[str]  # a few words, for a button
    hint: ClassVar[str]  # one line on what it does
    spends: ClassVar[Allowance | None] = None
    contest: ClassVar[Contest | None] = None  # the one that decides it, if any

    @property
    def costs_a_card(self) -> bool:
        return self.spends in (Allowance.MOVE, Allowance.MANOEUVRE)

    @classmethod
    def arises(cls, now: Glance) -> bool:
        """Whether any act of this kind could be legal. It only saves asking `why_not`."""
        return True

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        """Every act of this kind that may be legal. `why_not` then sorts out the rest."""
        return (cls(),)

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        """Why the figure could not do this if it were its turn; None if it could."""
        return None

    def resolve(self, referee: Referee, figure: Figure) -> None:
        """Carry it out. It is legal."""
        raise NotImplementedError

    def wording(self, state: State, figure: Figure) -> tuple[str, str]:
        """The `label` and the `hint`, for a kind whose words depend on the figure."""
        return self.label, self.hint

    def is_rare(self, state: State, figure: Figure) -> bool:
        """Whether a player seldom wants it, so that it need not have a button of its own."""
        return False
