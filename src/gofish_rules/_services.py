"""The names that `gofish_rules` imports on first use: the catalog, saves and JSON."""

from gofish_rules._catalog.catalog import Catalog
from gofish_rules._catalog.lookup import house_rules
from gofish_rules._records.files import load, load_meta, save
from gofish_rules._records.history import replay, undo
from gofish_rules._records.lobby import lobby
from gofish_rules._records.rules import rules_from_dict
from gofish_rules._records.saves import dumps, loads, loads_meta
from gofish_rules._records.schema import json_schema
from gofish_rules._records.views import view_from_dict
from gofish_rules._records.wire import action_from_dict, action_to_dict

__all__ = [
    "Catalog",
    "action_from_dict",
    "action_to_dict",
    "dumps",
    "house_rules",
    "json_schema",
    "load",
    "load_meta",
    "loads",
    "loads_meta",
    "lobby",
    "replay",
    "rules_from_dict",
    "save",
    "undo",
    "view_from_dict",
]
