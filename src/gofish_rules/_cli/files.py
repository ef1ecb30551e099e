"""The saves that commands read and write."""

import os
from itertools import count
from pathlib import Path
from typing import Any

from gofish_rules import Catalog, State, loads, loads_meta
from gofish_rules._records.files import read_save


def open_save(path: str, catalog: Catalog) -> tuple[State, dict[str, Any]]:
    """Return a file's game and its `meta`."""
    text = read_save(path)
    return loads(text, catalog=catalog), loads_meta(text)


def texts_in(meta: dict[str, Any], key: str) -> list[str]:
    """Return a list of text from `meta`, where another program may have put anything."""
    value = meta.get(key)
    return value if isinstance(value, list) and all(isinstance(v, str) for v in value) else []


def unused_path(stem: Path) -> Path:
    """Return `stem.json`, or if that exists `stem-2.json`, and so on."""
    paths = (Path(f"{stem}{f'-{number}' * (number > 1)}.json") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
