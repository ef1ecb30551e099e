"""Worker processes that can be stopped at once, and that never outlive this one.

`ProcessPoolExecutor` can do neither, and takes at most 61 workers on Windows.
"""

import atexit
import gc
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from queue import SimpleQueue
from typing import Any, Protocol

from gofish_rules._matches.forfeits import named
from gofish_rules._matches.parcels import Parcel, parcel_of, pickler_class
from gofish_rules._matches.workers import END_SECONDS, POLL_SECONDS, how_it_ended
from gofish_rules._values.errors import GoFishError, PluginError


class Job(Protocol):
    """What a worker does: `open` gives a function, which is called with each task."""

    def open(self) -> AbstractContextManager[Callable[[Any], Any]]: ...


class WorkerDied(PluginError):
    """A worker's process ended in the middle of a task."""

    def __init__(self, how: str) -> None:
        super().__init__(f"A worker's process {how}.")
        self.how = how


@contextmanager
def processes(
    count: int, job: Job, *, spawn: bool = False, is_trial: bool = False
) -> Iterator[Callable[[Any], Any]]:
    """Start workers, and give a function that has one of them do a task, from any thread.

    A worker ends as a program does, unless it `is_trial`: that one leaves no trace.
    """
    chosen = multiprocessing.get_start_method(allow_none=True)
    method = "spawn" if spawn else chosen or multiprocessing.get_all_start_methods()[0]
    if method == "fork":
        _flush_files()  # or each worker would write what is in their buffers too
    parcel = parcel_of(job, shares_main=method == "fork" or _main_can_be_imported())
    workers: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def do(task: object) -> Any:
        worker = idle.get()
        try:
            return worker.do(task)
        finally:
            idle.put(worker)

    patience = 1.0
    try:
        try:
            for _ in range(count):
                workers.append(_Worker(method, parcel, has_input=count == 1))
                idle.put(workers[-1])
        finally:
            if chosen is None:  # spawning fixes the method, which is the program's to choose
                multiprocessing.set_start_method(None, force=True)
        yield do
        patience = END_SECONDS
    finally:
        try:
            if not is_trial:
                _let_end(workers, patience)
        finally:
            for worker in workers:
                worker.process.kill()
            for worker in workers:
                worker.close()


def _let_end(workers: list["_Worker"], seconds: float) -> None:
    for worker in workers:
        worker.dismiss()
    deadline = time.monotonic() + seconds
    for worker in workers:
        worker.process.join(max(0, deadline - time.monotonic()))


def _flush_files() -> None:
    """Flush every open file. A forked process ends without doing that."""
    for item in gc.get_objects():
        if type(item) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):  # it is closed, or the disk is full
                if item.seekable():  # a full pipe would block
                    item.flush()


def _main_can_be_imported() -> bool:
    """A spawned process runs a script or a module again, but not a notebook or a package."""
    main = sys.modules["__main__"]
    if spec := getattr(main, "__spec__", None):
        return bool(spec.name.rpartition(".")[2] != "__main__")
    return os.path.isfile(getattr(main, "__file__", None) or "")


class _Worker:
    """This side of one worker."""

    def __init__(self, method: str, parcel: Parcel, has_input: bool) -> None:
        context: Any = multiprocessing.get_context(method)
        self._pipe, theirs = context.Pipe()
        self._has_started, self._busy = False, threading.Lock()
        arguments = theirs, parcel, has_input, sys.stdout is sys.stderr
        self.process = context.Process(
            target=_serve if method == "spawn" else _serve_fork, args=arguments
        )
        with theirs:
            self.process.start()

    def do(self, task: object) -> Any:
        with self._busy:
            try:
                if not self._has_started:
                    self._receive()
                    self._has_started = True
                self._pipe.send(task)
                answer = pickle.loads(self._receive())
            except (EOFError, OSError):
                self.process.join(1)
                raise self._death() from None
        if isinstance(answer, GoFishError):
            raise answer
        return answer

    def dismiss(self) -> None:
        with suppress(OSError):
            self._pipe.send(None)

    def close(self) -> None:
        with self._busy:
            self.process.join()
            self._pipe.close()

    def _receive(self) -> bytes:
        while not self._pipe.poll(POLL_SECONDS):
            if not self.process.is_alive() and not self._pipe.poll():
                raise EOFError
        return bytes(self._pipe.recv_bytes())

    def _death(self) -> PluginError:
        how = how_it_ended(self.process.exitcode)
        if self._has_started:
            return WorkerDied(how)
        return PluginError(
            f"A worker {how} as it started. Python starts it by importing your script, so that "
            'must be a file, with its matches under `if __name__ == "__main__":`.'
        )


def _serve_fork(*arguments: Any) -> None:
    """Serve in a forked process, which would skip the exit handlers and leave files unflushed."""
    atexit._clear()  # these are the parent's
    _serve(*arguments)
    atexit._run_exitfuncs()
    _flush_files()


def _serve(pipe: Any, parcel: Parcel, has_input: bool, prints_to_stderr: bool) -> None:
    """Do tasks until told to stop. This is the worker's side."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(OSError):  # a stream may be closed
        if has_input:
            sys.stdin = os.fdopen(0, closefd=False)  # for a bot's breakpoint()
        if prints_to_stderr:
            sys.stdout = sys.stderr
            os.dup2(2, 1)

    def send(answer: object) -> None:
        data = io.BytesIO()
        pickler_class(parcel.is_whole)(data).dump(answer)
        with suppress(OSError):  # the parent has gone
            pipe.send_bytes(data.getvalue())

    send("started")
    try:
        with parcel.open().open() as do:
            while (task := pipe.recv()) is not None:
                send(do(task))
        return
    except GoFishError as error:
        failure = error
    except Exception as error:
        failure = PluginError(f"A worker failed. {named(error)}")
    with suppress(EOFError, OSError):
        send(failure)
        while pipe.recv() is not None:  # any other task gets the same answer
            send(failure)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
