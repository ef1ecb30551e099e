"""Names with options, such as `refill:cards=5`."""

import inspect
import re
import types
import typing
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar

from gofish_rules._values.errors import GoFishError, RulesError, printable, safe_repr, suggestion

T = TypeVar("T")

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def normal(name: str) -> str:
    """Return a name as the catalog keeps it: case, `_` and `-` make no difference."""
    return name.strip().casefold().replace("_", "-")


def split_spec(spec: str) -> tuple[str, dict[str, str]]:
    """Split `name:key=value,key=value` into the name and the options, still as text."""
    name, _, rest = spec.partition(":")
    options: dict[str, str] = {}
    for item in filter(str.strip, re.split(r",|:(?=[\w-]+=)", rest)):
        key, equals, value = item.partition("=")
        key = normal(key).replace("-", "_")
        if not equals or key in options:
            raise RulesError(
                f"Can't read {safe_repr(item)} in {safe_repr(spec)}. "
                "Give each option once, as in 'refill:cards=5' or 'custom-deck:ranks=a/b,packs=2'."
            )
        options[key] = value.strip()
    return name.strip(), options


def parameters(factory: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """Return the options that a variant's or a bot's class takes."""
    found = inspect.signature(factory).parameters
    return {n: p for n, p in found.items() if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}


def read_options(
    factory: Callable[..., Any], name: str, texts: Mapping[str, str]
) -> dict[str, Any]:
    """Convert options from text, guided by their annotations or else their defaults."""
    if not texts:
        return {}
    known = parameters(factory)
    try:
        hints = typing.get_type_hints(factory.__init__) | typing.get_type_hints(factory)
    except (NameError, TypeError):
        hints = {}
    options = {}
    for key, text in texts.items():
        kind = type(known[key].default) if key in known else None
        hint = hints.get(key, kind if kind in (bool, str, tuple) else Any)
        try:
            options[key] = _convert(text, hint)
        except ValueError:
            wanted = hint.__name__ if isinstance(hint, type) else str(hint).replace("typing.", "")
            raise RulesError(
                f"The option {key} of {name!r} takes {wanted}, not {safe_repr(text)}."
            ) from None
    return options


def build(factory: Callable[..., T], name: str, options: Mapping[str, Any]) -> T:
    """Make a variant or a bot, and put any complaint about its options in the library's terms."""
    known = parameters(factory) if options else {}
    for key in options:
        if key not in known:
            has = f"Its options are: {', '.join(known)}." if known else "It has no options."
            raise RulesError(
                f"{name!r} has no option {safe_repr(key)}.{suggestion(key, known)} {has}"
            )
    try:
        return factory(**options)
    except GoFishError:
        raise
    except Exception as error:
        problem = f"{type(error).__name__}: {printable(str(error))}"
        raise RulesError(
            f"{name!r} can't be made with {safe_repr(dict(options))}. {problem}"
        ) from error


def _convert(text: str, hint: Any) -> Any:
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin in (typing.Union, types.UnionType, Any):
        for choice in sorted(arguments, key=lambda c: c is str) or (int, float, str):
            try:
                return _convert(text, choice)
            except ValueError:
                continue
    elif origin is tuple and arguments and arguments[-1] is not ...:
        parts = zip(text.split("="), arguments, strict=True)
        return tuple(_convert(part.strip(), kind) for part, kind in parts)
    elif origin is tuple:
        kind = arguments[0] if arguments else str
        return tuple(_convert(part.strip(), kind) for part in text.split("/") if text)
    elif origin in (int, float, str):
        return origin(text)
    else:
        words = {bool: _TRUTH, type(None): {"none": None}}.get(origin, {})
        if origin is Literal:
            words = {str(value).casefold(): value for value in arguments}
        if text.casefold() in words:  # type: ignore[operator]
            return words[text.casefold()]  # type: ignore[index]
    raise ValueError(text)
