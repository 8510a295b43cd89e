"""Who is at the screen, and whose secrets it may show."""

from collections.abc import Sequence

from skirmish.model.decisions import Decision, Kind
from skirmish.model.state import State


class Seats:
    """With two people at one screen, it shows no secrets but while one of them needs theirs.

    So both may watch every blow, and the screen changes hands only when it must: before a hand
    of cards or a face-down aim is shown to someone new, and after such an aim is chosen.
    """

    def __init__(self, humans: Sequence[str]) -> None:
        self.humans = tuple(humans)
        self.shared = len(humans) > 1
        self.watcher = humans[0] if len(humans) == 1 else None
        """Whose view the log and the animations take."""
        self._holder: str | None = None
        self._others_look_away = False

    def needs_hand_over(self, decision: Decision, state: State) -> bool:
        if not self.shared:
            return False
        if decision.side != self._holder:
            return self._others_look_away or _is_private(decision, state)
        return False

    def viewer(self, decision: Decision, state: State) -> str | None:
        """Whose view the question takes."""
        return decision.side if not self.shared or _is_private(decision, state) else None

    def hand_to(self, side: str) -> None:
        self._holder, self._others_look_away = side, False

    def answered(self, decision: Decision, state: State) -> None:
        """After an open question everyone is looking, so the next secret needs a hand-over."""
        self._holder = (
            decision.side if _is_private(decision, state) or self._holder == decision.side else None
        )
        self._others_look_away = decision.secret


def _is_private(decision: Decision, state: State) -> bool:
    """A face-down aim, or a turn whose moves cost a card and so lay bare the next one."""
    figure = state.figures[decision.figure]
    spends = decision.kind in (Kind.ACT, Kind.PRESS, Kind.DODGE)
    return decision.secret or (spends and len(figure.standing.cards) > 1)
