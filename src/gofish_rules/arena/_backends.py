"""The two ways to play a plan's games: the engine, and the compiled kernel."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from gofish_rules._core.state import State
from gofish_rules.arena._engine import EngineBackend
from gofish_rules.arena._plan import Plan
from gofish_rules.arena._process import END_SECONDS
from gofish_rules.arena._tally import Batch, Fault


class Backend(Protocol):
    """Plays the games of one match."""

    deals_at_once: int

    def play_deals(self, deals: range) -> Batch: ...

    def game(self, number: int) -> tuple[State, Fault | None]: ...

    def close(self, seconds: float) -> None: ...


@contextmanager
def backend_for(plan: Plan, hears_ctrl_c: bool = True) -> Iterator[Backend]:
    """Give the backend that a plan asks for, and close it afterwards."""
    backend: Backend
    if batches_policies(plan):
        from gofish_rules.arena._policies import PolicyBackend

        backend = PolicyBackend(plan)
    elif plan.fast:
        from gofish_rules.arena._kernel import KernelBackend  # it needs an optional extra

        backend = KernelBackend(plan)
    else:
        backend = EngineBackend(plan, hears_ctrl_c)
    seconds = 0.0
    try:
        yield backend
        seconds = END_SECONDS
    finally:
        backend.close(seconds)


def batches_policies(plan: Plan) -> bool:
    """Return whether a match is played on the kernel, with a policy in some seat."""
    if not plan.fast or all(bot.is_shipped for bot in plan.bots):
        return False
    import gofish_rules.arena._kernel  # noqa: F401 (first, to say which extra is missing)
    from gofish_rules.arena._policies import has_policy

    return has_policy(plan)


def play_again(plan: Plan, number: int) -> tuple[State, Fault | None]:
    """Play one game of a match again."""
    with backend_for(plan) as backend:
        return backend.game(number)
