"""Policies: functions from a batch of observations to an action for each."""

import inspect
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gofish_rules import Action, Ask, Bot, IllegalAction, RulesError, View
from gofish_rules._core.legality import require_turn
from gofish_rules._values.data import is_whole
from gofish_rules._values.errors import reworded, safe_repr
from gofish_rules.learning._encoding import Encoding, checked_observation
from gofish_rules.learning._observer import Observation, Observer

Policy = Callable[[Observation], ArrayLike]


def policy_bot(policy: Policy, observation: str, *, name: str = "policy") -> Callable[[], Bot]:
    """Turn a trained policy into a bot, which sees what the environments show.

    Args:
        policy: Takes a dict of `observation` and `action_mask`, each with a row for every game,
            and returns an action for each row. A bot gives it one row at a time, and a match with
            `fast=True` gives it thousands.
        observation: The kind that it was trained on: `basic` or `odds`.
        name: Its name in a match's results.

    Returns:
        What stands for a bot's class: give it to `match` or to an environment as it is, or call
        it for a bot. It can be pickled if the policy can.

    Raises:
        RulesError: If `policy` can't be called, or `observation` is neither kind.

    Examples:
        >>> from random import Random
        >>> from gofish_rules.learning import policy_bot
        >>> First = policy_bot(lambda seen: seen["action_mask"].argmax(axis=1), "basic")
        >>> First().choose(gf.position(["3 9", "3 9"], "3 3 9 9").view(0), Random(1)).rank
        '3'
    """
    if not callable(policy):
        raise RulesError(f"A policy is a function of the observations, not {safe_repr(policy)}.")
    return PolicyBots(policy, checked_observation(observation), name)


class PolicyBots:
    """Makes a bot for each game, as a bot's class does."""

    def __init__(self, policy: Policy, observation: str, name: str) -> None:
        self.policy, self.observation, self.name = policy, observation, name

    def __call__(self) -> Bot:
        return PolicyBot(self.policy, self.observation)


class PolicyBot:
    """A policy in one seat of one game."""

    def __init__(self, policy: Policy, observation: str) -> None:
        self.policy, self.observation = policy, observation
        self._encoding: Encoding | None = None

    def choose(self, view: View, rng: Random) -> Action:
        require_turn(view)
        encoding, players = self._encoding, len(view.hand_sizes)
        if encoding is None or (encoding.rules, encoding.players) != (view.rules, players):
            encoding = self._encoding = Encoding(view.rules, players, self.observation)
            self._observer = Observer(encoding)
        batch = {key: row[None] for key, row in self._observer.observe(view).items()}
        (number,) = checked_actions(self.policy(batch), np.arange(1), "the policy", "row")
        return legal_ask(number, view, encoding)


def legal_ask(number: int, view: View, encoding: Encoding) -> Ask:
    """Return the ask that a policy chose, or raise `IllegalAction`."""
    ask = encoding.ask(require_turn(view), number)
    if error := view.why_illegal(ask):
        problem = f"The policy chose action {number}, which action_mask rules out. {error}"
        raise reworded(error, problem)
    return ask


def with_policy_bots(opponents: Any, observation: str) -> list[Any]:
    """Check a list of opponents, and put `policy_bot` round each bare policy."""
    if not isinstance(opponents, list | tuple):
        raise RulesError(
            f"Give a list of opponents, like ['listener'], not {safe_repr(opponents)}."
        )
    return [policy_bot(one, observation) if _is_policy(one) else one for one in opponents]


def _is_policy(opponent: Any) -> bool:
    """Tell a policy, which takes an argument, from what makes a bot, which takes none."""
    if not callable(opponent) or isinstance(getattr(opponent, "func", opponent), type):
        return False
    try:
        inspect.signature(opponent).bind(None)
    except TypeError:
        return False
    except ValueError:  # it is written in C, and has no signature
        return True
    return True


def checked_actions(
    actions: Any, games: NDArray[Any], who: str, unit: str = "game"
) -> NDArray[Any]:
    """Return an array of one whole number for each of these games, or name the first without."""
    try:
        array = np.asarray(actions)
    except ValueError:  # a ragged list
        array = np.fromiter(actions, object)
    if array.shape != games.shape:
        at_fault = len(array) if array.ndim == 1 else 0
        given = f"the shape {array.shape}" if array.ndim else safe_repr(actions)
        problem = f"Actions must have the shape {games.shape}, and {who} gave {given}."
        if at_fault >= len(games):
            raise IllegalAction("unknown-action", f"{problem} The last {unit} is {games[-1]}.")
        raise IllegalAction(
            "unknown-action", f"{unit.title()} {games[at_fault]} has no action. {problem}"
        )
    if array.dtype.kind not in "iu":
        items = list(actions) if isinstance(actions, list | tuple) else array.tolist()
        rows = [row for row, item in enumerate(items) if not _is_action(item)] or [0]
        raise IllegalAction(
            "unknown-action",
            f"In {unit} {games[rows[0]]}, {who} gave {safe_repr(items[rows[0]])}. "
            f"Actions must have an integer dtype, not {array.dtype}.",
        )
    return array


def _is_action(item: object) -> bool:
    return is_whole(item) and abs(item) < 2**63
