"""Plugins from a Python file that isn't installed.

Only a command line or a program may name a file. Saves, JSON and `house_rules` never come here.
"""

import hashlib
import importlib.util
import os
import sys
import threading
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from gofish_rules._catalog.catalog import kind_of
from gofish_rules._catalog.specs import (
    build,
    file_and_member,
    read_options,
    split_names,
    split_spec,
)
from gofish_rules._core.variant import Variant
from gofish_rules._values.errors import PluginError, printable, safe_repr, suggestion

_PREFIX = "gofish_file_"
_LOADING = threading.RLock()
_SOURCES: dict[str, tuple[str, bytes]] = {}


def import_file(path: str, source: bytes | None = None) -> ModuleType:
    """Import a file, under a name made from its path, which can't shadow another module.

    With `source`, that text is run in place of the file's, and again whenever it changes.
    """
    file = Path(path).resolve()
    name = f"{_PREFIX}{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    with _LOADING:
        if name in sys.modules and source in (None, _SOURCES[name][1]):
            return sys.modules[name]
        spec = importlib.util.spec_from_file_location(
            name, file, loader=SourceFileLoader(name, str(file))
        )
        if spec is None or file.suffix.lower() != ".py":
            raise PluginError(printable(f"There is no Python file at {path}."))
        if source is None:
            source = read_source(path)
        _SOURCES[name] = str(file), source
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # so that it can import its neighbours
        try:
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            del sys.modules[name]
            if isinstance(error, KeyboardInterrupt):
                raise
            problem = f"{path} can't be imported. {type(error).__name__}: {error}"
            raise PluginError(printable(problem)) from error
        return module


def read_source(path: str) -> bytes:
    """Return what a Python file holds."""
    if not Path(path).is_file():
        raise PluginError(printable(f"There is no Python file at {path}."))
    return Path(path).read_bytes()


def plugins_in(path: str) -> list[object]:
    """Return the presets in a file, and the named variants and bots that it defines."""
    module = import_file(path)
    found = [
        item
        for item in vars(module).values()
        if kind_of(item) == "preset"
        or (kind_of(item) and item.__module__ == module.__name__ and "name" in vars(item))
    ]
    if not found:
        raise PluginError(
            printable(f"{path} defines no preset, and no variant or bot with a name. ")
            + 'Give the class one: name = "mine".'
        )
    return found


def with_file_rules(names: Sequence[str]) -> list[str | Variant]:
    """Return the names one by one, with the house rule in place of each `file.py:Class`."""
    parts: list[str | Variant] = []
    for spec in _specs(names):
        in_file = file_and_member(spec)
        parts.append(_rule_in(*in_file) if in_file else spec)
    return parts


def rule_files(names: Sequence[str]) -> list[str]:
    """Return the files that `with_file_rules` would read."""
    found = map(file_and_member, _specs(names))
    return list(dict.fromkeys(in_file[0] for in_file in found if in_file))


def names_a_file(spec: str) -> bool:
    """Return whether this is `file.py:Class`, and there is such a file."""
    in_file = file_and_member(spec)
    return in_file is not None and os.path.isfile(in_file[0])


def _specs(names: Sequence[str]) -> list[str]:
    return [spec for text in names for spec in split_names(text, names_a_file)]


def _rule_in(path: str, spec: str) -> Variant:
    name, texts = split_spec(spec)
    members = vars(import_file(path))
    classes = {key: item for key, item in members.items() if kind_of(item) == "variant"}
    if name not in classes:
        raise PluginError(
            f"{printable(path)} has no Variant class {safe_repr(name)}.{suggestion(name, classes)} "
            "Name a house rule as file.py:Class."
        )
    variant: Variant = build(classes[name], name, read_options(classes[name], name, texts))
    return variant


def imported_files() -> dict[str, tuple[str, bytes]]:
    """Return the path and source of each file imported so far, by the name of its module."""
    return dict(_SOURCES)
