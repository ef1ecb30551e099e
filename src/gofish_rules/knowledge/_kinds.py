"""Sets of cards as bit masks."""

from collections import Counter, defaultdict

from gofish_rules._core.rules import Rules
from gofish_rules._core.view import View
from gofish_rules._values.cards import Card


class Kinds:
    """A bit for each kind of card: each rank, or where suits matter each different card."""

    def __init__(self, rules: Rules, by_card: bool) -> None:
        cards = dict.fromkeys(rules.deck)
        numbers = {rank: number for number, rank in enumerate(rules.ranks)}
        self.by_card = by_card
        self.bit = {
            card: 1 << (number if by_card else numbers[card.rank])
            for number, card in enumerate(cards)
        }
        self.count = len(cards if by_card else numbers)
        self.any = (1 << self.count) - 1
        self.copies = Counter(self.bit[card] for card in rules.deck)
        self.cards_of: dict[str, list[Card]] = defaultdict(list)
        self.ranks: dict[str, int] = defaultdict(int)
        groups: dict[str, int] = defaultdict(int)
        for card, bit in self.bit.items():
            self.cards_of[card.rank].append(card)
            self.ranks[card.rank] |= bit
            groups[rules.group(card)] |= bit
        self._books = {
            bit: (groups[rules.group(card)], rules.book_size(rules.group(card)))
            for card, bit in self.bit.items()
        }

    def asked(self, rank: str, suit: str | None) -> int:
        """Return the kinds that answer an ask."""
        return self.ranks.get(rank, 0) if suit is None else self.bit.get(Card(rank, suit), 0)

    def book_of(self, mask: int) -> tuple[int, int] | None:
        """Return the group that holds all of these kinds, and its book size, if one does."""
        book = self._books.get(mask & -mask)
        return book if book and not mask & ~book[0] else None

    def unseen(self, view: View) -> Counter[int]:
        """Count each kind's cards that are in the pond or in another seat's hand."""
        unseen, bit = self.copies.copy(), self.bit
        for pile in (view.hand, view.out_of_play, *(book.cards for book in view.books)):
            for card in pile:
                unseen[bit[card]] -= 1
        return unseen
