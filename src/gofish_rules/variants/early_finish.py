import attrs

from gofish_rules import Table, Variant, hookimpl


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
