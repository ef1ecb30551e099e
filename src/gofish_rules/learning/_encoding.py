"""What the environments share: the layout of observations and actions, rewards and rendering.

Seats are counted from the agent's own, to its left.
"""

import math
import operator
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gofish_rules import EVERYONE, Action, Ask, Card, IllegalAction, Rules, RulesError, State, View
from gofish_rules._values.actions import Target
from gofish_rules._values.errors import safe_repr
from gofish_rules.text import Narrator

Want = tuple[str, str | None]
"""What an ask may name: a rank, and a suit or `None`."""

_BOOLS = bool, np.bool_


def checked_observation(name: object) -> str:
    """Check the name of a kind of observation."""
    if not isinstance(name, str) or name not in ("basic", "odds"):
        raise RulesError(f"observation is 'basic' or 'odds', not {safe_repr(name)}.")
    return name


def checked_reward(reward: Any) -> float:
    """Check the reward for a book."""
    if isinstance(reward, bool) or not isinstance(reward, Real) or not math.isfinite(reward):
        raise RulesError(f"book_reward must be a finite number, not {safe_repr(reward)}.")
    return float(reward)


class Encoding:
    """One kind of observation, and the actions' numbers, for given rules and number of players.

    Attributes:
        wants: The ranks in deck order, and then each different card if asks can name one.
        rows: Each want's place in that list.
        rows_of: By rank and then suit, the rows of the wants that a card answers.
        copies: How many of the deck's cards answer each want.
        actions: How many actions there are.
        score_range: The least and the most that a seat can score.
        low: The least that each entry of an observation can be.
        high: The most that it can be.
    """

    def __init__(self, rules: Rules, players: int, observation: str) -> None:
        if any(issubclass(cls, Action) for cls in rules.types):
            raise RulesError(f"The environment has only asks, and {str(rules)!r} adds an action.")
        self.rules, self.players = rules, len(rules.hand_sizes(players))
        self.with_odds = checked_observation(observation) == "odds"
        self.wants: list[Want] = [(rank, None) for rank in rules.ranks]
        if rules.implementers("gofish_wants"):
            self.wants += [(card.rank, card.suit) for card in dict.fromkeys(rules.deck)]
        self.rows = {want: row for row, want in enumerate(self.wants)}
        self.rows_of: dict[str, dict[str, list[int]]] = {rank: {} for rank in rules.ranks}
        for card in rules.deck:
            answered = {(card.rank, None), (card.rank, card.suit)} & self.rows.keys()
            self.rows_of[card.rank][card.suit] = sorted(self.rows[want] for want in answered)
        self.copies = self.count(rules.deck)
        self.actions = self.players * len(self.wants)
        self.score_range = self._score_range()
        self.low, self.high = self._bounds()
        self._starts: list[dict[Target, int]] = []  # by asker and target, the first action
        for seat in range(self.players):
            self._starts.append({EVERYONE: 0})
            for offset in range(self.players):
                self._starts[seat][(seat + offset) % self.players] = offset * len(self.wants)

    def count(self, cards: Iterable[Card]) -> list[int]:
        """Return how many of the cards answer each want."""
        counts = [0] * len(self.wants)
        self.add(counts, cards)
        return counts

    def add(self, counts: list[int], cards: Iterable[Card]) -> None:
        """Add cards to such a count."""
        for card in cards:
            for row in self.rows_of[card.rank][card.suit]:
                counts[row] += 1

    def number(self, ask: Ask) -> int:
        """Return an ask's action number."""
        return self._starts[ask.player][ask.target] + self.rows[ask.rank, ask.suit]

    def ask(self, seat: int, number: Any, legal: Iterable[Action] = ()) -> Ask:
        """Return the ask that a number stands for. `apply` is quickest with one of `legal`."""
        try:
            index = -1 if isinstance(number, _BOOLS) else operator.index(number)
        except TypeError:
            index = -1
        if not 0 <= index < self.actions:
            raise IllegalAction(
                "unknown-action", f"Actions are 0 to {self.actions - 1}, not {safe_repr(number)}."
            )
        offset, row = divmod(index, len(self.wants))
        target: Target = (seat + offset) % self.players if offset else EVERYONE
        rank, suit = self.wants[row]
        for ask in legal:
            if type(ask) is Ask and ask.rank == rank and ask.target == target and ask.suit == suit:
                return ask
        return Ask(seat, target, rank, suit)

    def mask(self, view: View) -> NDArray[np.int8]:
        """Return a 1 for each legal action."""
        mask, rows = bytearray(self.actions), self.rows
        starts = self._starts[view.seat or 0]
        for ask in view.legal_actions:
            if isinstance(ask, Ask):
                mask[starts[ask.target] + rows[ask.rank, ask.suit]] = 1
        return np.frombuffer(mask, np.int8)

    def observation_space(self) -> spaces.Space[Any]:
        """Return a new space of observations."""
        return spaces.Dict(
            observation=spaces.Box(self.low, self.high, dtype=np.float32),
            action_mask=spaces.Box(0, 1, (self.actions,), np.int8),
        )

    def _score_range(self) -> tuple[int, int]:
        rules = self.rules
        groups = {rules.group(card) for card in rules.deck}
        values = [rules.book_value(group) for group in groups]
        if rules.implementers("gofish_bonus"):  # a bonus has no limit, so this one is a guess
            limit = len(rules.deck) * max(1, *map(abs, values))
            return -limit, limit
        books = len(rules.deck) // min(rules.book_size(group) for group in groups)
        return books * min(0, *values), max(1, books * max(values))

    def _bounds(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        cards, (least, most) = len(self.rules.deck), self.score_range
        own: list[int] = []
        other: list[int] = []
        for (rank, _), copies in zip(self.wants, self.copies, strict=True):
            told = self.copies[self.rows[rank, None]] if self.with_odds else copies
            own += copies, told, copies, 1
            other += copies, copies if self.with_odds else cards, 1, 1
        high = own + other * (self.players - 1) + [cards, most, 1, 1] * self.players + [cards]
        low = [0] * 4 * self.actions + [0, least, 0, 0] * self.players + [0]
        return np.array(low, np.float32), np.array(high, np.float32)


def outcome(state: State, seat: int) -> float:
    """Return a seat's share of the win, less par, or 0 if the game isn't over."""
    if not state.is_over:
        return 0.0
    share = 1 / len(state.winners) if seat in state.winners else 0.0
    return share - 1 / len(state.hands)


def books_of(state: State, seat: int) -> int:
    """Return how many books a seat has."""
    return sum(book.owner == seat for book in state.books)


RENDER_MODES = ["ansi", "human"]


def checked_render_mode(mode: str | None) -> str | None:
    """Check a render mode."""
    if mode not in (None, *RENDER_MODES):
        raise RulesError(f"render_mode is 'ansi', 'human' or None, not {safe_repr(mode)}.")
    return mode


def render(state: State, names: Sequence[str], since: int, mode: str | None) -> str | None:
    """Print or return what happened after a move number, or in the deal for -1, and the counts."""
    view = state.view(None)
    narrator = Narrator(view, names)
    news = view.since(since) if since >= 0 else view.events
    text = (
        f"{' '.join(map(narrator.say, news or ()))}\n"
        f"Cards {list(view.hand_sizes)}, scores {list(view.scores)}, pond {view.pond_size}"
    )
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None
