"""Checks that the parts of a view from JSON fit together, so that bots can rely on it."""

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from gofish_rules._core.legality import legal_actions
from gofish_rules._core.rules import prepared_of, why_no_table
from gofish_rules._core.view import View, seen_of
from gofish_rules._json.reader import refuse
from gofish_rules._values import events
from gofish_rules._values.actions import Action
from gofish_rules._values.cards import Book, Card
from gofish_rules._values.errors import GoFishError, LoadError, safe_repr
from gofish_rules._values.events import Event, Place
from gofish_rules._values.plain import fields_of

PLAIN_FIELDS = (
    *("seat", "hand", "hand_sizes", "pond_size", "books", "out_of_play", "scores", "turn"),
    *("to_act", "winners", "left", "move"),
)
_SEAT_FIELDS = ("player", "target", "source", "destination")


def check_position(view: View) -> None:
    """Check the seats and the cards as they lie."""
    players = len(view.hand_sizes)
    if problem := why_no_table(view.rules, players):
        raise LoadError(f"view.hand_sizes has the wrong length. {problem}")
    if len(view.scores) != players:
        refuse("view.scores", f"a list of {players}", list(view.scores))
    for name in ("seat", "turn", "to_act"):
        _check_seats(view, [getattr(view, name)], f"view.{name}")
    for name, seats in ("winners", view.winners), ("left", view.left):
        _check_seats(view, seats, f"view.{name}")
        if list(seats) != sorted(set(seats)):
            refuse(f"view.{name}", "seats in ascending order", list(seats))
    if bool(view.winners) != view.is_over:
        raise LoadError("view.winners must be empty exactly while view.to_act is a seat.")
    _check_seats(view, [one.player for one in seen_of(view).decisions], "A view.decision's player")
    expected = view.decision.player if view.decision else view.turn
    if view.to_act not in (None, expected):
        refuse("view.to_act", f"{expected}, by view.turn and view.decision", view.to_act)

    _check_cards(view, view.hand, "view.hand")
    _check_cards(view, view.out_of_play, "view.out_of_play")
    _check_books(view, view.books, "view.books")
    if view.hand != prepared_of(view.rules).deck.sort(view.hand):
        raise LoadError("view.hand must be in deck order.")


def check_events(view: View, named: Mapping[str, Event]) -> None:
    """Check that the engine's events speak of this game's seats and cards."""
    plugins, ranks = view.rules.types, set(view.rules.ranks)
    suits = {None, *(card.suit for card in view.rules.deck)}
    for where, event in named.items():
        if type(event) in plugins:
            continue
        fields = fields_of(event)
        for name in _SEAT_FIELDS:
            _check_seats(view, [fields.get(name)], f"{where}.{name}")
        _check_cards(view, fields.get("cards", ()), f"{where}.cards")
        match event:
            case events.Began():
                _check_books(view, event.books, f"{where}.books")
                _check_cards(view, event.out_of_play, f"{where}.out_of_play")
            case events.Asked() | events.Missed() | events.Refused():
                if event.rank not in ranks:
                    refuse(f"{where}.rank", "a rank of this deck", event.rank)
                if event.suit not in suits:
                    refuse(f"{where}.suit", "a suit of this deck, or null", event.suit)
            case events.Moved() | events.Showed():
                if event.count < 0 or len(event.cards) not in (0, event.count):
                    refuse(f"{where}.count", "the number of its cards", event.count)
            case events.Ended() if (event.winners, event.scores) != (view.winners, view.scores):
                raise LoadError(f"{where} doesn't agree with view.winners and view.scores.")


def check_story(view: View, before: View | None, news: Mapping[str, Event]) -> None:
    """Check that the new events lead from the earlier view, or from the deal, to this view."""
    named = iter(news.items())
    if before is None:
        _, began = next(named, ("", None))
        if not isinstance(began, events.Began) or began.players != len(view.hand_sizes):
            raise LoadError(
                "view.events must start with 'began', for the seats of view.hand_sizes."
            )
        piles = _Piles(view, (), (), began.pond_size, began.books, began.out_of_play)
    else:
        piles = _piles_of(before)
    left = set(before.left if before else ())
    for where, event in named:
        if isinstance(event, events.Moved):
            piles.move(event, where)
        elif isinstance(event, events.Left):
            left.add(event.player)
        elif isinstance(event, events.Began):
            raise LoadError(f"{where} begins the game a second time.")

    actual, seats = _piles_of(view), range(len(view.hand_sizes))
    fits = {
        "hand": piles.known.get(view.seat, Counter()) == Counter(view.hand),
        "hand_sizes": all(piles.sizes[seat] == actual.sizes[seat] for seat in seats),
        "pond_size": piles.sizes["pond"] == view.pond_size,
        "books": piles.known["books"] == actual.known["books"],
        "out_of_play": piles.known["out"] == actual.known["out"],
        "left": left == set(view.left),
    }
    for name, does_fit in fits.items():
        if not does_fit:
            advice = " Ask for a whole view." if before else ""
            raise LoadError(f"view.{name} isn't what view.events lead to.{advice}")
    if piles.sizes["deck"]:
        raise LoadError("view.events don't account for each card of the deck once.")


