from random import Random

from gofish_rules import Action, View
from gofish_rules.bots._choices import legal_actions


class Forgetful:
    """Remembers nothing, and picks any legal action."""

    name = "forgetful"
    aliases = ("random",)

    def choose(self, view: View, rng: Random) -> Action:
        """Pick one of the legal actions by `rng`, each as likely as another."""
        return rng.choice(legal_actions(view))
