from collections import Counter

import attrs

from gofish_rules import Card, Variant, View, hookimpl
from gofish_rules.events import SatOut


@attrs.frozen
class ExactCard(Variant):
    """Ask for one exact card, by rank and suit, that you lack from a rank that you hold."""

    name = "exact-card"

    @hookimpl
    def gofish_wants(self, view: View) -> list[Card] | None:
        ranks = {card.rank for card in view.hand}
        missing = Counter(card for card in view.rules.deck if card.rank in ranks)
        gone = (*view.hand, *view.out_of_play, *(c for book in view.books for c in book.cards))
        missing.subtract(card for card in gone if card.rank in ranks)
        wants = [card for card, copies in missing.items() if copies > 0]
        # Under some rules a whole rank makes no book. If every hand is like that, all sit out and
        # the turn comes round again. An ask for a rank then lets the game go on.
        if not wants and SatOut(view.turn) in view.latest:
            return None
        return wants
