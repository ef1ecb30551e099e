"""`position`: a game set up card by card."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import chain

from gofish_rules._core import chance
from gofish_rules._core.deal import begin, first_seat
from gofish_rules._core.deck import Deck
from gofish_rules._core.rules import (
    Rules,
    rules_or_standard,
    why_no_start,
    why_no_table,
)
from gofish_rules._core.state import Start, State
from gofish_rules._values.cards import Book, Card, plain_text
from gofish_rules._values.errors import RulesError, safe_repr, suggestion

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
    box = _Box(deck, [item for item in chain(*in_play, *laid) if isinstance(item, Card)])
    *dealt, stock = [tuple(map(box.card, pile)) for pile in in_play]
    start = Start(
        tuple(map(deck.sort, dealt)),
        stock,
        tuple(book for seat, pile in enumerate(laid) for book in box.books(seat, pile)),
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
    """Turn a pile into the deck's cards and, for what is left open, ranks or groups."""
    if not isinstance(pile, str) and not _is_list(pile):
        raise RulesError(
            f'Write cards as text, like "7 9 10H", or as a list, not {safe_repr(pile)}.'
        )
    bare = deck.book_sizes if as_books else deck.ranks
    items: list[Card | str] = []
    for item in pile.split() if isinstance(pile, str) else pile:
        if isinstance(item, str) and item in bare:
            items.append(plain_text(item))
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
    from gofish_rules._values.cards import Notation  # most positions don't need it

    notation = Notation(deck.cards)
    rank = notation.rank(text)
    return notation.card(text) or (rank if rank and rank in bare else None)


class _Box:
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
