"""The bots that ship with the library, bots by name, and hints."""

from gofish_rules._catalog.bots import create
from gofish_rules.bots._expert import Expert
from gofish_rules.bots._forgetful import Forgetful
from gofish_rules.bots._hint import Hint, hint
from gofish_rules.bots._listener import Listener
from gofish_rules.bots._playmate import Playmate

__all__ = ["Expert", "Forgetful", "Hint", "Listener", "Playmate", "create", "hint"]
