from collections import Counter
from random import Random
from typing import ClassVar

from gofish_rules import Action, Ask, RulesError, View
from gofish_rules.bots._choices import (
    TIE,
    aim_is_unknown,
    asks_among,
    best_advised,
    plain_worths,
    ways_out_of_a_stall,
    worth_asking,
)
from gofish_rules.bots._memory import Memory
from gofish_rules.knowledge import Knowledge


class Listener:
    """Remembers who asked for what and who refused, as an attentive person does.

    It asks a known holder of a rank that it holds. Failing that, it avoids a player who refused
    or gave up the rank and hasn't drawn since. Among what is left, it asks for the rank that it
    holds most of. It follows a house rule's advice, and does the opposite where books count
    against it. Once cards have gone back to the pond, it first tries the asks that have failed
    least. Where a rule changes the books or who wins and gives no advice, it plays as the expert.

    Args:
        memory: How many of the latest asks it recalls; by default, all of them.

    Raises:
        RulesError: If `memory` isn't a whole number, 0 or more.
    """

    name = "listener"
    option_ranges: ClassVar = {"memory": (0, None)}

    def __init__(self, memory: int | None = None) -> None:
        if memory is not None and (type(memory) is not int or memory < 0):
            raise RulesError(f"The listener's memory is a whole number, 0 or more, not {memory!r}.")
        self.memory = memory
        self._heard = Memory()
        self._knowledge: Knowledge | None = None

    def choose(self, view: View, rng: Random) -> Action:
        """Pick one of the `favourites` by `rng`, since a fixed order could miss for ever."""
        return rng.choice(self.favourites(view))

    def favourites(self, view: View) -> list[Action]:
        """List the legal actions that it likes equally and best."""
        self._heard.update(view)
        if ways_out := ways_out_of_a_stall(view, self._heard):
            return ways_out
        options = best_advised(view)
        asks = self._heard.least_refused(asks_among(options))
        if not asks:
            return options
        scores = self._scores(view, asks)
        best = max(scores) - TIE
        return [ask for ask, score in zip(asks, scores, strict=True) if score >= best]

    def _scores(self, view: View, asks: list[Ask]) -> list[float]:
        if aim_is_unknown(view):
            self._knowledge = self._knowledge or Knowledge(view)
            self._knowledge.update(view)
            useful = worth_asking(view, self._knowledge, asks)
            worths = plain_worths(view, self._knowledge, asks)
            return [worth if ask in useful else 0 for ask, worth in zip(asks, worths, strict=True)]
        held = Counter([card.rank for card in view.hand])
        weight, sign = len(view.hand) + 1, -1 if view.rewards()["book"] < 0 else 1
        promise = self._heard.promise
        return [sign * (weight * promise(ask, self.memory) + held[ask.rank]) for ask in asks]
