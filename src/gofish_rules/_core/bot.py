"""What it takes to be a bot."""

from typing import TYPE_CHECKING, Protocol

from gofish_rules._core.view import View
from gofish_rules._values.actions import Action

if TYPE_CHECKING:
    from random import Random


class Bot(Protocol):
    """A player. One bot object serves one seat in one game, and may join at any move.

    To be listed in a catalog, its class has a `name`, and takes any options as keyword arguments.
    """

    def choose(self, view: View, rng: "Random") -> Action:
        """Choose what to do.

        Args:
            view: What the bot's seat may know. That seat is to act.
            rng: The source of all of the bot's randomness, so that a game can be repeated.

        Returns:
            One of `view.legal_actions`.
        """
        ...
