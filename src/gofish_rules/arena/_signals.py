"""Ctrl-C and SIGTERM, put off while results are counted, so that no batch is half counted."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self


class DeferredSignals:
    """A context in which a signal's handler waits for an `allowed` block. A second one doesn't."""

    def __init__(self) -> None:
        self._handlers: dict[int, Any] = {}
        self._waiting: list[int] = []
        self._is_allowed = False

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in signal.SIGINT, signal.SIGTERM:
                if callable(signal.getsignal(number)):
                    self._handlers[number] = signal.signal(number, self._receive)
        return self

    def __exit__(self, *error: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        self._handle()

    @contextmanager
    def allowed(self) -> Iterator[None]:
        """Handle signals as they come, beginning with any that waits."""
        self._is_allowed = True
        try:
            self._handle()
            yield
        finally:
            self._is_allowed = False

    def _receive(self, number: int, frame: object) -> None:
        self._waiting.append(number)
        if self._is_allowed or len(self._waiting) > 1:
            self._handle()

    def _handle(self) -> None:
        waiting, self._waiting = self._waiting, []
        for number in waiting:
            self._handlers[number](number, None)
