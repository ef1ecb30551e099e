from collections import Counter
from random import Random

from gofish_rules.bots._forgetful import any_action
from gofish_rules.bots._memory import Memory, worth_weighing
from gofish_rules.plugin import Action, RulesError, View


class Listener:
    """Remembers who asked for what and who refused, as an attentive person does.

    It asks a known holder of a rank that it holds. Failing that, it avoids a player who refused
    or gave up the rank and hasn't drawn since. Among what is left, it asks for the rank that it
    holds most of.

    Args:
        memory: How many of the latest asks it recalls; by default, all of them.
    """

    name = "listener"

    def __init__(self, memory: int | None = None) -> None:
        if memory is not None and (type(memory) is not int or memory < 0):
            raise RulesError(f"The listener's memory is a whole number, 0 or more, not {memory!r}.")
        self.memory = memory
        self._heard = Memory()

    def choose(self, view: View, rng: Random) -> Action:
        return rng.choice(self.favourites(view))  # a fixed tie-break could loop for ever

    def favourites(self, view: View) -> list[Action]:
        """Return the actions that it likes equally and best."""
        self._heard.update(view)
        held = Counter(card.rank for card in view.hand)
        ratings = {
            ask: (self._heard.promise(ask, self.memory), held[ask.rank])
            for ask in worth_weighing(view, self._heard)
        }
        best = max(ratings.values(), default=None)
        return [ask for ask in ratings if ratings[ask] == best] or any_action(view)
