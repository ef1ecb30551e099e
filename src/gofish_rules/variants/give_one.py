import attrs

from gofish_rules import Card, Variant, hookimpl


@attrs.frozen
class GiveOne(Variant):
    """A player who has what you ask for hands over just one card."""

    name = "give-one"

    @hookimpl
    def gofish_hand_over(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return cards[:1]

    @hookimpl
    def gofish_unproven(self) -> list[str]:
        return ["hand-overs"]
