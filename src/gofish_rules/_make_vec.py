"""What `gymnasium.make_vec` calls. Saved specs hold this module's name, so it must stay."""

from contextlib import suppress
from functools import partial
from typing import Any

import gymnasium

import gofish_rules.learning  # noqa: F401 (it registers the environment)
from gofish_rules._values.errors import MissingExtra, RulesError

_KERNELS_OPTIONS = {"opponents", "rules", "observation", "book_reward", "max_moves"}


def make_vec(num_envs: int, **options: Any) -> gymnasium.vector.VectorEnv[Any, Any, Any]:
    """Return the kernel's environment if it covers these options, and otherwise the engine's."""
    if options.keys() <= _KERNELS_OPTIONS:
        with suppress(MissingExtra, RulesError):
            from gofish_rules.fast import vector_env

            return vector_env(num_envs, **options)
    make = partial(gymnasium.make, "gofish_rules/GoFish-v0", **options)
    return gymnasium.vector.SyncVectorEnv([make] * num_envs)
