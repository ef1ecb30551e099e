"""The saves that commands read and write."""

import os
from pathlib import Path
from typing import Any

from gofish_rules import Catalog, State, loads, loads_meta
from gofish_rules._saves.files import read_save

_OWN_KEY = "gofish-play"


def open_save(path: str, catalog: Catalog) -> tuple[State, dict[str, Any]]:
    """Return a file's game and its `meta`."""
    text = read_save(path)
    return loads(text, catalog=catalog), loads_meta(text)


def texts_in(meta: dict[str, Any], key: str) -> list[str]:
    """Return a list of text from `meta`, where another program may have put anything."""
    value = meta.get(key)
    return value if isinstance(value, list) and all(isinstance(v, str) for v in value) else []


def setting_in(meta: dict[str, Any], key: str) -> list[str]:
    """Return a save's `bots` or `names`, as `with_setting` recorded them."""
    return texts_in(_own_part(meta), key) or texts_in(meta, key)


def with_setting(meta: dict[str, Any], key: str, value: list[str]) -> dict[str, Any]:
    """Return `meta` with `bots` or `names` recorded.

    An entry that is already there may be another program's, so it stays as it is, and the new
    value goes under a key that only `gofish play` uses.
    """
    if setting_in(meta, key) == value:
        return meta
    if key not in meta and key not in _own_part(meta):
        return {**meta, key: value}
    return {**meta, _OWN_KEY: {**_own_part(meta), key: value}}


def _own_part(meta: dict[str, Any]) -> dict[str, Any]:
    part = meta.get(_OWN_KEY)
    return part if isinstance(part, dict) else {}


def unused_path(stem: Path) -> Path:
    """Return `stem.json`, or if that exists `stem-2.json`, and so on."""
    path, number = Path(f"{stem}.json"), 1
    while os.path.lexists(path):
        number += 1
        path = Path(f"{stem}-{number}.json")
    return path
