import attrs

from gofish_rules.plugin import EVERYONE, Ask, Variant, hookimpl


@attrs.frozen
class RefuserNext(Variant):
    """When your turn ends, the player who told you to go fish goes next."""

    name = "refuser-next"

    @hookimpl
    def gofish_next_player(self, ask: Ask) -> int | None:
        return None if ask.target == EVERYONE else ask.target

    @hookimpl
    def gofish_conflict(self, other: Variant) -> str | None:
        if other.name == "ask-everyone":
            return "When the whole table is asked, no one player has refused."
        return None
