"""Spreading batches of games over workers."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import islice
from typing import Any, TypeVar

from gofish_rules.arena import _pickling

T = TypeVar("T")

POLL_SECONDS = 0.2
"""The longest single wait. On Windows, Ctrl-C doesn't cut a wait short."""
END_SECONDS = 30.0
"""How long a process may take over its exit handlers, once its games are played."""
_BATCH_SECONDS = 0.25

Job = Callable[[], AbstractContextManager[Callable[[Any], T]]]
"""Gives the function that does each task. A worker keeps it open until another job comes."""


class Pool:
    """loky's worker processes. They start when they are first needed, and again after `stop`."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._executor: Any = None

    def submit(self, job: Job[T], tasks: Iterable[object]) -> Iterator[Future[T]]:
        """Give the workers a job's tasks, each when its future is asked for."""
        from loky import ProcessPoolExecutor

        pickled = _pickling.dumps(job)
        if self._executor is None:
            self._watched, self._held = multiprocessing.Pipe(duplex=False)
            setup = self._watched, self._count == 1, sys.stdout is sys.stderr
            self._executor = ProcessPoolExecutor(self._count, initializer=_set_up, initargs=setup)
        return (self._executor.submit(_do, pickled, task) for task in tasks)

    def stop(self, *, kill: bool) -> None:
        """End the workers: at once, or after their exit handlers have had some time."""
        if executor := self._executor:
            self._executor = None
            timer = threading.Timer(END_SECONDS, self._held.close)
            timer.start()
            try:
                executor.shutdown(kill_workers=kill)
            finally:
                timer.cancel()
                timer.join()
                self._held.close()
                self._watched.close()


def _set_up(watched: Any, has_input: bool, prints_to_stderr: bool) -> None:
    """Prepare a worker. It ends when the other end of `watched` closes, as when its parent dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            watched.recv()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C
    atexit.register(_end_job)
    with suppress(OSError):  # a stream may be closed
        if has_input:  # for a bot's breakpoint()
            sys.stdin = os.fdopen(0, closefd=False)
        if prints_to_stderr:
            os.dup2(2, 1)
            sys.stdout = sys.stderr


# In a worker: the current job's function, keyed by the job's pickle, and what closes that job.
_functions: dict[bytes, Callable[[Any], Any]] = {}
_open_job = ExitStack()


def _end_job() -> None:
    _functions.clear()  # free the bots now, so that their open files are flushed
    _open_job.close()


def _do(pickled_job: bytes, task: object) -> Any:
    if pickled_job not in _functions:
        _end_job()
        _functions[pickled_job] = _open_job.enter_context(_pickling.loads(pickled_job)())
    return _functions[pickled_job](task)


def in_order(futures: Iterator[Future[T]], ahead: int, *, cancel: bool = False) -> Iterator[T]:
    """Yield each future's result. At most `ahead` are out at once, so memory stays flat.

    Fewer go out at first, so that the first results can set the size of the rest. With `cancel`,
    any that are still out when this is closed are cancelled.
    """
    pending = deque(islice(futures, min(ahead, max(8, ahead // 4))))
    try:
        while pending:
            while not pending[0].done():
                wait([pending[0]], POLL_SECONDS)
            yield pending.popleft().result()
            pending += islice(futures, min(2, ahead - len(pending)))
    finally:
        for future in pending if cancel else ():
            future.cancel()


class BatchSizer:
    """Sizes batches to take a fraction of a second, since Ctrl-C loses those under way."""

    def __init__(self, fewest: int, most: int) -> None:
        self._size, self._fewest, self._most = fewest, fewest, most

    def batches(self, deals: range) -> Iterator[range]:
        while deals:
            batch, deals = deals[: self._size], deals[self._size :]
            yield batch

    def note(self, deals: int, seconds: float) -> None:
        """Learn how long a batch took."""
        fitting = int(deals * _BATCH_SECONDS / max(seconds, 1e-6))
        self._size = max(self._fewest, min(fitting, 5 * self._size, self._most))
