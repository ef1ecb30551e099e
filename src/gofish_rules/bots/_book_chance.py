"""The chance of a book that a hint may state. A bot can act on a guess, and a hint can't."""

from collections import Counter
from itertools import combinations

from gofish_rules import Ask, View
from gofish_rules._shipped import is_shipped
from gofish_rules.bots._options import cards_needed
from gofish_rules.knowledge import Knowledge

_MOST_CARDS = 8
"""Of more unseen cards than this, there are too many sets to try each for a book."""


def known_chance_of_book(view: View, knowledge: Knowledge, ask: Ask) -> float | None:
    """Return the chance that the answer to an ask lays a book, or `None` if it is unknown."""
    rules = view.rules
    if not knowledge.at_most(ask.target, ask.rank, ask.suit):
        return 0.0
    if rules.implementers("gofish_lays_book") or rules.implementers("gofish_answer"):
        return None
    needed = _cards_surely_needed(view, ask)
    if needed is None:
        return None
    chance = knowledge.chance(ask.target, ask.rank, ask.suit, count=needed)
    if needed == 1 or not chance:
        return chance
    givers = [v for v in rules.variants if v.name in rules.implementers("gofish_hand_over")]
    if givers and not is_shipped(type(givers[0])):
        return None  # there is no telling how many it hands over
    if givers or ask.suit is not None:  # one card comes from each player who is asked
        return 0.0 if isinstance(ask.target, int) or len(view.hand_sizes) == 2 else None
    return chance


def _cards_surely_needed(view: View, ask: Ask) -> int | None:
    """Return how many matching cards make a book, or `None` if it matters which they are."""
    rules = view.rules
    if not rules.implementers("gofish_mixed_books") and not rules.implementers("gofish_group"):
        return cards_needed(view, ask.rank)
    seen = [*view.hand, *view.out_of_play, *(card for book in view.books for card in book.cards)]
    unseen = [*(Counter(filter(ask.matches, rules.deck)) - Counter(seen)).elements()]
    if len(unseen) > _MOST_CARDS:
        return None
    for count in range(1, len(unseen) + 1):
        books = [rules.find_book([*view.hand, *cards]) for cards in combinations(unseen, count)]
        if any(books):
            return count if all(books) else None
    return len(unseen) + 1
