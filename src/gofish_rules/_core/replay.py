"""Going back over a game."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import accumulate, islice

from gofish_rules._core.deal import begin
from gofish_rules._core.guard import HookCall
from gofish_rules._core.move import apply
from gofish_rules._core.state import State, seed_of, start_of
from gofish_rules._values.arguments import is_index
from gofish_rules._values.errors import RulesError, safe_repr


def replay(state: State, *, trace: Callable[[HookCall], object] | None = None) -> Iterator[State]:
    """Yield the state after the deal, and after each action up to this one.

    Args:
        state: Any state of the game.
        trace: Gets a `HookCall` after each call of a rule's hook, as `trace=print` shows.

    Raises:
        RulesError: If the state was made by `sample`, and so has no record.

    Examples:
        >>> state = gf.new_game(2, seed=1)
        >>> [past.move for past in gf.replay(gf.apply(state, state.legal_actions[0]))]
        [0, 1]
    """
    start = start_of(state)
    rules = state.rules if trace is None else type(state.rules)(*state.rules.variants, trace=trace)
    return accumulate(state.actions, apply, initial=begin(rules, start, seed_of(state)))


def undo(state: State, actions: int = 1) -> State:
    """Return the game as it was some actions ago. The same cards will come up again.

    It replays from the deal. To undo often in a long game, keep the old states: they are cheap.

    Args:
        state: The game.
        actions: How many actions to take back.

    Raises:
        RulesError: If the game has fewer actions, or the state was made by `sample`.

    Examples:
        >>> state = gf.new_game(2, seed=1)
        >>> gf.undo(gf.apply(state, state.legal_actions[0])) == state
        True
    """
    states = replay(state)
    if not is_index(actions, state.move + 1):
        raise RulesError(f"You can undo 0 to {state.move} actions, not {safe_repr(actions)}.")
    return deque(islice(states, state.move - actions + 1), maxlen=1)[0]
