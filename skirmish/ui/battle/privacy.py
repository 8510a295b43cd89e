"""Who is at the screen, and whose secrets it may show."""

from collections.abc import Sequence

from skirmish.model.cards import HIDDEN
from skirmish.model.decisions import Decision
from skirmish.model.state import State


class ScreenPrivacy:
    """With two people at one screen, all lower cards lie face down, so both may watch.

    The screen is one's alone only for a face-down aim, or while that one peeks. It is everyone's
    again with the next answer.
    """

    def __init__(self, humans: Sequence[str]) -> None:
        self.humans = tuple(humans)
        self.shared = len(humans) > 1
        self.watcher = humans[0] if len(humans) == 1 else None
        """The side whose view the log and the animations show. None is an onlooker's view."""
        self.private_to: str | None = None
        """The side that has the screen to itself, while the others look away."""

    @property
    def viewer(self) -> str | None:
        """The side whose view a question is shown from."""
        return self.private_to or self.watcher

    def needs_hand_over(self, decision: Decision) -> bool:
        return decision.secret and self.viewer != decision.side


class NoPrivacy(ScreenPrivacy):
    """One referee runs every side, and every seat shows everything."""

    def __init__(self, humans: Sequence[str]) -> None:
        super().__init__(humans)
        self.shared, self.watcher = False, humans[0]

    def needs_hand_over(self, decision: Decision) -> bool:
        return False


def hides_cards(state: State, side: str) -> bool:
    """Whether any of that side's cards are hidden in this state."""
    return any(HIDDEN in each.standing.cards for each in state.on_board() if each.side == side)
