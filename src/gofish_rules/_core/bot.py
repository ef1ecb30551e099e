"""The `Bot` protocol, and asking a bot for its move."""

from functools import reduce
from typing import TYPE_CHECKING, Protocol

from gofish_rules._core.chance import numbers
from gofish_rules._core.legality import checked_action
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action
from gofish_rules._values.errors import IllegalAction, safe_repr

if TYPE_CHECKING:
    from random import Random

MAX_MOVES = 2_000
"""Where a game is stopped as unfinished. Stubborn players can miss for ever."""


class Bot(Protocol):
    """A player. One bot object serves one seat in one game, and may join at any move.

    To be listed in a catalog, its class has a `name`, and takes any options as keyword arguments.
    The shipped bots raise `IllegalAction` for the view of a seat that isn't to act.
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


class IllegalChoice(IllegalAction):
    """A bot chose an action that its seat may not take.

    Attributes:
        account: What it chose, and why that is refused.
    """

    account: str


def bot_rng(seed: str, purpose: str, words: int) -> "Random":
    """Return a bot's generator, seeded with 64-bit words from a hash that hides the game's seed."""
    from random import Random  # a game without bots needn't load it

    return Random(reduce(lambda high, low: high << 64 | low, numbers(seed, purpose, words)))


def ask_bot(bot: Bot, view: View, rng: "Random") -> Action:
    """Return a bot's move, or raise `IllegalChoice`. Whatever the bot raises passes through.

    The choice is checked against the bot's view, since `apply` accepts any seat's `Leave`.
    """
    choice = bot.choose(view, rng)
    for legal in view.legal_actions:
        if legal is choice:  # the usual case, which needs no check
            return legal
    try:
        return checked_action(view, choice)
    except IllegalAction as refused:
        error = IllegalChoice(*refused.args)
        vars(error).update(vars(refused), account=f"chose {safe_repr(choice)}. {refused}")
        raise error from None
