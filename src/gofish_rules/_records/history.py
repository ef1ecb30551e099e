"""Going back over a game."""

from collections import deque
from collections.abc import Iterator
from itertools import accumulate, islice

from gofish_rules._engine.play import apply
from gofish_rules._engine.start import begin
from gofish_rules._engine.state import Start, State
from gofish_rules._values.errors import RulesError, brief
from gofish_rules._values.plain import is_whole


def start_of(state: object) -> Start:
    """Return how a game began, or refuse what has no record."""
    if not isinstance(state, State):
        raise RulesError(f"This needs a State, not {brief(state)}.")
    start = state._record.entries()[0] if state._record else None
    if not isinstance(start, Start):
        raise RulesError("A state made by sample is a guess, with no record to save or replay.")
    return start


def replay(state: State) -> Iterator[State]:
    """Step through a game: yield its state after the deal, and after each action."""
    start = start_of(state)
    return accumulate(state.actions, apply, initial=begin(state.rules, start, state._seed))


def undo(state: State, actions: int = 1) -> State:
    """Return the game as it was some actions ago. The same cards will come up again.

    It replays from the deal. To undo often in a long game, keep the old states: they are cheap.
    """
    states = replay(state)
    if not is_whole(actions) or not 0 <= actions <= state.move:
        raise RulesError(f"You can undo 0 to {state.move} actions, not {brief(actions)}.")
    return deque(islice(states, state.move - actions + 1), maxlen=1)[0]
