"""Spreading batches of games over workers."""

import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from gofish_rules._catalog.files import import_file, imported_files
from gofish_rules._values.errors import PluginError

T = TypeVar("T")


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[range], T], batches: Iterable[range], executor: Executor | None, ahead: int
) -> Generator[T, None, None]:
    """Yield each batch's result. Only `ahead` are out at once, so memory stays flat."""
    if executor is None:
        yield from map(work, batches)
        return
    pending: deque[Future[T]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(work, batch))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def batches(count: int, size: int) -> Iterator[range]:
    """Split `range(count)` into runs of `size`."""
    return (range(start, min(count, start + size)) for start in range(0, count, size))


@contextmanager
def pool(jobs: int, threads: bool, payload: object) -> Iterator[Executor | None]:
    """Start `jobs` workers that can run `payload`, or none for one job."""
    if jobs == 1:
        yield None
    elif threads:
        with ThreadPoolExecutor(jobs) as executor:
            yield executor
    else:
        try:
            pickle.dumps(payload)
        except Exception as error:
            raise PluginError(
                "For several jobs, define bots and house rules at the top level of a module, "
                f"so that they can be pickled. {error}"
            ) from error
        processes = ProcessPoolExecutor(jobs, initializer=_prepare, initargs=(imported_files(),))
        try:
            yield processes
        except BaseException:
            # Waiting would let a slow or stuck bot hold up Ctrl-C.
            for process in list(processes._processes.values()):
                process.terminate()
            raise
        finally:
            processes.shutdown(cancel_futures=True)


def _prepare(files: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C
    for file in files:
        import_file(file)
