"""Calling one rule's hook: checking its answer, naming it when it fails, and tracing it."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, NamedTuple

from gofish_rules._core.declarations import Call, declaration_of
from gofish_rules._core.hook_checks import InvalidHookResult
from gofish_rules._core.options import signature_of
from gofish_rules._core.table import Table
from gofish_rules._values.data import short_text
from gofish_rules._values.errors import (
    PluginError,
    RulesError,
    describe_error,
    printable,
    safe_repr,
    with_message,
)


class HookCall(NamedTuple):
    """One call of a house rule's hook, as a trace reports it. `str(call)` is a line of text.

    Attributes:
        rule: The rule's name.
        hook: The hook's name, such as `gofish_fish`.
        arguments: All of the hook's arguments, by name.
        answer: What it returned, after checking, or the error that it caused.
        verbs: The names of the table's verbs that it called, in order.
    """

    rule: str
    hook: str
    arguments: dict[str, Any]
    answer: Any
    verbs: tuple[str, ...]

    def __str__(self) -> str:
        arguments = ", ".join(_argument(name, value) for name, value in self.arguments.items())
        verbs = f", having called {', '.join(self.verbs)}" if self.verbs else ""
        return printable(
            f"{self.rule}: {self.hook}({arguments}) -> {short_text(self.answer)}{verbs}"
        )


def _argument(name: str, value: Any) -> str:
    if name == "view":
        return f"view of seat {value.seat}"
    return name if name == "table" else f"{name}={short_text(value)}"


Tracer = Callable[[HookCall], object]


def guarded(method: Call, rule: str, hook: Call, trace: Tracer | None) -> Call:
    """Wrap an implementation, so that it takes all of the hook's arguments by position."""
    declaration, who = declaration_of(hook), f"{rule!r}: {hook.__name__}"
    check = declaration.check
    offered = list(signature_of(hook).parameters)[1:]
    pick = _picker([offered.index(name) for name in signature_of(method).parameters])
    has_table, takes_table = "table" in offered, "table" in signature_of(method).parameters

    def call(*arguments: Any) -> Any:
        try:
            answer = method(*pick(arguments))
            return None if answer is None else check(answer, *arguments)
        except InvalidHookResult as wanted:
            raise PluginError(f"{who} must return {wanted}, not {safe_repr(answer)}.") from None
        except PluginError:
            raise  # it comes from a nested hook, and already names that hook's rule
        except RulesError as error:
            raise with_message(error, f"{error} (From {who}.)") from error
        except Exception as error:
            raise PluginError(f"{who} raised {describe_error(error)}") from error

    def own(table: Table) -> Table:
        return type(table)(table._move, who, declaration.forbidden)

    def call_with_own_table(table: Table, *arguments: Any) -> Any:
        return call(own(table), *arguments)

    def call_and_trace(*arguments: Any) -> Any:
        assert trace is not None
        if has_table:
            arguments = own(arguments[0]), *arguments[1:]
        answer = None
        try:
            answer = call(*arguments)
        except Exception as error:
            answer = error
            raise
        finally:
            verbs = arguments[0]._verbs if has_table else ()
            named = dict(zip(offered, arguments, strict=True))
            trace(HookCall(rule, hook.__name__, named, answer, verbs))
        return answer

    if trace:
        return call_and_trace
    return call_with_own_table if takes_table else call


def _picker(places: list[int]) -> Call:
    """Return a function that picks these items of a tuple, as a tuple."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
