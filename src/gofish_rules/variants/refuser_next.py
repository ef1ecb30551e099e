import attrs

from gofish_rules.plugin import EVERYONE, Ask, Variant, hookimpl
from gofish_rules.variants._revisions import keep_first_revision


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
        return type(self) is RefuserNext  # a subclass plays as revision 1

    @hookimpl
    def gofish_conflict(self, other: Variant) -> str | None:
        if other.name == "ask-everyone":
            return "When the whole table is asked, no one player has refused."
        return None

    def at_revision(self, revision: int) -> Variant:
        if type(self) is RefuserNext and revision == 1:
            return _RefuserNext1()
        return super().at_revision(revision)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        keep_first_revision(cls, RefuserNext)


@attrs.frozen
class _RefuserNext1(RefuserNext):
    """When your turn ends, the player who told you to go fish goes next."""
