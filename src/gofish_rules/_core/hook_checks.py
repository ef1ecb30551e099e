"""Checks of what a hook returns.

A check gets the answer and then the hook's arguments. It returns the answer in the form that
the engine uses, or raises `InvalidHookResult` with what was wanted.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING, Any

from gofish_rules._core.log import gains_since_miss
from gofish_rules._core.variant import Variant
from gofish_rules._values.actions import EVERYONE, Action, Ask, Decision
from gofish_rules._values.arguments import is_int_seat
from gofish_rules._values.cards import MAX_DECK, Card, as_str
from gofish_rules._values.data import is_whole
from gofish_rules._values.errors import RulesError, printable
from gofish_rules._values.events import Event

if TYPE_CHECKING:
    from gofish_rules._core.rules import Rules
    from gofish_rules._core.table import Table
    from gofish_rules._core.view import View

MAX_ITEMS = 100_000

Check = Callable[..., Any]


class InvalidHookResult(Exception):
    """An answer of the wrong shape. The argument says what was wanted."""


def _require(condition: object, wanted: str) -> None:
    if not condition:
        raise InvalidHookResult(wanted)


def _items(answer: object, wanted: str, fits: Callable[[Any], object]) -> tuple[Any, ...]:
    if not isinstance(answer, Iterable) or isinstance(answer, str):
        raise InvalidHookResult(wanted)
    items = tuple(islice(answer, MAX_ITEMS + 1))
    _require(len(items) <= MAX_ITEMS, f"at most {MAX_ITEMS:,} {wanted}")
    _require(all(map(fits, items)), wanted)
    return items


def _entries(answer: object, wanted: str, fits: Callable[[Any, Any], object]) -> dict[Any, Any]:
    if not isinstance(answer, Mapping):
        raise InvalidHookResult(wanted)
    _require(all(fits(key, value) for key, value in answer.items()), wanted)
    return {as_str(key): value for key, value in answer.items()}


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _distinct(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(map(as_str, items)))


def _is_name(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 100 and printable(value).strip() == value


def number(low: int = -(10**9), high: int = 10**9) -> Check:
    def check(answer: object, *_: object) -> int:
        if not is_whole(answer) or not low <= answer <= high:
            raise InvalidHookResult(f"a whole number from {low:,} to {high:,}")
        return int(answer)

    return check


def instance(kind: type, wanted: str) -> Check:
    def check(answer: object, *_: object) -> object:
        if not isinstance(answer, kind):
            raise InvalidHookResult(wanted)
        return answer

    return check


yes_or_no = instance(bool, "True or False")
reason = instance(str, "a sentence, or None")
nothing = instance(type(None), "nothing")


def deck(answer: object) -> tuple[Card, ...]:
    cards = list(islice(answer, MAX_DECK + 1)) if isinstance(answer, Iterable) else answer
    checked = _items(
        cards,
        "cards, each with a short, printable rank and suit",
        lambda card: type(card) is Card and _is_name(card.rank) and _is_name(card.suit),
    )
    if len(checked) > MAX_DECK:
        raise RulesError(f"A deck has at most {MAX_DECK:,} cards, and this one has more.")
    return checked


def names(answer: object) -> tuple[str, ...]:
    return _distinct(_items(answer, "short, printable names, in a list", _is_name))


def variants(answer: object) -> tuple[Variant, ...]:
    wanted = "instances of Variant, in a list"
    return _items(answer, wanted, lambda variant: isinstance(variant, Variant))


def name(answer: object, *_: object) -> object:
    _require(_is_name(answer), "a short, printable name")
    return as_str(answer)


def per_seat(answer: object, players: int, *_: object) -> tuple[int, ...]:
    wanted = f"{players} whole numbers, 0 or more: one for each seat"
    numbers = _items(answer, wanted, lambda number: type(number) is int and number >= 0)
    _require(len(numbers) == players, wanted)
    return numbers


def types(answer: object) -> tuple[type, ...]:
    return _items(
        answer,
        "subclasses of Action, Event or Decision, each decorated with @attrs.frozen",
        lambda cls: (
            isinstance(cls, type)
            and issubclass(cls, Action | Event | Decision)
            and "__attrs_attrs__" in vars(cls)
        ),
    )


def assumptions(answer: object) -> tuple[str, ...]:
    wanted = "a list from 'asks', 'refusals' and 'hand-overs'"
    return _distinct(_items(answer, wanted, ("asks", "refusals", "hand-overs").__contains__))


def targets(answer: object, view: View) -> tuple[object, ...]:
    def fits(target: object) -> bool:
        is_opponent = is_int_seat(target, len(view.hand_sizes)) and target != view.seat
        return is_opponent or target == EVERYONE

    return _distinct(_items(answer, "other players' seats, or EVERYONE, in a list", fits))


def wants(answer: object, view: View) -> tuple[object, ...]:
    deck = view.rules._prepared.deck

    def fits(want: object) -> bool:
        if isinstance(want, Card):
            return want in deck.groups
        return isinstance(want, str) and want in deck.ranks

    return _distinct(_items(answer, "ranks or cards of the deck, in a list", fits))


def actions(answer: object, view: View, *_: object) -> tuple[Action, ...]:
    listed = view.rules.types

    def fits(action: object) -> bool:
        return isinstance(action, Action) and type(action) in listed and action.player == view.seat

    wanted = f"actions of seat {view.seat} whose types are listed in gofish_types, in a list"
    return _distinct(_items(answer, wanted, fits))


def hand_over(answer: object, table: Table, ask: Ask, cards: tuple[Card, ...]) -> object:
    wanted = "one or more of the cards that it was given"
    chosen = _items(answer, wanted, lambda card: isinstance(card, Card))
    _require(chosen and Counter(chosen) <= Counter(cards), wanted)
    return chosen


def seat(answer: object, table: Table, *_: object) -> object:
    _require(is_int_seat(answer, table.players), f"a seat from 0 to {table.players - 1}")
    return answer


def seats(answer: object, table: Table, *_: object) -> tuple[int, ...]:
    wanted = f"seats from 0 to {table.players - 1}, in a list"
    return _distinct(_items(answer, wanted, lambda seat: is_int_seat(seat, table.players)))


def ending(answer: object, table: Table) -> object:
    return answer if isinstance(answer, bool) else seats(answer, table)


def catch(answer: object, table: Table, ask: Ask) -> None:
    """Allow `return table.draw(...)` in `gofish_fish`, and refuse any other answer."""
    drawn = gains_since_miss(table.latest, ask.player)
    _require(answer == drawn, "nothing, having drawn with table.draw")


def tied(answer: object, table: Table, among: tuple[int, ...]) -> tuple[int, ...]:
    kept = seats(answer, table)
    _require(set(kept) <= set(among), "some of the seats that it was given")
    return kept


def books(answer: object, rules: Rules, cards: tuple[Card, ...]) -> dict[str, tuple[Card, ...]]:
    if answer == {}:  # nearly always
        return {}
    wanted = "a dict from each book's name to some of the cards that it was given"
    named = _entries(answer, wanted, lambda name, book: _is_name(name))
    for name, book in named.items():
        named[name] = _items(book, wanted, lambda card: isinstance(card, Card))
        _require(named[name] and Counter(named[name]) <= Counter(cards), wanted)
    return named


def texts(answer: object, *_: object) -> dict[str, str]:
    def fits(key: object, text: object) -> bool:
        return isinstance(key, str) and isinstance(text, str)

    return _entries(answer, "a dict from text to text", fits)


def ratings(answer: object, view: View) -> dict[Action, float]:
    def fits(action: object, rating: object) -> bool:
        return isinstance(action, Action) and _is_number(rating)

    return _entries(answer, "a dict from actions to numbers", fits)


def rewards(answer: object, view: View) -> dict[str, float]:
    def fits(key: object, reward: object) -> bool:
        return key in ("book", "card") and _is_number(reward)

    return _entries(answer, "a dict from 'book' or 'card' to a number", fits)
