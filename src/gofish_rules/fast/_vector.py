"""Many games as one Gymnasium vector environment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gofish_rules._catalog.bots import checked_bots
from gofish_rules._catalog.lookup import rules_or_named
from gofish_rules._core.chance import deal_key
from gofish_rules._core.deal import numbered_deal
from gofish_rules._core.rules import Rules
from gofish_rules._core.state import State
from gofish_rules._values.arguments import checked_count, checked_index
from gofish_rules._values.errors import IllegalAction, RulesError, safe_repr
from gofish_rules._values.plain import is_whole
from gofish_rules.fast._game import GAME, Array
from gofish_rules.fast._kernel import replayed
from gofish_rules.fast._setup import seatings, within_memory
from gofish_rules.fast._step import DEAL, LOOK, STATUS, step_games
from gofish_rules.learning._encoding import Encoding, checked_reward
from gofish_rules.learning._observer import Observation
from gofish_rules.learning._policy import PolicyBots, checked_actions, with_policy_bots

_MOVES_KEPT = 2_000


class GoFishVectorEnv(VectorEnv[Observation, Array, Array]):
    """What `vector_env` returns."""

    def __init__(
        self,
        num_envs: int,
        opponents: Sequence[Any],
        rules: Rules | str | None,
        observation: str,
        book_reward: float,
        max_moves: int,
    ) -> None:
        self.num_envs, rules = checked_count("num_envs", num_envs), rules_or_named(rules)
        self._book_reward = checked_reward(book_reward)
        self._max_moves = checked_count("max_moves", max_moves)
        rivals = with_policy_bots(opponents, observation)
        self._policies = {n: one for n, one in enumerate(rivals, 1) if isinstance(one, PolicyBots)}
        bots = [
            None if offset in self._policies else entrant.create()
            for offset, entrant in enumerate(checked_bots(rivals, None), 1)
        ]
        self._tables = seatings([None, *bots], rules)[[0, 0]]
        self._encoding = encoding = Encoding(rules, len(rivals) + 1, observation)
        self._with_odds = np.full(encoding.players, encoding.with_odds)
        for offset, rival in self._policies.items():
            self._with_odds[offset] = rival.observation == "odds"
        self._tables["counting"] |= self._with_odds.any()

        assert GAME.fields is not None
        words = GAME.fields["players" if self._tables["counting"][0] else "careless"][1] // 8
        moves = min(self._max_moves, _MOVES_KEPT)
        bytes_each = 8 * words + moves + 20 * len(encoding.low)  # the spaces have arrays too
        with within_memory(self.num_envs, bytes_each, "Use fewer environments."):
            self._saved = np.zeros((self.num_envs, words), np.uint64)
            self._statuses = np.zeros(self.num_envs, STATUS)
            self._record = np.zeros((self.num_envs, moves), np.uint8)
            self.single_observation_space = encoding.observation_space()
            self.single_action_space = gymnasium.spaces.Discrete(encoding.actions)
            self.observation_space = batch_space(self.single_observation_space, self.num_envs)
            self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self._games = np.arange(self.num_envs)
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
        statuses, kept = self._statuses.copy(), self._seeds.copy()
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
        actions = checked_actions(actions, self._games, "the agent")
        if not self._policies:  # the kernel checks every action before it moves a game
            return *self._advance(actions), self._info()
        with self._undone_on_error(self._statuses.copy()):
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
        status, encoding = self._statuses[number], self._encoding
        if status["asks"] > _MOVES_KEPT:
            raise RulesError(f"Only games of up to {_MOVES_KEPT:,} moves are recorded.")
        seed = str(self._seeds[number])
        start = numbered_deal(encoding.rules, encoding.players, seed, int(status["deal"]))
        return replayed(start, self._record[number, : status["asks"]])

    @contextmanager
    def _undone_on_error(self, statuses: Array) -> Iterator[None]:
        """Go on from these statuses, but put every game back if an opponent's policy fails."""
        before = self._statuses, self._saved.copy()
        to_deal = np.flatnonzero(statuses["task"] == DEAL)
        records = self._record[to_deal]
        self._statuses = statuses
        try:
            yield
        except BaseException:
            self._statuses, self._saved = before
            self._record[to_deal] = records
            raise

    def _advance(self, actions: Array) -> tuple[Observation, Array, Array, Array]:
        """Step until every game waits for the agent, or has ended."""
        count, encoding, statuses = self.num_envs, self._encoding, self._statuses
        observations = np.empty((count, len(encoding.low)), np.float32)
        masks = np.empty((count, encoding.actions), np.int8)
        results = np.empty(count), np.empty(count, np.bool_), np.empty(count, np.bool_)
        words = self._tables[1:].view(np.uint64)
        games = self._tables, words, self._saved, statuses, self._record, self._with_odds
        settings = self._max_moves, self._book_reward

        rivals_only = False
        while True:
            numbers = actions.astype(np.int64, order="C")
            at_fault = step_games(
                *games, *settings, numbers, rivals_only, observations, masks, *results
            )
            if at_fault >= 0:
                raise self._refusal(at_fault, actions[at_fault], statuses["waiting"][at_fault])
            if not self._policies or not statuses["waiting"].any():
                break
            actions, rivals_only = self._ask_policies(statuses, observations, masks), True
        return {"observation": observations, "action_mask": masks}, *results

    def _ask_policies(self, statuses: Array, observations: Array, masks: Array) -> Array:
        actions = np.zeros(self.num_envs, np.int64)
        for offset, rival in self._policies.items():
            games = np.flatnonzero(statuses["waiting"] == offset)
            if len(games):
                chosen = rival.policy(
                    {"observation": observations[games], "action_mask": masks[games]}
                )
                actions[games] = checked_actions(chosen, games, f"opponent {offset}")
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
        return {"seat": self._statuses["agent"].copy(), "_seat": np.ones(self.num_envs, np.bool_)}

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
