"""Compiling with numba, with a cache for each version of the kernel and a notice on stderr."""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from gofish_rules import RulesError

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

    inner.get_call_template = without_literals  # or numba compiles a copy for each constant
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
            self._machine_code = self._compiled(types)
        return self._machine_code(*arguments)

    def _compiled(self, types: tuple[Any, ...]) -> Any:
        # numba checks only the function's own file, but names its cache after the function. So the
        # name carries the version of the whole kernel.
        self._function.__qualname__ = f"{self._function.__name__}_{self._version}"
        jit: Any = partial(numba.njit, self._function, nogil=True, **_OPTIONS)
        with event.install_listener("numba:compile", _Notice(self._function)):
            try:
                dispatcher = jit(cache=True)
                dispatcher.compile(types)
            except (EOFError, pickle.UnpicklingError):
                dispatcher.recompile()  # which empties the damaged cache
                dispatcher.compile(types)
            except (RuntimeError, OSError):
                dispatcher = jit()  # there is nowhere to write a cache
                dispatcher.compile(types)
        return dispatcher


def _version() -> str:
    """Return a hash of the kernel's source and its imported constants and named tuples."""
    digest = hashlib.sha256()
    for _, module in sorted(_MODULES.items()):
        with suppress(OSError):  # a frozen program has no source, and numba keeps it no cache
            digest.update(inspect.getsource(module).encode())
        for name, value in sorted(vars(module).items()):
            if name.isupper() and isinstance(value, int | float | tuple):
                digest.update(f"{name}={value}".encode())
            elif isinstance(value, type) and issubclass(value, tuple):
                digest.update(f"{name}={getattr(value, '_fields', ())}".encode())
    return digest.hexdigest()[:16]


class _Notice(event.Listener):
    """Says when compiling starts."""

    def __init__(self, function: FunctionType) -> None:
        self._function = function

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func is self._function:
            print("Compiling the fast kernel, which can take half a minute.", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass
