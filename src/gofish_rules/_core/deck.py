"""A game's cards: their order, and how they make books."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from types import MappingProxyType

import attrs

from gofish_rules._core.hookspecs import Hooks
from gofish_rules._core.plugins import Plugins
from gofish_rules._values.cards import MAX_DECK, RANKS, SUITS, Card
from gofish_rules._values.errors import RuleConflict, RulesError

Cards = tuple[Card, ...]

_MAKERS = (Hooks.gofish_deck, Hooks.gofish_extra_cards, Hooks.gofish_wild_cards)

_RANK = attrgetter("rank")


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class Deck:
    """The answers to the hooks about cards, checked and laid out for quick look-up."""

    cards: Cards
    ranks: tuple[str, ...]
    rank_numbers: Mapping[str, int]
    suit_numbers: Mapping[str, int]
    order: Mapping[Card, int]
    by_name: Mapping[str, Card]
    groups: Mapping[Card, str]
    groups_are_ranks: bool
    book_sizes: Mapping[str, int]
    book_values: Mapping[str, int]
    wild_ranks: frozenset[str]
    has_leftovers: bool  # whether cards can remain that make no book
    removes_leftovers: bool

    def sort(self, cards: Iterable[Card]) -> Cards:
        """Put cards in deck order."""
        return tuple(sorted(cards, key=self.order.__getitem__))

    def insert(self, hand: Cards, card: Card) -> tuple[Cards, int]:
        """Return a hand with one more card, and how many cards of that rank it then has."""
        rank, numbers = card.rank, self.rank_numbers
        number, place, alike = numbers[rank], 0, 1
        for held in hand:
            if held.rank == rank:
                alike += 1
                if self.suit_numbers[held.suit] < self.suit_numbers[card.suit]:
                    place += 1
            elif numbers[held.rank] < number:
                place += 1
            else:
                break
        return hand[:place] + (card,) + hand[place:], alike  # noqa: RUF005 (quicker)

    def of_group(self, hand: Cards, group: str) -> Cards:
        """Return a hand's cards of one group."""
        if self.groups_are_ranks:
            return tuple([card for card in hand if card.rank == group])
        return tuple([card for card in hand if self.groups[card] == group])

    @property
    def group(self) -> Callable[[Card], str]:
        """A function that gives a card's group. Reading a rank is quicker than hashing a card."""
        return _RANK if self.groups_are_ranks else self.groups.__getitem__

    def full_groups(self, cards: Iterable[Card]) -> list[str]:
        """Return the groups that have enough of these cards for a book, in order of appearance."""
        counts = Counter(map(self.group, cards))
        return [group for group, count in counts.items() if count >= self.book_sizes[group]]

    def leftover(self, cards: Iterable[Card]) -> str | None:
        """Say why these cards can't all end up in books, if they can't."""
        for group, count in Counter(self.groups[card] for card in cards).items():
            if count % (size := self.book_sizes[group]):
                return f"there are {count} of {group!r}, and a book takes {size}"
        return None


def deck_for(plugins: Plugins) -> Deck:
    """Ask the rules about their cards."""
    hooks = plugins.hooks
    wild_cards = tuple(hooks.gofish_wild_cards() or ())
    listed = _cards(plugins, wild_cards)
    ranks = _numbered(card.rank for card in listed)
    suits = _numbered(card.suit for card in listed)
    cards = tuple(sorted(listed, key=lambda card: (ranks[card.rank], suits[card.suit])))
    wild = frozenset(card.rank for card in wild_cards)
    groups = {
        card: card.rank if card.rank in wild else hooks.gofish_group(card) or card.rank
        for card in dict.fromkeys(cards)
    }
    counts = Counter(groups[card] for card in cards)
    sizes, values = {}, {}
    for group, different_cards in Counter(groups.values()).items():
        if group in wild:
            sizes[group], values[group] = counts[group] + 1, 1
        else:
            sizes[group] = hooks.gofish_book_size(group) or different_cards
            value = hooks.gofish_book_value(group)
            values[group] = 1 if value is None else value
    mixes_groups = bool(plugins.implementers[Hooks.gofish_mixed_books])
    for group, count in counts.items():
        if count < sizes[group] and group not in wild and not mixes_groups:
            deciders = plugins.blame(*_MAKERS, Hooks.gofish_group, Hooks.gofish_book_size)
            raise RulesError(
                f"The deck has {count} of {group!r}, and a book takes {sizes[group]}. "
                f"See {deciders}. A custom-deck with other suits or packs may fit.",
                reason="small-group",
                details={"name": group, "count": count, "size": sizes[group]},
            )
    return Deck(
        cards=cards,
        ranks=tuple(ranks),
        rank_numbers=MappingProxyType(ranks),
        suit_numbers=MappingProxyType(suits),
        order=MappingProxyType({card: place for place, card in enumerate(cards)}),
        by_name=MappingProxyType({str(card): card for card in groups}),
        groups=MappingProxyType(groups),
        groups_are_ranks=all(card.rank == group for card, group in groups.items()),
        book_sizes=MappingProxyType(sizes),
        book_values=MappingProxyType(values),
        wild_ranks=wild,
        has_leftovers=mixes_groups or any(counts[group] % sizes[group] for group in counts),
        removes_leftovers=bool(hooks.gofish_removes_leftovers()),
    )


def _cards(plugins: Plugins, wild_cards: Cards) -> list[Card]:
    base = plugins.hooks.gofish_deck()
    if base is None:
        base = [Card(rank, suit) for rank in RANKS for suit in SUITS]
    cards = [*base, *(plugins.hooks.gofish_extra_cards() or ())]
    makers = plugins.blame(*_MAKERS)
    if taken := {card.rank for card in cards} & {card.rank for card in wild_cards}:
        names = [name for hook in _MAKERS for name in plugins.implementers[hook]]
        raise RuleConflict(
            f"The rank {min(taken)!r} can't be both wild and ordinary. See {makers}.",
            first=names[max(0, len(names) - 2)],
            second=names[-1],
            about="wild_cards",
        )
    cards += wild_cards
    if not 0 < len(cards) <= MAX_DECK:
        raise RulesError(f"A deck has 1 to {MAX_DECK:,} cards; {makers} made {len(cards):,}.")
    by_name: dict[str, Card] = {}
    for card in cards:
        if by_name.setdefault(str(card), card) != card:
            raise RulesError(f"Two different cards from {makers} are both written {card}.")
    return cards


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}
