"""From names to rules and bots."""

import re
from typing import Any

from gofish_rules._catalog.catalog import Catalog, catalog_or_default
from gofish_rules._catalog.options import build, read_options, split_spec
from gofish_rules._core.bot import Bot
from gofish_rules._core.rules import Rules
from gofish_rules._core.variant import Preset, Variant
from gofish_rules._values.errors import PluginError, RulesError, safe_repr


def house_rules(*names: str | Variant | Rules, catalog: Catalog | None = None) -> Rules:
    """Return the rules made of these variants, presets and other rules, in any order.

    A name may carry options, and one string may list several: `kids,refill:cards=5`. A rule
    named beside a preset replaces the preset's own setting of it.

    Raises:
        RulesError: If a name or an option is unknown, or the rules conflict.
    """
    return Rules(*_variants(names, catalog_or_default(catalog), ()))


def _variants(
    names: tuple[str | Variant | Rules, ...], catalog: Catalog, within: tuple[str, ...]
) -> list[Variant]:
    named: list[Variant] = []
    from_presets: list[Variant] = []
    for spec in [spec for item in names for spec in _split(item)]:
        found = spec if isinstance(spec, Variant) else _look_up(spec, catalog)
        if isinstance(found, Variant):
            named.append(found)
        elif found.name in within or not isinstance(found.rules, tuple | list):
            raise PluginError(f"The preset {found.name!r} must be a tuple of other rules.")
        else:
            from_presets += _variants(found.rules, catalog, (*within, found.name))
    replaced = {getattr(variant, "name", None) for variant in named}
    return named + [variant for variant in from_presets if variant.name not in replaced]


def _split(item: str | Variant | Rules) -> list[str | Variant]:
    """Split a list of names at the commas that don't begin another option."""
    if isinstance(item, Rules):
        return [*item.variants]
    return [*re.split(r",(?![^,:]*=)", item)] if isinstance(item, str) else [item]


def _look_up(spec: object, catalog: Catalog) -> Variant | Preset:
    if isinstance(spec, type) and issubclass(spec, Variant):
        raise RulesError(f"Give an instance, not a class: write {spec.__name__}().")
    if not isinstance(spec, str):
        raise RulesError(
            "Give house rules one by one, each a name or a Variant instance, "
            f"not {safe_repr(spec)}."
        )
    name, texts = split_spec(spec)
    entry = catalog._find(name, "variant", "preset")
    if isinstance(entry.value, Preset):
        if texts:
            raise RulesError(f"The preset {entry.name!r} has no options. Name a rule beside it.")
        return entry.value
    variant: Variant = build(entry.value, entry.name, read_options(entry.value, entry.name, texts))
    return variant


def find_bot(spec: object, catalog: Catalog | None) -> tuple[type[Bot], str, dict[str, Any]]:
    """Return the class, the name and the options that a text such as `listener:memory=3` gives."""
    if not isinstance(spec, str):
        raise RulesError(f"A bot's name is text, such as 'listener', not {safe_repr(spec)}.")
    name, texts = split_spec(spec)
    entry = catalog_or_default(catalog)._find(name, "bot")
    return entry.value, entry.name, read_options(entry.value, entry.name, texts)


def create(name: str, /, *, catalog: Catalog | None = None, **options: Any) -> Bot:
    """Return a new bot, for one seat in one game.

    Options go in the name, as in `listener:memory=3`, or in keyword arguments.

    Raises:
        RulesError: If the name or an option is unknown.
    """
    factory, name, named_options = find_bot(name, catalog)
    for option in sorted(named_options.keys() & options.keys()):
        raise RulesError(f"The option {option} of {name!r} is given twice.")
    return build(factory, name, named_options | options)
