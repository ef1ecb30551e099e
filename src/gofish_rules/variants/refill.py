import attrs

from gofish_rules import Variant, hookimpl, whole_number


@attrs.frozen
class Refill(Variant):
    """An empty hand draws several cards, not one.

    Attributes:
        cards: How many cards it draws.
    """

    name = "refill"
    cards: int = attrs.field(default=5, validator=whole_number(1))

    @hookimpl
    def gofish_refill_size(self) -> int:
        return self.cards

    def describe(self) -> str:
        return (
            f"If you are to ask and have no cards, draw {self.cards}, or what is left. "
            "If the pond is empty too, sit out."
        )
