"""Saves on disk."""

import os
from collections.abc import Mapping
from typing import Any

from gofish_rules._catalog.catalog import Catalog
from gofish_rules._core.state import State
from gofish_rules._records.document import MAX_BYTES
from gofish_rules._records.saves import dumps, loads, loads_meta
from gofish_rules._values.errors import LoadError, RulesError, printable, safe_repr

FilePath = str | os.PathLike[str]


class MissingSave(LoadError, FileNotFoundError):
    """There is no such file."""


def save(state: State, path: FilePath, *, meta: Mapping[str, Any] | None = None) -> None:
    """Write a game to a file. Whatever happens, the file is either the old save or the new one.

    A new file is readable by its owner alone, since it holds every hand.

    Raises:
        OSError: If the file can't be written.
    """
    import tempfile  # slow to import, and not always needed

    text = dumps(state, meta=meta)
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise RulesError(f"save takes a state and then a path, not {safe_repr(path)}.")
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.path.isfile(target):
        raise OSError(f"{os.fspath(path)!r} isn't a regular file")
    try:
        descriptor, draft = tempfile.mkstemp(".tmp", ".gofish-", os.path.dirname(target))
    except OSError as error:
        error.filename = os.fspath(path)  # not the draft's name, which the caller never gave
        raise
    try:
        with open(descriptor, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode & 0o777)
        os.replace(draft, target)
    except BaseException:
        if os.path.exists(draft):
            os.unlink(draft)
        raise


def load(path: FilePath, *, catalog: Catalog | None = None) -> State:
    """Return the game in a file, which is only read.

    Raises:
        LoadError: If the file can't be read, or for any reason that `loads` has. For a missing
            file it is also a `FileNotFoundError`, so that you can tell that from a damaged one.
    """
    return loads(read_save(path), catalog=catalog)


def load_meta(path: FilePath) -> dict[str, Any]:
    """Return the `meta` of the save in a file, without replaying the game."""
    return loads_meta(read_save(path))


def read_save(path: FilePath) -> bytes:
    """Return a file's bytes, up to just past the size limit."""
    if not isinstance(path, str | os.PathLike):
        raise LoadError(f"load takes a path, not {safe_repr(path)}.")
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        kind = MissingSave if isinstance(error, FileNotFoundError) else LoadError
        raise kind(printable(f"Can't read {os.fspath(path)[:300]}: {reason}.")) from error
