"""The names that a house rule or a bot is written with.

All but `Hooks`, `CatalogHooks`, `HookCall` and `Entry` are in `gofish_rules` too.
"""

from gofish_rules._catalog.catalog import CatalogHooks, Entry
from gofish_rules._core.bot import Bot
from gofish_rules._core.guard import HookCall
from gofish_rules._core.hookspecs import Hooks
from gofish_rules._core.rules import Rules
from gofish_rules._core.table import Table
from gofish_rules._core.variant import Preset, Variant, hookimpl, whole_number
from gofish_rules._core.view import View
from gofish_rules._values.actions import EVERYONE, Action, Ask, Decision, Leave
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import IllegalAction, RulesError
from gofish_rules._values.events import Event

__all__ = [
    "EVERYONE",
    "Action",
    "Ask",
    "Bot",
    "Card",
    "CatalogHooks",
    "Decision",
    "Entry",
    "Event",
    "HookCall",
    "Hooks",
    "IllegalAction",
    "Leave",
    "Preset",
    "Rules",
    "RulesError",
    "Table",
    "Variant",
    "View",
    "hookimpl",
    "whole_number",
]
