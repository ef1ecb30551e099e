import attrs

from gofish_rules import Event, Table, Variant, hookimpl, whole_number
from gofish_rules.events import Asked, Booked, Drew


@attrs.frozen
class Stalemate(Variant):
    """The game ends, scored as it stands, after a long run of asks that lay no book.

    Attributes:
        asks: How many asks in a row, on an empty pond, end the game.
    """

    name = "stalemate"
    asks: int = attrs.field(default=200, validator=whole_number(1))

    @hookimpl
    def gofish_react(self, table: Table, event: Event) -> None:
        if isinstance(event, Asked) and not table.pond:
            table.remember(self.name, table.recall(self.name, 0) + 1)
        elif isinstance(event, Booked | Drew):  # an ask that drew a card had a pond
            table.remember(self.name, 0)

    @hookimpl
    def gofish_ending(self, table: Table) -> bool:
        return bool(table.recall(self.name, 0) >= self.asks)

    @hookimpl
    def gofish_rewards(self) -> dict[str, float]:
        return {}  # books still win

    def describe(self) -> str:
        return (
            f"If the pond is empty and {self.asks} asks in a row lay no book, "
            "stop and score the game as it stands."
        )
