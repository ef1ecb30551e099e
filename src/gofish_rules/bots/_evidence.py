"""What a hint may state as fact: the event that proves an ask, and the chance of a book."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from gofish_rules import EVERYONE, Ask, Card, Event, View, events
from gofish_rules._shipped import is_shipped
from gofish_rules.bots._choices import cards_needed
from gofish_rules.knowledge import Knowledge


class Evidence(NamedTuple):
    """An event's place in the view's events, and the key and fields of the words for it."""

    position: int
    key: str
    fields: dict[str, Any]


def of_outcome(view: View, ask: Ask, chance_of_hit: float) -> Evidence | None:
    """Return the event that proves a sure hit or a sure miss, if any one event does."""
    if chance_of_hit == 1:
        return _of_hit(view, view.events, ask)
    if chance_of_hit == 0:
        return _of_miss_by_all(view, view.events, ask)
    return None


def _of_hit(view: View, history: Sequence[Event], ask: Ask) -> Evidence | None:
    """Return the latest event that by itself proves the target to hold what is asked for."""
    seats = {seat for seat in range(len(view.hand_sizes)) if seat != ask.player}
    if ask.target != EVERYONE:
        seats &= {ask.target}
    asks_prove = ask.suit is None and "asks" not in view.rules.unproven
    for position in reversed(range(len(history))):
        event = history[position]
        if isinstance(event, events.Asked):
            if asks_prove and event.player in seats and event.rank == ask.rank:
                return Evidence(position, "asked", {"player": event.player, "rank": ask.rank})
        elif isinstance(event, events.Showed):
            if event.source in seats and (card := _matching(ask, event.cards)):
                return Evidence(position, "showed", {"player": event.source, "card": card})
        elif isinstance(event, events.Moved):
            card = _matching(ask, event.cards)
            if card and isinstance(event, events.Gave) and event.destination in seats:
                fields = {"player": event.destination, "card": card, "source": event.source}
                return Evidence(position, "got", fields)
            if card or not event.cards:  # the card may have left, so earlier proofs don't count
                seats -= {event.source}
    return None


def _of_miss_by_all(view: View, history: Sequence[Event], ask: Ask) -> Evidence | None:
    """Return the latest of the proofs, if there is one for each player who would answer."""
    if ask.target != EVERYONE:
        return _of_miss(view, history, ask)
    seats = [seat for seat, size in enumerate(view.hand_sizes) if size and seat != ask.player]
    found = [_of_miss(view, history, Ask(ask.player, seat, ask.rank, ask.suit)) for seat in seats]
    proofs = [proof for proof in found if proof]
    if len(proofs) < len(seats):
        return None
    return max(proofs, key=lambda proof: proof.position, default=None)


def _of_miss(view: View, history: Sequence[Event], ask: Ask) -> Evidence | None:
    """Return the latest event that by itself proves the target to lack what is asked for."""
    if "refusals" in view.rules.unproven:
        return None
    for position in reversed(range(len(history))):
        event = history[position]
        if isinstance(event, events.Refused):
            if (event.player, event.rank, event.suit) == (ask.target, ask.rank, ask.suit):
                if ask.suit is None:
                    return Evidence(position, "refused", {"player": ask.target, "rank": ask.rank})
                fields = {"player": ask.target, "card": Card(ask.rank, ask.suit)}
                return Evidence(position, "refused.exact", fields)
        elif isinstance(event, events.Moved):
            card = _matching(ask, event.cards)
            if event.destination == ask.target and (card or not event.cards):
                return None
            if card and event.source == ask.target and _gave_all(view, event, ask):
                return Evidence(position, "gave", {"player": ask.target, "card": card})
    return None


def _gave_all(view: View, event: events.Moved, ask: Ask) -> bool:
    """Whether the hand that these cards left has no more that the ask would match."""
    if not isinstance(event, events.Gave):
        return False
    if ask.suit is None:
        return "hand-overs" not in view.rules.unproven
    return view.rules.deck.count(Card(ask.rank, ask.suit)) == 1


def _matching(ask: Ask, cards: Sequence[Card]) -> Card | None:
    return next(filter(ask.matches, cards), None)


_MOST_CARDS = 8
"""With more unseen cards than this, trying every set of them for a book is too slow."""


def known_chance_of_book(view: View, knowledge: Knowledge, ask: Ask) -> float | None:
    """Return the chance that the answer to an ask lays a book, or `None` if it is unknown."""
    rules = view.rules
    if not knowledge.at_most(ask.target, ask.rank, ask.suit):
        return 0.0
    if rules.implementers("gofish_lays_book") or rules.implementers("gofish_answer"):
        return None
    needed = _cards_surely_needed(view, ask)
    if needed is None:
        return None
    chance = knowledge.chance(ask.target, ask.rank, ask.suit, count=needed)
    if needed == 1 or not chance:
        return chance
    givers = [v for v in rules.variants if v.name in rules.implementers("gofish_hand_over")]
    if givers and not is_shipped(type(givers[0])):
        return None  # there is no telling how many it hands over
    if givers or ask.suit is not None:  # one card comes from each player who is asked
        return 0.0 if isinstance(ask.target, int) or len(view.hand_sizes) == 2 else None
    return chance


def _cards_surely_needed(view: View, ask: Ask) -> int | None:
    """Return how many matching cards make a book, or `None` if it matters which they are."""
    rules = view.rules
    if not rules.implementers("gofish_mixed_books") and not rules.implementers("gofish_group"):
        return cards_needed(view, ask.rank)
    seen = [*view.hand, *view.out_of_play, *(card for book in view.books for card in book.cards)]
    unseen = [*(Counter(filter(ask.matches, rules.deck)) - Counter(seen)).elements()]
    if len(unseen) > _MOST_CARDS:
        return None
    for count in range(1, len(unseen) + 1):
        books = [rules.find_book([*view.hand, *cards]) for cards in combinations(unseen, count)]
        if any(books):
            return count if all(books) else None
    return len(unseen) + 1
