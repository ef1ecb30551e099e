"""Go Fish as a PettingZoo environment. It needs the `pettingzoo` extra."""

from gofish_rules._values.errors import MissingExtra as _MissingExtra
from gofish_rules._values.errors import missing_extra as _missing_extra

try:
    from gofish_rules.pettingzoo._env import GoFishEnv, env, raw_env
except (ModuleNotFoundError, _MissingExtra) as _error:
    raise _missing_extra("The PettingZoo environment", "pettingzoo") from _error

__all__ = ["GoFishEnv", "env", "raw_env"]
