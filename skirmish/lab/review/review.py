"""Adding up a battle's blows and deals: luck, choices, turning points and habits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from heapq import merge
from math import sqrt

from skirmish.engine.timeline import Timeline
from skirmish.lab.review.blows import ReviewedBlow, blows
from skirmish.lab.review.deals import Pairing, pairings
from skirmish.lab.review.worth import Guess, Worth, variance
from skirmish.model.decisions import Kind
from skirmish.model.options import Defence, Defend, Option
from skirmish.model.references import FigureId
from skirmish.model.state import State

TURNING_POINTS = 5
# In points of damage: what a fall, or a change of the lead, adds to a blow's claim to be one.
_WEIGHT_OF_A_FALL, _WEIGHT_OF_THE_LEAD = 3, 2
_LEAST_WEIGHT = 2

Finding = ReviewedBlow | Pairing


def findings(timeline: Timeline) -> Iterator[Finding]:
    """All that a review adds up, lazily and in the order of the battle."""
    return merge(pairings(timeline), blows(timeline), key=lambda finding: finding.moment)


class Factor(StrEnum):
    """The parts of a side's margin, which is the damage that it dealt less what it took."""

    DICE = "dice"
    DEAL = "deal"
    SPENT_CARDS = "spent_cards"
    OWN_CHOICES = "own_choices"
    ENEMY_CHOICES = "enemy_choices"
    GUESSES = "guesses"
    POSITION = "position"  # all the rest: who could strike whom, how often and how hard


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
    def usual_swing(self) -> float:
        """About one standard deviation of `luck`."""
        return sqrt(self.variance)


@dataclass
class UpperHand:
    """How often a side's figures outscored their enemies, and what came of it."""

    fights: float = 0  # one for each figure that began a round able to strike
    dealt: float = 0  # those in which it was dealt the higher score
    expected: float = 0  # by skill or dex alone
    luck: float = 0  # the difference, in damage dealt
    face_down: int = 0  # strikes, like the next two
    face_up: int = 0
    given_up: int = 0  # its own or the enemy's, that turned against it for the cards it had spent

    def add(self, pairing: Pairing) -> None:
        self.fights += pairing.share
        self.dealt += pairing.share * pairing.ahead
        self.expected += pairing.share * pairing.chance
        self.luck += pairing.luck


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

    def __init__(self, end: State, found: Iterable[Finding] = ()) -> None:
        self.end, self.scenario = end, end.scenario
        self.blows: list[ReviewedBlow] = []
        self.unjudged = 0
        self.side_of = {name: figure.side for name, figure in end.figures.items()}
        self.figures = {name: Account() for name in self.side_of}
        self.sides = {side.name: Account() for side in end.sides}
        self.upper_hands = {name: UpperHand() for name in self.sides}
        self.taken = dict.fromkeys(self.sides, 0)
        self.own_harm = dict.fromkeys(self.sides, 0)  # the part of that which no enemy dealt
        self.margins = {name: dict.fromkeys(Factor, 0.0) for name in self.sides}
        self._habits: dict[tuple[str, Kind], GuessTally] = defaultdict(GuessTally)
        for finding in found:
            self.add(finding)

    def add(self, finding: Finding) -> None:
        if isinstance(finding, Pairing):
            self._add_pairing(finding)
        else:
            self._add_blow(finding)

    def habits(self, side: str) -> dict[Kind, GuessTally]:
        """Aims, then defences; only those that the side was asked for."""
        found = {kind: self._habits.get((side, kind)) for kind in (Kind.AIM, Kind.DEFENCE)}
        return {kind: habit for kind, habit in found.items() if habit and habit.count}

    def turning_points(self) -> list[ReviewedBlow]:
        """The blows that most surprised, felled someone or changed the lead, in their order."""
        telling = [blow for blow in self.blows if _weight(blow) >= _LEAST_WEIGHT]
        weightiest = sorted(telling, key=_weight, reverse=True)[:TURNING_POINTS]
        return sorted(weightiest, key=lambda blow: blow.moment)

    def _add_pairing(self, pairing: Pairing) -> None:
        side, enemy = pairing.sides
        self.upper_hands[side].add(pairing)
        self._shift(side, enemy, Factor.DEAL, pairing.luck)

    def _add_blow(self, blow: ReviewedBlow) -> None:
        self.blows.append(blow)
        if (worth := blow.worth) is None:
            self.unjudged += 1
            return
        if blow.friendly:
            self._add_own_harm(blow, worth)
            return
        self._credit(blow.attacker, blow, worth, reply=False)
        self._credit(blow.defender, blow, worth, reply=True)
        for guess in worth.guesses:
            self._habits[guess.side, guess.kind].add(guess)
        side, enemy = blow.sides
        self.taken[enemy] += blow.damage
        self.taken[side] += blow.backlash
        margin, expected = blow.damage - blow.backlash, worth.as_played[0] - worth.as_played[1]
        self.margins[side][Factor.POSITION] += margin
        self.margins[enemy][Factor.POSITION] -= margin
        self._shift(side, enemy, Factor.DICE, margin - expected)
        self._shift(side, enemy, Factor.GUESSES, worth.outguessed)
        self._shift(side, enemy, Factor.OWN_CHOICES, worth.gains[0])
        self._shift(enemy, side, Factor.OWN_CHOICES, worth.gains[1])
        self.upper_hands[side].face_down += worth.face_down is True
        self.upper_hands[side].face_up += worth.face_down is False
        if worth.turned is not None:
            self.upper_hands[enemy if worth.face_down else side].given_up += 1
            self._shift(side, enemy, Factor.SPENT_CARDS, worth.turned)

    def _add_own_harm(self, blow: ReviewedBlow, worth: Worth) -> None:
        """A stray, a friend in the flames or a trap: one side takes it, and nobody deals it."""
        side, expected = blow.sides[1], worth.as_played[0]
        self.taken[side] += blow.damage
        self.own_harm[side] += blow.damage
        self.margins[side][Factor.POSITION] -= expected
        self.margins[side][Factor.DICE] -= blow.damage - expected

    def _shift(self, side: str, enemy: str, factor: Factor, gain: float) -> None:
        """Puts part of the margin between two sides down to a factor, and not to position."""
        theirs = Factor.ENEMY_CHOICES if factor is Factor.OWN_CHOICES else factor
        for name, part, amount in ((side, factor, gain), (enemy, theirs, -gain)):
            self.margins[name][part] += amount
            self.margins[name][Factor.POSITION] -= amount

    def _credit(self, figure: FigureId, blow: ReviewedBlow, worth: Worth, reply: bool) -> None:
        side = blow.sides[reply]
        for account in (self.figures[figure], self.sides[side]):
            account.dealt += blow.backlash if reply else blow.damage
            account.expected += worth.as_played[reply]
            account.at_best += worth.at_best[reply]
            account.variance += variance(worth.odds.backlash if reply else worth.odds.damage)


def _place_in_the_list(option: Option) -> int:
    """Not every blow offers every defence. Aims keep the order in which they were offered."""
    return list(Defence).index(option.defence) if isinstance(option, Defend) else 0


def _weight(blow: ReviewedBlow) -> float:
    damage, backlash = blow.worth.as_played if blow.worth else (0, 0)
    surprise = abs(blow.damage - damage) + abs(blow.backlash - backlash)
    lead = _WEIGHT_OF_THE_LEAD if blow.new_leader else 0
    return surprise + _WEIGHT_OF_A_FALL * len(blow.fallen) + lead
