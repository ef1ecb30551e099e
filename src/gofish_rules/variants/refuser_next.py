import attrs

from gofish_rules import EVERYONE, Ask, Variant, hookimpl


@attrs.frozen
class RefuserNext(Variant):
    """When your turn ends, the player who told you to go fish goes next. While the pond
    lasts, a hand that empties draws at once, even out of turn.

    An empty hand can't be asked, so without that draw its player would never get a turn.
    """

    name = "refuser-next"
    revision = 2

    @hookimpl
    def gofish_next_player(self, ask: Ask) -> int | None:
        return None if ask.target == EVERYONE else ask.target

    @hookimpl
    def gofish_refills_now(self) -> bool:
        return True

    @hookimpl
    def gofish_conflict(self, other: Variant) -> str | None:
        if other.name == "ask-everyone":
            return "When the whole table is asked, no one player has refused."
        return None

    def at_revision(self, revision: int) -> Variant:
        if revision == 1:
            return _RefuserNext1()
        return super().at_revision(revision)


@attrs.frozen
class _RefuserNext1(RefuserNext):
    """When your turn ends, the player who told you to go fish goes next."""

    revision = 1

    @hookimpl
    def gofish_refills_now(self) -> bool:
        return False
