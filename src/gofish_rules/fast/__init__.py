"""Millions of games, on a compiled kernel. It needs the `fast` extra."""

from gofish_rules._values.errors import missing_extra as _missing_extra

try:
    from gofish_rules.fast._simulate import Simulation, simulate
    from gofish_rules.fast._vector_env import GoFishVectorEnv as vector_env  # noqa: N813
except ModuleNotFoundError as _error:
    raise _missing_extra("The fast kernel", "fast") from _error

__all__ = ["Simulation", "simulate", "vector_env"]
