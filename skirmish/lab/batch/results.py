"""Running totals over games. They take the same room for ten games as for a million."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from skirmish.board import Cell
from skirmish.lab.batch.games import Game
from skirmish.lab.batch.intervals import Estimate, share
from skirmish.model.references import FigureId
from skirmish.model.scenario import Scenario

FEATS = ("out", "fled", "blows", "shots", "spells", "dealt", "taken", "felled")


class Results:
    def __init__(self, scenario: Scenario, players: Sequence[str]) -> None:
        self.scenario, self.players = scenario, tuple(players)
        self.games = self.draws = self.decisions = 0
        self.seconds = 0.0
        self.wins = dict.fromkeys(scenario.teams, 0)
        self.player_wins = [0] * len(players)
        self.rounds: Counter[int] = Counter()
        self.endings: Counter[str] = Counter()
        self.won_by: dict[str, Counter[str]] = {team: Counter() for team in scenario.teams}
        self._questions: Counter[str] = Counter()
        self._games_with_questions = 0
        self._casualties: Counter[str] = Counter()
        self.falls: Counter[Cell] = Counter()
        self.side_of: dict[FigureId, str] = {}  # for every figure that took part in any game
        self._feats: dict[FigureId, Counter[str]] = defaultdict(Counter)

    def add(self, game: Game) -> None:
        self.games += 1
        self.decisions += game.decisions
        self.rounds[game.rounds] += 1
        self._questions.update(game.questions)
        self._games_with_questions += game.questions is not None
        self.endings[ending(game)] += 1
        if game.result.winner is None:
            self.draws += 1
        else:
            self.wins[game.result.winner] += 1
            self.won_by[game.result.winner][ending(game)] += 1
        for seat, side in enumerate(self.scenario.sides):
            player = (seat - game.fixture.shift) % len(self.players)
            self.player_wins[player] += side.team == game.result.winner
        for name, feats in game.feats.items():
            self.side_of[name] = feats.first_side
            self._casualties[feats.side] += feats.beaten
            self._feats[name]["out"] += feats.fell_at is not None
            self._feats[name].update({feat: int(getattr(feats, feat)) for feat in FEATS[1:]})
            if feats.fell_at is not None:
                self.falls[feats.fell_at] += 1

    @property
    def mixed_players(self) -> bool:
        return len(set(self.players)) > 1

    def rate(self, count: int) -> Estimate:
        return share(count, self.games)

    @property
    def mean_rounds(self) -> float:
        return self._mean(sum(rounds * games for rounds, games in self.rounds.items()))

    @property
    def mean_questions(self) -> dict[str, float]:
        games = self._games_with_questions or 1
        return {side.name: self._questions[side.name] / games for side in self.scenario.sides}

    def mean_feats(self, figure: FigureId) -> dict[str, float]:
        return {feat: self._mean(self._feats[figure][feat]) for feat in FEATS}

    def mean_casualties(self, side: str) -> float:
        """Out or fled."""
        return self._mean(self._casualties[side])

    def as_json(self) -> dict[str, Any]:
        sides, figures = self.scenario.sides, self.side_of.items()
        return {
            "games": self.games,
            "wins": self.wins,
            "player_wins": self.player_wins,
            "draws": self.draws,
            "mean_rounds": self.mean_rounds,
            "mean_questions": self.mean_questions,
            "decisions": self.decisions,
            "seconds": round(self.seconds, 3),
            "players": self.players,
            "win_intervals": {team: self.rate(won)[1:] for team, won in self.wins.items()},
            "endings": dict(sorted(self.endings.items())),
            "endings_by_winner": {
                team: dict(sorted(endings.items())) for team, endings in self.won_by.items()
            },
            "mean_casualties": {side.name: self.mean_casualties(side.name) for side in sides},
            "figures": [
                {"name": name, "side": side, **self.mean_feats(name)} for name, side in figures
            ],
        }

    def _mean(self, total: int) -> float:
        return total / self.games if self.games else 0.0


def ending(game: Game) -> str:
    """The objective that won it, or else how it ended."""
    objective = game.result.objective
    return str(objective.kind if objective else game.result.ending)
