from random import Random

from gofish_rules.bots._options import legal_actions
from gofish_rules.plugin import Action, View


class Forgetful:
    """Remembers nothing, and picks any legal action."""

    name = "forgetful"
    aliases = ("random",)

    def choose(self, view: View, rng: Random) -> Action:
        """Pick one of the legal actions by `rng`, each as likely as another."""
        return rng.choice(legal_actions(view))
