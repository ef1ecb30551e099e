from collections.abc import Iterator
from unicodedata import category

import attrs

from gofish_rules.plugin import Card, RulesError, Variant, hookimpl, whole_number


def _is_printable(name: str) -> bool:
    return all(c.isprintable() or c in "\u200c\u200d" or category(c) == "Cn" for c in name)


def _names(names: tuple[str, ...] | list[str]) -> tuple[str, ...]:
    if not isinstance(names, tuple | list) or not all(
        isinstance(name, str) and _is_printable(name) and name == name.strip() != ""
        for name in names
    ):
        raise RulesError("'custom-deck' takes its ranks and suits as lists of printable names.")
    if not names or len(set(names)) < len(names):
        raise RulesError("'custom-deck' needs at least one rank and one suit, each named once.")
    return tuple(str.__str__(name) for name in names)  # an enum's member becomes plain text


@attrs.frozen
class CustomDeck(Variant):
    """Play with any ranks and suits, and any number of packs."""

    name = "custom-deck"
    ranks: tuple[str, ...] = attrs.field(
        default=("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"), converter=_names
    )
    suits: tuple[str, ...] = attrs.field(default=("C", "D", "H", "S"), converter=_names)
    packs: int = attrs.field(default=1, validator=whole_number(1))

    @hookimpl
    def gofish_deck(self) -> Iterator[Card]:
        return (Card(r, s) for _ in range(self.packs) for r in self.ranks for s in self.suits)

    def describe(self) -> str:
        packs = "a deck" if self.packs == 1 else f"{self.packs} decks, each"
        return (
            f"Use {packs} of {len(self.ranks) * len(self.suits)} cards: "
            f"the ranks {', '.join(self.ranks)} in the suits {', '.join(self.suits)}."
        )
