"""Who is at the screen, and whose secrets it may show."""

from collections.abc import Sequence

from skirmish.model.cards import HIDDEN
from skirmish.model.decisions import Decision
from skirmish.model.state import State


class Audience:
    """With two people at one screen, all lower cards lie face down, so both may watch.

    The screen is handed to one of them alone only for a face-down aim, or when that one asks to
    peek. It is everyone's again with the next answer.
    """

    def __init__(self, humans: Sequence[str]) -> None:
        self.humans = tuple(humans)
        self.shared = len(humans) > 1
        self.watcher = humans[0] if len(humans) == 1 else None
        """Whose view the log and the animations take."""
        self.alone: str | None = None
        """The side from which the others are looking away."""

    @property
    def viewer(self) -> str | None:
        """Whose view a question takes."""
        return self.alone or self.watcher

    def needs_hand_over(self, decision: Decision) -> bool:
        return decision.secret and self.viewer != decision.side


def hides_cards(state: State, side: str) -> bool:
    """Whether that side has cards which the view that holds this state does not show."""
    return any(HIDDEN in each.standing.cards for each in state.on_board() if each.side == side)