def check_actions(view: View, interrupts: Iterable[Action]) -> None:
    """Check that the actions on offer are those that the rules give this view."""
    try:
        is_to_act = view.seat == view.to_act and not view.is_over
        legal = legal_actions(attrs.evolve(view, legal_actions=())) if is_to_act else ()
        allowed = set(view.interrupts)
    except GoFishError as error:
        raise LoadError(f"view.decision or view.notes is wrong for these rules. {error}") from error
    if set(legal) != set(view.legal_actions):
        raise LoadError("view.legal_actions aren't those that the rules give this view.")
    if not allowed.issuperset(interrupts):
        raise LoadError("view.interrupts aren't those that the rules give this view.")


class _Piles:
    """How many cards each place has, and which they are where this seat always sees them."""

    def __init__(
        self,
        view: View,
        hand: tuple[Card, ...],
        hand_sizes: tuple[int, ...],
        pond_size: int,
        books: tuple[Book, ...],
        out_of_play: tuple[Card, ...],
    ) -> None:
        booked = [card for book in books for card in book.cards]
        self.known: dict[Place | None, Counter[Card]] = {
            "books": Counter(booked),
            "out": Counter(out_of_play),
        }
        if view.seat is not None:
            self.known[view.seat] = Counter(hand)
        self.unseen = Counter(view.rules.deck)
        self.unseen.subtract([*hand, *booked, *out_of_play])
        self.sizes: Counter[Place] = Counter(dict(enumerate(hand_sizes)))
        self.sizes.update({"pond": pond_size, "books": len(booked), "out": len(out_of_play)})
        self.sizes["deck"] = len(view.rules.deck) - self.sizes.total()
        if min(self.unseen.values()) < 0:
            raise LoadError(
                "view.hand, view.books and view.out_of_play have a card more often than the deck."
            )
        if pond_size < 0:
            refuse("view.pond_size", "0 or more", pond_size)

    def move(self, event: events.Moved, where: str) -> None:
        """Move cards, unless they can't have been there."""
        self.sizes[event.source] -= event.count
        self.sizes[event.destination] += event.count
        if self.sizes[event.source] < 0:
            raise LoadError(f"{where} moves more cards than its source has.")
        must_show = event.source in self.known or event.destination in self.known
        if must_show and len(event.cards) != event.count:
            raise LoadError(f"{where}.cards must show this seat the cards that moved.")
        source = self.known.get(event.source, self.unseen)
        source.subtract(event.cards)
        if any(source[card] < 0 for card in event.cards):
            raise LoadError(f"{where}.cards has a card that its source lacks.")
        self.known.get(event.destination, self.unseen).update(event.cards)


def _piles_of(view: View) -> _Piles:
    return _Piles(view, view.hand, view.hand_sizes, view.pond_size, view.books, view.out_of_play)


def _check_seats(view: View, seats: Iterable[object], where: str) -> None:
    """Refuse a number that is no seat. What isn't a number, such as "pond", has been checked."""
    for seat in seats:
        if isinstance(seat, int) and not 0 <= seat < len(view.hand_sizes):
            refuse(where, f"a seat from 0 to {len(view.hand_sizes) - 1}", seat)


def _check_cards(view: View, cards: Iterable[Card], where: str) -> None:
    deck = prepared_of(view.rules).deck.groups
    for card in cards:
        if card not in deck:
            raise LoadError(f"{where} has {safe_repr(card)}, which isn't in this deck.")


def _check_books(view: View, books: Iterable[Book], where: str) -> None:
    for index, book in enumerate(books):
        _check_seats(view, [book.owner], f"{where}[{index}].owner")
        _check_cards(view, book.cards, f"{where}[{index}].cards")
