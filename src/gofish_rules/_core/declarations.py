"""How a hook is declared: the check of its answer, how answers merge, and its line of text."""

from collections.abc import Callable, Sequence
from typing import Any, Final, Literal, NamedTuple, TypeVar

from gofish_rules._core.variant import hookspec

Call = Callable[..., Any]
F = TypeVar("F", bound=Call)

# These steps of a move have a fast path, which is off if a rule implements one of their hooks.
LAYING, LISTING = "laying books", "listing actions"


Merge = Callable[[Sequence[Call], tuple[Any, ...]], Any] | Literal["one rule", "one at a time"]
"""A function that calls several rules and merges their answers, or one of the next two."""

ONE_RULE: Final = "one rule"
"""Only one rule may implement the hook."""

ONE_AT_A_TIME: Final = "one at a time"
"""The engine asks each rule by itself, through `Plugins.each` or `Plugins.owner_of`."""


def join(calls: Sequence[Call], arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(item for call in calls for item in call(*arguments) or ())


def add(calls: Sequence[Call], arguments: tuple[Any, ...]) -> int:
    return sum(call(*arguments) or 0 for call in calls)


def any_true(calls: Sequence[Call], arguments: tuple[Any, ...]) -> bool:
    answers = [call(*arguments) for call in calls]
    return True in answers


def none_false(calls: Sequence[Call], arguments: tuple[Any, ...]) -> bool:
    answers = [call(*arguments) for call in calls]
    return False not in answers


def unite(calls: Sequence[Call], arguments: tuple[Any, ...]) -> dict[Any, Any]:
    return {key: value for call in calls for key, value in (call(*arguments) or {}).items()}


def add_by_key(calls: Sequence[Call], arguments: tuple[Any, ...]) -> dict[Any, float]:
    return {key: sum(numbers) for key, numbers in _by_key(calls, arguments).items()}


def average_by_key(calls: Sequence[Call], arguments: tuple[Any, ...]) -> dict[Any, float]:
    return {key: sum(numbers) / len(numbers) for key, numbers in _by_key(calls, arguments).items()}


def _by_key(calls: Sequence[Call], arguments: tuple[Any, ...]) -> dict[Any, list[float]]:
    numbers: dict[Any, list[float]] = {}
    for call in calls:
        for key, number in (call(*arguments) or {}).items():
            numbers.setdefault(key, []).append(number)
    return numbers


def call_all(calls: Sequence[Call], arguments: tuple[Any, ...]) -> None:
    for call in calls:
        call(*arguments)


class Declaration(NamedTuple):
    """All that the engine and the kit know about a hook, besides its signature.

    Attributes:
        check: Checks an answer other than `None`.
        merge: What happens when several rules implement it.
        is_set_up: Whether it is asked only when the rules are built.
        steps: The steps whose fast paths are off once a rule implements it.
        line: The key of its line in the rules text, or "" for a place with no standard line. A
            rule's description goes in the place of the first hook that it implements and that
            has one, and replaces that hook's standard line.
        forbidden: The table's verbs whose effect would be lost in this hook.
        may_be_silent: Whether a sound rule may never answer it in the kit's games.
    """

    check: Call
    merge: Merge
    is_set_up: bool = False
    steps: tuple[str, ...] = ()
    line: str | None = None
    forbidden: tuple[str, ...] = ()
    may_be_silent: bool = False


def hook(check: Call, merge: Merge, **more: Any) -> Callable[[F], F]:
    """Declare a method of `Hooks` as a hook. The arguments are those of a `Declaration`."""

    def declare(method: F) -> F:
        vars(method)["declaration"] = Declaration(check, merge, **more)
        return hookspec(method)

    return declare


def declaration_of(method: Call) -> Declaration:
    """Return what `hook` was told about a method of `Hooks`."""
    declaration: Declaration = vars(method)["declaration"]
    return declaration
