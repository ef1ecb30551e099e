"""Plugins from a Python file that isn't installed."""

import hashlib
import importlib.util
import sys
import threading
from pathlib import Path
from types import ModuleType

from gofish_rules._catalog.catalog import kind_of
from gofish_rules._values.errors import PluginError, printable

_PREFIX = "gofish_file_"
_LOADING = threading.RLock()


def import_file(path: str) -> ModuleType:
    """Run a file once, under a name that is the same in every process and hides no module."""
    file = Path(path).resolve()
    name = f"{_PREFIX}{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    with _LOADING:
        if name in sys.modules:
            return sys.modules[name]
        spec = importlib.util.spec_from_file_location(name, file)
        if spec is None or spec.loader is None or not file.is_file():
            raise PluginError(printable(f"There is no Python file at {path}."))
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # so that it can import its neighbours
        try:
            spec.loader.exec_module(module)
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            problem = f"{path} can't be imported. {type(error).__name__}: {error}"
            raise PluginError(printable(problem)) from error
        return module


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
            printable(f"{path} defines no preset, and no variant or bot with a name.")
        )
    return found


def imported_files() -> list[str]:
    """Return the files imported so far, which a new process needs in order to unpickle them."""
    return [str(m.__file__) for name, m in list(sys.modules.items()) if name.startswith(_PREFIX)]
