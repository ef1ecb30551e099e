from random import Random

from gofish_rules.bots._options import legal_actions
from gofish_rules.plugin import Action, View


class Forgetful:
    """Remembers nothing, and picks any legal action."""

    name = "forgetful"
    aliases = ("random",)

    def choose(self, view: View, rng: Random) -> Action:
        """Pick a move at random.

        Args:
            view: The view of the seat to act.
            rng: The source of all randomness.

        Returns:
            One of the legal actions, each as likely as another.

        Raises:
            IllegalAction: If this seat isn't to act.
        """
        return rng.choice(legal_actions(view))
