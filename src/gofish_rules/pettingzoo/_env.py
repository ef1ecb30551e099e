"""The environment."""

from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from gofish_rules import Action, Ask, IllegalAction, Rules, RulesError, View, apply, new_game
from gofish_rules._core.chance import seed_text
from gofish_rules._core.setup import rules_or_standard
from gofish_rules._matches.deals import MAX_MOVES
from gofish_rules._values.arguments import counted
from gofish_rules._values.errors import safe_repr
from gofish_rules._values.plain import is_whole
from gofish_rules.pettingzoo._encoding import Encoding, Observer
from gofish_rules.text import Narrator


def env(
    players: int = 2,
    rules: Rules | None = None,
    *,
    max_moves: int = MAX_MOVES,
    render_mode: str | None = None,
) -> Any:
    """Return an AEC environment: a `GoFishEnv` that checks the order of calls.

    Args:
        players: How many agents there are: `player_0`, `player_1` and so on.
        rules: Any rules whose only actions are asks; by default, the standard game.
        max_moves: Where a game is truncated.
        render_mode: `ansi` to return a spectator's text, or `human` to print it at each step.
    """
    return OrderEnforcingWrapper(GoFishEnv(players, rules, max_moves, render_mode))


class GoFishEnv(AECEnv):  # type: ignore[misc]
    """The environment under `env(...).unwrapped`. Its three extra methods let bots take seats."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "go_fish_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int, rules: Rules | None, max_moves: int, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise RulesError(
                f"render_mode is 'ansi', 'human' or None, not {safe_repr(render_mode)}."
            )
        self._rules, self._max_moves = rules_or_standard(rules), counted("max_moves", max_moves)
        self._encoding = layout = Encoding(self._rules, len(self._rules.hand_sizes(players)))
        self._seeds = Random()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {a: spaces.Discrete(layout.actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-layout.limit, layout.limit, (layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (layout.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def view(self, agent: str) -> View:
        """Return an agent's view of the game."""
        return self._state.view(self._seat(agent))

    def encode(self, ask: Action) -> int:
        """Return the number of an ask that is legal now."""
        if error := self.view(self.agent_selection).why_illegal(ask):
            raise error
        assert isinstance(ask, Ask)
        return self._encoding.number(ask)

    def decode(self, number: int) -> Ask:
        """Return the ask that a number stands for, for the selected agent."""
        if isinstance(number, np.ndarray) and number.shape == ():
            number = number.item()
        if not is_whole(number) or not 0 <= number < self._encoding.actions:
            last = self._encoding.actions - 1
            raise IllegalAction(
                "unknown-action", f"Actions are 0 to {last}, not {safe_repr(number)}."
            )
        return self._encoding.ask(self._seat(self.agent_selection), int(number))

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = Random(seed_text(seed))
        self.agents = self.possible_agents[:]
        for _ in range(100):  # some rules can end a game in the deal, which leaves no step to take
            self._state = new_game(len(self.agents), self._rules, seed=self._seeds.getrandbits(128))
            if not self._state.is_over:
                break
        else:
            raise RulesError(f"Under {self._rules}, the deal always seems to end the game.")
        self._observers = [
            Observer(self._encoding, seat, self._state.view(seat))
            for seat in range(len(self.agents))
        ]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._publish()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._state = apply(self._state, self.decode(action))  # type: ignore[arg-type]
        self._cumulative_rewards[agent] = 0.0
        self._publish()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        observation = self._observers[self._seat(agent)].observe(view)
        return {"observation": observation, "action_mask": self._encoding.mask(view)}

    def render(self) -> str | None:
        view = self._state.view(None)
        narrator = Narrator(view, self.possible_agents)
        text = (
            f"{' '.join(map(narrator.say, view.latest))}\n"
            f"Cards {list(view.hand_sizes)}, scores {list(view.scores)}, pond {view.pond_size}"
        )
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise RulesError(f"The agents are {self.possible_agents}, not {safe_repr(agent)}.")
        return self.possible_agents.index(agent)

    def _publish(self) -> None:
        state, par = self._state, 1 / len(self.agents)
        self.agent_selection = self.agents[state.turn]
        self.terminations = dict.fromkeys(self.agents, state.is_over)
        capped = not state.is_over and state.move >= self._max_moves
        self.truncations = dict.fromkeys(self.agents, capped)
        self.rewards = {
            agent: (seat in state.winners) / len(state.winners) - par if state.is_over else 0.0
            for seat, agent in enumerate(self.agents)
        }
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
