"""What `gymnasium.make_vec` calls. Saved specs hold this module's name, so it must stay."""

from contextlib import suppress
from functools import partial
from typing import Any

import gymnasium

from gofish_rules._values.errors import MissingExtra, RulesError
from gofish_rules.learning import gym_env

_KERNELS_OPTIONS = {"opponents", "rules", "observation", "book_reward", "max_moves"}


def make_vec(num_envs: int, **options: Any) -> gymnasium.vector.VectorEnv[Any, Any, Any]:
    """Return the kernel's environment if it covers these options, and otherwise the engine's."""
    if options.keys() <= _KERNELS_OPTIONS:
        with suppress(MissingExtra, RulesError):
            from gofish_rules.fast import vector_env

            return vector_env(num_envs, **options)
    return gymnasium.vector.SyncVectorEnv([partial(gym_env, **options)] * num_envs)
