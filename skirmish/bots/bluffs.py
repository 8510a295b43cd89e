"""The game of aim against defence, solved for the health that the two have left."""

from collections.abc import Container
from functools import cached_property
from random import Random

from skirmish.bots.bot import drawn_from
from skirmish.bots.harm import denoised
from skirmish.engine.matrix_game import Solution, solve
from skirmish.engine.odds import Odds
from skirmish.engine.tables import AimOrNone, StrikeTable
from skirmish.model.options import Option

_LANDING = 0.001  # so that there is still a bluff with a net, which does no damage


class Bluff:
    """Its defences are those that cost nothing beyond the strike."""

    def __init__(self, table: StrikeTable, attacker_health: int, defender_health: int) -> None:
        self.table, self._healths = table, (attacker_health, defender_health)
        self.aims, self.defences = table.bout.aims, table.bout.free_defences

    def worth(self, odds: Odds) -> float:
        """The attacker's mean damage less its own."""
        own, theirs = self._healths
        dealt = sum([chance * min(amount, theirs) for amount, chance in odds.damage.items()])
        taken = sum([chance * min(amount, own) for amount, chance in odds.backlash.items()])
        return denoised(dealt - taken + _LANDING * odds.lands)

    @cached_property
    def payoffs(self) -> list[list[float]]:
        """A row for each aim, and a column for each defence."""
        cells = self.table.cells
        return [[self.worth(cells[aim, defence]) for defence in self.defences] for aim in self.aims]

    @cached_property
    def best_mixes(self) -> Solution:
        """For an aim that lies face down."""
        return solve(self.payoffs)

    def hidden_aim(self, rng: Random) -> Option:
        return drawn_from(dict(zip(self.aims, self.best_mixes.rows, strict=True)), rng)

    def blind_guard(self, rng: Random) -> Option:
        return drawn_from(dict(zip(self.defences, self.best_mixes.columns, strict=True)), rng)

    def open_aim(self) -> Option:
        """The aim that does most against the best reply to it."""
        worst = list(map(min, self.payoffs))
        return self.aims[worst.index(max(worst))]

    def best_reply(self, aim: AimOrNone, offered: Container[Option]) -> Option:
        """To an aim in plain view."""
        losses = dict(zip(self.defences, self.payoffs[self.aims.index(aim)], strict=True))
        return min([defence for defence in losses if defence in offered], key=losses.__getitem__)
