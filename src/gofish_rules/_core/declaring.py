"""How a hook is declared: the check of its answer, how answers merge, and its line of text."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from gofish_rules._core.answers import Check
from gofish_rules._core.variant import hookspec

Call = Callable[..., Any]
F = TypeVar("F", bound=Call)


class Merge(NamedTuple):
    """How the answers of several rules become one.

    Attributes:
        description: The same in words, for the manual.
        combine: Calls the implementations with the hook's arguments, and merges their answers.
            It is `None` where the engine asks one rule at a time.
    """

    description: str
    combine: Callable[[Sequence[Call], tuple[Any, ...]], Any] | None = None


def _join(calls: Sequence[Call], arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(item for call in calls for item in call(*arguments) or ())


def _add(calls: Sequence[Call], arguments: tuple[Any, ...]) -> int:
    return sum(call(*arguments) or 0 for call in calls)


def _call_all(calls: Sequence[Call], arguments: tuple[Any, ...]) -> None:
    for call in calls:
        call(*arguments)


ONE_RULE = Merge("Only one rule may implement it")
OWNER = Merge("Only the rule that listed the type is asked")
ANY_REASON = Merge("One answer is enough")
JOINED = Merge("The answers are joined", _join)
ADDED = Merge("The answers are added up", _add)
IN_NAME_ORDER = Merge("Each rule is called, in order of name", _call_all)


class Declaration(NamedTuple):
    """What the engine knows about a hook, besides its signature.

    Attributes:
        check: Checks an answer other than `None`.
        merge: What happens when several rules implement it.
        line: Its standard line in the rules text, which a rule that implements it replaces. A
            rule's own lines stand at the first of its hooks whose `line` isn't `None`.
        forbidden: The table's verbs whose effect would be lost in this hook.
        needs_answer: Whether `None` is a mistake.
    """

    check: Check
    merge: Merge
    line: str | None
    forbidden: frozenset[str]
    needs_answer: bool


def hook(
    check: Check,
    merge: Merge,
    *,
    line: str | None = None,
    forbidden: Sequence[str] = (),
    needs_answer: bool = False,
) -> Callable[[F], F]:
    """Declare a method of `Hooks` as a hook. The arguments are those of a `Declaration`."""

    def declare(method: F) -> F:
        declaration = Declaration(check, merge, line, frozenset(forbidden), needs_answer)
        vars(method)["declaration"] = declaration
        return hookspec(method)

    return declare


def declaration_of(method: Call) -> Declaration:
    """Return what `hook` was told about a method of `Hooks`."""
    declaration: Declaration = vars(method)["declaration"]
    return declaration
