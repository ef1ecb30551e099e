"""Spreading batches of games over workers."""

import io
import multiprocessing
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from queue import LifoQueue
from typing import Any, Protocol, TypeVar

from gofish_rules._values.errors import GoFishError, PluginError, describe_error
from gofish_rules.arena._pickling import Pickled, pickle_with_files, pickler_class
from gofish_rules.arena._process import POLL_SECONDS, Process, ProcessDied, flush_files, stop

T = TypeVar("T")

_BATCH_SECONDS = 0.25


class Job(Protocol):
    """What a worker does: `open` gives a function, which is called with each task."""

    def open(self) -> AbstractContextManager[Callable[[Any], Any]]: ...


_Idle = LifoQueue[tuple[Process, Pickled | None]]
"""The workers that have no task, each with the job that it was last sent."""


class Pool:
    """Worker processes, which are started when they are first needed.

    Args:
        spawn: Whether to spawn them, whatever start method the program has.
    """

    def __init__(self, count: int, spawn: bool) -> None:
        self._count = count
        chosen = multiprocessing.get_start_method(allow_none=True)
        self._method = "spawn" if spawn else chosen or multiprocessing.get_all_start_methods()[0]
        self._workers: list[Process] = []
        self._idle: _Idle = LifoQueue()

    def function_for(self, job: Job) -> Callable[[Any], Any]:
        """Return a function that has a worker do one of a job's tasks. Any thread may call it."""
        pickled = pickle_with_files(job, self._method == "fork" or _main_can_be_imported())
        if not self._workers:
            self._start()
        return partial(_do, self._idle, pickled)

    def stop(self, seconds: float) -> None:
        """Give the workers some seconds to end. The next job starts others."""
        workers, self._workers, self._idle = self._workers, [], LifoQueue()
        stop(workers, seconds)

    def _start(self) -> None:
        if self._method == "fork":
            flush_files()  # or each worker would write what is in their buffers too
        chosen = multiprocessing.get_start_method(allow_none=True)
        try:
            for _ in range(self._count):
                self._workers.append(Process(_Worker, self._method, has_input=self._count == 1))
                self._idle.put((self._workers[-1], None))
        finally:
            if chosen is None:  # spawning fixes the method, which is the program's to choose
                multiprocessing.set_start_method(None, force=True)


def _do(idle: _Idle, job: Pickled, task: object) -> Any:
    worker, last_job = idle.get()
    request = pickle.dumps((None if job is last_job else job, task))  # a bot may be large
    try:
        result, error = pickle.loads(worker.ask(request))
    except ProcessDied as death:
        if worker.has_started:
            raise
        raise PluginError(
            f"A worker {death.how} as it started. Python starts it by importing your script, so "
            'that must be a file, with its matches under `if __name__ == "__main__":`.'
        ) from None
    finally:
        idle.put((worker, job))
    if error:
        raise error
    return result


def _main_can_be_imported() -> bool:
    """A spawned process runs a script or a module again, but not a notebook or a package."""
    main = sys.modules["__main__"]
    if spec := getattr(main, "__spec__", None):
        return bool(spec.name.rpartition(".")[2] != "__main__")
    return os.path.isfile(getattr(main, "__file__", None) or "")


class _Worker:
    """Does tasks in a worker's process, and keeps their job open until another comes."""

    _job: Pickled

    def __init__(self) -> None:
        self._do: Callable[[Any], Any] | None = None
        self._open_job = ExitStack()

    def answer(self, request: bytes) -> bytes:
        new_job, task = pickle.loads(request)
        answer: tuple[Any, GoFishError | None]
        if new_job:
            self.close()
            self._job = new_job
        try:
            if self._do is None:
                self._do = self._open_job.enter_context(self._job.load().open())
            answer = self._do(task), None
        except GoFishError as error:
            answer = None, error
        except Exception as error:
            answer = None, PluginError(f"A worker failed. {describe_error(error)}")
        data = io.BytesIO()
        pickler_class(self._job.by_value)(data).dump(answer)
        return data.getvalue()

    def close(self) -> None:
        self._do = None
        self._open_job.close()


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
                yield _wait_for(pending[0])
                pending.popleft()
                out = min(ahead, 2 * out)
        while pending:
            yield _wait_for(pending[0])
            pending.popleft()
    finally:
        for future in pending:
            future.cancel()


def _wait_for(future: Future[T]) -> T:
    """Wait for a future's result."""
    while not future.done():
        wait([future], POLL_SECONDS)
    return future.result()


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
