"""A view from JSON, for a client in another process."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import attrs

from gofish_rules._catalog.catalog import Catalog, catalog_or_default
from gofish_rules._core.log import Log, PrivateLog
from gofish_rules._core.rules import Rules, house_rules_data, why_no_table
from gofish_rules._core.view import VIEW_FIELDS, Seen, View, seen_of
from gofish_rules._json.reader import Reader, as_list, as_object, reader_for, refuse, required
from gofish_rules._json.rules import variants_from
from gofish_rules._json.shapes import ViewExtras, field_types
from gofish_rules._shipped import is_shipped
from gofish_rules._values import events
from gofish_rules._values.actions import Action, Decision
from gofish_rules._values.arguments import is_index
from gofish_rules._values.cards import Card
from gofish_rules._values.data import MAX_NESTING, Tagged, fields_of, is_too_deep
from gofish_rules._values.errors import GoFishError, LoadError, RulesError, safe_repr
from gofish_rules._values.events import Event, Place


class _History(NamedTuple):
    """A view's logs, and the events that were read, by their paths in the data."""

    public: Any
    private: PrivateLog
    news: dict[str, Event]
    stand_ins: dict[str, Event]


def view_from_dict(
    data: object, *, earlier: View | None = None, catalog: Catalog | None = None
) -> View:
    """Return the view that `View.to_dict` wrote. It equals the server's, so anything can use it.

    Fields, events and actions that a later release added are passed over. Names are only looked
    up in the catalog, and never imported.

    Args:
        data: Parsed JSON, from a server that is trusted to follow the rules.
        earlier: The view that this client had before. An update, which `to_dict(since=move)`
            writes, needs the view of that move. A whole view needs none.
        catalog: Where to find the house rules; by default, among the built-in and installed ones.

    Raises:
        LoadError: If the data is malformed, names a seat or a card that the game lacks, needs a
            missing plugin, or is an update that doesn't follow `earlier`. It names the field.
        RulesError: If `earlier` isn't a view, or `catalog` isn't a catalog.

    Examples:
        >>> state = gf.new_game(2, seed=7)
        >>> view = gf.view_from_dict(state.view(1).to_dict())
        >>> state = gf.apply(state, state.legal_actions[0])
        >>> update = state.view(1).to_dict(since=view.move)
        >>> gf.view_from_dict(update, earlier=view) == state.view(1)
        True
    """
    catalog = catalog_or_default(catalog)
    if earlier is not None and not isinstance(earlier, View):
        raise RulesError(f"earlier must be a View or None, not {safe_repr(earlier)}.")
    try:
        return _read_view(as_object(data, "view"), earlier, catalog)
    except GoFishError as error:
        raise LoadError(f"The view can't be read: {error}") from error


def _read_view(data: dict[str, Any], earlier: View | None, catalog: Catalog) -> View:
    for name in (*VIEW_FIELDS, *field_types(ViewExtras)):
        if is_too_deep(data.get(name)):
            raise LoadError(f"view.{name} is nested more than {MAX_NESTING} deep.")
    reader, hints = reader_for(_rules_of(data, earlier, catalog)), field_types(View)
    names = [name for name in VIEW_FIELDS if name in hints and name != "legal_actions"]
    fields = {name: reader.field(data, name, hints[name], "view") for name in names}
    before = _view_before(data, earlier, reader, fields["seat"])
    history = _read_history(data, reader, before, fields["move"])
    seen = Seen(_decisions(data, reader), _notes(data, reader), history.public, history.private)
    offered = enumerate(as_list(required(data, "legal_actions", "view"), "view.legal_actions"))
    legal = [_read_known(item, Action, f"view.legal_actions[{n}]", reader) for n, item in offered]
    view = View(rules=reader.rules, legal_actions=tuple(filter(None, legal)), seen=seen, **fields)

    check_ranges(view, history.news | history.stand_ins)
    check_follows(view, before, history.news.values())
    return view


def _rules_of(data: dict[str, Any], earlier: View | None, catalog: Catalog) -> Rules:
    given = required(data, "rules", "view")
    if earlier is not None and given == house_rules_data(earlier.rules):
        return earlier.rules  # building them again would take longer than all the rest
    variants = variants_from(given, catalog, "view.rules")
    try:
        return Rules(*variants)
    except GoFishError as error:
        raise LoadError(f"view.rules can't be used. {error}") from error


