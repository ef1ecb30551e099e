"""Sets of cards as bit masks."""

from collections import Counter
from collections.abc import Iterable

from gofish_rules import Book, Card, Rules, View


class Kinds:
    """A bit for each kind of card: each rank, or where suits matter each different card.

    Attributes:
        by_card: Whether suits matter.
        bit: Each card's bit.
        any: The mask of all the kinds.
        copies: How many cards each bit stands for.
        ranks: Each rank's mask.
        cards_of: Each rank's different cards.
        group_of: For any mask, the mask of the group that holds all of its kinds, or else 0.
        most_held: For a group's mask, the most of its cards that a hand can hold without laying
            a book. A group is left out if the rules may let a hand hold all of it.
    """

    def __init__(self, rules: Rules, by_card: bool) -> None:
        cards = dict.fromkeys(rules.deck)
        self.by_card = by_card
        if by_card:
            self.bit = {card: 1 << number for number, card in enumerate(cards)}
        else:
            rank_bits = {rank: 1 << number for number, rank in enumerate(rules.ranks)}
            self.bit = {card: rank_bits[card.rank] for card in cards}
        self.copies = dict(Counter([self.bit[card] for card in rules.deck]))
        self._books: tuple[Book, ...] = ()
        self._unbooked = self.copies
        self.any = union(self.copies)
        self.ranks = dict.fromkeys(rules.ranks, 0)
        self.cards_of: dict[str, list[Card]] = {rank: [] for rank in rules.ranks}
        groups = dict.fromkeys(rules.groups, 0)
        for card, bit in self.bit.items():
            self.ranks[card.rank] |= bit
            self.cards_of[card.rank].append(card)
            groups[rules.group(card)] |= bit
        self.group_of = _GroupOf(list(groups.values()))
        self.most_held: dict[int, int] = {}
        if not rules.implementers("gofish_lays_book"):
            self.most_held = {mask: rules.book_size(group) - 1 for group, mask in groups.items()}
        self._book_sizes: dict[int, int] = {}  # of the groups whose leftovers leave the hands
        if rules.removes_leftovers:
            wild = {rules.group(card) for card in cards if rules.is_wild(card)}
            self._book_sizes = {
                mask: rules.book_size(group) for group, mask in groups.items() if group not in wild
            }

    def named(self, rank: str, suit: str | None) -> int:
        """Return the mask of a rank or of one card, or 0 if no mask stands for exactly that."""
        if suit is None:
            return self.ranks.get(rank, 0)
        if not self.by_card:
            return 0
        return self.bit.get(Card(rank, suit), 0)

    def unseen(self, view: View) -> dict[int, int]:
        """Count each kind's cards that are in the pond or in another seat's hand."""
        if view.books != self._books:  # most moves lay no book
            self._books = view.books
            self._unbooked = self._without(self.copies, *[book.cards for book in view.books])
        return self._without(self._unbooked, view.hand, view.out_of_play)

    def _without(self, counts: dict[int, int], *piles: tuple[Card, ...]) -> dict[int, int]:
        counts, bit, ranks = counts.copy(), self.bit, self.ranks
        for pile in piles:
            for card in pile:
                counts[bit[card] if self.by_card else ranks[card.rank]] -= 1
        return counts

    def leftovers(self, view: View, unseen: dict[int, int]) -> int:
        """Return the kinds that no hand can keep, because too few remain to make a book."""
        leftovers = 0
        for group, size in self._book_sizes.items():
            own = [card for card in view.hand if self.bit[card] & group]
            if len(own) + sum([unseen[bit] for bit in bits_of(group)]) < size:
                leftovers |= group
        return leftovers


class _GroupOf(dict[int, int]):
    """Finds a mask's group the first time that it is looked up."""

    def __init__(self, groups: list[int]) -> None:
        self._groups = groups

    def __missing__(self, mask: int) -> int:
        self[mask] = 0
        for group in self._groups:
            if group & mask:
                if group & mask == mask:
                    self[mask] = group
                break
        return self[mask]


def union(masks: Iterable[int]) -> int:
    """Return the mask of the kinds that are in any of these masks."""
    result = 0
    for mask in masks:
        result |= mask
    return result


def bits_of(mask: int) -> list[int]:
    """Split a mask into its bits."""
    bits = []
    while mask:
        lowest = mask & -mask
        bits.append(lowest)
        mask ^= lowest
    return bits
