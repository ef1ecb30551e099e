"""The start of a game: a shuffled deal, or a position that someone has written out."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import chain
from typing import Any

import attrs

from gofish_rules._core import chance
from gofish_rules._core.deck import Deck
from gofish_rules._core.legality import legal_actions
from gofish_rules._core.log import Log, latest_first
from gofish_rules._core.move import Move
from gofish_rules._core.rules import Rules, rules_or_standard, why_no_start, why_no_table
from gofish_rules._core.state import Hidden, Note, Start, State
from gofish_rules._core.view import View, seen_of
from gofish_rules._values import events
from gofish_rules._values.arguments import is_index
from gofish_rules._values.cards import Book, Card, Notation, as_str
from gofish_rules._values.errors import RulesError, safe_repr, suggestion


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
    """Return a state that has this view, with these cards in the hands and the pond."""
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


Pile = str | Sequence[Card | str]


def position(
    hands: Sequence[Pile],
    pond: Pile = "",
    *,
    rules: Rules | None = None,
    turn: int = 0,
    seed: int | str | None = 0,
    books: Sequence[Pile] = (),
) -> State:
    """Set up a game card by card, then lay books and refill as a deal does.

    A pile is text such as `"7 9 10H"`, or a list of names or `Card`s. A bare rank takes its first
    unused suit. Other notations, such as `Th` and `10♥`, are read too. Cards that aren't named are
    out of play, and every seat knows which those are.

    Args:
        hands: A pile for each seat.
        pond: The pond, top first.
        rules: The rules; by default, the standard game.
        turn: The seat to move.
        seed: For house rules that use chance.
        books: For each seat, the books that it has laid: each one's rank, group or cards.

    Returns:
        The first state in which someone must act, or in which the game is over.

    Raises:
        RulesError: If no game could be played from there.

    Examples:
        >>> print(*gf.position(["7 9♥", "7H"], pond="9 7 9 7 9").hands[0])
        7C 9H
    """
    rules = rules_or_standard(rules)
    if not _is_list(hands) or not _is_list(books):
        raise RulesError('hands and books are lists with an entry for each seat: ["7 9", "7H"].')
    if problem := why_no_table(rules, len(hands)):
        raise RulesError(problem)
    if len(books) > len(hands):
        raise RulesError(f"There are books for {len(books)} seats, but only {len(hands)} hands.")

    deck = rules._prepared.deck
    in_play = [_read(deck, pile) for pile in (*hands, pond)]
    laid = [_read(deck, pile, as_books=True) for pile in books]
    unused = _UnusedCards(deck, [item for item in chain(*in_play, *laid) if isinstance(item, Card)])
    *dealt, stock = [tuple(map(unused.card, pile)) for pile in in_play]
    start = Start(
        tuple(map(deck.sort, dealt)),
        stock,
        tuple(book for seat, pile in enumerate(laid) for book in unused.books(seat, pile)),
        first_seat(turn, len(hands)),
    )
    if not deck.has_leftovers and (problem := deck.leftover(chain(*dealt, stock))):
        raise RulesError(f"The position can't be played out: {problem}.")
    if error := why_no_start(rules, tuple(map(len, dealt)), len(stock)):
        raise error
    return begin(rules, start, chance.seed_text(seed))


def _is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _read(deck: Deck, pile: Pile, *, as_books: bool = False) -> list[Card | str]:
    """Return a pile's items: a `Card` where it names one, and otherwise a rank or a group."""
    if not isinstance(pile, str) and not _is_list(pile):
        raise RulesError(
            f'Write cards as text, like "7 9 10H", or as a list, not {safe_repr(pile)}.'
        )
    bare = deck.book_sizes if as_books else deck.ranks
    items: list[Card | str] = []
    for item in pile.split() if isinstance(pile, str) else pile:
        if isinstance(item, str) and item in bare:
            items.append(as_str(item))
        elif isinstance(item, str) and item in deck.by_name:
            items.append(deck.by_name[item])
        elif isinstance(item, Card) and deck.by_name.get(str(item)) == item:
            items.append(deck.by_name[str(item)])
        elif isinstance(item, str) and (found := _in_other_notation(deck, item, bare)):
            items.append(found)
        else:
            what = "group" if as_books and not deck.groups_are_ranks else "rank"
            hint = suggestion(item.upper(), deck.by_name) if isinstance(item, str) else ""
            raise RulesError(f"This deck has no card or {what} {safe_repr(item)}.{hint}")
    return items


def _in_other_notation(deck: Deck, text: str, bare: Container[str]) -> Card | str | None:
    notation = Notation(deck.cards)
    rank = notation.rank(text)
    return notation.card(text) or (rank if rank and rank in bare else None)


class _UnusedCards:
    """The cards that the position hasn't used yet."""

    def __init__(self, deck: Deck, named: list[Card]) -> None:
        self.deck = deck
        if overused := list(Counter(named) - Counter(deck.cards)):
            raise RulesError(f"The position uses {overused[0]} more often than the deck has it.")
        self.unused = list((Counter(deck.cards) - Counter(named)).elements())

    def card(self, item: Card | str) -> Card:
        if isinstance(item, Card):
            return item
        return self._take([card for card in self.unused if card.rank == item], 1, item)[0]

    def books(self, seat: int, pile: list[Card | str]) -> list[Book]:
        groups, sizes = self.deck.groups, self.deck.book_sizes
        cards: list[Card] = []
        for item in pile:
            if isinstance(item, Card):
                cards.append(item)
            else:
                spare = [card for card in self.unused if groups[card] == item]
                cards += self._take(spare, sizes[item], item)
        books = []
        while cards:
            group = groups[cards[0]]
            book, cards = cards[: sizes[group]], cards[sizes[group] :]
            if [groups[card] for card in book] != [group] * sizes[group]:
                raise RulesError(f"{' '.join(map(str, book))} isn't a whole book.")
            books.append(Book(seat, group, self.deck.sort(book)))
        return books

    def _take(self, spare: list[Card], count: int, name: str) -> list[Card]:
        if len(spare) < count:
            raise RulesError(f"The position uses more cards of {name!r} than the deck has.")
        for card in spare[:count]:
            self.unused.remove(card)
        return spare[:count]
