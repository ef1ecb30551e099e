"""Rules from untrusted JSON."""

from typing import Any, get_args

from gofish_rules._catalog.catalog import BUILT_IN, Catalog, built_ins, catalog_or_default, find
from gofish_rules._catalog.lookup import revised
from gofish_rules._catalog.specs import build, with_tuples
from gofish_rules._core.options import annotations_of, parameters
from gofish_rules._core.rules import Rules
from gofish_rules._core.variant import Variant
from gofish_rules._json.reader import as_list, as_object, reader_for, required
from gofish_rules._json.shapes import HouseRule
from gofish_rules._values.data import same, with_whole_numbers
from gofish_rules._values.errors import LoadError, PluginError, RulesError, safe_repr, with_message

_MAX_RULES = 1000


def rules_from_dict(data: object, *, catalog: Catalog | None = None) -> Rules:
    """Return the rules that `Rules.to_dict` wrote, or that a settings screen sent.

    Names are only looked up in the catalog, and never imported.

    Args:
        data: Parsed JSON, not yet trusted. It needs only `house_rules`, and each of those only
            its `name`. If it gives the deck or the like, that must be what the rules make.
        catalog: Where to find the house rules; by default, among the built-in and installed ones.

    Raises:
        RulesError: If the data is malformed, contradicts itself, or needs a missing plugin. It
            is a `RuleConflict` if two of the rules can't be played together.
        PluginError: If a plugin is broken.

    Examples:
        >>> data = {"house_rules": [{"name": "refill", "options": {"cards": 3}}]}
        >>> print(gf.rules_from_dict(data))
        refill:cards=3
    """
    catalog = catalog_or_default(catalog)
    try:
        given = as_object(data, "rules")
        listed = required(given, "house_rules", "rules")
        rules = Rules(*variants_from(listed, catalog, "rules.house_rules"))
    except LoadError as error:
        raise RulesError(str(error)) from error
    for key, made in rules.to_dict().items():
        if key != "house_rules" and key in given and not same(made, given[key], as_json=True):
            raise RulesError(f"rules.{key} isn't what rules.house_rules gives here.")
    return rules


def variants_from(data: object, catalog: Catalog, where: str) -> list[Variant]:
    """Return the house rules in a list that `house_rules_data` wrote."""
    variants = []
    for index, item in enumerate(as_list(data, where, _MAX_RULES)):
        place = f"{where}[{index}]"
        given = {key: value for key, value in as_object(item, place).items() if value is not None}
        rule = reader_for().read(given, HouseRule, place)
        try:
            variants.append(variant_from(rule, catalog))
        except RulesError as error:
            raise with_message(error, f"{place} can't be used. {error}") from error
        except PluginError as error:
            raise PluginError(f"{place} can't be used. {error}") from error
    return variants


def variant_from(rule: HouseRule, catalog: Catalog) -> Variant:
    """Return a house rule. Without `built_in`, either a built-in or a plugin may match."""
    name, built_in = rule["name"], rule.get("built_in")
    needs = f"It needs the plugin {safe_repr(name)}: install it, or add it by catalog= or --plugin."
    try:
        entry = find(built_ins() if built_in else catalog, name, "variant")
    except RulesError as error:
        advice = "It needs a newer gofish-rules." if built_in else needs
        raise RulesError(f"{advice} {error}") from error
    if built_in is False and entry.origin == BUILT_IN:
        raise RulesError(f"{needs} The built-in of that name is another rule.")
    values = {str(key): with_tuples(value) for key, value in rule.get("options", {}).items()}
    annotations = annotations_of(entry.value)
    for option, parameter in parameters(entry.value).items():
        kinds = _kinds_in(annotations.get(option, type(parameter.default)))
        if option in values and int in kinds and float not in kinds:  # JavaScript's 5.0 is 5
            values[option] = with_tuples(with_whole_numbers(values[option]))
    variant: Variant = build(entry.value, entry.name, values)
    return revised(variant, rule.get("revision", variant.revision))


def _kinds_in(hint: Any) -> list[Any]:
    return [hint, *(kind for part in get_args(hint) for kind in _kinds_in(part))]
