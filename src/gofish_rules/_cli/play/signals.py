"""Ctrl-C, a closed terminal and `kill`, kept from cutting a save short."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, Self

_NAMES = ("SIGINT", "SIGHUP", "SIGTERM", "SIGQUIT", "SIGBREAK")


class StopSignals:
    """A context in which a signal to stop has no effect outside `interruptible`.

    Only the first signal counts, since after that the program is already saving and leaving.
    """

    def __init__(self) -> None:
        self._received = False
        self._may_raise = False
        self._old_handlers: dict[int, Any] = {}

    def __enter__(self) -> Self:
        for name in _NAMES:
            number = getattr(signal, name, None)  # each system has only some of them
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
                self._old_handlers[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, *error: object) -> None:
        for number, handler in self._old_handlers.items():
            signal.signal(number, signal.SIG_IGN if self._received else handler)

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Let a signal raise `KeyboardInterrupt` inside a block."""
        self._may_raise = True
        try:
            yield
        except SystemError as error:
            # CPython's input() raises this if a second signal comes just behind the first.
            if self._received:
                raise KeyboardInterrupt from error
            raise
        finally:
            self._may_raise = False

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """Run a part of an `interruptible` block to its end, and only then heed a signal."""
        self._may_raise = False
        yield
        self._may_raise = True
        if self._received:
            raise KeyboardInterrupt

    def _handle(self, number: int, frame: FrameType | None) -> None:
        is_first = not self._received
        self._received = True
        if is_first and self._may_raise:
            raise KeyboardInterrupt
