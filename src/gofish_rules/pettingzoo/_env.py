"""The environment, and the ways to make it."""

from random import Random
from typing import Any, ClassVar

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from gofish_rules import Action, Ask, IllegalAction, Rules, RulesError, View, apply, new_game
from gofish_rules._catalog.lookup import rules_or_named
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.chance import seed_text
from gofish_rules._values.arguments import checked_count
from gofish_rules._values.errors import safe_repr
from gofish_rules.learning._encoding import (
    RENDER_MODES,
    Encoding,
    books_of,
    checked_render_mode,
    checked_reward,
    outcome,
    render,
)
from gofish_rules.learning._observer import Observer, count_gone


class GoFishEnv(AECEnv):  # type: ignore[misc]
    """The AEC environment with no wrapper, which is also `env(...).unwrapped`.

    `view`, `encode` and `decode` let bots take seats. An `agent` is a name such as `player_0`, and
    `view` and `observe` refuse any other.

    Args:
        players: How many agents there are: `player_0`, `player_1` and so on.
        rules: Any rules whose only actions are asks, or their names as text; by default, the
            standard game.
        max_moves: Where a game is truncated.
        render_mode: `ansi` to return a spectator's text, or `human` to print it at each step.
        observation: `odds` or `basic`.
        book_reward: What an agent gets for each book, on top of the reward at the end.

    Raises:
        RulesError: If the rules add an action, or an argument is wrong.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "go_fish_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        rules: Rules | str | None = None,
        max_moves: int = MAX_MOVES,
        render_mode: str | None = None,
        observation: str = "odds",
        book_reward: float = 0.0,
    ) -> None:
        super().__init__()
        self.render_mode = checked_render_mode(render_mode)
        self._rules, self._max_moves = rules_or_named(rules), checked_count("max_moves", max_moves)
        self._encoding = encoding = Encoding(self._rules, players, observation)
        self._book_reward = checked_reward(book_reward)
        self._seeds = Random()
        self.possible_agents = agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(encoding.actions) for agent in agents}
        self.observation_spaces = {agent: encoding.observation_space() for agent in agents}
        cards, (least, most) = len(self._rules.deck), encoding.score_range
        low = [0] * len(encoding.wants) * (players + 2) + [0, least, 0] * players + [0]
        high = encoding.copies * (players + 2) + [cards, most, 1] * players + [cards]
        self.state_space = spaces.Box(np.array(low, np.float32), np.array(high, np.float32))

    def view(self, agent: str) -> View:
        """Return the view of an `agent`, which a bot can choose from."""
        return self._state.view(self._seat(agent))

    def encode(self, ask: Action) -> int:
        """Return the number for `step` of one of the selected agent's legal asks.

        Raises:
            IllegalAction: If it isn't a legal ask.
        """
        if error := self.view(self.agent_selection).why_illegal(ask):
            raise error
        if not isinstance(ask, Ask):
            raise IllegalAction("unknown-action", "The environment has only asks.")
        return self._encoding.number(ask)

    def decode(self, number: int) -> Ask:
        """Return the selected agent's ask that a `number` stands for, masked or not.

        Raises:
            IllegalAction: If the number is outside the action space.
        """
        return self._encoding.ask(self._seat(self.agent_selection), number)

    def observation_space(self, agent: str) -> Any:
        """Return an `agent`'s space: a `Dict` of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """Return an `agent`'s `Discrete` space of actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new game.

        Args:
            seed: Decides this deal, and those of later resets that have no seed.
            options: Not used.

        Raises:
            RulesError: If the rules always end the game in the deal.
        """
        if seed is not None:
            self._seeds = Random(seed_text(seed))
        self.agents = self.possible_agents[:]
        for _ in range(100):  # some rules can end a game in the deal, which leaves no step to take
            self._state = new_game(len(self.agents), self._rules, seed=self._seeds.getrandbits(128))
            if not self._state.is_over:
                break
        else:
            raise RulesError(f"Under {self._rules}, the deal always seems to end the game.")
        self._observers = [Observer(self._encoding) for _ in self.agents]
        self._paid = [0] * len(self.agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._pass_turn()

    def step(self, action: int | None) -> None:
        """Make the selected agent's ask.

        Args:
            action: A number that its mask allows, or `None` once the game has ended.

        Raises:
            IllegalAction: If the action is masked or malformed.
        """
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        state = self._state
        state = apply(state, self._encoding.ask(state.turn, action, state.legal_actions))
        self._state, self._cumulative_rewards[agent] = state, 0.0
        if state.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        elif state.move >= self._max_moves:
            self.truncations = dict.fromkeys(self.agents, True)
        if self._book_reward or self.terminations[agent]:  # otherwise every reward stays 0
            self._pay()
        self._pass_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an `agent` sees: a dict of `observation` and `action_mask`."""
        seat = self._seat(agent)
        return self._observers[seat].observe(self._state.view(seat))

    def state(self) -> NDArray[np.float32]:
        """Return the whole position, hidden cards too, for a central critic.

        Returns:
            A count of each want for each seat's hand, the pond, and the cards booked or out of
            play; each seat's hand size, score and whether it is to act; and the pond's size.
        """
        state, encoding = self._state, self._encoding
        values: list[int] = []
        for pile in (*state.hands, state.pond):
            values += encoding.count(pile)
        values += count_gone(encoding, state.books, state.out_of_play)
        for seat, hand in enumerate(state.hands):
            values += len(hand), state.scores[seat], seat == state.to_act
        values.append(len(state.pond))
        return np.array(values, np.float32).clip(self.state_space.low, self.state_space.high)

    def render(self) -> str | None:
        """Show a spectator's account of the last step.

        Returns:
            The text in the mode `ansi`, and otherwise `None`. The mode `human` prints it.
        """
        return render(self._state, self.possible_agents, self._state.move - 1, self.render_mode)

    def close(self) -> None:
        """Do nothing, as there is nothing to release."""

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise RulesError(f"The agents are {self.possible_agents}, not {safe_repr(agent)}.")
        return self.possible_agents.index(agent)

    def _pay(self) -> None:
        state = self._state
        self.rewards = {}
        for seat, agent in enumerate(self.agents):
            books = books_of(state, seat)
            for_books = self._book_reward * (books - self._paid[seat])
            self.rewards[agent], self._paid[seat] = outcome(state, seat) + for_books, books
        self._accumulate_rewards()

    def _pass_turn(self) -> None:
        self.agent_selection = self.agents[self._state.turn]
        if self.render_mode == "human":
            self.render()


raw_env = GoFishEnv
"""`GoFishEnv`, under the name that PettingZoo gives an environment with no wrapper."""


def env(
    players: int = 2,
    rules: Rules | str | None = None,
    *,
    max_moves: int = MAX_MOVES,
    render_mode: str | None = None,
    observation: str = "odds",
    book_reward: float = 0.0,
) -> Any:
    """Return a `GoFishEnv` inside PettingZoo's `OrderEnforcingWrapper`.

    `players`, `rules`, `max_moves`, `render_mode`, `observation` and `book_reward` are passed on.

    Examples:
        >>> from gofish_rules.pettingzoo import env
        >>> game = env(3, observation="basic")
        >>> game.reset(seed=1)
        >>> game.agent_selection
        'player_0'
    """
    return _InOrder(GoFishEnv(players, rules, max_moves, render_mode, observation, book_reward))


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
