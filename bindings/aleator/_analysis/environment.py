"""A game as a PettingZoo environment. Importing this module imports PettingZoo."""

from itertools import islice
from typing import Any, ClassVar

import numpy
from gymnasium import spaces
from pettingzoo import AECEnv

from aleator._errors import ScenarioError, quoted
from aleator._runs.game import game, stepper_of
from aleator._scenario import options as _options
from aleator._systems.base import Scenario

_LARGEST = 1e9


class Environment(AECEnv):  # type: ignore[misc]
    """An action is a position in `infos[agent]["actions"]`. A win is worth 1, a loss -1 and a draw 0."""

    metadata: ClassVar[dict[str, object]] = {
        "name": "aleator_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }
    render_mode = "ansi"

    def __init__(self, scenario: Scenario, seed: int | None) -> None:
        super().__init__()
        self._scenario, self._seed = scenario, _options.seed(seed)
        self._stepper = stepper = stepper_of(scenario._compiled())
        self.possible_agents = stepper.system.seats()
        self.action_spaces = {seat: spaces.Discrete(stepper.most_actions) for seat in self.possible_agents}
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (stepper.most_numbers,), numpy.float32),
                action_mask=spaces.Box(0, 1, (stepper.most_actions,), numpy.int8),
            )
            for seat in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Without a seed, each game has the seed after the last one's."""
        self.game = game(self._scenario, seed=self._seed if seed is None else seed)
        self._seed = ((self.game.seed or 0) + 1) % (_options.MAX_SEED + 1)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._take_stock()

    def observe(self, agent: str) -> dict[str, Any]:
        numbers = list(islice(self._stepper.numbers(self.game.view(agent)), self._stepper.most_numbers))
        observation = numpy.zeros(self._stepper.most_numbers, numpy.float32)
        observation[: len(numbers)] = numpy.clip(numpy.array(numbers, float), -_LARGEST, _LARGEST)
        mask = numpy.zeros(self._stepper.most_actions, numpy.int8)
        mask[: len(self._actions) * (agent == self.game.to_move)] = 1
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action not in range(len(self._actions)):
            raise ScenarioError(f"action: {quoted(action)} is masked out; use 0 to {len(self._actions) - 1}")
        self.game.apply(self._actions[int(action)])
        self._cumulative_rewards[agent] = 0
        self._take_stock()

    def render(self) -> str:
        return repr(self.game)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _take_stock(self) -> None:
        now, self._actions = self.game, self.game.actions()
        winners = [now.seats[seat] for seat in now._match.progress()["winners"]]
        self.agent_selection: str = now.to_move or self.agents[0]
        self.rewards = {seat: (1 if seat in winners else -1) * bool(winners) for seat in self.agents}
        self.terminations = dict.fromkeys(self.agents, now.over)
        self.infos = {seat: {"actions": self._actions * (seat == now.to_move)} for seat in self.agents}
        self._accumulate_rewards()
