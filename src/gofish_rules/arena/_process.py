"""A subprocess that answers requests. Workers and time-limited bots both run in one.

It can be stopped at once, and it never outlives its parent. `ProcessPoolExecutor` can do neither,
and takes at most 61 workers on Windows.
"""

import atexit
import gc
import io
import math
import multiprocessing
import os
import signal
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Protocol, cast

from gofish_rules._values.errors import PluginError

POLL_SECONDS = 0.2
"""The longest single wait. On Windows, Ctrl-C doesn't cut a wait short."""
END_SECONDS = 30.0
"""How long a process may take over its exit handlers, once its games are played."""

_END = b""
_LENGTH = struct.Struct(">I")


class Server(Protocol):
    """What runs in the subprocess."""

    def answer(self, request: bytes) -> bytes: ...

    def close(self) -> None: ...


class ProcessDied(PluginError):
    """A process ended before it had answered. `how` says how, as in "was killed by SIGKILL"."""

    def __init__(self, how: str) -> None:
        super().__init__(f"A worker's process {how}.")
        self.how = how


class Process:
    """The parent's side. A thread does the sending and receiving, since either may block for ever.

    Args:
        server: Is made in the subprocess.
        method: How `multiprocessing` starts it. With `None` it is a new interpreter instead, which
            gets nothing of this one: not its memory, its script or its command line.
        has_input: Whether it keeps standard input, for a bot's `breakpoint()`.
    """

    def __init__(self, server: type[Server], method: str | None, has_input: bool = False) -> None:
        self._process: Any
        self._connection: Any
        if method is None:
            self._process = _new_interpreter(server)
            self._connection = _Streams(self._process.stdout, self._process.stdin)
        else:
            context: Any = multiprocessing.get_context(method)
            self._connection, theirs = context.Pipe()
            arguments = theirs, server, method, has_input, sys.stdout is sys.stderr
            self._process = context.Process(target=_serve_as_child, args=arguments)
            with theirs:
                self._process.start()
        self.has_started = False
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._relay, daemon=True)

    def ask(self, request: bytes, timeout: float = math.inf) -> bytes:
        """Return the answer to a request, or raise `ProcessDied` or `TimeoutError`."""
        self._send(request)
        while timeout > 0:
            start, wait = time.monotonic(), min(timeout, POLL_SECONDS)
            try:
                answer = self._answers.get(timeout=wait)
            except Empty:
                if self._wait(0) is None or not self._answers.empty():
                    # Time in which this process was suspended isn't the other's.
                    timeout -= min(time.monotonic() - start, 2 * wait)
                    continue
                answer = None
            if answer is None:
                raise ProcessDied(_how_it_ended(self._wait(1)))
            return answer
        raise TimeoutError

    def _send(self, request: bytes) -> None:
        self._requests.put(request)
        with suppress(RuntimeError):  # it has been started
            self._thread.start()  # not before now, since a fork beside a thread is unsafe

    def _relay(self) -> None:
        with suppress(EOFError, OSError), closing(self._connection) as connection:
            connection.recv_bytes()
            self.has_started = True
            while True:
                connection.send_bytes(self._requests.get())
                self._answers.put(connection.recv_bytes())
        self._answers.put(None)

    def _wait(self, seconds: float | None) -> int | None:
        """Return the exit status, or `None` if the process is still running after that long."""
        if not isinstance(self._process, subprocess.Popen):
            self._process.join(seconds)
            return cast(int | None, self._process.exitcode)
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(seconds)
        return None

    def _kill(self) -> None:
        if isinstance(self._process, subprocess.Popen) and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)  # with any processes that it began
        self._process.kill()
        self._wait(None)
        self._send(_END)
        self._thread.join(1)


def stop(processes: Sequence[Process], seconds: float) -> None:
    """Give processes some seconds to end as programs do, and then kill them."""
    deadline = time.monotonic() + seconds
    try:
        if seconds:
            for process in processes:
                process._send(_END)
            for process in processes:
                process._wait(max(0, deadline - time.monotonic()))
    finally:
        for process in processes:
            process._kill()


def _how_it_ended(status: int | None) -> str:
    """Put a process's exit status into words."""
    if status is None:
        return "stopped answering"
    if -status in tuple(signal.Signals):
        return f"was killed by {signal.Signals(-status).name}"
    return f"ended with exit status {status}"


class _Streams:
    """Messages over a pair of pipes, as `multiprocessing`'s connections send them."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send_bytes(self, data: bytes) -> None:
        self._outgoing.write(_LENGTH.pack(len(data)) + data)
        self._outgoing.flush()

    def recv_bytes(self) -> bytes:
        header = self._incoming.read(_LENGTH.size)
        if len(header) < _LENGTH.size:
            raise EOFError
        return self._incoming.read(*_LENGTH.unpack(header))

    def close(self) -> None:
        self._incoming.close()
        self._outgoing.close()


def _new_interpreter(server: type[Server]) -> "subprocess.Popen[bytes]":
    program = (
        f"from {__name__} import serve_on_streams; "
        f"from {server.__module__} import {server.__name__} as server; serve_on_streams(server)"
    )
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if sys.__stderr__ else subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=True,
    )


# The subprocess's side


def serve_on_streams(server: type[Server]) -> None:
    """Serve in a new interpreter. What a bot prints goes to standard error."""
    streams = _Streams(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _print_to_stderr()
    _serve(streams, server)


def _serve_as_child(
    connection: Any, server: type[Server], method: str, has_input: bool, prints_to_stderr: bool
) -> None:
    """Serve in a process that `multiprocessing` has started."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(OSError):  # a stream may be closed
        if has_input:
            sys.stdin = os.fdopen(0, closefd=False)
        if prints_to_stderr:
            _print_to_stderr()
    if method == "spawn":
        _serve(connection, server)
        return
    # A fork would end without running exit handlers or flushing files.
    atexit._clear()  # these are the parent's
    _serve(connection, server)
    atexit._run_exitfuncs()
    flush_files()


def _serve(connection: Any, make_server: type[Server]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                requests.put(connection.recv_bytes())
        _exit_now()  # the parent has gone

    threading.Thread(target=listen, daemon=True).start()
    with closing(make_server()) as server, suppress(OSError):
        connection.send_bytes(b"started")
        while (request := requests.get()) != _END:
            answer = server.answer(request)
            with suppress(Exception):  # a bot may have closed or replaced it
                sys.stderr.flush()
            connection.send_bytes(answer)


def _print_to_stderr() -> None:
    sys.stdout = sys.stderr
    os.dup2(2, 1)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    _exit_now()


def _exit_now() -> None:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(os.getpid(), signal.SIGKILL)  # with any processes that it began
    os._exit(1)


def flush_files() -> None:
    """Flush every open file."""
    for item in gc.get_objects():
        if type(item) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):  # it is closed, or the disk is full
                if item.seekable():  # a full pipe would block
                    item.flush()
