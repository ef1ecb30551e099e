"""A bot of your own. Try: gofish match examples/custom_bot.py:Collector listener"""

import gofish_rules as gf
from gofish_rules.knowledge import Knowledge


class Collector:
    """Asks for the rank of which it expects to end up with the most."""

    name = "collector"
    known = None

    def choose(self, view, rng):
        self.known = self.known or Knowledge(view)
        self.known.update(view)  # reads only what is new
        return max(view.legal_actions, key=lambda action: (self.worth(action), rng.random()))

    def worth(self, action):
        if not isinstance(action, gf.Ask):
            return 1  # another house rule's action: as good as a poor ask
        theirs = self.known.expected(action.target, action.rank, action.suit)
        return theirs and theirs + self.known.at_least(action.player, action.rank)


if __name__ == "__main__":
    from gofish_rules.arena import match

    print(match([Collector, "listener"], gf.house_rules("casual"), games=400, seed=1))
