"""A Go Fish rules engine: immutable states, a pure `apply`, and house rules as plugins."""

import importlib as _importlib
import typing as _typing

from gofish_rules import events
from gofish_rules._core.bot import Bot
from gofish_rules._core.deal import new_game, position
from gofish_rules._core.move import apply
from gofish_rules._core.replay import replay, undo
from gofish_rules._core.rules import Rules
from gofish_rules._core.state import State
from gofish_rules._core.table import Table
from gofish_rules._core.variant import Preset, Variant, hookimpl, whole_number
from gofish_rules._core.view import View
from gofish_rules._values.actions import EVERYONE, Action, Ask, Decision, Leave
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import (
    GoFishError,
    IllegalAction,
    LoadError,
    PluginError,
    RuleConflict,
    RulesError,
)
from gofish_rules._values.events import Event

if _typing.TYPE_CHECKING:
    from gofish_rules._catalog.catalog import Catalog
    from gofish_rules._catalog.lookup import house_rules
    from gofish_rules._json.actions import action_from_dict, action_to_dict
    from gofish_rules._json.lobby import lobby
    from gofish_rules._json.rules import rules_from_dict
    from gofish_rules._json.schema import json_schema
    from gofish_rules._json.views import view_from_dict
    from gofish_rules._saves.files import load, load_meta, save
    from gofish_rules._saves.record import dumps, loads, loads_meta
else:
    _LOADED_ON_USE = {
        "_catalog.catalog": ("Catalog",),
        "_catalog.lookup": ("house_rules",),
        "_json.actions": ("action_from_dict", "action_to_dict"),
        "_json.lobby": ("lobby",),
        "_json.rules": ("rules_from_dict",),
        "_json.schema": ("json_schema",),
        "_json.views": ("view_from_dict",),
        "_saves.files": ("load", "load_meta", "save"),
        "_saves.record": ("dumps", "loads", "loads_meta"),
    }

    def __getattr__(name: str) -> object:
        """Import the catalog, saves or JSON on first use, so that a first game is quick."""
        for module, names in _LOADED_ON_USE.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "EVERYONE",
    "Action",
    "Ask",
    "Book",
    "Bot",
    "Card",
    "Catalog",
    "Decision",
    "Event",
    "GoFishError",
    "IllegalAction",
    "Leave",
    "LoadError",
    "PluginError",
    "Preset",
    "RuleConflict",
    "Rules",
    "RulesError",
    "State",
    "Table",
    "Variant",
    "View",
    "action_from_dict",
    "action_to_dict",
    "apply",
    "dumps",
    "events",
    "hookimpl",
    "house_rules",
    "json_schema",
    "load",
    "load_meta",
    "loads",
    "loads_meta",
    "lobby",
    "new_game",
    "position",
    "replay",
    "rules_from_dict",
    "save",
    "undo",
    "view_from_dict",
    "whole_number",
]
