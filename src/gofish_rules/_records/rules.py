"""Rules from JSON that nobody has vouched for."""

from typing import Any

from gofish_rules._catalog.catalog import (
    BUILT_IN,
    Catalog,
    Entry,
    built_ins,
    find,
    gives_way,
)
from gofish_rules._catalog.lookup import revised
from gofish_rules._catalog.options import build, with_tuples
from gofish_rules._core.variant import Variant
from gofish_rules._values.errors import RulesError, safe_repr


def is_later_built_in(variant: Variant) -> bool:
    """Return whether this is a shipped rule whose name a user's own rule may have too."""
    shipped = type(variant).__module__.startswith("gofish_rules.")
    return shipped and gives_way(Entry("variant", variant.name, BUILT_IN, type(variant)))


def variant_from(
    name: str,
    options: dict[str, Any],
    revision: int | None,
    built_in: bool | None,
    catalog: Catalog,
) -> Variant:
    """Return a house rule. `None` stands for the latest revision, or for either origin."""
    try:
        entry = find(built_ins() if built_in else catalog, name, "variant")
    except RulesError as error:
        if built_in:
            raise RulesError(f"It needs a newer gofish-rules. {error}") from error
        raise RulesError(f"{_needs(name)} {error}") from error
    if built_in is False and gives_way(entry):
        raise RulesError(f"{_needs(name)} The built-in of that name is another rule.")
    values = {key: with_tuples(value) for key, value in options.items()}
    variant: Variant = build(entry.value, entry.name, values)
    return variant if revision is None else revised(variant, revision)


def _needs(name: str) -> str:
    return f"It needs the plugin {safe_repr(name)}: install it, or add it by catalog= or --plugin."
