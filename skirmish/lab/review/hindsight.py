"""A battle's chances of winning, added up, and the decisions that cost most."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest, nsmallest
from typing import Self

from skirmish.engine.timeline import Timeline
from skirmish.lab.review.regrets import Given, Regret, UnfitError, answers_given, regret
from skirmish.lab.review.swings import Mover, Swing, swings
from skirmish.model.references import SideName, TeamName
from skirmish.model.scenario import HUMAN

MOST_REGRETS = 3
MOST_SEARCHED = 40  # decisions of each side: those after which its chance fell most
_CHART_SHARE = 0.4  # of the work, for a bar of progress


class Hindsight:
    """It fills in as `work` runs. Meanwhile another thread may copy its `swings`."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        sides = timeline.record.scenario.sides
        people = [side for side in sides if side.player == HUMAN]
        self.team_of = {side.name: side.team for side in people or sides}
        """The sides whose decisions are judged."""
        self.swings: list[Swing] = []
        self.regrets: dict[SideName, list[Regret]] = {side: [] for side in self.team_of}
        """The costliest first."""
        self.decisions: Counter[SideName] = Counter()
        self.searched: Counter[SideName] = Counter()
        self.unfit: Counter[SideName] = Counter()

    @classmethod
    def of(cls, timeline: Timeline) -> Self:
        hindsight = cls(timeline)
        for _ in hindsight.work():
            pass
        return hindsight

    def work(self) -> Iterator[float]:
        """In small pieces, after each of which it gives the share that is done."""
        for swing in swings(self.timeline):
            self.swings.append(swing)
            yield _CHART_SHARE * swing.moment / max(self.timeline.length, 1)
        suspects = self._suspects()
        for done, given in enumerate(suspects, 1):
            self._search(given)
            yield _CHART_SHARE + (1 - _CHART_SHARE) * done / len(suspects)

    def totals(self, team: TeamName) -> dict[Mover, float]:
        """They add up from its opening chance to its last."""
        totals = dict.fromkeys(Mover, 0.0)
        for swing in self.swings:
            if swing.mover:
                totals[swing.mover] += swing.gain(team)
        return totals

    def _suspects(self) -> list[Given]:
        # Where two swings share their events, the first is the choice and the second its card.
        swing_at = {event: swing for swing in reversed(self.swings) for event in swing.span}

        def gain(given: Given) -> float:
            spanned = {swing_at[n].span: swing_at[n] for n in given.events if n in swing_at}
            return sum(swing.gain(self.team_of[given.answered.side]) for swing in spanned.values())

        answers, suspects = list(answers_given(self.timeline)), []
        for side in self.team_of:
            own = [given for given in answers if given.answered.side == side]
            self.decisions[side] = len(own)
            suspects += nsmallest(MOST_SEARCHED, own, key=gain)
        return suspects

    def _search(self, given: Given) -> None:
        side = given.answered.side
        try:
            found = regret(self.timeline, given)
        except UnfitError:
            self.unfit[side] += 1
            return
        self.searched[side] += 1
        if found:
            known = [*self.regrets[side], found]
            self.regrets[side] = nlargest(MOST_REGRETS, known, key=lambda each: each.cost)
