"""Each variant's results, and its games paired by seed with the baseline's."""

from collections.abc import Sequence
from typing import Any

from skirmish.lab.batch.games import Game
from skirmish.lab.batch.intervals import Pairs
from skirmish.lab.batch.results import Results
from skirmish.lab.batch.tables import Rows
from skirmish.lab.comparison.variants import Variant


class Trial:
    """One variant's part in a comparison."""

    def __init__(self, variant: Variant, players: Sequence[str]) -> None:
        self.variant = variant
        self.results = Results(variant.scenario, players)
        self.pairs = {team: Pairs() for team in variant.scenario.teams}


class Comparison:
    """Add all of the baseline's games first, since the others are paired with them."""

    def __init__(self, variants: Sequence[Variant], players: Sequence[Sequence[str]]) -> None:
        self.trials = [Trial(*pair) for pair in zip(variants, players, strict=True)]
        self.baseline = self.trials[0]
        self._baseline_winners: list[str | None] = []

    def add(self, trial: Trial, game: Game) -> None:
        """The game's own totals are for the caller to add to `trial.results`."""
        if trial is self.baseline:
            self._baseline_winners.append(game.result.winner)
            return
        before = self._baseline_winners[game.fixture.number - 1]
        for team, pairs in trial.pairs.items():
            pairs.add(before == team, game.result.winner == team)

    def begun(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.results.games]

    def tables(self) -> list[Rows]:
        """One for each team, and one for the players if they differ, but not by variant."""
        teams = [self._team_rows(team) for team in self.baseline.pairs]
        seatings = {trial.results.players for trial in self.trials}
        has_rivals = len(seatings) == 1 and self.baseline.results.mixed_players
        return [*teams, self._player_rows()] if has_rivals else teams

    def _player_rows(self) -> Rows:
        rows = [["variant", *(f"won by player {name}" for name in self.baseline.results.players)]]
        for trial in self.begun():
            rates = map(trial.results.rate, trial.results.player_wins)
            rows.append([trial.variant.label, *(rate.as_percent() for rate in rates)])
        return rows

    def _team_rows(self, team: str) -> Rows:
        """How one team fares under each variant."""
        rows = [["variant", "games", f"won by {team}", "change, in points", "drawn", "rounds"]]
        for trial in self.begun():
            results = trial.results
            change = trial.pairs[team].difference().as_points()
            rows.append(
                [
                    trial.variant.label,
                    str(results.games),
                    results.rate(results.wins[team]).as_percent(),
                    "baseline" if trial is self.baseline else change,
                    f"{results.draws / results.games:.1%}",
                    f"{results.mean_rounds:.1f}",
                ]
            )
        return rows

    def as_json(self) -> list[dict[str, Any]]:
        return [
            {
                "settings": trial.variant.settings,
                **trial.results.as_json(),
                "change": None
                if trial is self.baseline
                else {team: pairs.difference()._asdict() for team, pairs in trial.pairs.items()},
            }
            for trial in self.trials
        ]
