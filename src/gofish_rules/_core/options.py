"""The options of a house rule or a bot: their types, and their values as text."""

import inspect
import sys
import types
import typing
from collections.abc import Callable
from typing import Any, Literal

import attrs

from gofish_rules._values.cards import as_str
from gofish_rules._values.errors import printable


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Return a signature, even if its annotations use names imported under `TYPE_CHECKING`."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def parameters(factory: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """Return the options that a variant's or a bot's class takes."""
    found = signature_of(factory).parameters
    return {n: p for n, p in found.items() if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}


def annotations_of(factory: Any) -> dict[str, Any]:
    """Return the annotations of a class's fields and parameters, less those that can't be read.

    One can't be read if it names something that is imported only for type checkers.
    """
    try:
        return typing.get_type_hints(factory.__init__) | typing.get_type_hints(factory)
    except Exception:  # an annotation may be any expression, so try them one by one
        pass
    written = {name: p.annotation for name, p in parameters(factory).items()}
    if attrs.has(factory):
        written |= {field.name: field.type for field in attrs.fields(factory) if field.type}
    namespace = getattr(sys.modules.get(getattr(factory, "__module__", "")), "__dict__", {})
    found: dict[str, Any] = {}
    for name, annotation in written.items():
        if annotation is not inspect.Parameter.empty:
            try:
                holder = types.SimpleNamespace(__annotations__={name: annotation})
                found |= typing.get_type_hints(holder, namespace)
            except Exception:
                continue
    return found


def option_types(factory: Callable[..., Any]) -> dict[str, Any]:
    """Return the type that each option's text is read as: its annotation, or its default's type."""
    annotations = annotations_of(factory)
    found = {}
    for name, parameter in parameters(factory).items():
        kind = type(parameter.default)
        found[name] = annotations.get(name, kind if kind in (bool, str, tuple) else Any)
    return found


def format_value(value: object, separator: str = "/") -> str:
    """Write an option's value as it would be typed: `a/b`, or `a=1/b=2` for tuples of tuples."""
    if isinstance(value, tuple):
        return separator.join(format_value(item, "=") for item in value)
    return str(as_str(value))


def format_option(name: str, value: object, hint: Any) -> str:
    """Write `name=text`, or `name:=JSON` where that text would be read as something else."""
    import json  # slow to import, and not always needed

    text = format_value(value)
    if text == printable(text).strip() and "," not in text and ":" not in text:
        try:
            if parse_value(text, hint) == value:
                return f"{name}={text}"
        except ValueError:
            pass
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    if text != printable(text):
        text = json.dumps(value, separators=(",", ":"), default=str)
    return f"{name}:={text}"


def parse_value(text: str, hint: Any, separator: str = "/") -> Any:
    """Read what `format_value` writes, as a value of this type, or raise `ValueError`."""
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin in (typing.Union, types.UnionType, Any):
        text_last = sorted(arguments, key=lambda choice: choice is str)
        for choice in text_last or (int, float, str):
            try:
                return parse_value(text, choice, separator)
            except ValueError:
                continue
        raise ValueError(text)
    if origin is tuple:
        return _parse_tuple(text, arguments or (str, ...), separator)
    if origin in (int, float, str):
        return origin(text)
    words: dict[str, Any] = {}
    if origin is bool:
        words = _TRUTH
    elif origin is type(None):
        words = {"none": None}
    elif origin is Literal:
        words = {str(value).casefold(): value for value in arguments}
    if text.casefold() not in words:
        raise ValueError(text)
    return words[text.casefold()]


def _parse_tuple(text: str, kinds: tuple[Any, ...], separator: str) -> tuple[Any, ...]:
    if kinds[-1] is ...:
        parts = text.split(separator) if text else []
        return tuple(parse_value(part.strip(), kinds[0], "=") for part in parts)
    parts = text.split("=" if "=" in text else separator)
    pairs = zip(parts, kinds, strict=True)
    return tuple(parse_value(part.strip(), kind) for part, kind in pairs)
