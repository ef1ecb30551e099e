"""A Gymnasium environment, and trained policies as bots. It needs the `learning` extra."""

from gofish_rules._values.errors import missing_extra as _missing_extra

try:
    from gofish_rules.learning._gym import GymEnv as gym_env  # noqa: N813
    from gofish_rules.learning._policy import policy_bot
except ModuleNotFoundError as _error:
    raise _missing_extra("The Gymnasium environment", "learning") from _error

__all__ = ["gym_env", "policy_bot"]
