"""The end of the battle, and the bleeding that follows it."""

from skirmish.model.dice import D6, Purpose
from skirmish.model.events import Bled, Ended
from skirmish.model.figure import Fate
from skirmish.model.state import Verdict
from skirmish.rules.cues import last_words
from skirmish.rules.referee import Referee

BLEEDING_STOPS_ON = 5


def end_battle(referee: Referee, verdict: Verdict) -> None:
    """Bleeding comes after the verdict, and never changes it."""
    referee.announce(Ended(verdict))
    last_words(referee)
    for figure in referee.state.figures.values():
        if figure.bleeding and figure.fate is not Fate.OUT:
            stops = referee.passes(D6, BLEEDING_STOPS_ON, Purpose.STAUNCH, figure.name)
            damage = 0 if stops else referee.roll(D6, Purpose.BLEED, figure.name)
            referee.announce(Bled(figure.name, damage, max(0, figure.health - damage)))
