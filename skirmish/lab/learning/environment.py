"""A battle behind PettingZoo's interface for agents that take turns."""

from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from skirmish.bots.driver import Driver
from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.lab.learning.numbering import Numbering
from skirmish.lab.learning.planes import PLANES, planes_of
from skirmish.model.decisions import RefusedError
from skirmish.model.options import Option
from skirmish.model.scenario import HUMAN, Scenario

_SEED_BITS = 32


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """An agent is a side. At the end it gets 1 if its team won, 0 for a draw, and else -1."""

    planes = PLANES
    render_mode = None

    battle: Battle
    options: dict[int, Option]  # the answers open to `agent_selection`, by action

    def __init__(self, scenario: Scenario, bots: Mapping[str, str]) -> None:
        super().__init__()
        sides = [side.name for side in scenario.sides]
        if not set(bots) < set(sides):
            raise SkirmishError(
                f"`bots` may name any of the sides {', '.join(sides)}, but must leave one to learn."
            )
        self.metadata = {"name": "skirmish", "render_modes": [], "is_parallelizable": False}
        self.possible_agents = [side for side in sides if side not in bots]
        self._scenario, self._players = scenario, [bots.get(side, HUMAN) for side in sides]
        self._numbering, self._seeds = Numbering(scenario), Random()
        self.action_spaces = {
            agent: spaces.Discrete(self._numbering.size) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._space() for agent in self.possible_agents}

    def _space(self) -> spaces.Dict:
        shape = self._scenario.board.height, self._scenario.board.width, len(PLANES)
        return spaces.Dict(
            observation=spaces.Box(0, 1, shape, np.float32),
            action_mask=spaces.Box(0, 1, (self._numbering.size,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this battle, and those that follow it without one."""
        if seed is None:
            seed = self._seeds.getrandbits(_SEED_BITS)
        self._seeds.seed(int(seed))
        self.battle = Battle(self._scenario, seed)
        self._driver = Driver(self.battle, self._players)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._play_on()

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(self._numbering.size, np.int8)
        if agent == self.agent_selection:
            mask[list(self.options)] = 1
        planes = planes_of(self.battle.view(agent), self._numbering.places)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self.options:
            raise RefusedError(f"Action {action} is not open. Pick one that action_mask allows.")
        self.battle.answer(self.options[int(action)])
        self._play_on()

    def _play_on(self) -> None:
        """To an agent's decision, or to the end."""
        self._driver.run()
        battle, decision = self.battle, self.battle.decision
        self.options = self._numbering.of(battle.state, decision) if decision else {}
        if decision:
            self.agent_selection = decision.side
        elif result := battle.result:
            for agent in self.agents:
                won = self._scenario.side(agent).team == result.winner
                self.rewards[agent] = 1.0 if won else -1.0 if result.winner else 0.0
                self.terminations[agent] = True
            self._accumulate_rewards()
