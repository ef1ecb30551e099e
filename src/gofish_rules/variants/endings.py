"""House rules that end the game early."""

import attrs

from gofish_rules import Event, Table, Variant, View, hookimpl, whole_number
from gofish_rules.events import Asked, Booked, Drew


@attrs.frozen
class EarlyFinish(Variant):
    """The game stops as soon as any hand or the pond is empty, before anyone draws again."""

    name = "early-finish"

    @hookimpl
    def gofish_ending(self, table: Table) -> bool:
        playing = [seat for seat in range(table.players) if seat not in table.left]
        return not table.pond or any(map(table.is_empty, playing))

    @hookimpl
    def gofish_refuse_deal(self, pond_size: int) -> str | None:
        return None if pond_size else "The deal leaves no pond, so it would be over at once."

    @hookimpl
    def gofish_rewards(self) -> dict[str, float]:
        return {}  # books still win


@attrs.frozen
class FirstOut(Variant):
    """The first to empty their hand by laying a book, after the deal, wins at once."""

    name = "first-out"

    @hookimpl
    def gofish_ending(self, table: Table) -> list[int]:
        bookers = {event.source for event in table.latest if isinstance(event, Booked)}
        empty = [seat for seat in range(table.players) if table.is_empty(seat)]
        return [seat for seat in empty if seat in bookers and table.move > 0]

    @hookimpl
    def gofish_rewards(self, view: View) -> dict[str, float]:
        # A card taken is one more to get rid of, and one fewer for an opponent.
        return {"book": 1, "card": -0.6 / (len(view.hand_sizes) - len(view.left))}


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
