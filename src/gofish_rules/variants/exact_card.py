from collections import Counter

import attrs

from gofish_rules.plugin import Card, Variant, View, hookimpl


@attrs.frozen
class ExactCard(Variant):
    """Ask for one exact card, by rank and suit, that you lack from a rank that you hold."""

    name = "exact-card"

    @hookimpl
    def gofish_wants(self, view: View) -> list[Card]:
        ranks = {card.rank for card in view.hand}
        missing = Counter(card for card in view.rules.deck if card.rank in ranks)
        gone = (*view.hand, *view.out_of_play, *(c for book in view.books for c in book.cards))
        missing.subtract(card for card in gone if card.rank in ranks)
        return [card for card, copies in missing.items() if copies > 0]
