import attrs

from gofish_rules import Card, Rules, Variant, hookimpl
from gofish_rules.variants._decks import one_short


@attrs.frozen
class WildJokers(Variant):
    """Add two wild jokers. A joker completes a book that is one card short, at once."""

    name = "wild-jokers"

    @hookimpl
    def gofish_wild_cards(self) -> list[Card]:
        return [Card("Joker", "red"), Card("Joker", "black")]

    @hookimpl
    def gofish_mixed_books(self, rules: Rules, cards: tuple[Card, ...]) -> dict[str, list[Card]]:
        short = one_short(rules, cards) if cards and rules.is_wild(cards[-1]) else []  # wilds last
        return {group: [*held, next(filter(rules.is_wild, cards))] for group, held in short}

    @hookimpl
    def gofish_removes_leftovers(self) -> bool:
        return True
