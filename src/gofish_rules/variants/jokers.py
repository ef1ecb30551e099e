import attrs

from gofish_rules.plugin import Card, Variant, hookimpl


@attrs.frozen
class Jokers(Variant):
    """Add two jokers. The two of them make a book."""

    name = "jokers"

    @hookimpl
    def gofish_extra_cards(self) -> list[Card]:
        return [Card("Joker", "red"), Card("Joker", "black")]
