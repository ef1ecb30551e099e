"""Templates, filled with the names of seats and cards."""

import re
import string
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import Any, Self

from gofish_rules import Card, GoFishError, PluginError, Rules, View
from gofish_rules._values.errors import safe_repr
from gofish_rules.text._cards import CardNames
from gofish_rules.text._grammar import choose, dotted, first_key
from gofish_rules.text._languages import ENGLISH, code_of, full_table, plural_rule
from gofish_rules.text._parser.tokens import fold
from gofish_rules.text._people import People

BLANK = "…"
"""Stands for a field's value where that is still to be chosen."""


class Vocabulary(string.Formatter):
    """A formatter with formats for seats, ranks and cards, such as `{rank:ranks}`.

    Only the copy that `seated` returns knows the players.

    Attributes:
        shared: The vocabulary without players that this one was made from.
        entries: The entries that were given.
        words: The whole table, with the English and the plugins' entries.
    """

    seat: int | None = None
    people: People

    def __init__(self, rules: Rules, entries: tuple[tuple[str, str], ...]) -> None:
        self.shared, self.rules, self.entries = self, rules, entries
        self.words = words = full_table(dict(entries), rules)
        self._category = plural_rule(code_of(words))
        self.cards = CardNames(rules, words, self.phrase)

    def seated(self, view: View, names: Sequence[str]) -> Self:
        """Return a copy that speaks from a view's seat, about players of these names."""
        seated = copy(self)
        seated.seat, seated.people = view.seat, People(view, names, self.words, self.phrase)
        return seated

    def phrase(self, key: str, /, **fields: Any) -> str:
        """Fill in the template that the table has for a key."""
        return self.fill(self.words[key], key, fields)

    def fill(self, template: str, key: str, fields: Mapping[str, Any]) -> str:
        """Fill in a template. An error names it by its key."""
        try:
            return self.vformat(template, (), fields)
        except GoFishError:
            raise
        except Exception as error:
            raise PluginError(
                f"The words for {key!r}, {safe_repr(template)}, can't be filled in: "
                f"{safe_repr(error)}."
            ) from error

    def quoted(self, text: object) -> str:
        """Quote what someone typed: short, printable, and in the language's own marks."""
        if not isinstance(text, str) or self.words["quote"] == ENGLISH["quote"]:
            return safe_repr(text)
        return self.phrase("quote", text=safe_repr(text)[1:-1])

    def field_names(self, key: str) -> set[str]:
        """Return the fields that an entry names."""
        return set(re.findall(r"(?<!\{)\{(\w+)", self.words[key]))

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return self._choice(value, format_spec)
        if (value.rank if isinstance(value, Card) else value) is BLANK:
            return BLANK
        kind, _, case = format_spec.partition(".")
        match kind:
            case "Who" | "who" | "whom" | "whose":
                return self.people.mention(value, kind, case)
            case "seats":
                return self._listed(self.people.mention(seat, "whom", case) for seat in value)
            case "by-seat":
                return ", ".join(f"{self.people.name(s)}: {item}" for s, item in enumerate(value))
            case "rank":
                return ", ".join(self.cards.rank(rank, case) for rank in _as_tuple(value))
            case "ranks":
                return self.cards.ranks(value, case)
            case "suit":
                return ", ".join(self.cards.suit(suit, case) for suit in _as_tuple(value))
            case "card":
                return self.cards.card(value, case)
            case "short":
                return self.cards.short(value)
            case "cards":
                return self._listed(self.cards.card(card, case) for card in value)
            case "count":
                return self._count(value, case)
            case "either":
                return self._listed(map(str, value), "list.either")
            case "groups":
                return "; ".join(self._group(*group) for group in value)
        return format(value, format_spec)

    def _choice(self, value: Any, format_spec: str) -> str:
        """Choose among a field's alternatives: by number, gender, first letter or person."""
        basis, _, options = format_spec.partition(" ")
        if basis == "plural" and "=" in options:
            return choose(options, *self._number_labels(value))
        if basis == "gender" and "=" in options:
            return choose(options, self._gender(value))
        if basis == "vowel":
            before_vowel, _, before_others = options.partition("|")
            return before_vowel if fold(self._noun(value))[:1] in "aeiou" else before_others
        for_you, _, for_others = format_spec.partition("|")
        return for_you if value == self.seat else for_others

    def _number_labels(self, value: Any) -> tuple[str, ...]:
        """Return a number itself, and then its plural category. A tuple counts as its length."""
        if isinstance(value, tuple):
            value = len(value)
        if isinstance(value, int | float):
            return str(value), self._category(value)
        return (str(value).lower(),)  # an option such as "all", or None

    def _group(self, rank: str, *members: object) -> str:
        names = ", ".join(self.cards.suit(str(member)) for member in members)
        return f"{self.cards.rank(rank)} ({names})"

    def _gender(self, value: Any) -> str:
        if isinstance(value, Card):
            return self.cards.gender(value.rank)
        return self.cards.gender(value) if isinstance(value, str) else self.people.gender(value)

    def _noun(self, value: Any) -> str:
        if isinstance(value, Card):
            return self.cards.rank(value.rank)
        return self.cards.rank(value) if isinstance(value, str) else self.people.name(value)

    def _count(self, count: Any, case: str) -> str:
        forms = self._number_labels(count)
        keys = [dotted("count", case, form) for form in (*forms, "")] if case else []
        keys += [dotted("count", form) for form in (*forms, "")]
        return self.phrase(first_key(self.words, *keys), count=count)

    def _listed(self, items: Iterable[str], key: str = "list") -> str:
        *first, last = list(items) or [""]
        return self.phrase(key, first=", ".join(first), last=last) if first else last


vocabulary_for = lru_cache(maxsize=32)(Vocabulary)
"""Games with the same rules and words share one, since a server has many and reloads them often."""


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)
