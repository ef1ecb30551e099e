"""The catalog as the data of a settings screen."""

import inspect
import typing
from collections.abc import Iterator
from typing import Any, Literal

import attrs

from gofish_rules._catalog.catalog import Catalog, Entry, catalog_or_default, namespace
from gofish_rules._catalog.lookup import house_rules, variants_named
from gofish_rules._catalog.specs import declared_range
from gofish_rules._core.options import format_value, option_types, parameters
from gofish_rules._core.rules import Rules
from gofish_rules._core.variant import Variant
from gofish_rules._json.shapes import SCALARS, alternatives, field_help, is_tuple, schema_of
from gofish_rules._values.data import to_json
from gofish_rules._values.errors import GoFishError, PluginError, RuleConflict, RulesError

Chosen = tuple[str | Variant | Rules, ...]


def lobby(*chosen: str | Variant | Rules, catalog: Catalog | None = None) -> dict[str, Any]:
    """Return all that a settings screen needs, so that it has to know no rule or bot by name.

    Args:
        chosen: What has been picked so far, as for `house_rules`.
        catalog: What is on offer; by default, the built-in and installed plugins.

    Returns:
        Plain data for `json.dumps`. `house_rules`, `presets` and `bots` list what is on offer,
        with each one's options or parts, and the `conflict` that adding it would meet. `chosen`
        is the choice as text, `player_counts` are its table sizes, and `broken` says what is
        wrong with each plugin that can't be offered.

    Raises:
        RulesError: If `chosen` has an unknown name, or conflicts with itself.
        PluginError: If a chosen plugin is broken.

    Examples:
        >>> rules = {rule["name"]: rule for rule in gf.lobby("ask-left")["house_rules"]}
        >>> rules["ask-everyone"]["conflict"]["rules"]
        ['ask-left']
        >>> [(option["name"], option["default"]) for option in rules["refill"]["options"]]
        [('cards', 5)]
    """
    catalog = catalog_or_default(catalog)
    rules, broken = house_rules(*chosen, catalog=catalog), catalog.broken
    offers: dict[str, list[dict[str, Any]]] = {"variant": [], "preset": [], "bot": []}
    for entry in sorted(catalog.entries, key=lambda entry: entry.name):
        if sum(namespace(other) == namespace(entry) for other in catalog.entries) > 1:
            broken[entry.name] = "This name is claimed twice, so it can't be used."
        elif not _is_alias(entry, catalog):
            try:
                offers[entry.kind].append(_offer(entry, chosen, rules, catalog))
            except GoFishError as error:
                broken[entry.name] = str(error)
    return {
        "chosen": str(rules),
        "player_counts": list(rules.player_counts),
        "house_rules": offers["variant"],
        "presets": offers["preset"],
        "bots": offers["bot"],
        "broken": broken,
    }


def _names_of(entry: Entry, catalog: Catalog) -> list[str]:
    """Return a plugin's name, and then its aliases."""
    return [other.name for other in catalog.entries if other.value is entry.value]


def _is_alias(entry: Entry, catalog: Catalog) -> bool:
    return entry.name != _names_of(entry, catalog)[0]


def _offer(entry: Entry, chosen: Chosen, rules: Rules, catalog: Catalog) -> dict[str, Any]:
    offer = {"name": entry.name, "origin": entry.origin, "description": entry.description}
    if entry.kind == "bot":
        return {**offer, "aliases": _names_of(entry, catalog)[1:], "options": _options(entry)}
    if entry.kind == "preset":
        variants = variants_named((entry.name,), catalog)
        parts = [{"name": part.name, "options": to_json(part)} for part in variants]
        return {**offer, "parts": parts, "conflict": _conflict(entry.name, chosen, rules, catalog)}
    options = _options(entry)
    in_force = any(variant.name == entry.name for variant in rules.variants)
    can_be_tried = not in_force and not any(option["required"] for option in options)
    conflict = _conflict(entry.name, chosen, rules, catalog) if can_be_tried else None
    return {**offer, "options": options, "in_force": in_force, "conflict": conflict}


