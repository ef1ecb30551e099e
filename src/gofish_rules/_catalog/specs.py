"""Names with options, such as `refill:cards=5`, and classes in files, such as `mine.py:Bot`."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from gofish_rules._core.options import option_types, parameters, parse_value
from gofish_rules._values.data import freeze, is_too_deep
from gofish_rules._values.errors import (
    GoFishError,
    PluginError,
    RulesError,
    describe_error,
    safe_repr,
    suggestion,
)

T = TypeVar("T")

_BEFORE_JSON = re.compile(r"[^,=]*:=\s*")
_OPTION = re.compile(r"[^,:=]*:?=")
_IN_FILE = re.compile(r"\s*(.+?\.py)(?::(.*))?", re.DOTALL | re.IGNORECASE)


class _JsonText(str):
    """An option's value that was given after `:=`."""


def normalize(name: str) -> str:
    """Return a name as the catalog keeps it: case, `_` and `-` make no difference."""
    return name.strip().casefold().replace("_", "-")


def split_names(text: str, is_name: Callable[[str], bool] = lambda item: False) -> list[str]:
    """Split a list of names at the commas that don't begin another option."""
    specs: list[list[str]] = []
    for item in _between_commas(text):
        if specs and _OPTION.match(item) and not is_name(item):
            specs[-1].append(item)
        else:
            specs.append([item])
    return [",".join(items) for items in specs]


def file_and_member(spec: str) -> tuple[str, str] | None:
    """Split `file.py:Class`, or return `None` for a name. An option's value may end in `.py`."""
    match = _IN_FILE.fullmatch(spec)
    if match is None or re.search(r":[\w -]+:?=", match[1]):
        return None
    return match[1], match[2] or ""


def split_spec(spec: str) -> tuple[str, dict[str, str]]:
    """Split `name:key=value,key=value` into the name and the options, still as text."""
    name, _, rest = spec.partition(":")
    items: list[str] = []
    for item in _between_commas(rest):
        items += [item] if _BEFORE_JSON.match(item) else re.split(r":(?=[\w-]+=)", item)
    options: dict[str, str] = {}
    for item in filter(str.strip, items):
        left, equals, value = item.partition("=")
        key = normalize(left.removesuffix(":")).replace("-", "_")
        if not equals or key in options:
            raise RulesError(
                f"Can't read {safe_repr(item)} in {safe_repr(spec)}. "
                "Give each option once, as in 'refill:cards=5' or 'custom-deck:ranks=a/b,packs=2'."
            )
        options[key] = _JsonText(value) if left.endswith(":") else value.strip()
    return name.strip(), options


def _between_commas(text: str) -> Iterator[str]:
    """Split at each comma that isn't inside an option's JSON."""
    start = 0
    while start <= len(text):
        end = start
        if before := _BEFORE_JSON.match(text, start):
            try:
                _, end = json.JSONDecoder().raw_decode(text, before.end())
            except (ValueError, RecursionError):
                raise _not_json(text[before.end() :]) from None
        comma = text.find(",", end)
        if comma < 0:
            comma = len(text)
        yield text[start:comma]
        start = comma + 1


def _not_json(text: str) -> RulesError:
    return RulesError(f'After := comes JSON, such as ["a","b"], not {safe_repr(text)}.')


def read_options(
    factory: Callable[..., Any], name: str, texts: Mapping[str, str]
) -> dict[str, Any]:
    """Convert options from text, guided by their annotations or else their defaults."""
    hints = option_types(factory) if texts else {}
    options = {}
    for key, text in texts.items():
        if isinstance(text, _JsonText):
            try:
                options[key] = with_tuples(json.loads(text))
            except (ValueError, RecursionError):
                raise _not_json(text) from None
            continue
        hint = hints.get(key, Any)
        try:
            options[key] = parse_value(text, hint)
        except ValueError:
            wanted = hint.__name__ if isinstance(hint, type) else str(hint).replace("typing.", "")
            raise RulesError(
                f"The option {key} of {name!r} takes {wanted}, not {safe_repr(text)}."
            ) from None
    return options


def with_tuples(data: Any) -> Any:
    """Return an option's value from JSON, with its lists turned into tuples."""
    if is_too_deep(data):
        raise RulesError("An option's value is nested too deeply.")
    return freeze(data)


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
        made = factory(**options)
    except GoFishError:
        raise
    except Exception as error:
        problem = describe_error(error)
        raise RulesError(
            f"{name!r} can't be made with {safe_repr(dict(options))}. {problem}"
        ) from error
    for key, value in options.items():
        low, high = declared_range(factory, key)
        if isinstance(value, int | float) and not _is_between(value, low, high):
            limits = [f"at least {low}"] if low is not None else []
            limits += [f"at most {high}"] if high is not None else []
            raise RulesError(
                f"The option {key} of {name!r} must be {' and '.join(limits)}, "
                f"not {safe_repr(value)}."
            )
    return made


def declared_range(factory: object, option: str) -> tuple[float | None, float | None]:
    """Return the least and the greatest value that a class's `option_ranges` gives an option."""
    ranges = getattr(factory, "option_ranges", None)
    if not isinstance(ranges, Mapping) or option not in ranges:
        return None, None
    match ranges[option]:
        case (int() | float() | None as low, int() | float() | None as high):
            return low, high
    raise PluginError(
        f"{safe_repr(factory)}: option_ranges must give {option} as (least, greatest), "
        "each a number or None."
    )


def _is_between(value: float, low: float | None, high: float | None) -> bool:
    return (low is None or value >= low) and (high is None or value <= high)
