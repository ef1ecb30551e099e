"""One agent against bots, on the engine."""

from collections.abc import Sequence
from random import Random
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gofish_rules import Catalog, Rules, RulesError, State, apply
from gofish_rules._catalog.bots import BotSpec, checked_bots
from gofish_rules._catalog.lookup import rules_or_named
from gofish_rules._core.bot import MAX_MOVES, ask_bot
from gofish_rules._core.deal import numbered_deal
from gofish_rules._values.arguments import checked_count
from gofish_rules.learning._encoding import (
    RENDER_MODES,
    Encoding,
    books_of,
    checked_render_mode,
    checked_reward,
    outcome,
    render,
)
from gofish_rules.learning._observer import Observation, Observer
from gofish_rules.learning._policy import Policy, with_policy_bots

_DEALS_TRIED = 200


class GymEnv(gymnasium.Env[Observation, Any]):
    """A Gymnasium environment in which one agent plays against bots.

    The agent moves one seat on for each game. `action_masks()` gives the legal actions, as
    MaskablePPO expects, and `game()` gives the `State`.

    Args:
        opponents: The other players, from the agent's left: bots as `match` takes them, or
            policies.
        rules: Any rules whose only actions are asks, or their names as text; by default, the
            standard game.
        observation: `odds` or `basic`.
        book_reward: What the agent gets for each book, on top of the reward at the end.
        max_moves: Where a game is truncated.
        strict: Whether a masked action raises `IllegalAction`. Gymnasium expects every action
            to be accepted, so by default it moves nothing, and `info["error"]` says why.
        render_mode: `ansi` to return a spectator's text, or `human` to print it at each step.
        catalog: Where names are looked up; by default, among all that are installed.

    Raises:
        RulesError: If the rules add an action, or an argument is wrong.

    Examples:
        >>> from gofish_rules.learning import gym_env
        >>> env = gym_env(["listener"], observation="basic")
        >>> seen, info = env.reset(seed=0)
        >>> seen, reward, terminated, truncated, info = env.step(env.action_masks().argmax())
        >>> seen["observation"].shape
        (113,)
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Sequence[BotSpec | Policy] = ("listener",),
        rules: Rules | str | None = None,
        *,
        observation: str = "odds",
        book_reward: float = 0.0,
        max_moves: int = MAX_MOVES,
        strict: bool = False,
        render_mode: str | None = None,
        catalog: Catalog | None = None,
    ) -> None:
        self._opponents = checked_bots(with_policy_bots(opponents, observation), catalog)
        self._encoding = Encoding(rules_or_named(rules, catalog), len(opponents) + 1, observation)
        self._observer = Observer(self._encoding)
        self._book_reward, self._strict = checked_reward(book_reward), strict
        self._max_moves = checked_count("max_moves", max_moves)
        self._state: State | None = None
        self._seeded_by: np.random.Generator | None = None  # a user may set another `np_random`
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(self._encoding.actions)
        self.observation_space = self._encoding.observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal the next game, or a `seed`'s first, up to the agent's turn. It has no `options`."""
        super().reset(seed=seed)
        if seed is not None or self.np_random is not self._seeded_by:
            self._seeded_by = self.np_random
            self._seed = int(self.np_random.integers(2**63)) if seed is None else seed
            self._deal = -1
        rules, players = self._encoding.rules, self._encoding.players
        for _ in range(_DEALS_TRIED):  # a game can end before the agent's first turn
            self._deal += 1
            self._seat = (self._seed + self._deal) % players
            self._rng = Random(f"{self._seed}/{self._deal}")
            self._bots = [opponent.create() for opponent in self._opponents]
            state = self._let_bots_play(numbered_deal(rules, players, str(self._seed), self._deal))
            if not state.is_over and state.move < self._max_moves:
                break
        else:
            raise RulesError(f"Under {rules}, games always seem to end before the agent's turn.")
        self._state, self._shown = state, -1
        self._paid = self._refused = 0
        return self._observe(), {"seat": self._seat}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make the agent's ask, and play on to its next turn or the end."""
        state = self.game()
        if state.is_over or self._is_stopped(state):
            raise gymnasium.error.ResetNeeded("The game has ended. Call reset() for the next.")
        ask = self._encoding.ask(self._seat, action)
        info: dict[str, Any] = {"seat": self._seat}
        self._shown, reward = state.move, 0.0
        if not self._strict and (error := state.view(self._seat).why_illegal(ask)):
            self._refused += 1
            info["error"] = str(error)
        else:
            state = self._state = self._let_bots_play(apply(state, ask))
            books = books_of(state, self._seat)
            reward = outcome(state, self._seat) + self._book_reward * (books - self._paid)
            self._paid = books
        return self._observe(), reward, state.is_over, self._is_stopped(state), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal."""
        return self._encoding.mask(self.game().view(self._seat)).astype(np.bool_)

    def game(self) -> State:
        """Return the game in play, hidden cards and all."""
        if self._state is None:
            raise gymnasium.error.ResetNeeded("There is no game yet. Call reset() first.")
        return self._state

    def render(self) -> Any:
        """Print or return a spectator's account of the last step."""
        state = self.game()
        names = [f"player_{seat}" for seat in range(self._encoding.players)]
        names[self._seat] = "agent"
        return render(state, names, self._shown, self.render_mode)

    def _let_bots_play(self, state: State) -> State:
        while state.move < self._max_moves:
            seat = state.to_act
            if seat is None or seat == self._seat:
                break
            bot = self._bots[(seat - self._seat) % self._encoding.players - 1]
            state = apply(state, ask_bot(bot, state.view(seat), self._rng))
        return state

    def _is_stopped(self, state: State) -> bool:
        return not state.is_over and max(state.move, self._refused) >= self._max_moves

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._observer.observe(self.game().view(self._seat))


gymnasium.register(
    "gofish_rules/GoFish-v0",
    entry_point="gofish_rules.learning:gym_env",
    vector_entry_point="gofish_rules._make_vec:make_vec",
)
