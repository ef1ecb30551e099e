"""The ways to play a plan's games: on the engine, or on the compiled kernel."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gofish_rules.arena._engine import EngineBackend
from gofish_rules.arena._plan import Plan
from gofish_rules.arena._workers import END_SECONDS

if TYPE_CHECKING:
    from gofish_rules.arena._kernel import KernelBackend


def backend_class(plan: Plan) -> "type[EngineBackend | KernelBackend]":
    """Return the backend that a plan asks for."""
    if not plan.fast:
        return EngineBackend
    from gofish_rules.arena._kernel import KernelBackend  # it needs an optional extra

    if all(bot.is_shipped for bot in plan.bots):
        return KernelBackend
    from gofish_rules.arena._policies import PolicyBackend, has_policy

    return PolicyBackend if has_policy(plan) else KernelBackend


@contextmanager
def backend_for(plan: Plan) -> "Iterator[EngineBackend | KernelBackend]":
    """Give a plan's backend, and close it afterwards: at once, if there is an error."""
    backend, seconds = backend_class(plan)(plan), 0.0
    try:
        yield backend
        seconds = END_SECONDS
    finally:
        backend.close(seconds)
