from random import Random
from typing import ClassVar

from gofish_rules import Action, Ask, RulesError, View
from gofish_rules.bots._choices import (
    TIE,
    asks_among,
    books_win,
    chance_of_book,
    expected_reward,
    legal_actions,
)
from gofish_rules.bots._expert import Expert
from gofish_rules.bots._memory import Memory
from gofish_rules.knowledge import Knowledge

_MOST_IN_A_ROW = 3
"""When playing to lose, it asks for one rank at most this often in a row, if it holds another."""

_ROUNDS_OF_MISSING = 3
"""After this many asks per seat without a book or a draw, it plays at random, so games end."""


class Playmate:
    """Plays as well or as badly as you like, from losing on purpose up to the expert.

    Below a skill of 0.5 some of its moves are meant to lose, and above it some are the expert's.
    The rest are random.

    Args:
        skill: How well it plays, from 0 to 1. At 0 a small child usually wins, at 0.5 it is even
            with a player who asks at random, and at 1 it is the expert.

    Raises:
        RulesError: If `skill` isn't a number from 0 to 1.
    """

    name = "playmate"
    option_ranges: ClassVar = {"skill": (0, 1)}

    def __init__(self, skill: float = 0.5) -> None:
        if isinstance(skill, bool) or not isinstance(skill, int | float) or not 0 <= skill <= 1:
            raise RulesError(f"The playmate's skill is a number from 0 to 1, not {skill!r}.")
        self.skill = skill
        self._expert = Expert()
        self._heard = Memory()
        self._knowledge: Knowledge | None = None

    def choose(self, view: View, rng: Random) -> Action:
        """Pick a move. `rng` decides how hard it tries at this one, and breaks ties."""
        share_on_purpose = abs(2 * self.skill - 1)
        if share_on_purpose < 1 and rng.random() >= share_on_purpose:
            return rng.choice(legal_actions(view))
        if self.skill > 0.5:
            return self._expert.choose(view, rng)
        return rng.choice(self._weakest(view))

    def _weakest(self, view: View) -> list[Action]:
        """Return the moves that do least for it, short of holding up the game."""
        self._heard.update(view)
        actions = legal_actions(view)
        if self._heard.asks_since_book > _ROUNDS_OF_MISSING * len(view.hand_sizes):
            return actions
        if self._knowledge is None:
            self._knowledge = Knowledge(view)
        self._knowledge.update(view)
        asks = asks_among(actions)
        fresh = [ask for ask in asks if self._heard.times_running(ask) < _MOST_IN_A_ROW]
        asks = fresh or asks
        if not asks:
            return actions
        rewards = view.rewards()
        gains = [self._gain(view, self._knowledge, ask, rewards) for ask in asks]
        least = min(gains) + TIE
        return [ask for ask, gain in zip(asks, gains, strict=True) if gain <= least]

    def _gain(self, view: View, knowledge: Knowledge, ask: Ask, rewards: dict[str, float]) -> float:
        """Return what an ask does for the asker, plus a little for each repeat of it."""
        repeats = 0.12 * self._heard.times_running(ask)
        if not books_win(rewards):
            return expected_reward(view, knowledge, ask, rewards) + repeats
        hit = knowledge.chance(ask.target, ask.rank, ask.suit)
        held = sum([card.rank == ask.rank for card in view.hand])
        return hit + 2 * chance_of_book(view, knowledge, ask) + 0.3 * held + repeats
