"""`new_game`, and the other ways to build a state that no move leads to."""

from collections import Counter
from itertools import chain
from typing import Any

import attrs

from gofish_rules._core import chance
from gofish_rules._core.legality import legal_actions
from gofish_rules._core.log import Log, latest_first
from gofish_rules._core.move import Move
from gofish_rules._core.rules import Rules, rules_or_standard
from gofish_rules._core.state import Hidden, Note, Start, State
from gofish_rules._core.view import View, seen_of
from gofish_rules._values import events
from gofish_rules._values.arguments import is_index
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import RulesError, safe_repr


def new_game(
    players: int, rules: Rules | None = None, *, seed: int | str | None = None, first: int = 0
) -> State:
    """Shuffle, deal, and lay any books that were dealt.

    Args:
        players: How many seats there are.
        rules: The rules; by default, the standard game.
        seed: One seed gives one deal, on every machine and in every release. The default is
            128 random bits. Players who can guess the seed can work out every hand.
        first: The seat that starts.

    Raises:
        RulesError: If the game can't be set up.

    Examples:
        >>> gf.new_game(4, gf.house_rules("kids"), seed=1).to_act
        0
    """
    rules, seed = rules_or_standard(rules), chance.seed_text(seed)
    return _deal_from(chance.shuffled(rules.deck, seed, "deal"), players, rules, seed, first)


def numbered_deal(rules: Rules, players: int, seed: str, number: int) -> State:
    """Return one deal of a match or an environment. The kernel deals the same cards."""
    key = chance.deal_key(seed)
    cards = chance.quickly_shuffled(rules.deck, key, number)
    return _deal_from(cards, players, rules, f"{key}/{number}", 0)


def _deal_from(pond: tuple[Card, ...], players: int, rules: Rules, seed: str, first: int) -> State:
    """Deal a shuffled deck from the top, a whole hand at a time."""
    sizes = rules.hand_sizes(players)
    hands = []
    for size in sizes:
        hands.append(rules._prepared.deck.sort(pond[:size]))
        pond = pond[size:]
    return begin(rules, Start(tuple(hands), pond, (), first_seat(first, len(sizes))), seed)


def first_seat(seat: object, players: int) -> int:
    """Check the seat that is to start."""
    if not is_index(seat, players):
        raise RulesError(
            f"The first to move is a seat from 0 to {players - 1}, not {safe_repr(seat)}."
        )
    return int(seat)


def begin(rules: Rules, start: Start, seed: str) -> State:
    """Build the first state from checked hands: log the deal, lay books and refill."""
    players = len(start.hands)
    no_log: Any = None
    undealt = State(
        rules=rules,
        hands=start.hands,
        pond=start.pond,
        books=start.books,
        out_of_play=_out_of_play(rules, start),
        scores=(0,) * players,
        turn=start.turn,
        to_act=start.turn,
        winners=(),
        move=0,
        left=(),
        legal_actions=(),
        hidden=Hidden(
            decisions=(),
            notes=(),
            turn_is_new=True,
            public=no_log,
            private=(None,) * players,
            record=Log((None, start)),
            seed=seed,
            rolls=0,
        ),
    )
    move: Move = (rules._move_class or Move)(undealt, None)
    move.public.append(events.Began(players, len(start.pond), start.books, undealt.out_of_play))
    for seat, hand in enumerate(start.hands):
        move.log_transfer(events.Dealt, "deck", seat, hand)
    move.look_for_books()
    return move.play(None)


def _out_of_play(rules: Rules, start: Start) -> tuple[Card, ...]:
    if sum(map(len, start.hands)) + len(start.pond) == len(rules.deck):
        return ()
    in_play = chain(*start.hands, start.pond, *(book.cards for book in start.books))
    return tuple((Counter(rules.deck) - Counter(in_play)).elements())


def guessed_state(view: View, hands: list[list[Card]], pond: list[Card], seed: str) -> State:
    """Return the state that a view would come from, were the hidden cards these."""
    seen, seats = seen_of(view), range(len(hands))
    began = (
        event.player for event in latest_first(seen.public) if isinstance(event, events.TurnBegan)
    )
    state = State(
        rules=view.rules,
        hands=tuple(map(view.rules._prepared.deck.sort, hands)),
        pond=tuple(pond),
        books=view.books,
        out_of_play=view.out_of_play,
        scores=view.scores,
        turn=view.turn,
        to_act=view.to_act,
        winners=view.winners,
        move=view.move,
        left=view.left,
        legal_actions=view.legal_actions,
        hidden=Hidden(
            decisions=seen.decisions,
            notes=tuple(Note(key, value, None) for key, value in seen.notes),
            turn_is_new=next(began, None) != view.turn,
            public=seen.public,
            private=tuple(seen.private if seat == view.seat else None for seat in seats),
            record=None,
            seed=seed,
            rolls=0,
        ),
    )
    if state.is_over or state.legal_actions:
        return state
    return attrs.evolve(state, legal_actions=legal_actions(state.view(state.to_act)))
