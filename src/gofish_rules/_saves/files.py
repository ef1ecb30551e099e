"""Saves on disk."""

import os
import stat
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from errno import EACCES
from typing import Any

from gofish_rules._catalog.catalog import Catalog
from gofish_rules._core.state import State
from gofish_rules._saves.document import MAX_BYTES
from gofish_rules._saves.record import dumps, loads, loads_meta
from gofish_rules._values.errors import LoadError, RulesError, printable, safe_repr

FilePath = str | os.PathLike[str]
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)


class MissingSave(LoadError, FileNotFoundError):
    """There is no such file."""


def save(state: State, path: FilePath, *, meta: Mapping[str, Any] | None = None) -> None:
    """Write a game to a file. Whatever happens, the file is either the old save or the new one.

    A new file is readable by its owner alone, since it holds every hand. A file that is replaced
    keeps its owner and its permissions.

    Args:
        state: The game.
        path: The file, in a folder that exists.
        meta: Any JSON data of your own, such as players' names. `load_meta` reads it back.

    Raises:
        OSError: If the file can't be written. For a read-only file it is a `PermissionError`.
        RulesError: If `path` isn't a path, or for any reason that `dumps` has.

    Examples:
        >>> state = gf.new_game(2, seed=7)
        >>> gf.save(state, "game.json")
        >>> gf.load("game.json") == state
        True
    """
    write_save(dumps(state, meta=meta), path)


def load(path: FilePath, *, catalog: Catalog | None = None) -> State:
    """Return the game in a file, which is only read.

    Args:
        path: The file.
        catalog: Where to find its house rules; by default, among the built-in and installed ones.

    Raises:
        LoadError: If the file can't be read, or for any reason that `loads` has. For a missing
            file it is also a `FileNotFoundError`, so that you can tell that from a damaged one.

    Examples:
        >>> gf.save(gf.new_game(2, gf.house_rules("kids")), "game.json")
        >>> print(gf.load("game.json").rules)
        lucky-fish, pairs
    """
    return loads(read_save(path), catalog=catalog)


def load_meta(path: FilePath) -> dict[str, Any]:
    """Return the `meta` of the save in a file, without replaying the game.

    Args:
        path: The file.

    Raises:
        LoadError: If the file can't be read, or is damaged.

    Examples:
        >>> gf.save(gf.new_game(2), "game.json", meta={"names": ["Ann", "Ben"]})
        >>> gf.load_meta("game.json")
        {'names': ['Ann', 'Ben']}
    """
    return loads_meta(read_save(path))


def write_save(text: str, path: FilePath) -> None:
    """Write what `dumps` returned to a file, as `save` does."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise RulesError(f"save takes a state and then a path, not {safe_repr(path)}.")
    _replace_file(path, text)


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


def _replace_file(path: str | os.PathLike[str], text: str) -> None:
    """Write a file so that, whatever happens, it holds either its old text or the new."""
    import tempfile  # slow to import, and not always needed

    target = os.path.realpath(path)
    old = _replaceable(target, os.fspath(path))
    try:
        descriptor, temporary = tempfile.mkstemp(".tmp", ".gofish-", os.path.dirname(target))
    except OSError as error:
        error.filename = os.fspath(path)  # the caller never gave the temporary file's name
        raise
    try:
        with open(descriptor, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
            if old:
                _copy_access(old, descriptor)
        _replace_with_retries(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise


def _replaceable(target: str, name: str) -> os.stat_result | None:
    """Return the status of the file that is there, or refuse one that mustn't be replaced."""
    if not os.path.exists(target):
        return None
    status = os.stat(target)
    if not stat.S_ISREG(status.st_mode):
        raise OSError(f"{name!r} isn't a regular file")
    as_effective_user = os.access in os.supports_effective_ids
    is_writable = os.access(target, os.W_OK, effective_ids=as_effective_user)
    if not is_writable or not status.st_mode & 0o222:  # to root, every file is writable
        raise PermissionError(EACCES, "The file is read-only", name)
    return status


def _copy_access(old: os.stat_result, descriptor: int) -> None:
    """Copy the old file's group, mode and owner, as far as this user and disk can."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.fchown(descriptor, -1, old.st_gid)
        with suppress(OSError):
            os.fchmod(descriptor, old.st_mode & 0o777)
        with suppress(OSError):
            os.fchown(descriptor, old.st_uid, -1)


def _replace_with_retries(temporary: str, target: str) -> None:
    """Windows refuses to replace a file while a reader has it open, which is seldom for long."""
    for pause in _PAUSES:
        try:
            return os.replace(temporary, target)
        except PermissionError:
            time.sleep(pause)
    return os.replace(temporary, target)
