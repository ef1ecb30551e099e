"""Many games as one Gymnasium vector environment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gofish_rules import IllegalAction, Rules, RulesError, State
from gofish_rules._catalog.bots import BotSpec, checked_bots
from gofish_rules._catalog.lookup import rules_or_named
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.chance import deal_key
from gofish_rules._values.arguments import checked_count, checked_index
from gofish_rules._values.data import is_whole
from gofish_rules._values.errors import safe_repr
from gofish_rules.fast._batch import GameBatch, Output
from gofish_rules.fast._layout import Array
from gofish_rules.fast._step import DEAL, LOOK
from gofish_rules.learning._encoding import checked_reward
from gofish_rules.learning._observer import Observation
from gofish_rules.learning._policy import Policy, checked_actions, with_policy_bots

_MOVES_KEPT = 2_000


class GoFishVectorEnv(VectorEnv[Observation, Array, Array]):
    """A Gymnasium `VectorEnv` that steps many games in one compiled call.

    In each game the agent moves one seat on for each deal. A game that ends is dealt anew on the
    next step. `game(number)` gives one game as a `State`. Observations are dicts of `observation`
    and `action_mask`.

    Args:
        num_envs: How many games are played at once.
        opponents: The other players, from the agent's left. Each is a shipped bot, a
            `learning.policy_bot`, or a policy: a function that takes a batch of observations and
            returns an action for each.
        rules: Any of `lucky-fish`, `pairs`, `ask-everyone` and `hand-size`, or their names as text.
        observation: `odds` or `basic`.
        book_reward: What the agent gets for each book, on top of the reward at the end.
        max_moves: Where a game is truncated.

    Raises:
        RulesError: If the kernel doesn't cover the rules or a bot, or an argument is wrong.

    Examples:
        >>> from gofish_rules.fast import vector_env
        >>> envs = vector_env(8, ["listener"], observation="basic")
        >>> seen, info = envs.reset(seed=1)
        >>> actions = seen["action_mask"].argmax(axis=1)
        >>> seen, rewards, terminated, truncated, info = envs.step(actions)
        >>> seen["observation"].shape
        (8, 113)
    """

    def __init__(
        self,
        num_envs: int,
        opponents: Sequence[BotSpec | Policy] = ("listener",),
        rules: Rules | str | None = None,
        *,
        observation: str = "odds",
        book_reward: float = 0.0,
        max_moves: int = MAX_MOVES,
    ) -> None:
        self.num_envs, rules = checked_count("num_envs", num_envs), rules_or_named(rules)
        self._book_reward = checked_reward(book_reward)
        max_moves = checked_count("max_moves", max_moves)
        rivals = checked_bots(with_policy_bots(opponents, observation), None)
        self._games = GameBatch(
            self.num_envs,
            [None, *(rival.create() for rival in rivals)],
            rules,
            max_moves=max_moves,
            moves_kept=min(max_moves, _MOVES_KEPT),
            advice="Use fewer environments.",
            observation=observation,
        )
        self._encoding = self._games.encoding
        self.single_observation_space = self._encoding.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(self._encoding.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self._rows = np.arange(self.num_envs)
        self._seeds: list[int | None] = [None] * self.num_envs
        self._seeded_by: np.random.Generator | None = None  # a user may set another `np_random`
        self._has_reset = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal new games, and play on to the agent's turn in each.

        Args:
            seed: A seed for each environment, or a number that stands for `seed`, `seed + 1` and
                so on. An environment that is given none goes on to its next deal.
            options: Its `reset_mask`, an array of bools, limits the reset to some environments.
        """
        seeds, chosen = self._checked_seeds(seed), self._checked_reset_mask(options)
        if is_whole(seed):
            super().reset(seed=int(seed))
        statuses, kept = self._games.statuses.copy(), self._seeds.copy()
        for row in np.flatnonzero(chosen).tolist():
            number = seeds[row]
            if number is None and (kept[row] is None or self.np_random is not self._seeded_by):
                number = int(self.np_random.integers(2**63))
            if number is not None:  # dealing moves the deal and the seat on by one
                kept[row], status = number, statuses[row]
                status["key"], status["deal"] = deal_key(str(number)), -1
                status["agent"] = (number - 1) % self._encoding.players
        statuses["task"] = np.where(chosen, DEAL, LOOK)
        with self._undone_on_error(statuses):
            seen, *_ = self._advance(np.zeros(self.num_envs, np.int64))
        self._seeds, self._seeded_by, self._has_reset = kept, self.np_random, True
        return seen, self._info()

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        """Make the agent's ask in each game, and play on to its next turn or the end.

        A game that ended on the last step ignores its action, and is dealt anew.

        Args:
            actions: An integer for each game.

        Raises:
            IllegalAction: If an action is masked or malformed. No game has moved then.
        """
        self._require_reset()
        actions = checked_actions(actions, self._rows, "the agent")
        if not self._games.policies:  # the kernel checks every action before it moves a game
            return *self._advance(actions), self._info()
        with self._undone_on_error(self._games.statuses.copy()):
            return *self._advance(actions), self._info()

    def game(self, number: int) -> State:
        """Return one environment's game so far, recorded by the kernel and played on the engine.

        Args:
            number: Which environment.

        Raises:
            RulesError: If there is no such environment, or the game is over 2,000 moves long.
        """
        self._require_reset()
        number = checked_index(number, self.num_envs, "games")
        if self._games.statuses["asks"][number] > _MOVES_KEPT:
            raise RulesError(f"Only games of up to {_MOVES_KEPT:,} moves are recorded.")
        return self._games.state(number, str(self._seeds[number]))

    @contextmanager
    def _undone_on_error(self, statuses: Array) -> Iterator[None]:
        """Go on from these statuses, but put every game back if an opponent's policy fails."""
        games = self._games
        before = games.statuses, games.saved.copy()
        to_deal = np.flatnonzero(statuses["task"] == DEAL)
        records = games.record[to_deal]
        games.statuses = statuses
        try:
            yield
        except BaseException:
            games.statuses, games.saved = before
            games.record[to_deal] = records
            raise

    def _advance(self, actions: Array) -> tuple[Observation, Array, Array, Array]:
        """Step until every game waits for the agent, or has ended."""
        games, rows = self._games, self._rows
        output, waiting = games.new_output(), games.statuses["waiting"]
        while True:
            at_fault = games.step(rows, actions, output, self._book_reward)
            if at_fault >= 0:
                raise self._refusal(at_fault, actions[at_fault], waiting[at_fault])
            if not games.policies or not waiting.any():
                break
            rows, actions = np.flatnonzero(waiting), self._ask_policies(waiting, output)
        seen = {"observation": output.observations, "action_mask": output.masks}
        return seen, output.rewards, output.terminated, output.truncated

    def _ask_policies(self, waiting: Array, output: Output) -> Array:
        actions = np.zeros(self.num_envs, np.int64)
        for offset, rival in self._games.policies.items():
            rows = np.flatnonzero(waiting == offset)
            if len(rows):
                chosen = rival.policy(output.seen_in(rows))
                actions[rows] = checked_actions(chosen, rows, f"opponent {offset}")
        return actions

    def _refusal(self, game: int, action: int, offset: int) -> IllegalAction:
        who = f"opponent {offset}" if offset else "the agent"
        last = self._encoding.actions - 1
        if 0 <= action <= last:
            code, problem = "masked-action", "which is masked"
        else:
            code, problem = "unknown-action", f"but actions are 0 to {last}"
        return IllegalAction(
            code, f"In game {game}, {who} chose {action}, {problem}. No game has moved."
        )

    def _info(self) -> dict[str, Any]:
        return {
            "seat": self._games.statuses["agent"].copy(),
            "_seat": np.ones(self.num_envs, np.bool_),
        }

    def _require_reset(self) -> None:
        if not self._has_reset:
            raise gymnasium.error.ResetNeeded("There are no games yet. Call reset() first.")

    def _checked_seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        seeds = range(int(seed), int(seed) + self.num_envs) if is_whole(seed) else seed
        if (
            not isinstance(seeds, list | tuple | range)
            or len(seeds) != self.num_envs
            or not all(one is None or (is_whole(one) and 0 <= one < 10**199) for one in seeds)
        ):
            raise RulesError(
                f"seed is a whole number, 0 or more, or a list of {self.num_envs}, "
                f"not {safe_repr(seed)}."
            )
        return [None if one is None else int(one) for one in seeds]

    def _checked_reset_mask(self, options: dict[str, Any] | None) -> Array:
        if not options or "reset_mask" not in options:
            return np.ones(self.num_envs, np.bool_)
        mask = options["reset_mask"]
        if not isinstance(mask, np.ndarray) or (mask.dtype, mask.shape) != (bool, (self.num_envs,)):
            raise RulesError(
                f"reset_mask is an array of {self.num_envs} bools, not {safe_repr(mask)}."
            )
        if not mask.all():
            self._require_reset()
        return mask