def _view_before(
    data: dict[str, Any], earlier: View | None, reader: Reader, seat: int | None
) -> View | None:
    """Return the view that an update follows, or `None` if the data is a whole view."""
    since = reader.field(data, "since", int | None, "view")
    if since is None:
        return None
    if earlier is None or earlier.move != since:
        has = "none" if earlier is None else f"that of move {earlier.move}"
        raise LoadError(
            f"view.since says that this update follows the view of move {since}, and earlier= "
            f"gives {has}. Ask for a whole view."
        )
    if earlier.seat != seat:
        refuse("view.seat", f"{earlier.seat}, as in the earlier view", seat)
    if earlier.rules != reader.rules:
        raise LoadError("view.rules aren't those of the earlier view. Ask for a whole view.")
    return earlier


def _read_history(data: dict[str, Any], reader: Reader, before: View | None, move: int) -> _History:
    first = 0 if before is None else before.move + 1
    name = "latest" if "events" not in data and move == first else "events"
    items = as_list(required(data, name, "view"), f"view.{name}")
    starts = reader.field(data, "move_starts", tuple[int, ...], "view")
    bounds = [*starts, len(items)]
    if len(starts) != move + 1 - first or (before is None and not starts):
        raise LoadError(f"view.move is {move}, which doesn't fit the length of view.move_starts.")
    if bounds[0] != 0 or bounds != sorted(bounds):
        refuse("view.move_starts", "ascending places in view.events, from 0", data["move_starts"])
    secrets = _secrets(data, len(items), reader)

    public: Any = seen_of(before).public if before else None
    private = seen_of(before).private if before else None
    news, stand_ins = {}, {}
    for number, (start, end) in enumerate(pairwise(bounds), first):
        for_all: list[Event] = []
        for index in range(start, end):
            where = f"view.{name}[{index}]"
            if (event := _read_known(items[index], Event, where, reader)) is None:
                continue
            news[where] = event
            if index not in secrets:
                for_all.append(event)
                continue
            where, shown = secrets[index]
            place = len(for_all)
            if shown is not None and (stand_in := _read_known(shown, Event, where, reader)):
                for_all.append(stand_in)
                stand_ins[where] = stand_in
            private = Log((private, (number, place, len(for_all), event)))
        public = Log((public, tuple(for_all)))
    return _History(public, private, news, stand_ins)


def _secrets(data: dict[str, Any], count: int, reader: Reader) -> dict[int, tuple[str, Any]]:
    """Return what everyone saw in place of each secret event, and where the data says so."""
    found = {}
    for number, item in enumerate(as_list(required(data, "secrets", "view"), "view.secrets")):
        where = f"view.secrets[{number}]"
        secret = as_object(item, where)
        index = reader.field(secret, "index", int, where)
        if not is_index(index, count) or index in found:
            refuse(f"{where}.index", "a place in view.events, given once", index)
        found[index] = f"{where}.public", required(secret, "public", where)
    if found and data["seat"] is None:
        refuse("view.secrets", "empty for a spectator", data["secrets"])
    return found


def _decisions(data: dict[str, Any], reader: Reader) -> tuple[Decision, ...]:
    first = reader.field(data, "decision", Decision | None, "view")
    later = reader.field(data, "later_decisions", tuple[Decision, ...], "view")
    return () if first is None else (first, *later)


def _notes(data: dict[str, Any], reader: Reader) -> tuple[tuple[str, Hashable], ...]:
    notes = reader.field(data, "notes", dict[str, Any], "view")
    keys = sorted(reader.read(key, str, "A key of view.notes") for key in notes)
    return tuple(
        (key, reader.read(notes[key], Any, f"view.notes[{safe_repr(key)}]")) for key in keys
    )


def _read_known(item: object, base: type[Tagged], where: str, reader: Reader) -> Any:
    """Read an action or an event, or return `None` if this release lacks its type."""
    data = as_object(item, where)
    cls = reader.types.get(reader.field(data, "type", str, where))
    if cls is None:
        if base is not Event or not data.keys() >= attrs.fields_dict(events.Moved).keys():
            return None
        data = {**data, "type": events.Moved.kind}  # so that card counting still sees them move
    if cls is events.Ended and isinstance(reason := data.get("reason"), str):
        ended = reader.read({**data, "reason": "rule"}, base, where)
        return attrs.evolve(ended, reason=reason)  # a later release may have more reasons
    return reader.read(data, base, where)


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
    """Refuse a number that is no seat. The reader has already checked words such as "pond"."""
    for seat in seats:
        if isinstance(seat, int) and not is_index(seat, len(view.hand_sizes)):
            refuse(where, f"a seat from 0 to {len(view.hand_sizes) - 1}", seat)


def _check_cards(view: View, cards: Iterable[Card], where: str) -> None:
    deck = view.rules._prepared.deck.groups
    for card in cards:
        if card not in deck:
            raise LoadError(f"{where} has {safe_repr(card)}, which isn't in this deck.")
