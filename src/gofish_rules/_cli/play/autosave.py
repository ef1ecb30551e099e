"""The file that `gofish play` keeps up to date."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from gofish_rules import LoadError, State, dumps
from gofish_rules._cli.saves import unused_path
from gofish_rules._saves.files import read_save, write_save

_STEM = "gofish-save"
_LOCK_TRIES, _LOCK_PAUSE = 200, 0.01


class Autosave:
    """Saves one game again and again, and never over what another program has written.

    Attributes:
        path: Where the game is saved. With `None`, the first save picks a free name.
        is_saved: Whether the last save worked.
    """

    def __init__(
        self,
        path: str | None,
        contents: bytes | None,
        meta: dict[str, Any],
        phrase: Callable[..., str],
    ) -> None:
        self.path = path
        self.is_saved = False
        self._contents = contents  # what the file held when it was last read or written here
        self._meta = meta
        self._phrase = phrase

    def save(self, state: State) -> list[str]:
        """Save the game, under another name if need be, and return any lines to tell the player."""
        text = dumps(state, meta=self._meta)
        self.is_saved = False
        lines = []
        stems = _fallback_stems()
        if self.path:
            try:
                with _locked(self.path):
                    if not self._has_changed(self.path):
                        self._write(text, self.path)
                        return []
                lines.append(self._phrase("play.changed", path=self.path))
                stems.insert(0, Path(self.path).with_suffix(""))
            except OSError as error:
                lines.append(self._failure(self.path, error))

        for stem in stems:
            try:
                with _locked(stem):
                    self._write(text, str(unused_path(stem)))
            except OSError as error:
                lines.append(self._failure(f"{stem}.json", error))
            else:
                if lines:
                    lines.append(self._phrase("play.saving-in", path=self.path))
                break
        return lines

    def discard(self) -> None:
        """Delete the file, unless another program has written it."""
        if self.path:
            with suppress(OSError), _locked(self.path):
                if not self._has_changed(self.path):
                    os.unlink(self.path)

    def _has_changed(self, path: str) -> bool:
        if not os.path.isfile(path):
            return False
        try:
            return read_save(path) != self._contents
        except LoadError:
            return True

    def _write(self, text: str, path: str) -> None:
        contents = text.encode()
        if (path, contents) != (self.path, self._contents) or not os.path.isfile(path):
            write_save(text, path)
        self.path, self._contents, self.is_saved = path, contents, True

    def _failure(self, path: str, error: OSError) -> str:
        return self._phrase("play.cant-save", path=path, reason=error.strerror or str(error))


def _fallback_stems() -> list[Path]:
    """Return where to save a game that has no file: here, at home, or among temporary files."""
    stems = [Path(_STEM)]
    with suppress(RuntimeError):  # the user has no home directory
        stems.append(Path.home() / _STEM)
    with suppress(OSError):
        stems.append(Path(tempfile.gettempdir(), _STEM))
    return stems


@contextmanager
def _locked(path: str | Path) -> Iterator[None]:
    """Stop another `gofish play` from writing a file between our check of it and our save.

    The lock is on the folder, because each save replaces the file. Where there is no lock to
    be had, as on Windows, saving goes ahead without one.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(OSError):
                folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
                stack.callback(os.close, folder)
                _wait_for_lock(folder)
        yield


def _wait_for_lock(descriptor: int) -> None:
    import fcntl  # not on Windows

    for _ in range(_LOCK_TRIES):
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(_LOCK_PAUSE)
        else:
            return
