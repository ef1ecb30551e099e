"""Spreading batches of games over workers."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.2
"""The longest single wait. On Windows, Ctrl-C doesn't cut a wait short."""
END_SECONDS = 30.0
"""How long a process may take over its exit handlers, once its games are played."""
_BATCH_SECONDS = 0.25


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[range], T], batches: Iterable[range], executor: Executor | None, ahead: int
) -> Generator[T, None, None]:
    """Yield each batch's result. At most `ahead` are out at once, so memory stays flat.

    Fewer go out at first, so that the first results can set the size of the rest.
    """
    if executor is None:
        yield from map(work, batches)
        return
    pending: deque[Future[T]] = deque()
    out = min(ahead, max(8, ahead // 4))
    try:
        for batch in batches:
            pending.append(executor.submit(work, batch))
            if len(pending) >= out:
                yield result_of(pending[0])
                pending.popleft()
                out = min(ahead, 2 * out)
        while pending:
            yield result_of(pending[0])
            pending.popleft()
    finally:
        for future in pending:
            future.cancel()


def result_of(future: Future[T]) -> T:
    """Wait for a future's result."""
    while not future.done():
        wait([future], POLL_SECONDS)
    return future.result()


def batches(count: int, size: int) -> Iterator[range]:
    """Split `range(count)` into runs of `size`."""
    return (range(start, min(count, start + size)) for start in range(0, count, size))


class Pace:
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


@contextmanager
def threads(jobs: int) -> Iterator[Executor | None]:
    """Give up to `jobs` threads, each started when there is work for it, or none for one job."""
    if jobs == 1:
        yield None
        return
    with ThreadPoolExecutor(jobs) as executor:
        yield executor


def how_it_ended(status: int | None) -> str:
    """Put a process's exit status into words."""
    if status is None:
        return "stopped answering"
    if -status in tuple(signal.Signals):
        return f"was killed by {signal.Signals(-status).name}"
    return f"ended with exit status {status}"
