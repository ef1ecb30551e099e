from collections.abc import Iterator

import attrs

from gofish_rules import Card, Variant, hookimpl, whole_number
from gofish_rules.variants._decks import checked_names


def _names(names: tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return checked_names(names, "custom-deck", "ranks and suits")


@attrs.frozen
class CustomDeck(Variant):
    """Play with any ranks and suits, and any number of packs.

    Attributes:
        ranks: The names of the ranks, in order.
        suits: The names of the suits, in order. A book has as many cards as there are suits.
        packs: How many copies of each card there are.
    """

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
