"""Playing games, and writing down each position and what came of it."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skirmish.bots.chances.describing import Described, Describer
from skirmish.bots.chances.network import Weights
from skirmish.bots.chances.positions import Position, is_luck, positions_in
from skirmish.bots.hard import HardBot
from skirmish.bots.harm import remaining
from skirmish.bots.normal import NormalBot
from skirmish.bots.proposals import Proposal
from skirmish.bots.search import Answers
from skirmish.engine.battle import Battle
from skirmish.engine.view import View
from skirmish.lab.training.battles import MOST_FIGURES, training_battle
from skirmish.model import events as e
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Option
from skirmish.model.scenario import Scenario
from skirmish.model.state import State, opening_state

_WHIMS = 0.12  # the share of its choices that an explorer makes at random


class Transitions(NamedTuple):
    """What happened after each position, up to the next."""

    # By position.
    by_luck: NDArray[Any]
    by_whim: NDArray[Any]
    ends_round: NDArray[Any]
    result: NDArray[Any]  # after a game's last: 1 if the first team won, 0.5 for a draw; else -1
    # By figure.
    loss: NDArray[Any]  # the share of its full worth
    later_self: NDArray[Any]  # its number in the next position, or -1


class Experience(NamedTuple):
    """Some games. Each position has two teams."""

    described: Described
    transitions: Transitions


class Explorer(HardBot):
    """Now and then it takes any of `hard`'s choices, so that those are learned about too.

    Otherwise it plays as `hard` does with these weights, or without any as `normal` does.
    """

    playouts = 0  # they would take most of the time

    def __init__(self, seed: int, weights: Weights | None) -> None:
        super().__init__(seed, weights)
        self._rng, self._normal = Random(seed), NormalBot(seed)
        self._wants_a_whim = self.had_a_whim = False

    def choose(self, view: View, decision: Decision) -> Option:
        self.had_a_whim = False
        if decision.kind is Kind.WHERE and self._moving:
            return super().choose(view, decision)
        self._wants_a_whim, self._moving = self._rng.random() < _WHIMS, None
        if self._weights or (self._wants_a_whim and decision.kind is not Kind.WHERE):
            return super().choose(view, decision)
        return self._normal.choose(view, decision)

    def _best(self, view: View, decision: Decision, found: list[Proposal]) -> Answers:
        if not self._wants_a_whim or len(found) == 1:
            return super()._best(view, decision, found)
        self.had_a_whim = True
        firsts = [each.answers[0] for each in found]
        shares = [firsts.count(first) ** -0.5 for first in firsts]  # or nearly all would be moves
        return self._rng.choices(found, shares)[0].answers


def experience_of(number: int, games: int, weights: Weights | None) -> Experience:
    """Of so many games of one battle. With weights, a seat in three is still `normal`'s."""
    scenario, rng = training_battle(number), Random(f"games {number}")
    parts = []
    for _ in range(games):
        seats = {
            side.name: Explorer(rng.getrandbits(32), weights if rng.random() < 2 / 3 else None)
            for side in scenario.sides
        }
        parts.append(_game(scenario, rng.getrandbits(48), seats))
    return joined(parts)


def _game(scenario: Scenario, seed: int, seats: dict[str, Explorer]) -> Experience:
    battle, whims = Battle(scenario, seed), []
    while decision := battle.decision:
        bot = seats[decision.side]
        battle.answer(bot.choose(battle.view(decision.side), decision))
        whims.append(bot.had_a_whim)
    actions = [action.events for action in battle.record().actions]
    between, positions = zip(*positions_in(opening_state(scenario), actions), strict=True)

    answers = iter(whims)
    by_whim = [
        sum(next(answers) for x in events if isinstance(x, e.Answered)) for events in between
    ]
    winner = battle.result and battle.result.winner
    result = np.full(len(positions) - 1, -1, np.float32)
    result[-1] = winner == scenario.teams[0] if winner else 0.5
    loss, later_self = _fortunes(positions)
    transitions = Transitions(
        by_luck=np.array([is_luck(events) for events in between[1:]]),
        by_whim=np.array(by_whim[1:], bool),
        ends_round=np.array([_ends_a_round(events) for events in between[1:]]),
        result=result,
        loss=np.array(loss, np.float32),
        later_self=np.array(later_self, np.int32),
    )
    return Experience(Describer().describe(positions[:-1]), transitions)


def _ends_a_round(events: Sequence[e.Event]) -> bool:
    return any(isinstance(event, e.RoundEnded) for event in events)


def _fortunes(positions: Sequence[Position]) -> tuple[list[float], list[int]]:
    losses, later_selves, count = [], [], 0
    for (now, _), (later, _) in pairwise(positions):
        cast = now.on_board()
        count += len(cast)
        going_on = () if later.verdict else later.on_board()
        numbers = {figure.name: number for number, figure in enumerate(going_on, count)}
        losses += [_left(now, figure.name) - _left(later, figure.name) for figure in cast]
        later_selves += [numbers.get(figure.name, -1) for figure in cast]
    return losses, later_selves


def _left(state: State, name: str) -> float:
    figure = state.figures[name]
    return 0 if figure.beaten else remaining(figure.health, figure.character.health)


def joined(parts: Sequence[Experience]) -> Experience:
    """As one, with their figures and teams numbered through."""
    renumbered, figures, teams = [], 0, 0
    for described, transitions in parts:
        members = np.full((len(described.members), MOST_FIGURES), -1, np.int32)
        members[:, : described.members.shape[1]] = described.members[:, :MOST_FIGURES]
        described = described._replace(
            foes=described.foes + figures,
            team_of=described.team_of + teams,
            members=_shifted(members, figures),
            rivals=described.rivals + teams,
        )
        later_self = _shifted(transitions.later_self, figures)
        renumbered.append((described, transitions._replace(later_self=later_self)))
        figures, teams = figures + len(described.figures), teams + len(described.teams)
    all_described, all_transitions = zip(*renumbered, strict=True)
    return Experience(
        Described(*map(np.concatenate, zip(*all_described, strict=True))),
        Transitions(*map(np.concatenate, zip(*all_transitions, strict=True))),
    )


def _shifted(numbers: NDArray[Any], by: int) -> NDArray[Any]:
    return np.where(numbers < 0, numbers, numbers + by)
