"""The ways to make the environment."""

from typing import Any

import pettingzoo
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from gofish_rules import Rules
from gofish_rules._matches.deals import MAX_MOVES
from gofish_rules._values.arguments import check_keywords
from gofish_rules.pettingzoo._aec import GoFishEnv


def env(
    players: int = 2,
    rules: Rules | None = None,
    *,
    max_moves: int = MAX_MOVES,
    render_mode: str | None = None,
    observation: str = "odds",
    book_reward: float = 0.0,
) -> Any:
    """Return an AEC environment that checks the order of calls.

    Args:
        players: How many agents there are: `player_0`, `player_1` and so on.
        rules: Any rules whose only actions are asks; by default, the standard game.
        max_moves: Where a game is truncated.
        render_mode: `ansi` to return a spectator's text, or `human` to print it at each step.
        observation: `odds` or `basic`.
        book_reward: What an agent gets for each book, on top of the reward at the end.

    Returns:
        A `GoFishEnv` inside PettingZoo's `OrderEnforcingWrapper`.

    Raises:
        RulesError: If the rules add an action, or an argument is wrong.

    Examples:
        >>> from gofish_rules.pettingzoo import env
        >>> game = env(3, observation="basic")
        >>> game.reset(seed=1)
        >>> game.agent_selection
        'player_0'
    """
    return _InOrder(GoFishEnv(players, rules, max_moves, render_mode, observation, book_reward))


def raw_env(players: int = 2, rules: Rules | None = None, **options: Any) -> GoFishEnv:
    """Return the AEC environment with no wrapper.

    Args:
        players: How many agents there are.
        rules: As for `env`.
        **options: The keyword arguments of `env`.

    Returns:
        The environment.

    Raises:
        RulesError: If the rules add an action, or an argument is wrong.

    Examples:
        >>> from gofish_rules.pettingzoo import raw_env
        >>> raw_env(2, observation="basic").possible_agents
        ['player_0', 'player_1']
    """
    check_keywords("raw_env", options, env)
    unwrapped: GoFishEnv = env(players, rules, **options).unwrapped
    return unwrapped


class _InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's wrapper, with short cuts for the loop: its attribute lookup is slow."""

    @property
    def agents(self) -> Any:
        return self.env.agents

    @property
    def agent_selection(self) -> Any:
        return self.env.agent_selection

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def step(self, action: Any) -> None:
        if self._has_reset and self.env.agents:
            self._has_updated = True
            self.env.step(action)
        else:
            super().step(action)

    def __str__(self) -> str:
        return str(self.env)


if hasattr(pettingzoo, "register"):  # older releases have no registry
    pettingzoo.register("aec", "gofish_rules/go_fish-v0", env)
