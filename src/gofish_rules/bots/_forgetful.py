from random import Random

from gofish_rules import Action, View


class Forgetful:
    """Remembers nothing, and picks any legal action."""

    name = "forgetful"
    aliases = ("random",)

    def choose(self, view: View, rng: Random) -> Action:
        return rng.choice(view.legal_actions)