def _conflict(name: str, chosen: Chosen, rules: Rules, catalog: Catalog) -> dict[str, Any] | None:
    """Say why a name can't be added to the choice, and which of the rules in force are to blame."""
    error = _refusal((*chosen, name), catalog)
    if error is None:
        return None
    blamed = {error.first, error.second} if isinstance(error, RuleConflict) else set()
    rivals = [
        variant.name
        for variant in rules.variants
        if variant.name in blamed
        or (_refusal((variant, name), catalog) and not _refusal((variant,), catalog))
    ]
    cause = {"reason": error.reason, "details": {**error.details}}
    return {"rules": rivals, "message": str(error), "why": getattr(error, "why", ""), **cause}


def _refusal(names: Chosen, catalog: Catalog) -> RulesError | None:
    try:
        rules = house_rules(*names, catalog=catalog)
        if not rules.player_counts:
            rules.hand_sizes(2)  # raises, and says what is wrong with the deal
    except RulesError as error:
        return error
    return None


def _options(entry: Entry) -> list[dict[str, Any]]:
    hints, helps = option_types(entry.value), field_help(entry.value)
    return [
        _option(entry.value, parameter, hints[name]) | {"help": helps.get(name, "")}
        for name, parameter in parameters(entry.value).items()
    ]


def _option(cls: Any, parameter: inspect.Parameter, hint: Any) -> dict[str, Any]:
    default, required = parameter.default, parameter.default is parameter.empty
    field = attrs.fields_dict(cls).get(parameter.name) if attrs.has(cls) else None
    factory: Any = field.default if field else None
    if hasattr(factory, "takes_self") and not factory.takes_self:
        default = factory.factory()
    if hint is Any and type(default) in (int, float):
        hint = type(default)
    try:
        default_data, default_text = to_json(default), format_value(default)
    except PluginError:  # there is no default, or it is an object of the bot's own
        default_data, default_text = None, ""

    kind, choices = _type_and_choices(hint)
    low, high = declared_range(cls, parameter.name)
    for validator in _validators(field.validator if field else None):
        low, high = _narrowed(low, high, validator, kind)
        if isinstance(listed := getattr(validator, "options", None), (tuple, list, set, frozenset)):
            in_order = listed if isinstance(listed, (tuple, list)) else sorted(listed, key=str)
            kind, choices = "choice", [*in_order]
        choices += [other for other in getattr(validator, "or_else", ()) if other not in choices]
    return {
        "name": parameter.name,
        "type": kind,
        "required": required,
        "default": default_data,
        "default_text": default_text,
        "minimum": low,
        "maximum": high,
        "choices": to_json(tuple(choices)),
        "schema": schema_of(hint, lambda cls: {}),
    }


def _type_and_choices(hint: Any) -> tuple[str, list[Any]]:
    """Return the kind of control that an option needs, and the values that it lists by name."""
    kinds: set[str] = set()
    choices: list[Any] = []
    for member in alternatives(hint):
        if typing.get_origin(member) is Literal:
            choices += typing.get_args(member)
        elif member is type(None):
            choices.append(None)
        elif is_tuple(member):
            kinds.add("array")
        else:
            kinds.add(SCALARS.get(member, "any") if isinstance(member, type) else "any")
    if not kinds:
        return "choice", choices
    if kinds == {"integer", "number"}:
        return "number", choices
    return kinds.pop() if len(kinds) == 1 else "any", choices


def _validators(validator: Any) -> Iterator[Any]:
    """Yield an attrs validator, or those that `and_` or `optional` wraps."""
    if hasattr(validator, "_validators"):
        for inner in validator._validators:  # attrs has no public way into a list of validators
            yield from _validators(inner)
    elif hasattr(validator, "validator"):
        yield from _validators(validator.validator)
    elif validator is not None:
        yield validator


def _narrowed(low: Any, high: Any, validator: Any, kind: str) -> tuple[Any, Any]:
    """Apply the limit of `whole_number`, or of attrs' `ge`, `gt`, `le` or `lt`."""
    bound, sign = getattr(validator, "bound", None), getattr(validator, "compare_op", None)
    if isinstance(bound, (int, float)):
        step = 1 if kind == "integer" and sign in ("<", ">") else 0
        return (bound + step, high) if sign in (">", ">=") else (low, bound - step)
    return getattr(validator, "minimum", low), high
