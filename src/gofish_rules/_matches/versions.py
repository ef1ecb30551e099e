"""Noticing that a worker which outlives its client has imported other code than the client.

A bot's own file travels with it. Modules that are imported in the ordinary way can't, so their
hashes are compared.
"""

import hashlib
import inspect
import sys
from pathlib import Path
from types import ModuleType

from gofish_rules._catalog.files import imported_files
from gofish_rules._matches.entrants import BotFile
from gofish_rules._matches.plan import Plan
from gofish_rules._values.errors import PluginError

_FIRST_SEEN: dict[str, tuple[object, str | None]] = {}
"""Each module's spec, which a reload replaces, and the hash of its file when it was first used."""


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
