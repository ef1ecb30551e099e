"""From names to rules."""

from functools import cache

from gofish_rules._catalog.catalog import Catalog, built_ins, catalog_or_default, find
from gofish_rules._catalog.specs import (
    build,
    file_and_member,
    normalize,
    read_options,
    split_names,
    split_spec,
)
from gofish_rules._compat import before_correction
from gofish_rules._core.rules import Rules, rules_or_standard
from gofish_rules._core.variant import Preset, Variant
from gofish_rules._values.errors import GoFishError, PluginError, RulesError, safe_repr


def house_rules(*names: str | Variant | Rules, catalog: Catalog | None = None) -> Rules:
    """Return the rules made of these variants, presets and other rules, in any order.

    A rule named beside a preset replaces the preset's own setting of it. Text is only looked up
    in the catalog, and never imported, so it may come from a stranger.

    Args:
        names: Names, `Variant` instances or `Rules`. A name may carry options, and one string
            may list several: `kids,refill:cards=5`. After `:=`, an option's value is JSON.
        catalog: Where to look names up; by default, among the built-in and installed plugins.

    Returns:
        The rules. `house_rules(str(rules))` gives the same rules again.

    Raises:
        RulesError: If a name or an option is unknown, or the rules conflict.
        PluginError: If a plugin is broken, or two claim a name.

    Examples:
        >>> print(gf.house_rules("kids", "refill:cards=3"))
        lucky-fish, pairs, refill:cards=3
    """
    return Rules(*variants_named(names, catalog_or_default(catalog)))


def variants_named(
    names: tuple[str | Variant | Rules, ...], catalog: Catalog, within: tuple[str, ...] = ()
) -> list[Variant]:
    """Return the variants that these names stand for. `within` lists the presets being read."""
    named: list[Variant] = []
    from_presets: list[Variant] = []
    for spec in [spec for item in names for spec in _split(item)]:
        found = spec if isinstance(spec, Variant) else _look_up(spec, catalog)
        if isinstance(found, Variant):
            named.append(found)
        elif found.name in within or not isinstance(found.rules, tuple | list):
            raise PluginError(f"The preset {found.name!r} must be a tuple of other rules.")
        else:
            from_presets += variants_named(found.rules, catalog, (*within, found.name))
    replaced = {getattr(variant, "name", None) for variant in named}
    return named + [variant for variant in from_presets if variant.name not in replaced]


def _split(item: str | Variant | Rules) -> list[str | Variant]:
    if isinstance(item, Rules):
        return [*item.variants]
    if isinstance(item, str):
        return [*split_names(item)]
    return [item]


def _look_up(spec: object, catalog: Catalog) -> Variant | Preset:
    if isinstance(spec, type) and issubclass(spec, Variant):
        raise RulesError(f"Give an instance, not a class: write {spec.__name__}().")
    if not isinstance(spec, str):
        raise RulesError(
            "Give house rules one by one, each a name or a Variant instance, "
            f"not {safe_repr(spec)}."
        )
    if file_and_member(spec):
        raise RulesError(
            f"No house rule is called {safe_repr(spec)}. Only the command line reads files: "
            "import the class, and give an instance of it."
        )
    name, texts = split_spec(spec)
    name, at, revision = name.partition("@")
    entry = find(catalog, name, "variant", "preset")
    if isinstance(entry.value, Preset):
        if texts or at:
            raise RulesError(f"The preset {entry.name!r} has no options. Name a rule beside it.")
        return entry.value
    variant: Variant = build(entry.value, entry.name, read_options(entry.value, entry.name, texts))
    if not at:
        return variant
    if not (revision.isascii() and revision.isdigit() and len(revision) < 10):
        raise RulesError(f"After @ comes the number of a revision, not {safe_repr(revision)}.")
    return revised(variant, int(revision))


def revised(variant: Variant, revision: int) -> Variant:
    """Return a variant as it played at one of its revisions."""
    name = variant.name
    if revision < variant.revision:
        variant = before_correction(variant)
    if revision == variant.revision:
        return variant
    if revision < 1:
        raise RulesError(f"There is no revision {safe_repr(revision)} of {name!r}.")
    if revision > variant.revision:
        raise RulesError(
            f"It needs revision {safe_repr(revision)} of {name!r}, and the one installed is "
            f"{variant.revision}. Upgrade that plugin."
        )
    try:
        earlier = variant.at_revision(revision)
    except GoFishError as error:
        raise RulesError(str(error)) from error
    except Exception as error:
        raise PluginError(f"{name!r}: at_revision raised {safe_repr(error)}.") from error
    if not isinstance(earlier, Variant) or (earlier.name, earlier.revision) != (name, revision):
        raise PluginError(f"{name!r}: at_revision must return its revision {revision}.")
    return earlier


def short_name(rules: Rules) -> str:
    """Return the name of the shipped preset that these rules are, or else the house rules."""
    return _preset_names().get(rules) or str(rules)


def name_of_rules(rules: Rules, typed: str, catalog: Catalog | None) -> str:
    """Return the rules as they were typed if a preset is among them, or else their short name."""
    names = [name.strip() for name in split_names(typed)] if typed else []
    entries = catalog_or_default(catalog).entries if names else ()
    presets = {entry.name for entry in entries if entry.kind == "preset"}
    return ", ".join(names) if presets & set(map(normalize, names)) else short_name(rules)


@cache
def _preset_names() -> dict[Rules, str]:
    """Return the shipped presets of several rules. One rule alone has a name of its own."""
    catalog = built_ins()
    names = [entry.name for entry in catalog.entries if entry.kind == "preset"]
    presets = {house_rules(name, catalog=catalog): name for name in names}
    return {rules: name for rules, name in presets.items() if len(rules.variants) > 1}


def rules_or_named(rules: Rules | str | None, catalog: Catalog | None = None) -> Rules:
    """Check a `rules` argument that may also be text, as a config file gives it."""
    return (
        house_rules(rules, catalog=catalog) if isinstance(rules, str) else rules_or_standard(rules)
    )
