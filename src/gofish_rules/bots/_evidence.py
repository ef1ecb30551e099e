"""The earlier event that proves an ask will hit, or will miss."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gofish_rules import EVERYONE, Ask, Card, Event, View, events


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
            if card or not event.cards:  # what that hand held before this may have gone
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
