"""Go Fish in which a player may lie, and be challenged."""

from gofish_bluff.bot import Sceptic
from gofish_bluff.rule import Accept, Bluff, Challenge, Deny, HandOver
from gofish_rules import Preset, hookimpl

__all__ = ["Accept", "Bluff", "Challenge", "Deny", "HandOver", "Sceptic"]


@hookimpl
def gofish_variants() -> list[type]:
    return [Bluff]


@hookimpl
def gofish_presets() -> list[Preset]:
    return [Preset("liars", ("casual", "bluff"), "The casual game, with bluffing.")]


@hookimpl
def gofish_bots() -> list[type]:
    return [Sceptic]
