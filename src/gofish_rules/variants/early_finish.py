import attrs

from gofish_rules.plugin import Table, Variant, hookimpl


@attrs.frozen
class EarlyFinish(Variant):
    """The game stops as soon as any hand or the pond is empty, before anyone draws again."""

    name = "early-finish"

    @hookimpl
    def gofish_ending(self, table: Table) -> bool:
        return not table.pond or not all(table.hands)

    @hookimpl
    def gofish_refuse_deal(self, pond_size: int) -> str | None:
        return None if pond_size else "The deal leaves no pond, so it would be over at once."
