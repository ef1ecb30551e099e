"""`apply`: the standard game, top to bottom, with each hook at its step.

A hook that no house rule answers returns `None`, and the standard thing is then done in place.
"""

from collections import Counter

from gofish_rules._core import books, ending
from gofish_rules._core.deck import Cards
from gofish_rules._core.declarations import LAYING, LISTING, declaration_of
from gofish_rules._core.draft import Draft
from gofish_rules._core.hookspecs import HOOKS, Hooks
from gofish_rules._core.legality import (
    asks_for,
    checked_action,
    legal_actions,
    standard_targets,
    standard_wants,
)
from gofish_rules._core.log import gains_since_miss
from gofish_rules._core.state import State, sender_view
from gofish_rules._core.table import MAX_EVENTS
from gofish_rules._values import events
from gofish_rules._values.actions import Action, Ask, Leave
from gofish_rules._values.errors import PluginError, RulesError, safe_repr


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
        action = checked_action(sender_view(state, getattr(action, "player", None)), action)
        is_interrupt = type(action) is not Ask and action not in state.legal_actions
    move: Move = (state.rules._move_class or Move)(state, action, is_interrupt)
    return move.play(action)


class Move(Draft):
    """The steps from one action to the next decision, numbered as in docs/hooks.md."""

    __slots__ = ()

    def play(self, action: Action | None) -> State:
        """Carry out an action, or with `None` only settle the deal, and return the next state."""
        if type(action) is Ask:
            self.ask(action)
        elif type(action) is Leave:
            self.leave(action.player)
        elif action is not None:
            self.plugins.owner_of(action).gofish_perform(self.table, action)
        state = self.settle()
        self.is_over = True
        del self.table  # it refers back to the move, and a cycle is slow to collect
        return state

    def settle(self) -> State:
        """Go on until someone must act, or the game is over. After any change, start again."""
        while len(self.public) <= MAX_EVENTS:
            self.lay_books_and_react()
            if end := self.find_end():
                return self.finish(end)
            if self.possible_books:  # a hook about the end has moved cards
                continue
            if self.decisions and (choices := self.list_choices()):
                return self.freeze(self.decisions[0].player, choices)
            seat = self.turn
            if self.refill_out_of_turn() or self.begin_turn(seat) or self.refill(seat):
                continue
            if actions := self.list_actions(seat):
                return self.freeze(seat, actions)
            self.sit_out(seat)
        raise self.never_settles()

    # 1. A player leaves

    def leave(self, seat: int) -> None:
        """Take a seat out of the game."""
        self.left = tuple(sorted([*self.left, seat]))
        self.public.append(events.Left(seat))
        if seat == self.turn or any(decision.player == seat for decision in self.decisions):
            self.decisions = ()
        self.hooks.gofish_leave(self.table, seat)
        self.skip_leavers()

    def skip_leavers(self) -> bool:
        """Take the turn, decisions and cards from those who have left. Say if any cards moved."""
        self.decisions = tuple(d for d in self.decisions if d.player not in self.left)
        while self.turn in self.left:
            self.pass_turn((self.turn + 1) % len(self.hands))
        holders = [seat for seat in self.left if self.hands[seat]]
        for seat in holders:
            self.put_back(seat, self.hands[seat], secret=True)
            self.shuffle_pond()
        return bool(holders)

    # 2 and 3. An ask is answered, and the asker keeps or passes the turn

    def ask(self, ask: Ask) -> None:
        """Log an ask, have it answered, and then fish or go again."""
        asked = self.cache.interned(events.Asked, ask.player, ask.target, ask.rank, ask.suit)
        self.public.append(asked)
        if Hooks.gofish_answer in self.implemented:
            self.hooks.gofish_answer(self.table, ask)
        else:
            self.conclude(ask, self.answer(ask))

    def answer(self, ask: Ask) -> bool:
        """Have each asked player hand over or refuse. Return whether any card moved."""
        if type(ask.target) is int:
            return self.hand_over(ask.target, ask)
        players = len(self.hands)
        hits = [self.hand_over((ask.player + step) % players, ask) for step in range(1, players)]
        return any(hits)

    def hand_over(self, seat: int, ask: Ask) -> bool:
        """Have one player hand over or refuse. Return whether any card moved."""
        held: Cards = ()
        rank = ask.rank
        for card in self.hands[seat]:
            if card.rank == rank and ask.matches(card):  # the first test saves most of the calls
                held += (card,)
        if not held:
            if seat not in self.left:
                self.public.append(self.cache.interned(events.Refused, seat, rank, ask.suit))
            return False
        cards = self.hooks.gofish_hand_over(self.table, ask, held)
        if cards is None:
            cards = held if ask.suit is None else held[:1]
        self.give(seat, ask.player, tuple(cards))
        return True

    def conclude(self, ask: Ask, hit: bool) -> None:
        """Finish an answered ask: fish if it missed, lay books, and keep or pass the turn."""
        drawn = () if hit else self.fish(ask)
        self.lay_books()
        if hit:
            again = self.hooks.gofish_again_after_hit(self.table, ask) is not False
        else:
            again = self.hooks.gofish_again_after_miss(self.table, ask, drawn) is True
        if not again:
            self.end_turn(ask)

    def fish(self, ask: Ask) -> Cards:
        """Draw for an ask that missed, and return the catch."""
        self.public.append(self.cache.interned(events.Missed, ask.player, ask.rank, ask.suit))
        if Hooks.gofish_fish in self.implemented:
            self.hooks.gofish_fish(self.table, ask)
            gained = Counter(gains_since_miss(self.latest(), ask.player))
            drawn = tuple((gained & Counter(self.hands[ask.player])).elements())
        else:
            drawn = self.draw(events.Drew, ask.player, 1)
        for card in drawn:
            if self.hooks.gofish_shows_catch(ask, card):
                self.public.append(events.ShowedCatch(ask.player, 1, (card,)))
        return drawn

    def end_turn(self, ask: Ask) -> None:
        """Pass the turn on from the asker."""
        seat = self.hooks.gofish_next_player(self.table, ask)
        if seat is None:
            seat = (ask.player + 1) % len(self.hands)
            if self.passed_by and seat != self.turn:
                raise PluginError(
                    f"{self.passed_by} called table.pass_turn, but the ask then passes the turn "
                    "to the next seat. Return the seat from gofish_next_player instead."
                )
        self.pass_turn(seat)

    # 4. Books go down, and the rules react

    def lay_books_and_react(self) -> None:
        """Lay books, let the rules react to each new event, and keep leavers out of play."""
        self.lay_books()
        while Hooks.gofish_react in self.implemented and (news := self.latest()[self.reacted :]):
            self.reacted += len(news)
            for event in news:
                if self.count_events() >= MAX_EVENTS:
                    raise self.never_settles()
                self.react(event)
        if self.left and self.skip_leavers():
            self.lay_books_and_react()

    def react(self, event: events.Event) -> None:
        """Let the rules react to one event, and lay any books that come of it."""
        before = self.count_events(), self.notes, self.turn, self.decisions
        self.hooks.gofish_react(self.table, event)
        if before != (self.count_events(), self.notes, self.turn, self.decisions):
            self.lay_books()

    def lay_books(self) -> None:
        """Lay every book that has formed and that no rule holds back."""
        if LAYING not in self.steps:
            if self.possible_books:
                books.lay_whole_groups(self)
        elif Hooks.gofish_lays_book not in self.implemented:
            books.lay_changed(self)
        else:
            while books.offer_each(self) and self.count_events() <= MAX_EVENTS:
                pass  # one book can change a rule's answer about another
            books.remove_leftovers(self)

    # 5. The game ends

    def find_end(self) -> ending.End | None:
        """Return why the game is over, if it is and no rule holds the end back."""
        may_end_early = (
            self.left or self.deck.has_leftovers or Hooks.gofish_ending in self.implemented
        )
        if not may_end_early and (self.pond or self.hands[self.turn]):
            return None
        end = ending.find(self)
        if (
            end is None
            or end.reason == "others-left"
            or Hooks.gofish_before_end not in self.implemented
        ):
            return end
        if not self.has_last_decisions():
            self.hooks.gofish_before_end(self.table)
        self.lay_books_and_react()
        if not self.has_last_decisions():
            return end
        ending.hold_back(self, end)
        return None

    def has_last_decisions(self) -> bool:
        """Keep only the decisions of rules that may hold the end back. Say if any remain."""
        holders, owners = self.plugins.implementers[Hooks.gofish_before_end], self.plugins.owners
        self.decisions = tuple(d for d in self.decisions if owners[type(d)] in holders)
        return bool(self.list_choices())

    def finish(self, end: ending.End) -> State:
        """Pick the winners, and return the last state."""
        winners = ending.winners_of(self, end)
        self.scores, self.decisions = self.count_scores(self.table), ()
        self.public.append(events.Ended(winners, self.scores, end.reason, end.rule))
        return self.freeze(None, (), winners)

    # 6. A decision is put to its seat

    def list_choices(self) -> tuple[Action, ...]:
        """Return the actions that answer the first open decision. Drop any that has none."""
        while self.decisions:
            decision, seat = self.decisions[0], self.decisions[0].player
            if actions := self.list_actions(seat):
                return actions
            if Hooks.gofish_objection in self.implemented:
                view = self.freeze(seat, ()).view(seat)
                if self.plugins.owner_of(decision).gofish_choices(view, decision):
                    suspects = self.plugins.blame(Hooks.gofish_choices, Hooks.gofish_objection)
                    raise PluginError(
                        f"gofish_objection rejected every choice for {decision}. See {suspects}."
                    )
            self.decisions = self.decisions[1:]
        return ()

    # 7. The turn begins, or an empty hand refills

    def refill_out_of_turn(self) -> bool:
        """Refill the first empty hand that a rule says draws out of turn. Say if one did."""
        if Hooks.gofish_refills_now not in self.implemented:
            return False
        players = len(self.hands)
        for step in range(1, players):
            seat = (self.turn + step) % players
            is_waiting = self.pond and self.is_empty(seat) and seat not in self.left
            if is_waiting and self.hooks.gofish_refills_now(self.table, seat) and self.refill(seat):
                return True
        return False

    def begin_turn(self, seat: int) -> bool:
        """Begin a new turn. Return whether one began, since a rule may respond to that."""
        if not self.turn_is_new or (not self.pond and self.is_empty(seat)):
            return False
        self.turn_is_new = False
        self.public.append(self.cache.interned(events.TurnBegan, seat))
        return True

    def refill(self, seat: int) -> Cards:
        """Draw for a hand if it is empty, and return what was drawn."""
        if not self.pond or not self.is_empty(seat):
            return ()
        count = self.hooks.gofish_refill_size(self.table, seat)
        return self.draw(events.Refilled, seat, 1 if count is None else count)

    # 8. The seat's actions are listed, or it sits out

    def list_actions(self, seat: int) -> tuple[Action, ...]:
        """Return what a seat may do now, having brought the scores up to date for its view."""
        if self.is_empty(seat) and not self.decisions and not self.may_act_without_cards():
            return ()
        if not self.scores or Hooks.gofish_bonus in self.implemented:
            self.scores = self.count_scores(self.table)
        if self.decisions or self.left or LISTING in self.steps:
            return legal_actions(self.freeze(seat, ()).view(seat))
        # No hook would read the view, so none is built.
        targets, wants = standard_targets(seat, self.hands), standard_wants(self.hands[seat])
        if wild := self.deck.wild_ranks:
            wants = [rank for rank in wants if rank not in wild]
        return asks_for(self.cache, seat, targets, wants)

    def may_act_without_cards(self) -> bool:
        """Return whether a rule may give an empty hand something to do."""
        return not self.implemented.isdisjoint((Hooks.gofish_wants, Hooks.gofish_actions))

    def sit_out(self, seat: int) -> None:
        """Skip a seat that has nothing to do."""
        self.public.append(self.cache.interned(events.SatOut, seat))
        self.pass_turn((self.turn + 1) % len(self.hands))

    def never_settles(self) -> PluginError:
        """Return the error for rules that loop without ever giving a player a move."""
        listing = [hook for hook in HOOKS.values() if LISTING in declaration_of(hook).steps]
        suspects = self.plugins.blame(
            *listing, Hooks.gofish_refill_size, Hooks.gofish_perform, Hooks.gofish_react
        )
        return PluginError(
            "The game never reached a decision: it isn't over, yet no player gets a legal action. "
            f"See {suspects}."
        )
