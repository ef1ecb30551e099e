"""The behaviour of earlier releases, which their saves need in order to replay."""

from functools import cache
from typing import Any, ClassVar

import attrs

from gofish_rules._core import books
from gofish_rules._core.declarations import LAYING
from gofish_rules._core.hookspecs import HOOKS, Hooks
from gofish_rules._core.legality import legal_actions
from gofish_rules._core.move import Move
from gofish_rules._core.rules import Rules
from gofish_rules._core.state import State
from gofish_rules._core.table import MAX_EVENTS, Table
from gofish_rules._core.variant import Variant
from gofish_rules._shipped import is_shipped
from gofish_rules._values import events
from gofish_rules._values.actions import Ask
from gofish_rules._values.data import fields_of

# Release 0.2.0 let a rule log a refusal by any seat, of any card.


class _Table020(Table):
    __slots__ = ()

    def _require_seat_and_card(self, seat: object, rank: object, suit: object) -> None:
        pass


class _Move020(Move):
    __slots__ = ()
    table_class: ClassVar[type[Table]] = _Table020


@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Rules020(Rules):
    """Rules that play as they did in release 0.2.0."""

    _move_class = _Move020


# Release 0.1.0 did too. It also allowed every verb in every hook, and asked some hooks at other
# moments. No shipped rule is affected. A save in the tests covers each difference.


class _Table010(_Table020):
    __slots__ = ()

    def __init__(self, move: Move, who: str = "", forbidden: tuple[str, ...] = ()) -> None:
        super().__init__(move, who)


class _Move010(Move):
    __slots__ = ()
    table_class: ClassVar[type[Table]] = _Table010

    def settle(self) -> State:
        """The steps didn't start again after `gofish_ending` moved cards or passed the turn."""
        while len(self.public) <= MAX_EVENTS:
            self.lay_books_and_react()
            seat = self.turn
            if end := self.find_end():
                return self._scored_late(None, self.finish(end).winners)
            if self.decisions:
                state = self._offer(self.decisions[0].player)
                if state.legal_actions:
                    return state
                self.list_choices()
                continue
            if self.refill_out_of_turn() or self.begin_turn(seat) or self.refill(seat):
                continue
            may_act = not self.is_empty(seat) or self.may_act_without_cards()
            if may_act and (state := self._offer(seat)).legal_actions:
                return state
            self.sit_out(seat)
        raise self.never_settles()

    def end_turn(self, ask: Ask) -> None:
        """An ask could undo a hook's `pass_turn`."""
        self.passed_by = None
        super().end_turn(ask)

    def react(self, event: events.Event) -> None:
        """Books were offered again even after a reaction that did nothing."""
        self.hooks.gofish_react(self.table, event)
        self.lay_books()

    def lay_books(self) -> None:
        """One book didn't cause the others to be offered again."""
        if LAYING in self.steps:
            books.offer_each(self)
            books.remove_leftovers(self)
        else:
            super().lay_books()

    def begin_turn(self, seat: int) -> bool:
        """A new turn started the steps again only if a rule implemented `gofish_react`."""
        return super().begin_turn(seat) and Hooks.gofish_react in self.implemented

    def _offer(self, seat: int) -> State:
        state = self._scored_late(seat, ())
        view = attrs.evolve(state.view(seat), turn=state.turn if self.decisions else seat)
        return attrs.evolve(state, legal_actions=legal_actions(view))

    def _scored_late(self, to_act: int | None, winners: tuple[int, ...]) -> State:
        """The piles were copied before the scores were counted, so what a bonus moved was lost."""
        piles: dict[str, Any] = {"hands": tuple(self.hands), "pond": self.pond}
        piles |= {"books": self.books, "out_of_play": self.out_of_play}
        self.scores = self.count_scores(self.table)
        return attrs.evolve(self.freeze(to_act, (), winners), **piles)


@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Rules010(Rules):
    """Rules that play as they did in release 0.1.0."""

    _move_class = _Move010


EARLIER_RULES = (Rules, Rules020, Rules010)
"""The classes to try in turn when an intact save with a plugin replays wrongly."""

# The names of release 0.1.0. Don't add to them: a plugin may override any later built-in.
FIRST_NAMES: dict[str, set[str]] = {
    "variant": {
        *("ask-everyone", "ask-left", "big-table", "custom-deck", "early-finish", "exact-card"),
        *("first-out", "give-one", "hand-size", "jokers", "lucky-fish", "pairs", "rank-scores"),
        *("refill", "refuser-next", "stalemate", "teams"),
    },
    "preset": {
        *("australian", "authors", "bicycle", "casual", "happy-families", "kids", "quick"),
        *("schoolyard", "standard"),
    },
    "bot": {"expert", "forgetful", "listener", "random"},
}


def before_correction(variant: Variant) -> Variant:
    """Return a user's subclass of a corrected shipped rule as it played up to release 0.3.0.

    Such a subclass then inherited revision 1. Any other rule is returned as it is.
    """
    cls = _class_before_correction(type(variant))  # type: ignore[arg-type]
    return cls(**fields_of(variant)) if cls else variant


@cache
def _class_before_correction(cls: type[Variant]) -> type[Variant] | None:
    corrected: Any = next(filter(is_shipped, cls.__mro__), Variant)
    if corrected is cls or corrected.revision == 1:
        return None
    first = vars(type(corrected().at_revision(1)))
    members = {
        name: first[name]
        for name in first
        if name in (*HOOKS, "revision")
        and next(base for base in cls.__mro__ if name in vars(base)) is corrected
    }
    if not members:
        return None
    members["__reduce__"] = lambda self: (before_correction, (cls(**fields_of(self)),))
    members |= {"__doc__": cls.__doc__, "__module__": cls.__module__}
    return attrs.frozen(type(cls.__name__, (cls,), members))
