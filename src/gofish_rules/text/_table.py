"""One narrator's table of words: English, under the plugins' words, under the caller's."""

from collections.abc import Mapping

from gofish_rules._core.rules import Rules, hooks_of
from gofish_rules._shipped import is_shipped
from gofish_rules._values.errors import RulesError, safe_repr
from gofish_rules.text._english import ENGLISH, SPELLING
from gofish_rules.text._languages import base_of, code_of

_ENTRIES = dict(ENGLISH)  # a dict copies much faster than its read-only view
_REASONS = tuple(key for key in ENGLISH if key.startswith("why."))
# English entries that refine a more general one. A table that has only the general entry
# means its own words to be used, so there the English refinement is left out.
_REFINEMENTS = {
    "plural": tuple(SPELLING),
    "card.custom": ("card.code", "card.member"),
    "card.title": ("card.member",),
    "booked": ("booked.mixed",),
    "ended": _REASONS,
    "ended.shared": _REASONS,
    "typed.unreadable": tuple(key for key in ENGLISH if key.startswith("unclear.")),
}
_ENGLISH_PLURALS = tuple(key for key in ENGLISH if key.startswith(("plural.", "ranks.")))


def require_table(words: object) -> None:
    """Raise `RulesError` unless this is a table of words."""
    if not isinstance(words, Mapping) or not all(
        isinstance(key, str) and isinstance(entry, str) for key, entry in words.items()
    ):
        raise RulesError(f"words must be a dict of text, like ENGLISH, not {safe_repr(words)}.")


def words_from_plugins(rules: Rules, code: str) -> dict[str, str]:
    """Return the house rules' own entries for a language. Those for its region come first."""
    words: dict[str, str] = {}
    for language in dict.fromkeys((base_of(code), code)):
        words.update(hooks_of(rules).gofish_words(language) or {})
    return words


def full_table(words: Mapping[str, str], rules: Rules) -> dict[str, str]:
    """Return a table with every entry that a narrator needs for these rules."""
    from_plugins = words_from_plugins(rules, code_of(words))
    table = _ENTRIES | from_plugins
    for key, entry in words.items():
        if entry != ENGLISH.get(key):
            table[key] = entry

    # A plugin may have the name of a shipped rule, whose words would then be wrong for it.
    for variant in rules.variants:
        if not is_shipped(type(variant)) and f"rule.{variant.name}" in ENGLISH:
            for key in [key for key in table if _is_about_rule(key, variant.name)]:
                del table[key]
            table.update({k: v for k, v in from_plugins.items() if _is_about_rule(k, variant.name)})

    unsuitable: list[str] = []
    for general, refinements in _REFINEMENTS.items():
        if table[general] != ENGLISH[general]:
            unsuitable += refinements
        elif general in words:
            unsuitable += [key for key in refinements if key not in words]
    if base_of(code_of(table)) != "en":
        # Another language has its own spelling, and what it states itself is no leftover.
        unsuitable = [key for key in (*unsuitable, *_ENGLISH_PLURALS) if key not in words]
    for key in unsuitable:
        if table.get(key) == ENGLISH[key]:
            del table[key]

    for_pairs = [key for key in table if key.startswith("pairs.")]
    if for_pairs and _books_are_pairs(rules):
        table.update({key.removeprefix("pairs."): table[key] for key in for_pairs})
    return table


def _books_are_pairs(rules: Rules) -> bool:
    groups = {rules.group(card) for card in rules.deck if not rules.is_wild(card)}
    return all(rules.book_size(group) == 2 for group in groups)


def _is_about_rule(key: str, name: str) -> bool:
    return key in (f"rule.{name}", f"why.rule.{name}") or key.startswith(f"rule.{name}.")
