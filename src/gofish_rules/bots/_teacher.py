"""Which move a hint suggests, and for what reason."""

from random import Random

from gofish_rules.bots._expert import Expert
from gofish_rules.bots._options import asks_among, best_advised, books_win, chance_of_book
from gofish_rules.knowledge import Knowledge
from gofish_rules.plugin import Action, Ask, View

_CLOSE = 0.5
"""The rating from which an ask is about as good as the best."""

_CLOSE_FOR_A_SURE_HIT = 0.1
"""The same for a sure hit, which is the easiest move to understand."""

_WORTH_MENTIONING = 0.1
"""The least chance of a book that a hint gives as its reason."""


class Teacher:
    """Picks, among the moves that the expert rates well, one that it can explain."""

    def __init__(self, view: View) -> None:
        self._view, self._knowledge = view, Knowledge(view)
        self._ratings = Expert().ratings(view)
        self._advised = best_advised(view)
        self._books_win = books_win(view.rewards())

    def hit(self, ask: Ask) -> float:
        """Return the chance that an ask hits."""
        return self._knowledge.chance(ask.target, ask.rank, ask.suit)

    def book(self, ask: Ask) -> float:
        """Return the chance that the answer to an ask lays a book."""
        if self._view.rules.implementers("gofish_lays_book"):
            return 0.0  # the book might not go down
        return chance_of_book(self._view, self._knowledge, ask)

    def choose(self) -> tuple[Action, Ask | None, str | None]:
        """Return the move, any sure hit that it passes over, and what it gains by that."""
        ratings = self._ratings
        actions = list(ratings)
        Random(self._view.move).shuffle(actions)  # a fixed order among equals could miss for ever
        move = max(actions, key=lambda action: (ratings[action], isinstance(action, Ask)))
        asks = asks_among(actions)
        close = [ask for ask in asks if ratings[ask] >= _CLOSE]
        if close and self._books_win:
            move = max(close, key=lambda ask: (self.hit(ask) + self.book(ask), ratings[ask]))

        sure_hits = [ask for ask in asks if self.hit(ask) == 1]
        if not sure_hits or move in sure_hits:
            return move, None, None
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
            return "fish" if view.pond_size else "other"
        if book >= _WORTH_MENTIONING:
            return "book"
        return "quiet" if self._knowledge.told(action.rank) else "likely"

    def _gain(self, move: Action, sure_hit: Ask) -> str | None:
        """Return what the move gains over a sure hit, or `None` if nothing worth explaining."""
        if sure_hit not in self._advised:
            return "advised"
        if not self._books_win:
            return "reward" if self._ratings[sure_hit] < 1 else None
        if self._ratings[sure_hit] >= _CLOSE_FOR_A_SURE_HIT or not isinstance(move, Ask):
            return None
        if self.book(sure_hit) == 1:
            return None
        if not self._knowledge.told(sure_hit.rank) and move.rank != sure_hit.rank:
            return "secret"
        if self.book(move) >= self.book(sure_hit) + _WORTH_MENTIONING:
            return "book"
        return None
