"""`vector_env`, which imports Gymnasium only when it is called."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gofish_rules._catalog.bots import BotSpec
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.rules import Rules
from gofish_rules._values.errors import MissingExtra, missing_extra

if TYPE_CHECKING:
    from gofish_rules.fast._vector import GoFishVectorEnv
    from gofish_rules.learning._policy import Policy


def vector_env(
    num_envs: int,
    opponents: "Sequence[BotSpec | Policy]" = ("listener",),
    rules: Rules | str | None = None,
    *,
    observation: str = "odds",
    book_reward: float = 0.0,
    max_moves: int = MAX_MOVES,
) -> "GoFishVectorEnv":
    """Return a Gymnasium `VectorEnv` that steps many games in one compiled call.

    In each game the agent moves one seat on for each deal. A game that ends is dealt anew on the
    next step. `game(number)` gives one game as a `State`.

    Args:
        num_envs: How many games are played at once.
        opponents: The other players, from the agent's left. Each is a shipped bot, a
            `learning.policy_bot`, or a policy: a function that takes a batch of observations and
            returns an action for each.
        rules: Any of `lucky-fish`, `pairs`, `ask-everyone` and `hand-size`, or their names as text.
        observation: `odds` or `basic`.
        book_reward: What the agent gets for each book, on top of the reward at the end.
        max_moves: Where a game is truncated.

    Returns:
        The environment. Its observations are dicts of `observation` and `action_mask`.

    Raises:
        RulesError: If the kernel doesn't cover the rules or a bot, or an argument is wrong.

    Examples:
        >>> from gofish_rules.fast import vector_env
        >>> envs = vector_env(8, ["listener"], observation="basic")
        >>> seen, info = envs.reset(seed=1)
        >>> actions = seen["action_mask"].argmax(axis=1)
        >>> seen, rewards, terminated, truncated, info = envs.step(actions)
        >>> seen["observation"].shape
        (8, 113)
    """
    try:
        from gofish_rules.fast._vector import GoFishVectorEnv
    except (ModuleNotFoundError, MissingExtra) as error:
        raise missing_extra("The vector environment", "fast") from error
    return GoFishVectorEnv(num_envs, opponents, rules, observation, book_reward, max_moves)
