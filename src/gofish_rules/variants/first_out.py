import attrs

from gofish_rules.events import Booked
from gofish_rules.plugin import Table, Variant, hookimpl


@attrs.frozen
class FirstOut(Variant):
    """The first to empty their hand by laying a book, after the deal, wins at once."""

    name = "first-out"

    @hookimpl
    def gofish_ending(self, table: Table) -> list[int]:
        bookers = {event.source for event in table.latest if isinstance(event, Booked)}
        empty = [seat for seat in range(table.players) if table.is_empty(seat)]
        return [seat for seat in empty if seat in bookers and table.move > 0]
