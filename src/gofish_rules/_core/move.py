"""`apply`: the standard game, top to bottom, with each hook at its step.

A hook that no house rule answers returns `None`, and the standard thing is then done in place.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import attrs

from gofish_rules._core import books, ending, leaving
from gofish_rules._core.deck import Cards
from gofish_rules._core.draft import Draft
from gofish_rules._core.hookspecs import Hooks
from gofish_rules._core.legality import (
    legal_actions,
    standard_targets,
    standard_wants,
    vet_action,
)
from gofish_rules._core.log import gains_since_miss
from gofish_rules._core.prepared import LISTING_HOOKS
from gofish_rules._core.state import State
from gofish_rules._core.table import MAX_EVENTS, Table
from gofish_rules._values import events
from gofish_rules._values.actions import Action, Ask, Leave
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import IllegalAction, PluginError, RulesError, safe_repr
from gofish_rules._values.events import Place
from gofish_rules._values.plain import is_whole

_Move = tuple[events.Moved, events.Moved, Iterable[Any]]


def apply(state: State, action: Action) -> State:
    """Play one action.

    Args:
        state: The game so far. It is never changed.
        action: One of `state.legal_actions` or of a view's `interrupts`, or an equal value.

    Returns:
        The next state in which someone must act, or in which the game is over.

    Raises:
        IllegalAction: If the action is illegal or malformed.
        PluginError: If a house rule is broken.

    Examples:
        >>> state = gf.position(["7 9", "7"], pond="7 7 9 9 9")
        >>> print(*gf.apply(state, gf.Ask(0, 1, "7")).hands[0])
        7C 7D 9C
    """
    if not isinstance(state, State):
        raise RulesError(f"apply takes a State and then an action, not {safe_repr(state)}.")
    is_interrupt = False
    for legal in state.legal_actions:
        if legal is action:  # the usual case, which needs no check
            break
    else:
        action = _checked(state, action)
        is_interrupt = type(action) is not Ask and action not in state.legal_actions

    turn = Turn(state, action, is_interrupt)
    turn.table = Table(turn)
    if type(action) is Ask:
        turn.ask(action)
    elif type(action) is Leave:
        leaving.leave(turn, action.player)
    else:
        turn.prepared.dispatch.owner_of(action).gofish_perform(turn.table, action)
    after = turn.settle()
    del turn.table  # it refers back to the turn, and a cycle is slow to collect
    return after


def _checked(state: State, action: Action) -> Action:
    seat = action.player if isinstance(action, Action) else None
    is_seat = is_whole(seat) and 0 <= seat < len(state.hands)
    verdict = vet_action(state.view(seat if is_seat else state.to_act), action)
    if isinstance(verdict, IllegalAction):
        raise verdict
    return verdict


class Turn(Draft):
    """The steps from one action to the next decision, played on a draft."""

    __slots__ = ()

    @property
    def is_finished(self) -> bool:
        """Whether the next state has been returned."""
        return not hasattr(self, "table")

    # An ask

    def ask(self, ask: Ask) -> None:
        """Put an ask, get its answer, and play that out."""
        self.public.append(
            self.prepared.interned(events.Asked, ask.player, ask.target, ask.rank, ask.suit)
        )
        if self.prepared.replaces_answer:
            self.hooks.gofish_answer(self.table, ask)
        else:
            self.conclude(ask, self.answer(ask))

    def answer(self, ask: Ask) -> bool:
        """Have each asked player hand over or refuse. Return whether any card moved."""
        if type(ask.target) is int:
            return self._hand_over(ask.target, ask)
        players = len(self.hands)
        hits = [self._hand_over((ask.player + step) % players, ask) for step in range(1, players)]
        return any(hits)

    def _hand_over(self, seat: int, ask: Ask) -> bool:
        held: Cards = ()
        rank, suit = ask.rank, ask.suit
        for card in self.hands[seat]:
            if card.rank == rank and (suit is None or card.suit == suit):
                held += (card,)
        if not held:
            if seat not in self.left:
                self.public.append(self.prepared.interned(events.Refused, seat, rank, suit))
            return False
        cards = self.hooks.gofish_hand_over(self.table, ask, held)
        if cards is None:
            cards = held if suit is None else held[:1]
        self.give(seat, ask.player, tuple(cards))
        return True

    def conclude(self, ask: Ask, hit: bool) -> None:
        """Finish an answered ask: fish if it missed, lay books, and keep or pass the turn."""
        drawn = () if hit else self._fish(ask)
        if self.possible_books or self.prepared.changes_books:
            books.lay_all(self, self.table)
        if hit:
            again = self.hooks.gofish_again_after_hit(self.table, ask) is not False
        else:
            again = self.hooks.gofish_again_after_miss(self.table, ask, drawn) is True
        if not again:
            self._end_turn(ask)

    def _fish(self, ask: Ask) -> Cards:
        self.public.append(self.prepared.interned(events.Missed, ask.player, ask.rank, ask.suit))
        if self.prepared.replaces_fish:
            self.hooks.gofish_fish(self.table, ask)
            gained = Counter(gains_since_miss(self.latest(), ask.player))
            drawn = tuple((gained & Counter(self.hands[ask.player])).elements())
        else:
            drawn = self.draw(events.Drew, ask.player, 1)
        for card in drawn:
            if self.hooks.gofish_shows_catch(ask, card):
                self.public.append(events.ShowedCatch(ask.player, 1, (card,)))
        return drawn

    def _end_turn(self, ask: Ask) -> None:
        seat = self.hooks.gofish_next_player(self.table, ask)
        if seat is None:
            seat = (ask.player + 1) % len(self.hands)
            if self.passed_by and seat != self.turn and not self.prepared.old_timing:
                raise PluginError(
                    f"{self.passed_by} called table.pass_turn, but the ask then passes the turn "
                    "to the next seat. Return the seat from gofish_next_player instead."
                )
        self.turn, self.turn_is_new = seat, True

    # Moving cards

    def draw(self, kind: type[events.Drew], seat: int, count: int, bottom: bool = False) -> Cards:
        """Move up to `count` cards from the pond to a hand, and return them."""
        if seat in self.left:
            return ()
        if bottom:
            cards = self.pond[::-1][:count]
            self.pond = self.pond[: len(self.pond) - len(cards)]
        else:
            cards, self.pond = self.pond[:count], self.pond[count:]
        if cards:
            self.add(seat, cards)
            self.log_move(kind, "pond", seat, cards)
        return cards

    def give(self, seat: int, to: int, cards: Cards, secret: bool = False) -> None:
        """Move cards from one hand to another."""
        self.take(seat, cards)
        self.add(to, cards)
        self.log_move(events.Gave, seat, to, cards, secret)

    def put_back(self, seat: int, cards: Cards, secret: bool = False) -> None:
        """Move cards from a hand to the bottom of the pond."""
        self.take(seat, cards)
        self.pond += cards
        self.log_move(events.PutBack, seat, "pond", cards, secret)

    def log_move(
        self, kind: type[events.Moved], source: Place, to: Place, cards: Cards, secret: bool = False
    ) -> None:
        """Log a move of cards. The rules say who sees the faces, unless the move is `secret`."""
        if len(cards) == 1:
            rank, suit = cards[0].rank, cards[0].suit  # quicker to look up than the card
            event, face_down, seats = self.prepared.interned(
                _one_move, kind, source, to, rank, suit
            )
        elif kind is events.Gave:
            event, face_down, seats = self.prepared.recent(_move, kind, source, to, cards)
        else:  # these cards won't move together again
            event, face_down, seats = _move(kind, source, to, cards)
        witnesses = () if secret else self.hooks.gofish_witnesses(self.table, event)
        if witnesses is None:
            all_see = kind is events.Gave
        else:
            all_see = len(set(witnesses)) == len(self.hands)
            seats = {*seats, *witnesses}
        if all_see:
            self.public.append(event)
        else:
            self.log_private(event, seats, face_down)

    # From the action to the next decision

    def settle(self) -> State:
        """Go on until someone must act, or the game is over. After any change, start again."""
        while len(self.public) <= MAX_EVENTS:
            if self.possible_books or self.left or self.prepared.watches_events:
                self._catch_up()
            has_cards = self.pond or self.hands[self.turn]
            if not has_cards or self.left or self.prepared.may_end_early:
                if last_state := self._end():
                    return last_state
                if self.possible_books and not self.prepared.old_timing:  # a hook moved cards
                    continue
            if self.decisions:
                return self._put_decision()
            if state := self._offer_turn():
                return state
        raise self._never_settles()

    def _catch_up(self) -> None:
        """Lay books, let the rules react to each new event, and keep leavers out of play."""
        books.lay_all(self, self.table)
        while Hooks.gofish_react in self.implemented and (news := self.latest()[self.reacted :]):
            self.reacted += len(news)
            for event in news:
                self._react(event)
        if self.left and leaving.keep_out(self):
            self._catch_up()

    def _react(self, event: events.Event) -> None:
        if self.count_events() >= MAX_EVENTS:
            raise self._never_settles()
        before = self.count_events(), self.notes, self.turn, self.decisions
        self.hooks.gofish_react(self.table, event)
        after = self.count_events(), self.notes, self.turn, self.decisions
        if after != before or self.prepared.old_timing:
            books.lay_all(self, self.table)

    def _end(self) -> State | None:
        """Return the last state, if the game is over and no rule holds the end back."""
        end = ending.find(self, self.table)
        if end is None:
            return None
        if Hooks.gofish_before_end in self.implemented and end.reason != "others-left":
            ending.call_last_decisions(self, self.table)
            self._catch_up()
            if ending.is_held_back(self, end):
                return None
        return ending.finish(self, self.table, end)

    def _offer_turn(self) -> State | None:
        """Return the state in which the seat to move acts, or `None` if something changed."""
        if self.prepared.refills_early and self._refill_out_of_turn():
            return None
        seat = self.turn
        is_empty = not self.hands[seat] or (self.deck.wild_ranks and self.is_empty(seat))
        if self.turn_is_new and (self.pond or not is_empty):
            self.turn_is_new = False
            self.public.append(self.prepared.interned(events.TurnBegan, seat))
            if self.prepared.watches_turns:
                return None
        if is_empty and self.refill(seat):
            return None
        if not is_empty or self.prepared.empty_hand_may_act:
            state = self._state_for(seat)
            if state.legal_actions:
                return state
        self.public.append(self.prepared.interned(events.SatOut, seat))
        self.pass_turn((self.turn + 1) % len(self.hands))
        return None

    def _never_settles(self) -> PluginError:
        suspects = self.prepared.dispatch.blame(
            *LISTING_HOOKS, Hooks.gofish_refill_size, Hooks.gofish_perform, Hooks.gofish_react
        )
        return PluginError(
            "The game never reached a decision: it isn't over, yet no player gets a legal action. "
            f"See {suspects}."
        )

    def refill(self, seat: int) -> Cards:
        """Draw for a hand if it is empty, and return what was drawn."""
        if not self.is_empty(seat) or not self.pond:
            return ()
        count = self.hooks.gofish_refill_size(self.table, seat)
        return self.draw(events.Refilled, seat, 1 if count is None else count)

    def _refill_out_of_turn(self) -> bool:
        """Refill the first empty hand that a rule won't let wait. Return whether one drew."""
        players = len(self.hands)
        for step in range(1, players):
            seat = (self.turn + step) % players
            is_waiting = self.pond and self.is_empty(seat) and seat not in self.left
            if is_waiting and self.hooks.gofish_refills_now(self.table, seat) and self.refill(seat):
                return True
        return False

    def count_scores(self, table: Table) -> tuple[int, ...]:
        """Return each seat's score as the cards now lie."""
        return ending.scores(self, table)

    def _put_decision(self) -> State:
        decision = self.decisions[0]
        state = self._state_for(decision.player)
        if not state.legal_actions:
            suspects = self.prepared.dispatch.blame(Hooks.gofish_choices, Hooks.gofish_objection)
            raise PluginError(
                f"gofish_objection rejected every choice for {decision}. See {suspects}."
            )
        return state

    def _state_for(self, seat: int) -> State:
        """Return the state in which this seat is to act, with its legal actions, if it has any."""
        if self.prepared.old_timing:
            state = ending.freeze_as_first_release(self, self.table, seat, ())
            return attrs.evolve(state, legal_actions=legal_actions(state.view(seat)))
        if not self.scores or self.prepared.has_bonus:
            self.scores = ending.scores(self, self.table)
        if self.decisions or self.left or self.prepared.changes_legal_actions:
            actions = legal_actions(self.freeze(seat, ()).view(seat))
        else:  # no hook would read the view, so none is built
            by_rank = self.prepared.asks_by_rank(seat, standard_targets(seat, self.hands))
            asks: list[Action] = []
            for rank in standard_wants(self.hands[seat]):
                asks += by_rank[rank]
            actions = tuple(asks)
        return self.freeze(seat, actions)


def _move(kind: type[events.Moved], source: Place, to: Place, cards: Cards) -> _Move:
    """Return a move of cards face up and face down, and the seats that lose or gain them."""
    seats = {source, to}.difference(("deck", "pond"))
    return kind(source, to, len(cards), cards), kind(source, to, len(cards), ()), tuple(seats)


def _one_move(kind: type[events.Moved], source: Place, to: Place, rank: str, suit: str) -> _Move:
    return _move(kind, source, to, (Card(rank, suit),))
