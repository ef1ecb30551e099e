from collections import Counter
from random import Random
from typing import ClassVar

from gofish_rules.bots._memory import Memory
from gofish_rules.bots._options import asks_among, best_advised, ways_out_of_a_stall
from gofish_rules.plugin import Action, Ask, RulesError, View


class Listener:
    """Remembers who asked for what and who refused, as an attentive person does.

    It asks a known holder of a rank that it holds. Failing that, it avoids a player who refused
    or gave up the rank and hasn't drawn since. Among what is left, it asks for the rank that it
    holds most of. It follows a house rule's advice, and does the opposite where books count
    against it. Where a rule changes the fishing, it first tries the asks that have failed least.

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
        scores = listeners_scores(view, self._heard, asks, self.memory)
        best = max(scores)
        return [ask for ask, score in zip(asks, scores, strict=True) if score == best]


def listeners_scores(view: View, heard: Memory, asks: list[Ask], span: int | None) -> list[float]:
    """Score asks by what the last `span` asks promise, and then by the cards held of the rank."""
    held = Counter([card.rank for card in view.hand])
    most = max(held.values(), default=0)
    if set(view.rules.groups).isdisjoint(view.rules.ranks):
        # Books aren't made of ranks, so ask for the rank of which the most cards may come.
        held = Counter({rank: most - count for rank, count in held.items()})
    scores: list[float] = [(most + 1) * heard.promise(ask, span) + held[ask.rank] for ask in asks]
    if view.rewards()["book"] < 0:
        return [-score for score in scores]
    return scores
