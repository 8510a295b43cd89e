"""Adding up a battle's blows: damage against expectation, luck, turning points and habits."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt

from skirmish.lab.review.blows import Guess, ReviewedBlow, Worth, variance
from skirmish.model.decisions import Kind
from skirmish.model.options import Defence, Defend, Option
from skirmish.model.references import FigureId
from skirmish.model.state import State

TURNING_POINTS = 5
# In points of damage: what a fall, or a change of the lead, adds to a blow's claim to be one.
_WEIGHT_OF_A_FALL, _WEIGHT_OF_THE_LEAD = 3, 2
_LEAST_WEIGHT = 2


@dataclass
class Account:
    """The damage that a figure or a side dealt, beside what its blows were worth."""

    dealt: int = 0
    expected: float = 0  # given the choices that both players made
    at_best: float = 0  # had both played the best mix
    variance: float = 0

    @property
    def luck(self) -> float:
        return self.dealt - self.expected

    @property
    def from_choices(self) -> float:
        return self.expected - self.at_best

    @property
    def usual_swing(self) -> float:
        """About one standard deviation of `luck`."""
        return sqrt(self.variance)


@dataclass
class GuessTally:
    """How often a side gave each aim, or each defence, and how often the best mix would have."""

    chosen: Counter[Option] = field(default_factory=Counter)
    best: dict[Option, float] = field(default_factory=dict)

    @property
    def count(self) -> int:
        return self.chosen.total()

    def add(self, choice: Guess) -> None:
        """A defence that costs the attack is outside the mix, and so is left out."""
        if choice.option in choice.best:
            self.chosen[choice.option] += 1
            for option, share in choice.best.items():
                self.best[option] = self.best.get(option, 0) + share

    def shares(self) -> dict[Option, tuple[float, float]]:
        """For each option, its share as played and its share in the best mix."""
        return {
            option: (self.chosen[option] / self.count, self.best[option] / self.count)
            for option in sorted(self.best, key=_place_in_the_list)
        }


class Review:
    """Blows that today's rules cannot judge count in `unjudged`, and in no account."""

    def __init__(self, end: State, blows: Iterable[ReviewedBlow] = ()) -> None:
        self.scenario = end.scenario
        self.blows: list[ReviewedBlow] = []
        self.unjudged = 0
        self.side_of = {name: figure.side for name, figure in end.figures.items()}
        self.figures = {name: Account() for name in self.side_of}
        self.sides = {side.name: Account() for side in end.sides}
        # For each side, its luck so far at each moment when that changed.
        self.luck: dict[str, list[tuple[int, float]]] = {name: [(0, 0)] for name in self.sides}
        self._habits: dict[tuple[str, Kind], GuessTally] = defaultdict(GuessTally)
        for blow in blows:
            self.add(blow)

    def add(self, blow: ReviewedBlow) -> None:
        self.blows.append(blow)
        if blow.worth is None:
            self.unjudged += 1
            return
        self._credit(blow.attacker, blow, blow.worth, reply=False)
        self._credit(blow.defender, blow, blow.worth, reply=True)
        for choice in blow.worth.choices:
            self._habits[choice.side, choice.kind].add(choice)

    def habits(self, side: str) -> dict[Kind, GuessTally]:
        """Aims, then defences; only those that the side was asked for."""
        found = {kind: self._habits.get((side, kind)) for kind in (Kind.AIM, Kind.DEFENCE)}
        return {kind: habit for kind, habit in found.items() if habit and habit.count}

    def turning_points(self) -> list[ReviewedBlow]:
        """The blows that most surprised, felled someone or changed the lead, in their order."""
        telling = [blow for blow in self.blows if _weight(blow) >= _LEAST_WEIGHT]
        weightiest = sorted(telling, key=_weight, reverse=True)[:TURNING_POINTS]
        return sorted(weightiest, key=lambda blow: blow.moment)

    def _credit(self, figure: FigureId, blow: ReviewedBlow, worth: Worth, reply: bool) -> None:
        side = self.side_of[figure]
        for account in (self.figures[figure], self.sides[side]):
            account.dealt += blow.backlash if reply else blow.damage
            account.expected += worth.as_played[reply]
            account.at_best += worth.at_best[reply]
            account.variance += variance(worth.odds.backlash if reply else worth.odds.damage)
        if self.sides[side].luck != self.luck[side][-1][1]:
            self.luck[side].append((blow.moment + 1, self.sides[side].luck))


def _place_in_the_list(option: Option) -> int:
    """Not every blow offers every defence. Aims keep the order in which they were offered."""
    return list(Defence).index(option.defence) if isinstance(option, Defend) else 0


def _weight(blow: ReviewedBlow) -> float:
    damage, backlash = blow.worth.as_played if blow.worth else (0, 0)
    surprise = abs(blow.damage - damage) + abs(blow.backlash - backlash)
    lead = _WEIGHT_OF_THE_LEAD if blow.new_leader else 0
    return surprise + _WEIGHT_OF_A_FALL * len(blow.fallen) + lead
