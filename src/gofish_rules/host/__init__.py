"""People and bots at one table. It does no input or output, so it fits any kind of program."""

from gofish_rules.host._buttons import Choice
from gofish_rules.host._game import Game
from gofish_rules.host._messages import Message
from gofish_rules.host._players import Player

__all__ = ["Choice", "Game", "Message", "Player"]
