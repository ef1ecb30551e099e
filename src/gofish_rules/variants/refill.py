import attrs

from gofish_rules import Variant, at_least, hookimpl


@attrs.frozen
class Refill(Variant):
    """An empty hand draws several cards, not one."""

    name = "refill"
    cards: int = attrs.field(default=5, validator=at_least(1))

    @hookimpl
    def gofish_refill_size(self) -> int:
        return self.cards

    def describe(self) -> str:
        return (
            f"If you are to ask and have no cards, draw {self.cards}, or what is left. "
            "If the pond is empty too, sit out."
        )
