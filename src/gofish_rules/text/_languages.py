"""Tables of words: reading a language's file, and filling its gaps for one game."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from gofish_rules import Rules, RulesError
from gofish_rules._shipped import is_shipped
from gofish_rules._values.english import english
from gofish_rules._values.errors import missing_extra, printable, safe_repr, suggestion

ENGLISH = english()
"""The default table of words. To translate, pass `Narrator` a table with the same keys."""

_FOLDER = files("gofish_rules.text").joinpath("translations")
_ENTRIES = dict(ENGLISH)  # a dict copies much faster than its read-only view
_ENGLISH_PLURALS = tuple(key for key in ENGLISH if key.startswith(("plural.", "ranks.")))


def languages() -> tuple[str, ...]:
    """List the codes of the languages that come with the library, in alphabetical order.

    Examples:
        >>> from gofish_rules import text
        >>> text.languages()
        ('de', 'en', 'es', 'fr', 'pl')
    """
    names = [file.name for file in _FOLDER.iterdir()]
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


def language(name: str | os.PathLike[str]) -> dict[str, str]:
    """Return a language's table of words, to pass to a `Narrator`.

    Args:
        name: One of `languages()`, or the path of a `.toml` file of your own. A region, as in
            "es-MX", is ignored.

    Returns:
        A new dict with that language's entries. A narrator says any others in English.

    Raises:
        RulesError: If there is no such language, or the file can't be read.
        ImportError: If the language isn't English, and the `languages` extra isn't installed.

    Examples:
        >>> from gofish_rules import text
        >>> view = gf.new_game(2, seed=1).view(0)
        >>> text.Narrator(view, ["Ola", "Kasia"], text.language("pl")).say(gf.Ask(0, 1, "K"))
        'Poproś Kasię o króle'
    """
    if isinstance(name, os.PathLike) or (isinstance(name, str) and name.lower().endswith(".toml")):
        words = _read(Path(name))
    elif not isinstance(name, str):
        raise RulesError(f'A language is a code, such as "pl", or a path, not {safe_repr(name)}.')
    elif base_of(name) in languages():
        words = dict(_shipped_table(base_of(name)))
    else:
        raise RulesError(
            f"There is no language {safe_repr(name)}.{suggestion(name, languages())} "
            f"Choose from {', '.join(languages())}, or give the path of a .toml file."
        )
    plural_rule(code_of(words))  # fail here, and not in the middle of a game
    return words


def code_of(words: Mapping[str, str]) -> str:
    """Return the code of a table's language. A table that doesn't name one counts as English."""
    return words.get("language", "en")


def base_of(code: str) -> str:
    """Return a language's code without its region."""
    return code.replace("_", "-").partition("-")[0].lower()


@cache
def plural_rule(code: str) -> Callable[[Any], str]:
    """Return the function that gives a number's CLDR category, such as "one" or "few"."""
    if base_of(code) == "en":
        return lambda number: "one" if number == 1 else "other"
    try:
        import babel
    except ImportError:
        raise missing_extra(f"The language {safe_repr(code)}", "languages") from None
    try:
        return babel.Locale.parse(code.replace("-", "_")).plural_form
    except (ValueError, babel.UnknownLocaleError):
        raise RulesError(
            f"The entry 'language' must be a language's code, such as 'pl', not {safe_repr(code)}."
        ) from None


@cache
def _shipped_table(code: str) -> dict[str, str]:
    return _read(_FOLDER.joinpath(f"{code}.toml"))


def _read(path: Traversable) -> dict[str, str]:
    try:
        # Some editors begin a file with a byte order mark, which TOML forbids.
        data = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise RulesError(printable(f"Can't read {path}: {error.strerror}.")) from error
    except ValueError as error:
        raise RulesError(printable(f"{path} isn't TOML in UTF-8: {error}.")) from error
    for key, entry in data.items():
        if not isinstance(entry, str):
            raise RulesError(
                printable(f"In {path}, {safe_repr(key)} isn't text. ")
                + 'Put each key and each entry in quotes: "rank.K" = "king".'
            )
    return data


def require_table(words: object) -> None:
    """Raise `RulesError` unless this is a table of words."""
    if not isinstance(words, Mapping) or not all(
        isinstance(key, str) and isinstance(entry, str) for key, entry in words.items()
    ):
        raise RulesError(f"words must be a dict of text, like ENGLISH, not {safe_repr(words)}.")


def words_from_plugins(rules: Rules, code: str) -> dict[str, str]:
    """Return the house rules' own entries for a language. Those for its region win."""
    words: dict[str, str] = {}
    for language in dict.fromkeys((base_of(code), code)):
        words.update(rules._prepared.plugins.hooks.gofish_words(language) or {})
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

    if base_of(code_of(table)) != "en":  # another language has its own spelling
        for key in _ENGLISH_PLURALS:
            if key not in words and table[key] == ENGLISH[key]:
                del table[key]

    _drop_other_decks_names(table, rules)
    for_pairs = [key for key in table if key.startswith("pairs.")]
    if for_pairs and _books_are_pairs(rules):
        table.update({key.removeprefix("pairs."): table[key] for key in for_pairs})
    return table


def _drop_other_decks_names(table: dict[str, str], rules: Rules) -> None:
    """Drop the translations of the shipped decks' names, unless this is one of those decks."""
    shipped = _names_of_shipped_decks(base_of(code_of(table)))
    cards = [card for card in rules.deck if card.rank != "Joker"]
    for kind in "rank", "suit":
        if not all(f"{kind}.{getattr(card, kind)}" in shipped for card in cards):
            for key, entry in shipped.items():
                if key.startswith(kind) and table.get(key) == entry:
                    del table[key]


@cache
def _names_of_shipped_decks(code: str) -> dict[str, str]:
    """Return a shipped table's entries for names such as Baker, Mrs and Fish."""
    table = _shipped_table(code) if code != "en" and code in languages() else {}
    is_such = re.compile(r"(ranks?|suit)\.(?!Joker)[A-Z][a-z]").match
    return {key: entry for key, entry in table.items() if is_such(key)}


def _books_are_pairs(rules: Rules) -> bool:
    groups = {rules.group(card) for card in rules.deck if not rules.is_wild(card)}
    return all(rules.book_size(group) == 2 for group in groups)


def _is_about_rule(key: str, name: str) -> bool:
    return key in (f"rule.{name}", f"why.rule.{name}") or key.startswith(f"rule.{name}.")
