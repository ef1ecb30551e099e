"""Sending bots and house rules to another process.

Pickle sends a class by its name. What has no name that the other process can import, such as a
class in a notebook, is sent whole by cloudpickle, which is an optional extra. A bot's own file
travels with it. Modules that are imported in the ordinary way can't, so their hashes are compared.
"""

import hashlib
import inspect
import io
import pickle
import sys
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import attrs

from gofish_rules._catalog.bots import BotFile
from gofish_rules._catalog.files import import_file, imported_files
from gofish_rules._values.errors import PluginError, describe_error, missing_extra
from gofish_rules.arena._plan import Plan

_FIRST_SEEN: dict[str, tuple[object, str | None]] = {}
"""Each module's spec, which a reload replaces, and the hash of its file when it was first used."""


@attrs.frozen
class Pickled:
    """A pickled value, with the path and source of each uninstalled file that it needs.

    Attributes:
        by_value: Whether it took cloudpickle.
    """

    data: bytes
    files: tuple[tuple[str, bytes], ...]
    by_value: bool

    def load(self) -> Any:
        for path, source in self.files:
            import_file(path, source)
        try:
            return pickle.loads(self.data)
        except Exception as error:
            raise PluginError(
                "Another process can't find a bot or a house rule. Define them at the top level "
                f'of a module, outside `if __name__ == "__main__":`. {describe_error(error)}'
            ) from error


def pickle_with_files(value: object, shares_main: bool) -> Pickled:
    """Pack a value for a process that has this one's `__main__` module, or that lacks it."""
    try:
        data, modules = _pickled(value, pickle.Pickler)
        by_value = "__main__" in modules and not shares_main
    except Exception:
        by_value = True
    if by_value:
        pickler = pickler_class(by_value=True)
        try:
            data, modules = _pickled(value, pickler)
        except Exception as error:
            raise PluginError(
                "A bot or a house rule can't be sent to another process. Define it at the top "
                f"level of a module that you import. {describe_error(error)}"
            ) from error
    files = tuple(file for module, file in imported_files().items() if module in modules)
    return Pickled(data, files, by_value)


def pickler_class(by_value: bool) -> Any:
    """Return pickle's pickler, or the one that sends classes whole."""
    if not by_value:
        return pickle.Pickler
    try:
        import cloudpickle  # type: ignore[import-untyped]
    except ImportError as error:
        raise PluginError(
            "Another process can't import a bot or a house rule that is defined in a notebook, "
            "in a function or in the running script. Move it to the top level of a module, and "
            f"import it. {missing_extra('Leaving it where it is', 'cloudpickle')}"
        ) from error
    return cloudpickle.Pickler


def _pickled(value: object, pickler: Any) -> tuple[bytes, set[str]]:
    """Return a pickle, and the modules of the classes and functions in it."""
    modules: set[str] = set()

    class Noting(pickler):  # type: ignore[misc]
        def persistent_id(self, item: object) -> None:
            if isinstance(item, type | FunctionType):
                modules.add(item.__module__)

    data = io.BytesIO()
    Noting(data).dump(value)
    return data.getvalue(), modules


def versions_of(plan: Plan) -> dict[str, str]:
    """Return a hash for the module of each bot and house rule, and for a bot file's neighbours."""
    names = {type(variant).__module__ for variant in plan.rules.variants}
    for bot in plan.bots:
        if isinstance(bot.factory, BotFile):
            names |= _neighbours(Path(bot.factory.path).parent)
        else:
            factory = getattr(bot.factory, "func", bot.factory)
            names.add(getattr(factory, "__module__", "__main__"))
    names -= {"__main__", "__mp_main__", *imported_files()}
    hashes = {name: _hash_of(sys.modules[name]) for name in names if name in sys.modules}
    return {name: digest for name, digest in hashes.items() if digest}


def require_versions(plan: Plan, wanted: dict[str, str]) -> None:
    """Refuse to play if this process has another version of one of those modules."""
    for name, digest in sorted(versions_of(plan).items()):
        if wanted.get(name, digest) != digest:
            raise PluginError(
                f"A worker has imported another version of the module {name!r} than this program "
                "has. Give both the same file, and restart whichever has the older one."
            )


def _neighbours(folder: Path) -> set[str]:
    """Return the modules that were imported from a folder, with those in its packages."""
    if not folder.is_dir():
        return set()
    tops = {path.stem for path in folder.iterdir()}
    return {
        name
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] in tops
        and Path(getattr(module, "__file__", None) or "").is_relative_to(folder)
    }


def _hash_of(module: ModuleType) -> str | None:
    name, spec = module.__name__, module.__spec__
    if name not in _FIRST_SEEN or _FIRST_SEEN[name][0] is not spec:
        try:
            lines = Path(inspect.getfile(module)).read_bytes().splitlines()
            _FIRST_SEEN[name] = spec, hashlib.sha256(b"\n".join(lines)).hexdigest()
        except (OSError, TypeError):  # it has no file to read
            _FIRST_SEEN[name] = spec, None
    return _FIRST_SEEN[name][1]
