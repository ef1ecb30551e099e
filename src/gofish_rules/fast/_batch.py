"""Many games that the kernel steps together, and that wait between steps for a policy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gofish_rules import Bot, Rules, State
from gofish_rules._core.deal import numbered_deal
from gofish_rules.fast._layout import Array, words_kept
from gofish_rules.fast._simulate import game_record, replayed, require_room
from gofish_rules.fast._step import STATUS, step_games
from gofish_rules.learning._encoding import Encoding
from gofish_rules.learning._observer import Observation
from gofish_rules.learning._policy import PolicyBot


class Output(NamedTuple):
    """What a step writes, with a row for each game."""

    observations: Array
    masks: Array
    rewards: Array
    terminated: Array
    truncated: Array

    def seen_in(self, rows: Array) -> Observation:
        """Return what a policy is given for some of the games."""
        return {"observation": self.observations[rows], "action_mask": self.masks[rows]}


class GameBatch:
    """The arrays for a batch of games that step together.

    Args:
        count: How many games.
        players: A bot for each player. `None` is an agent that sees `observation`.
        moves_kept: How many of each game's asks are recorded.
        advice: What to do if the arrays wouldn't fit in memory.

    Attributes:
        policies: The players that are policy bots, by their places in the list.
        saved: Each game's position.
        statuses: Each game's `STATUS`.
        record: Each game's packed asks.
    """

    def __init__(
        self,
        count: int,
        players: Sequence[Bot | None],
        rules: Rules,
        *,
        max_moves: int,
        moves_kept: int,
        advice: str,
        observation: str = "basic",
    ) -> None:
        self.policies = {n: bot for n, bot in enumerate(players) if isinstance(bot, PolicyBot)}
        compiled = [None if n in self.policies else bot for n, bot in enumerate(players)]
        self._tables, self._max_moves = game_record(compiled, rules)[[0, 0]], max_moves
        self.encoding = Encoding(rules, len(players), observation)
        self._with_odds = np.full(len(players), self.encoding.with_odds)
        for player, bot in self.policies.items():
            self._with_odds[player] = bot.observation == "odds"
        self._tables["counting"] |= self._with_odds.any()

        words = words_kept(self._tables["counting"][0])
        bytes_each = 8 * words + moves_kept + 20 * len(self.encoding.low)  # with Gymnasium's spaces
        require_room(count, bytes_each, advice)
        self.saved = np.zeros((count, words), np.uint64)
        self.statuses = np.zeros(count, STATUS)
        self.record = np.zeros((count, moves_kept), np.uint8)

    def new_output(self) -> Output:
        """Return arrays for `step` to fill."""
        count, encoding = len(self.statuses), self.encoding
        return Output(
            np.empty((count, len(encoding.low)), np.float32),
            np.empty((count, encoding.actions), np.int8),
            np.empty(count),
            np.empty(count, np.bool_),
            np.empty(count, np.bool_),
        )

    def step(self, rows: Array, actions: Array, output: Output, book_reward: float = 0.0) -> int:
        """Step some games and return -1, or step none and return the first with a masked action."""
        words = self._tables[1:].view(np.uint64)
        games = self._tables, words, self.saved, self.statuses, self.record, self._with_odds
        numbers = actions.astype(np.int64, order="C")
        return int(step_games(*games, self._max_moves, book_reward, rows, numbers, *output))

    def state(self, row: int, seed: str) -> State:
        """Play one game's record on the engine."""
        status, encoding = self.statuses[row], self.encoding
        start = numbered_deal(encoding.rules, encoding.players, seed, int(status["deal"]))
        return replayed(start, self.record[row, : status["asks"]])
