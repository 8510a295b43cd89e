"""How far a figure measured over some games can be trusted: 95% confidence intervals."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def as_percent(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"

    def as_points(self) -> str:
        """For a difference between two shares."""
        return f"{100 * self.value:+.1f} ({100 * self.low:+.1f} to {100 * self.high:+.1f})"


def share(count: int, games: int) -> Estimate:
    """Wilson's interval, which stays honest near 0% and 100% and for few games."""
    if not games:
        return Estimate(0, 0, 1)
    rate, pull = count / games, _Z**2 / games
    middle = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Estimate(rate, max(0.0, middle - reach), min(1.0, middle + reach))


@dataclass
class Pairs:
    """Games with the same seed under two variants, counted by which of them a team won."""

    games: int = 0
    gained: int = 0  # won only under the second
    lost: int = 0  # won only under the first

    def add(self, first: bool, second: bool) -> None:
        self.games += 1
        self.gained += second and not first
        self.lost += first and not second

    def difference(self) -> Estimate:
        """Agresti and Min's interval: half a game more in each of the four cases."""
        games, gained, lost = self.games + 2, self.gained + 0.5, self.lost + 0.5
        middle = (gained - lost) / games
        reach = _Z * sqrt(gained + lost - (gained - lost) ** 2 / games) / games
        value = (self.gained - self.lost) / self.games if self.games else 0
        return Estimate(value, max(-1.0, middle - reach), min(1.0, middle + reach))
