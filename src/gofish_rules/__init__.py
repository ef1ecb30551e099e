"""A Go Fish rules engine: immutable states, a pure `apply`, and house rules as plugins."""

import typing as _typing

from gofish_rules import events
from gofish_rules._catalog.builtins import provide_builtins as _provide_builtins
from gofish_rules._core.bot import Bot
from gofish_rules._core.position import position
from gofish_rules._core.rules import Rules
from gofish_rules._core.setup import new_game
from gofish_rules._core.state import State
from gofish_rules._core.table import Table
from gofish_rules._core.turn import apply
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
    from gofish_rules._services import (
        Catalog,
        action_from_dict,
        action_to_dict,
        dumps,
        house_rules,
        json_schema,
        load,
        load_meta,
        loads,
        loads_meta,
        lobby,
        replay,
        rules_from_dict,
        save,
        undo,
        view_from_dict,
    )
else:

    def __getattr__(name: str) -> object:
        """Import the catalog, saves and JSON on first use, to keep importing quick."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import gofish_rules._services as services

        globals()[name] = getattr(services, name)
        return globals()[name]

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


def _load_builtins() -> object:
    import gofish_rules._builtins as plugin  # slow to import, so it waits until a name is looked up

    return plugin


_provide_builtins(_load_builtins)
