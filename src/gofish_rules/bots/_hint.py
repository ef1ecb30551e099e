"""`hint`: a good move, and why."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import attrs

from gofish_rules import Action, Ask, Event, IllegalAction, View
from gofish_rules.bots import _evidence as evidence
from gofish_rules.bots._choices import (
    aim_is_unknown,
    asks_among,
    best_advised,
    books_win,
    cards_needed,
    legal_actions,
)
from gofish_rules.bots._evidence import known_chance_of_book
from gofish_rules.bots._expert import Expert
from gofish_rules.knowledge import Knowledge
from gofish_rules.text import ENGLISH, Narrator


@attrs.frozen
class Hint:
    """A suggested move, with its reason. Two are equal if their actions and texts are.

    Attributes:
        action: The move.
        text: The move and its reason in words, as `str(hint)` gives too.
        reason: Why, as a code: `only` (there is no other move), `certain` (a sure hit),
            `certain-book`, `book` (one more card makes one, or there is a fair chance),
            `likely` (the chance of a hit), `fish` (a sure miss, for the draw), `miss`,
            `advised` (by a house rule), `reward` (it suits a house rule's way of winning) or
            `other` (a guess).
        hit: The chance that the ask hits, or `None` if the move isn't an ask. Where players may
            lie, it is the chance that the cards are there.
        book: The chance that the answer completes a book, or `None` if the move isn't an ask or
            a house rule makes that unknown.
        evidence: The earlier event that proves this move a sure hit or miss, if any one event does.
        evidence_index: Where that event is in `view.events`.
        passed_over: A sure hit that this move is preferred to, if there is one. The text says why.
    """

    action: Action
    text: str
    reason: str = attrs.field(default="other", kw_only=True, eq=False)
    hit: float | None = attrs.field(default=None, kw_only=True, eq=False)
    book: float | None = attrs.field(default=None, kw_only=True, eq=False)
    evidence: Event | None = attrs.field(default=None, kw_only=True, eq=False)
    evidence_index: int | None = attrs.field(default=None, kw_only=True, eq=False)
    passed_over: Ask | None = attrs.field(default=None, kw_only=True, eq=False)

    def __str__(self) -> str:
        return self.text


def hint(view: View, names: Sequence[str] = (), words: Mapping[str, str] = ENGLISH) -> Hint:
    """Suggest a move, from this view alone. One view always gets the same hint.

    It is the expert's move, or a plainer one that the expert rates nearly as well. A sure hit, or a
    much likelier one, is passed over only for a gain that the hint names.
    `Expert.ratings` rates every move.

    Args:
        view: The view of the seat to act.
        names: The players' names, as for a `Narrator`.
        words: The table of words, as for a `Narrator`.

    Raises:
        IllegalAction: If this seat isn't to act. Its message is in the language of `words`.
        RulesError: If `view`, `names` or `words` isn't what a `Narrator` takes.

    Examples:
        >>> state = gf.position(["7 7 9", "Q K", "7 Q"], pond="7 9 9 9 K K K Q Q", turn=2)
        >>> state = gf.apply(state, gf.Ask(2, 1, "7"))
        >>> print(hint(state.view(0), ["Me", "Ann", "Otter"]))
        Ask Otter for sevens: you know that it will be a hit. Otter asked for sevens.
    """
    narrator = Narrator(view, names, words)
    try:
        legal_actions(view)
    except IllegalAction as error:
        message = narrator.say(error)
        raise IllegalAction(error.code, message, reason=error.reason, seat=error.seat) from None
    teacher = Teacher(view)
    action, rival, gain = teacher.choose()
    reason = teacher.reason(action)
    hit = book = proof = None
    if isinstance(action, Ask):
        hit, book = teacher.hit(action), known_chance_of_book(view, teacher.knowledge, action)
    passed_over = rival if rival and teacher.hit(rival) == 1 else None

    second: tuple[str, dict[str, Any]] | None = None  # the key and fields of a second sentence
    if rival:
        kind = "instead" if passed_over else "likelier"
        second = f"hint.{kind}.{gain}", {"target": rival.target, "rank": rival.rank}
    elif isinstance(action, Ask) and hit in (0, 1) and reason != "reward":
        proof = evidence.of_outcome(view, action, teacher.hit(action))
        if reason in ("certain", "certain-book", "fish"):
            second = (
                (f"hint.proof.{proof.key}", proof.fields) if proof else ("hint.proof.counted", {})
            )

    key = "hint.one-more" if reason == "book" and teacher.needs_one(action) else f"hint.{reason}"
    shown_hit, shown_book = min(max(hit or 0.0, 0.01), 0.99), min(book or 0.0, 0.99)
    text = narrator.phrase(key, action=narrator.say(action), hit=shown_hit, book=shown_book)
    if second:
        text += " " + narrator.phrase(second[0], **second[1])
    return Hint(
        action,
        text,
        reason=reason,
        hit=hit,
        book=book,
        evidence=view.events[proof.position] if proof else None,
        evidence_index=proof.position if proof else None,
        passed_over=passed_over,
    )


_CLOSE = 0.5
"""The rating from which an ask is about as good as the best."""

_CLOSE_FOR_A_SURE_HIT = 0.1
"""The same for a sure hit, which is the easiest move to understand."""

_WORTH_MENTIONING = 0.1
"""The least chance of a book that a hint gives as its reason."""

_MUCH_LIKELIER = 0.3
"""If another ask is this much likelier to hit, the hint must say why it passes that one over."""


Choice = tuple[Action, Ask | None, str | None]


class Teacher:
    """Picks, among the moves that the expert rates well, one that it can explain."""

    def __init__(self, view: View) -> None:
        self._view, self.knowledge = view, Knowledge(view)
        self._ratings = Expert().ratings(view)
        self._advised = best_advised(view)
        self._books_win = books_win(view.rewards())

    def hit(self, ask: Ask) -> float:
        """Return the chance that an ask hits."""
        return self.knowledge.chance(ask.target, ask.rank, ask.suit)

    def book(self, ask: Ask) -> float:
        """Return the chance that the answer to an ask lays a book, or 0 if it is unknown."""
        return known_chance_of_book(self._view, self.knowledge, ask) or 0.0

    def needs_one(self, move: Action) -> bool:
        """Whether the move asks for the last card of a book."""
        return (
            isinstance(move, Ask)
            and self.book(move) > 0
            and cards_needed(self._view, move.rank) == 1
        )

    def choose(self) -> Choice:
        """Return the move, any sure or much likelier hit that it passes over, and its gain."""
        ratings = self._ratings
        actions = list(ratings)
        Random(self._view.move).shuffle(actions)  # a fixed order among equals could miss for ever
        move = max(actions, key=lambda action: (ratings[action], isinstance(action, Ask)))
        asks = asks_among(actions)
        close = [ask for ask in asks if ratings[ask] >= _CLOSE]
        if close and self._books_win:
            move = max(close, key=lambda ask: (self.hit(ask) + self.book(ask), ratings[ask]))

        sure_hits = [ask for ask in asks if self.hit(ask) == 1]
        if move in sure_hits:
            return move, None, None
        if not sure_hits:
            return self._beside_likeliest(move, asks)
        sure_hits.sort(key=ratings.__getitem__, reverse=True)
        for sure_hit in sure_hits:
            if self._gain(move, sure_hit) is None:
                return sure_hit, None, None
        return move, sure_hits[0], self._gain(move, sure_hits[0])

    def reason(self, action: Action) -> str:
        """Return the code for what is good about the move."""
        view = self._view
        if len(view.legal_actions) == 1:
            return "only"
        if not isinstance(action, Ask):
            return "advised" if len(self._advised) < len(view.legal_actions) else "other"
        hit, book = self.hit(action), self.book(action)
        if not self._books_win and not (book >= _WORTH_MENTIONING and view.rewards()["book"] > 0):
            return "reward"
        if hit == 1:
            return "certain-book" if book == 1 else "certain"
        if hit == 0:
            return (
                "fish" if view.pond_size and not view.rules.implementers("gofish_fish") else "miss"
            )
        return "book" if book >= _WORTH_MENTIONING or self.needs_one(action) else "likely"

    def _keeps_secret(self, move: Ask, rival: Ask) -> bool:
        """Whether the rival would give a rank away, and the move wouldn't."""
        return bool(self.knowledge.told(move.rank)) and not self.knowledge.told(rival.rank)

    def _beside_likeliest(self, move: Action, asks: list[Ask]) -> Choice:
        """Say what the move gains over a much likelier ask, or else take that ask."""
        if not isinstance(move, Ask):
            return move, None, None
        likeliest = max(asks, key=lambda ask: (self.hit(ask), self._ratings[ask]))
        if self.hit(likeliest) < self.hit(move) + _MUCH_LIKELIER:
            return move, None, None
        if likeliest not in self._advised:
            return move, likeliest, "advised"
        if not self._books_win:
            return move, likeliest, "reward"
        if cards_needed(self._view, move.rank) < cards_needed(self._view, likeliest.rank):
            return move, likeliest, "closer"
        if self._keeps_secret(move, likeliest):
            return move, likeliest, "secret"
        return likeliest, None, None

    def _gain(self, move: Action, sure_hit: Ask) -> str | None:
        """Return what the move gains over a sure hit, or `None` if nothing worth explaining."""
        if sure_hit not in self._advised:
            return "advised"
        if not self._books_win:
            return "reward" if self._ratings[sure_hit] < 1 else None
        if self._ratings[sure_hit] >= _CLOSE_FOR_A_SURE_HIT or not isinstance(move, Ask):
            return None
        if self.book(sure_hit) == 1 or aim_is_unknown(self._view):
            return None
        if self._keeps_secret(move, sure_hit):
            return "secret"
        if self.book(move) >= self.book(sure_hit) + _WORTH_MENTIONING:
            return "book"
        return None
