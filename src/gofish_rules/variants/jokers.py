import attrs

from gofish_rules import Card, Variant, hookimpl


@attrs.frozen
class Jokers(Variant):
    """Add two jokers, a red one and a black one."""

    name = "jokers"

    @hookimpl
    def gofish_extra_cards(self) -> list[Card]:
        return [Card("Joker", "red"), Card("Joker", "black")]
