"""Sending bots and house rules to another process.

cloudpickle sends what is defined in a script, a notebook or a function whole. What is defined in a
file that was named by its path goes with that file's source. A module that is imported in the
ordinary way can't be sent, so the two processes compare its hash.
"""

import hashlib
import inspect
import io
import pickle
import sys
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from gofish_rules import PluginError
from gofish_rules._catalog.bots import BotFile
from gofish_rules._catalog.files import import_file, imported_files
from gofish_rules._values.errors import describe_error
from gofish_rules.arena._plan import Plan

_FIRST_SEEN: dict[str, tuple[object, str | None]] = {}
"""Each module's spec, which a reload replaces, and the hash of its file when it was first used."""


@cache
def pickler_class() -> Any:
    """Return the pickler. cloudpickle is imported only when there is another process."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, item: Any) -> Any:
            if isinstance(item, type | FunctionType):
                file, name = imported_files().get(item.__module__), item.__name__
                if file and getattr(sys.modules[item.__module__], name, None) is item:
                    return _member_of_file, (*file, name)
            return super().reducer_override(item)

    return Pickler


def _member_of_file(path: str, source: bytes, name: str) -> Any:
    return getattr(import_file(path, source), name)


def dumps(value: object) -> bytes:
    """Pickle something that holds bots or house rules."""
    data = io.BytesIO()
    try:
        pickler_class()(data).dump(value)
    except Exception as error:
        raise PluginError(
            "A bot or a house rule can't be sent to another process, since it uses something that "
            f"can't be pickled. Move it to a module that you import. {describe_error(error)}"
        ) from error
    return data.getvalue()


def loads(data: bytes) -> Any:
    """Read what `dumps` wrote."""
    try:
        return pickle.loads(data)
    except Exception as error:
        problem = describe_error(error)
        raise PluginError(f"Another process can't import a bot or a rule. {problem}") from error


def versions_of(plans: list[Plan]) -> dict[str, str]:
    """Return a hash for the module of each bot and house rule, and for a bot file's neighbours."""
    names = {type(variant).__module__ for plan in plans for variant in plan.rules.variants}
    for bot in [bot for plan in plans for bot in plan.bots]:
        if isinstance(bot.factory, BotFile):
            names |= _neighbours(Path(bot.factory.path).parent)
        else:
            factory = getattr(bot.factory, "func", bot.factory)
            names.add(getattr(factory, "__module__", "__main__"))
    names -= {"__main__", "__mp_main__", *imported_files()}
    hashes = {name: _hash_of(sys.modules[name]) for name in names if name in sys.modules}
    return {name: digest for name, digest in hashes.items() if digest}


def require_versions(plans: list[Plan], wanted: dict[str, str]) -> None:
    """Refuse to play if this process has another version of one of those modules."""
    for name, digest in sorted(versions_of(plans).items()):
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
