"""A bot that looks ahead: it guesses the hidden cards with `samples`, and plays on with `apply`."""

import sys
from itertools import islice

import gofish_rules as gf
from gofish_rules.bots import Listener
from gofish_rules.knowledge import samples


class Searcher:
    """Tries each of the listener's favourite moves in several guessed games, and takes the best."""

    name = "searcher"

    def __init__(self, guesses: int = 8, depth: int = 12):
        self.guesses, self.depth, self.adviser = guesses, depth, Listener()

    def choose(self, view, rng):
        options = self.adviser.favourites(view)
        if len(options) == 1 or any(rule.has_secrets for rule in view.rules.variants):
            return rng.choice(options)
        worlds = list(islice(samples(view, rng), self.guesses))  # the same for every option
        return max(options, key=lambda action: sum(self.value(w, action, rng) for w in worlds))

    def value(self, state, action, rng):
        """Play some moves on at random, and return our lead in score."""
        me, state = action.player, gf.apply(state, action)
        for _ in range(self.depth):
            if not state.is_over:
                state = gf.apply(state, rng.choice(state.legal_actions))
        return state.scores[me] - sum(state.scores) / len(state.scores)


if __name__ == "__main__":
    from gofish_rules.arena import match

    games = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    print(match([Searcher, "forgetful"], gf.house_rules("casual"), games=games, seed=1))
