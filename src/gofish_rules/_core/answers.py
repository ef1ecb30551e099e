"""What each hook may return.

A check gets the answer and then the hook's arguments. It returns the answer in the form that
the engine uses, or raises `Nonsense` with what was wanted.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any

from gofish_rules._values.actions import EVERYONE, Action, Ask, Decision
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import IllegalAction, printable
from gofish_rules._values.events import Event, Missed, Moved
from gofish_rules._values.plain import is_whole

if TYPE_CHECKING:
    from gofish_rules._core.table import Table
    from gofish_rules._core.view import View

MAX_DECK = 2_000
MAX_PLAYERS = 32
MAX_ITEMS = 100_000

Check = Callable[..., Any]


class Nonsense(Exception):
    """An answer of the wrong shape. The argument says what was wanted."""


def _require(condition: object, wanted: str) -> None:
    if not condition:
        raise Nonsense(wanted)


def _items(
    answer: object, wanted: str, fits: Callable[[Any], object], limit: int = MAX_ITEMS
) -> tuple[Any, ...]:
    if not isinstance(answer, Iterable) or isinstance(answer, str):
        raise Nonsense(wanted)
    items = tuple(islice(answer, limit + 1))
    _require(len(items) <= limit, f"at most {limit:,} {wanted}")
    _require(all(map(fits, items)), wanted)
    return items


def _is_name(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 100 and printable(value).strip() == value


def _is_seat(value: object, players: int) -> bool:
    return type(value) is int and 0 <= value < players


def _number(low: int, high: int = 10**9) -> Check:
    def check(answer: object, *_: object) -> int:
        if not is_whole(answer) or not low <= answer <= high:
            raise Nonsense(f"a whole number from {low:,} to {high:,}")
        return int(answer)

    return check


def _one(kind: type, wanted: str) -> Check:
    def check(answer: object, *_: object) -> object:
        if not isinstance(answer, kind):
            raise Nonsense(wanted)
        return answer

    return check


def _deck(answer: object) -> tuple[Card, ...]:
    return _items(
        answer,
        "cards, each with a short, printable rank and suit",
        lambda card: type(card) is Card and _is_name(card.rank) and _is_name(card.suit),
        MAX_DECK,
    )


def _group(answer: object, card: Card) -> object:
    _require(_is_name(answer), "a short, printable name")
    return answer


def _per_seat(answer: object, players: int, *_: object) -> tuple[int, ...]:
    wanted = f"{players} whole numbers, 0 or more: one for each seat"
    numbers = _items(answer, wanted, lambda number: type(number) is int and number >= 0)
    _require(len(numbers) == players, wanted)
    return numbers


def _types(answer: object) -> tuple[type, ...]:
    return _items(
        answer,
        "subclasses of Action, Event or Decision, each decorated with @attrs.frozen",
        lambda cls: (
            isinstance(cls, type)
            and issubclass(cls, Action | Event | Decision)
            and "__attrs_attrs__" in vars(cls)
        ),
    )


def _unproven(answer: object) -> tuple[str, ...]:
    wanted = "a list from 'asks', 'refusals' and 'hand-overs'"
    return _items(answer, wanted, lambda claim: claim in ("asks", "refusals", "hand-overs"))


def _targets(answer: object, view: View) -> Iterable[object]:
    players = len(view.hand_sizes)
    targets = _items(
        answer,
        "other players' seats, or EVERYONE, in a list",
        lambda target: target == EVERYONE or (_is_seat(target, players) and target != view.seat),
    )
    return dict.fromkeys(targets)


def _wants(answer: object, view: View) -> Iterable[object]:
    deck = view.rules._deck
    wants = _items(
        answer,
        "ranks or cards of the deck, in a list",
        lambda want: (
            want in deck.order
            if isinstance(want, Card)
            else type(want) is str and want in deck.ranks
        ),
    )
    return dict.fromkeys(wants)


def _actions(answer: object, view: View, *_: object) -> tuple[Action, ...]:
    owners = view.rules._hooks.owners
    actions = _items(
        answer,
        f"actions of seat {view.seat} whose types are listed in gofish_types, in a list",
        lambda action: (
            isinstance(action, Action) and type(action) in owners and action.player == view.seat
        ),
    )
    return tuple(dict.fromkeys(actions))


def _choices(answer: object, view: View, decision: Decision) -> tuple[Action, ...]:
    actions = _actions(answer, view)
    _require(actions, f"at least one action for {decision}")
    return actions


def _hand_over(answer: object, table: Table, ask: Ask, cards: tuple[Card, ...]) -> object:
    wanted = "one or more of the cards that it was given"
    chosen = _items(answer, wanted, lambda card: isinstance(card, Card))
    _require(chosen and Counter(chosen) <= Counter(cards), wanted)
    return chosen


def _fish(answer: object, table: Table, ask: Ask) -> tuple[Card, ...]:
    """Work out the catch from the events. Returning it as well, from `table.draw`, is harmless."""
    since_miss = takewhile(lambda event: not isinstance(event, Missed), reversed(table.latest))
    gains = [e for e in since_miss if isinstance(e, Moved) and e.destination == ask.player]
    catch = tuple(card for event in reversed(gains) for card in event.cards)
    _require(answer is None or answer == catch, "nothing, having drawn with table.draw")
    return tuple((Counter(catch) & Counter(table.hands[ask.player])).elements())


def _seat(answer: object, table: Table, *_: object) -> object:
    _require(_is_seat(answer, table.players), f"a seat from 0 to {table.players - 1}")
    return answer


def _seats(answer: object, table: Table, *_: object) -> tuple[int, ...]:
    wanted = f"seats from 0 to {table.players - 1}, in a list"
    return tuple(dict.fromkeys(_items(answer, wanted, lambda seat: _is_seat(seat, table.players))))


def _winners(answer: object, table: Table) -> tuple[int, ...]:
    seats = _seats(answer, table)
    _require(seats, "at least one seat")
    return seats


def _ending(answer: object, table: Table) -> object:
    return answer if isinstance(answer, bool) else _seats(answer, table)


yes_or_no = _one(bool, "True or False")
_reason = _one(str, "a sentence, or None")
_nothing = _one(type(None), "nothing")

CHECKS: dict[str, Check] = {
    "gofish_deck": _deck,
    "gofish_extra_cards": _deck,
    "gofish_group": _group,
    "gofish_book_size": _number(1, MAX_DECK),
    "gofish_book_value": _number(-(10**9)),
    "gofish_max_players": _number(2, MAX_PLAYERS),
    "gofish_deal": _per_seat,
    "gofish_teams": _per_seat,
    "gofish_refuse_deal": _reason,
    "gofish_conflict": _reason,
    "gofish_types": _types,
    "gofish_unproven": _unproven,
    "gofish_targets": _targets,
    "gofish_wants": _wants,
    "gofish_actions": _actions,
    "gofish_choices": _choices,
    "gofish_objection": _one(IllegalAction, "an IllegalAction, or None"),
    "gofish_perform": _nothing,
    "gofish_answer": _nothing,
    "gofish_hand_over": _hand_over,
    "gofish_fish": _fish,
    "gofish_shows_catch": yes_or_no,
    "gofish_lays_book": yes_or_no,
    "gofish_again_after_hit": yes_or_no,
    "gofish_again_after_miss": yes_or_no,
    "gofish_next_player": _seat,
    "gofish_refill_size": _number(0, 2**53),
    "gofish_witnesses": _seats,
    "gofish_react": _nothing,
    "gofish_ending": _ending,
    "gofish_bonus": _number(-(10**9)),
    "gofish_winners": _winners,
}

NEVER_NONE = {"gofish_choices", "gofish_fish"}
"""Hooks for which `None` can't mean "the standard answer"."""
