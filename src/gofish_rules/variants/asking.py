"""House rules on whom and what to ask, what is handed over, and who goes next."""

from collections import Counter

import attrs

from gofish_rules import EVERYONE, Ask, Card, Variant, View, hookimpl
from gofish_rules.events import SatOut


@attrs.frozen
class LuckyFish(Variant):
    """If you fish what you asked for, show it and ask again. Any other draw ends your turn."""

    name = "lucky-fish"

    @hookimpl
    def gofish_shows_catch(self, ask: Ask, card: Card) -> bool:
        return ask.matches(card)

    @hookimpl
    def gofish_again_after_miss(self, ask: Ask, drawn: tuple[Card, ...]) -> bool:
        return any(map(ask.matches, drawn))


@attrs.frozen
class AskEveryone(Variant):
    """On your turn, ask the whole table at once. Every other player answers."""

    name = "ask-everyone"

    @hookimpl
    def gofish_targets(self) -> list[str]:
        return [EVERYONE]


@attrs.frozen
class AskLeft(Variant):
    """On your turn, ask the next player on your left who has cards. Once the pond is empty,
    ask anyone who has cards.

    If the limit outlasted the pond, four players would nearly always deadlock.
    """

    name = "ask-left"

    @hookimpl
    def gofish_targets(self, view: View) -> list[int] | None:
        if not view.pond_size:
            return None
        players = len(view.hand_sizes)
        seats = [(view.turn + step) % players for step in range(1, players)]
        playing = [seat for seat in seats if seat not in view.left]
        return [next((seat for seat in playing if view.hand_sizes[seat]), playing[0])]


@attrs.frozen
class ExactCard(Variant):
    """Ask for one exact card, by rank and suit, that you lack from a rank that you hold."""

    name = "exact-card"

    @hookimpl
    def gofish_wants(self, view: View) -> list[Card] | None:
        ranks = {card.rank for card in view.hand}
        missing = Counter(card for card in view.rules.deck if card.rank in ranks)
        gone = (*view.hand, *view.out_of_play, *(c for book in view.books for c in book.cards))
        missing.subtract(card for card in gone if card.rank in ranks)
        wants = [card for card, copies in missing.items() if copies > 0]
        # Under some rules a whole rank makes no book. If every hand is like that, all sit out and
        # the turn comes round again. An ask for a rank then lets the game go on.
        if not wants and SatOut(view.turn) in view.latest:
            return None
        return wants


@attrs.frozen
class GiveOne(Variant):
    """A player who has what you ask for hands over just one card."""

    name = "give-one"

    @hookimpl
    def gofish_hand_over(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return cards[:1]

    @hookimpl
    def gofish_unproven(self) -> list[str]:
        return ["hand-overs"]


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
