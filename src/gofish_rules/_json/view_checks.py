"""What is checked of a view from JSON, besides its types. It comes from the client's own server."""

from collections import Counter
from collections.abc import Iterable, Mapping

from gofish_rules._core.rules import why_no_table
from gofish_rules._core.view import View, seen_of
from gofish_rules._json.reader import refuse
from gofish_rules._shipped import is_shipped
from gofish_rules._values import events
from gofish_rules._values.arguments import is_index
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import LoadError, safe_repr
from gofish_rules._values.events import Event, Place
from gofish_rules._values.plain import Tagged, fields_of

_SEAT_FIELDS = ("player", "target", "source", "destination")


def check_ranges(view: View, named: Mapping[str, Event]) -> None:
    """Check that a view and the engine's events in it speak of this game's seats and cards."""
    players = len(view.hand_sizes)
    if problem := why_no_table(view.rules, players):
        raise LoadError(f"view.hand_sizes has the wrong length. {problem}")
    if len(view.scores) != players:
        refuse("view.scores", f"a list of {players}", list(view.scores))
    for name in ("seat", "turn", "to_act"):
        _check_seats(view, [getattr(view, name)], f"view.{name}")
    _check_seats(view, view.winners, "view.winners")
    _check_seats(view, view.left, "view.left")
    _check_seats(view, [one.player for one in seen_of(view).decisions], "A view.decision's player")
    _check_cards(view, view.hand, "view.hand")
    _check_cards(view, view.out_of_play, "view.out_of_play")
    for index, book in enumerate(view.books):
        _check_seats(view, [book.owner], f"view.books[{index}].owner")
        _check_cards(view, book.cards, f"view.books[{index}].cards")
    actions = {f"view.legal_actions[{n}]": action for n, action in enumerate(view.legal_actions)}
    for where, value in {**named, **actions}.items():
        if is_shipped(type(value)):
            _check_fields(view, value, where)


def _check_fields(view: View, value: Tagged, where: str) -> None:
    fields, deck = fields_of(value), view.rules._prepared.deck
    for name in _SEAT_FIELDS:
        _check_seats(view, [fields.get(name)], f"{where}.{name}")
    _check_seats(view, fields.get("winners", ()), f"{where}.winners")
    _check_cards(view, fields.get("cards", ()), f"{where}.cards")
    if "suit" in fields:  # it names what was asked for
        if fields["rank"] not in deck.ranks:
            refuse(f"{where}.rank", "a rank of this deck", fields["rank"])
        if fields["suit"] not in (None, *deck.suit_numbers):
            refuse(f"{where}.suit", "a suit of this deck, or null", fields["suit"])
    if "count" in fields:
        count, cards = fields["count"], fields["cards"]
        if not is_index(count, len(deck.cards) + 1) or len(cards) not in (0, count):
            refuse(f"{where}.count", "the number of its cards", count)


def check_follows(view: View, before: View | None, news: Iterable[Event]) -> None:
    """Check that the new events lead from the earlier view, or from the deal, to these piles."""
    hand, sizes = Counter(before.hand if before else ()), Counter[Place]()
    if before:
        sizes.update(dict(enumerate(before.hand_sizes)))
        sizes["pond"] = before.pond_size
    for event in news:
        if isinstance(event, events.Began):
            sizes["pond"] = event.pond_size
        elif isinstance(event, events.Moved):
            sizes[event.source] -= event.count
            sizes[event.destination] += event.count
            hand.subtract(event.cards if event.source == view.seat else ())
            hand.update(event.cards if event.destination == view.seat else ())
    fits = {
        "hand": hand == Counter(view.hand),
        "hand_sizes": all(sizes[seat] == size for seat, size in enumerate(view.hand_sizes)),
        "pond_size": sizes["pond"] == view.pond_size,
    }
    for name, does_fit in fits.items():
        if not does_fit:
            advice = " Ask for a whole view." if before else ""
            raise LoadError(f"view.{name} isn't what view.events lead to.{advice}")


def _check_seats(view: View, seats: Iterable[object], where: str) -> None:
    """Refuse a number that is no seat. What isn't a number, such as "pond", has been checked."""
    for seat in seats:
        if isinstance(seat, int) and not is_index(seat, len(view.hand_sizes)):
            refuse(where, f"a seat from 0 to {len(view.hand_sizes) - 1}", seat)


def _check_cards(view: View, cards: Iterable[Card], where: str) -> None:
    deck = view.rules._prepared.deck.groups
    for card in cards:
        if card not in deck:
            raise LoadError(f"{where} has {safe_repr(card)}, which isn't in this deck.")
