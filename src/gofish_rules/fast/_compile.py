"""Compiling with numba: once for each version of the kernel, aloud, and open to Ctrl-C."""

import hashlib
import inspect
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from gofish_rules._values.errors import RulesError

F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing, so it does without numba's reference counting.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_IS_DISABLED = getattr(numba.config, "DISABLE_JIT", False)
_MODULES = {__name__: sys.modules[__name__]}  # those that the kernel is built from


def compiled(function: F) -> F:
    """Compile a function that only other compiled code calls. Python can't call it."""
    return cast(F, _inner(function, forceinline=False))


def inlined(function: F) -> F:
    """Do as `compiled` does, and put the machine code into each caller."""
    return cast(F, _inner(function, forceinline=True))


def _inner(function: Callable[..., Any], forceinline: bool) -> Any:
    _MODULES[function.__module__] = sys.modules[function.__module__]
    if _IS_DISABLED:
        return function
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": forceinline}
    inner: Any = numba.njit(**options)(function)
    template_for = inner.get_call_template

    def without_literals(types: tuple[Any, ...], keywords: Any) -> Any:
        return template_for(tuple(map(numba.types.unliteral, types)), keywords)

    inner.get_call_template = without_literals  # or each constant argument is compiled anew
    return inner


class EntryPoint:
    """A compiled function that Python calls, always with the same types. It is kept on disk."""

    def __init__(self, function: Callable[..., Any]) -> None:
        _MODULES[function.__module__] = sys.modules[function.__module__]
        self._function = cast(FunctionType, function)
        self._version = _version()
        self._machine_code: Callable[..., Any] | None = None

    def __call__(self, *arguments: Any) -> Any:
        if _IS_DISABLED:
            raise RulesError(
                "The fast kernel runs only when it is compiled, and NUMBA_DISABLE_JIT is set. "
                "Unset that, or use the ordinary arena or gym_env."
            )
        if self._machine_code is None:
            types = tuple(map(numba.typeof, arguments))
            self._machine_code = self._compile_in_a_thread(types)
        return self._machine_code(*arguments)

    def _compile_in_a_thread(self, types: tuple[Any, ...]) -> Any:
        """Wait for another thread to compile, since the compiler swallows KeyboardInterrupt."""
        result: Future[Any] = Future()
        watcher = _Watcher(self._function)

        def work() -> None:
            try:
                with (
                    event.install_listener("numba:compile", watcher),
                    event.install_listener("numba:run_pass", watcher),
                ):
                    result.set_result(self._compile(types))
            except BaseException as error:
                result.set_exception(error)

        watcher.thread = threading.Thread(target=work, name="gofish compiler")
        try:
            watcher.thread.start()
            while not result.done():
                wait([result], timeout=0.1)  # on Windows, an endless wait ignores Ctrl-C
        finally:
            watcher.abandoned = True
        return result.result()

    def _compile(self, types: tuple[Any, ...]) -> Any:
        dispatcher = self._with_cache()
        if dispatcher is not None:
            with suppress(OSError, EOFError, pickle.UnpicklingError):  # a full disk, a broken file
                dispatcher.compile(types)
            self._delete_stale_files(dispatcher)
        if dispatcher is None or not dispatcher.signatures:
            dispatcher = numba.njit(**_OPTIONS, nogil=True)(self._function)
            dispatcher.compile(types)
        return dispatcher

    def _with_cache(self) -> Any:
        """Return a dispatcher that uses numba's cache, or `None` if there is nowhere to keep one.

        numba checks only the function's own file, but it names its files after the function. So
        the name carries the version of the whole kernel.
        """
        if self._version is None:
            return None
        self._function.__qualname__ = f"{self._function.__name__}_{self._version}"
        try:
            return numba.njit(**_OPTIONS, nogil=True, cache=True)(self._function)
        except RuntimeError:
            return None

    def _delete_stale_files(self, dispatcher: Any) -> None:
        """Delete the files of other versions, and this version's if they couldn't be read."""
        with suppress(OSError):
            for file in Path(dispatcher.stats.cache_path).glob(
                f"*.{self._function.__name__}_*.nb?"
            ):
                if self._function.__qualname__ not in file.name or not dispatcher.signatures:
                    file.unlink()


def _version() -> str | None:
    """Return a hash of the kernel's source and its imported constants and named tuples."""
    digest = hashlib.sha256()
    for _, module in sorted(_MODULES.items()):
        try:
            digest.update(inspect.getsource(module).encode())
        except OSError:
            return None
        for name, value in sorted(vars(module).items()):
            if name.isupper() and isinstance(value, int | float | tuple):
                digest.update(f"{name}={value}".encode())
            elif isinstance(value, type) and issubclass(value, tuple):
                digest.update(f"{name}={getattr(value, '_fields', ())}".encode())
    return digest.hexdigest()[:16]


class _Abandoned(BaseException):
    """Stops a compiler that nobody is waiting for."""


class _Watcher(event.Listener):
    """Says when compiling starts, and stops it between two passes once it is abandoned."""

    def __init__(self, function: FunctionType) -> None:
        self.thread: threading.Thread | None = None
        self.abandoned = False
        self._function = function

    def on_start(self, started: Any) -> None:
        if threading.current_thread() is not self.thread:
            return
        if self.abandoned:
            raise _Abandoned
        if started.kind == "numba:compile" and started.data["dispatcher"].py_func is self._function:
            _say("Compiling the fast kernel, which can take half a minute.")

    def on_end(self, ended: Any) -> None:
        pass


def _say(message: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError, ValueError):  # it is closed or full
            print(message, file=sys.stderr, flush=True)
