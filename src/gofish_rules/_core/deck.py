"""A game's cards: their order, and how they make books."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gofish_rules._core.answers import MAX_DECK
from gofish_rules._core.dispatch import Dispatch
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import RulesError


class Deck:
    """The answers to the hooks about cards, checked and laid out for quick look-up."""

    def __init__(self, hooks: Dispatch) -> None:
        cards: list[Card] = [*hooks.deck()]
        for extra_cards in hooks.extra_cards.values():
            cards += extra_cards() or ()
        makers = hooks.blame("gofish_deck", "gofish_extra_cards")
        if not 0 < len(cards) <= MAX_DECK:
            raise RulesError(f"A deck has 1 to {MAX_DECK:,} cards; {makers} made {len(cards):,}.")

        self.ranks = _numbered(card.rank for card in cards)
        suits = self._suits = _numbered(card.suit for card in cards)
        self.cards = tuple(sorted(cards, key=lambda c: (self.ranks[c.rank], suits[c.suit])))
        self.order = {card: place for place, card in enumerate(self.cards)}
        self.by_name = {str(card): card for card in self.order}
        if len(self.by_name) < len(self.order):
            twin = next(card for card in self.order if self.by_name[str(card)] != card)
            raise RulesError(f"Two different cards from {makers} are both written {twin}.")

        self.groups: dict[Card, str] = {card: hooks.group(card) for card in self.order}
        self.groups_are_ranks = all(card.rank == group for card, group in self.groups.items())
        self.book_sizes: dict[str, int] = {
            group: hooks.book_size(group) or different
            for group, different in Counter(self.groups.values()).items()
        }
        self._smallest_book = min(self.book_sizes.values())
        self.book_values: dict[str, int] = {
            group: hooks.book_value(group) for group in self.book_sizes
        }
        if problem := self.leftover(self.cards):
            deciders = hooks.blame(
                "gofish_deck", "gofish_extra_cards", "gofish_group", "gofish_book_size"
            )
            raise RulesError(
                f"The deck can't be booked: {problem}. See {deciders}."
                " A custom-deck with other suits or packs may fit."
            )

    def sort(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Put cards in deck order."""
        return tuple(sorted(cards, key=self.order.__getitem__))

    def insert(self, hand: tuple[Card, ...], card: Card) -> tuple[tuple[Card, ...], str | None]:
        """Return a hand with one more card, and its group if that may now have a book."""
        ranks, suits, rank = self.ranks, self._suits, card.rank
        number, at, alike = ranks[rank], 0, 0
        for held in hand:
            if held.rank == rank:
                alike += 1
                if suits[held.suit] < suits[card.suit]:
                    at += 1
            elif ranks[held.rank] < number:
                at += 1
            else:
                break
        group = rank if self.groups_are_ranks else self.groups[card]
        ripe = not self.groups_are_ranks or alike + 1 >= self.book_sizes[group]
        return hand[:at] + (card,) + hand[at:], group if ripe else None  # noqa: RUF005 (quicker)

    def ripe_groups(self, hands: Sequence[tuple[Card, ...]]) -> tuple[tuple[int, str], ...]:
        """Return each seat and group with enough cards for a book, in seat and deck order."""
        ripe = []
        for seat, hand in enumerate(hands):
            groups = [card.rank if self.groups_are_ranks else self.groups[card] for card in hand]
            distinct = dict.fromkeys(groups)
            if len(hand) - len(distinct) + 1 < self._smallest_book:
                continue
            for group in distinct:
                if groups.count(group) >= self.book_sizes[group]:
                    ripe.append((seat, group))
        return tuple(ripe)

    def of_group(self, hand: tuple[Card, ...], group: str) -> tuple[Card, ...]:
        """Return a hand's cards of one group."""
        if self.groups_are_ranks:
            return tuple([card for card in hand if card.rank == group])
        return tuple([card for card in hand if self.groups[card] == group])

    def leftover(self, cards: Iterable[Card]) -> str | None:
        """Say why these cards can't all end up in books, if they can't."""
        for group, count in Counter(self.groups[card] for card in cards).items():
            if count % (size := self.book_sizes[group]):
                return f"there are {count} of {group!r}, and a book takes {size}"
        return None


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}
