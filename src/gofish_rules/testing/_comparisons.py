"""Finding `group == 7` in a house rule, where ranks and groups are text."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType

from gofish_rules import Variant

_TEXT_NAMES = ("rank", "group")


def comparison_warnings(variant: Variant) -> list[str]:
    """Report each method that compares a rank or a group with a number."""
    warnings = []
    for name, member in inspect.getmembers_static(type(variant)):
        code = getattr(inspect.unwrap(getattr(member, "__func__", member)), "__code__", None)
        if isinstance(code, CodeType) and (numbers := list(_compared_numbers(code))):
            warnings.append(
                f"{variant.name!r}: {name} compares a rank or a group with the number "
                f"{numbers[0]}. They are text, so write '{numbers[0]}'."
            )
    return warnings


def _compared_numbers(code: CodeType) -> Iterator[int]:
    """Read the bytecode, since a rule typed at a prompt has no source."""
    steps = list(dis.get_instructions(code))
    for first, second, third in zip(steps, steps[1:], steps[2:], strict=False):
        if third.opname in ("COMPARE_OP", "CONTAINS_OP"):
            if _loads_text(first):
                yield from _numbers(second)
            elif _loads_text(second):
                yield from _numbers(first)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _compared_numbers(inner)


def _loads_text(step: dis.Instruction) -> bool:
    is_variable = step.opname.startswith(("LOAD_FAST", "LOAD_DEREF", "LOAD_ATTR"))
    name = step.argval[-1] if isinstance(step.argval, tuple) and is_variable else step.argval
    return is_variable and name in _TEXT_NAMES


def _numbers(step: dis.Instruction) -> list[int]:
    if step.opname not in ("LOAD_CONST", "LOAD_SMALL_INT"):
        return []
    values = step.argval if isinstance(step.argval, tuple | frozenset) else [step.argval]
    return sorted(value for value in values if type(value) is int)
