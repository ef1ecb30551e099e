import attrs

from gofish_rules import Table, Variant, View, hookimpl
from gofish_rules.events import Booked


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
