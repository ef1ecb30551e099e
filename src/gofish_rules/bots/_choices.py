"""What the bots share: which actions to choose among, and what an ask is worth under any rules."""

from collections import Counter
from functools import lru_cache
from random import Random

from gofish_rules import EVERYONE, Action, Ask, GoFishError, Rules, State, View, apply, new_game
from gofish_rules._shipped import is_shipped
from gofish_rules.bots._memory import Memory
from gofish_rules.knowledge import Knowledge

TIE = 1e-9
"""Scores this close are equal but for rounding."""

_MOVES_A_CARD = 20
"""After this many moves for each card, the bots ignore advice, which may be stalling the game."""

_WORTH_OF_A_CARD_HELD = 0.2
"""How much of a book's reward a bot gives to each further card that it holds of the rank."""


def legal_actions(view: View) -> list[Action]:
    """Return every legal action, or refuse a view that has none."""
    if not view.legal_actions:
        error = view.why_illegal(Ask(view.seat or 0, EVERYONE, ""))
        assert error
        raise error
    return list(view.legal_actions)


def best_advised(view: View) -> list[Action]:
    """Return the legal actions that the house rules rate highest: without advice, all of them."""
    actions = legal_actions(view)
    if len(actions) > 1 and (advice := _advice(view)):
        return _best(actions, advice)
    return actions


def ways_out_of_a_stall(view: View, memory: Memory) -> list[Action]:
    """Return the actions to pick from at random, if play has stalled, and otherwise none.

    The game may need one of a house rule's own actions to end, and strange rules may have misled
    the bot. So once play stalls, on every third move it tries any ask or the best other action.
    """
    if not memory.is_stalled() or view.move % 3:
        return []
    actions = legal_actions(view)
    others = [action for action in actions if not isinstance(action, Ask)]
    best_others = set(_best(others, _advice(view)))
    return [action for action in actions if isinstance(action, Ask) or action in best_others]


def asks_among(actions: list[Action]) -> list[Ask]:
    """Return those of the actions that are asks."""
    return [action for action in actions if isinstance(action, Ask)]


def worth_asking(view: View, knowledge: Knowledge, asks: list[Ask]) -> list[Ask]:
    """Leave out the asks that would surely miss and draw nothing."""
    if view.pond_size:
        return asks
    return [ask for ask in asks if knowledge.at_most(ask.target, ask.rank, ask.suit)]


def books_win(rewards: dict[str, float]) -> bool:
    """Whether the way to win is the usual one: to collect books, however many cards that takes."""
    return rewards["book"] > 0 and rewards["card"] == 0


def expected_reward(view: View, knowledge: Knowledge, ask: Ask, rewards: dict[str, float]) -> float:
    """Return what an ask brings on average, counted in the rewards that the house rules name."""
    held = sum([card.rank == ask.rank for card in view.hand])
    books = chance_of_book(view, knowledge, ask) + _WORTH_OF_A_CARD_HELD * (held - 1)
    cards = knowledge.expected(ask.target, ask.rank, ask.suit)
    return rewards["book"] * books + rewards["card"] * cards


def chance_of_book(view: View, knowledge: Knowledge, ask: Ask) -> float:
    """Return the chance that the answer to an ask gives the asker the cards of a book."""
    rules = view.rules
    if any(rules.group(card) != ask.rank for card in rules.deck if card.rank == ask.rank):
        return 0.0  # books aren't made of this rank
    needed = cards_needed(view, ask.rank)
    if needed > 1 and "hand-overs" in rules.unproven:
        return 0.0
    return knowledge.chance(ask.target, ask.rank, ask.suit, count=needed)


def cards_needed(view: View, rank: str) -> int:
    """Return how many more cards of a rank the hand needs for a book."""
    rules, held = view.rules, [card for card in view.hand if card.rank == rank]
    card = held[0] if held else next(card for card in rules.deck if card.rank == rank)
    needed = rules.book_size(rules.group(card)) - len(held)
    if needed > 1 and rules.implementers("gofish_mixed_books"):
        others = [card for card in rules.deck if card.rank == rank and card not in held]
        for fewer in range(1, needed):
            if rules.find_book([*view.hand, *others[:fewer]]):
                return fewer
    return max(1, needed)


def _advice(view: View) -> dict[Action, float]:
    if view.move > _MOVES_A_CARD * len(view.rules.deck):
        return {}
    return view.advice()


def _best(actions: list[Action], advice: dict[Action, float]) -> list[Action]:
    ratings = [advice.get(action, 0.0) for action in actions]
    best = max(ratings, default=0.0)
    return [action for action, rating in zip(actions, ratings, strict=True) if rating == best]


_TRIAL_GAMES = 8
_TRIAL_MOVES = 300
_CHANCE_FOR_A_CARD_HELD = 0.1
"""How much chance of a hit a bot gives up for each card that it holds of the rank."""


def aim_is_unknown(view: View) -> bool:
    """Whether a house rule changes the books or who wins, without saying what it rewards."""
    return _plays_differently(view.rules, len(view.hand_sizes)) and books_win(view.rewards())


def plain_worths(view: View, knowledge: Knowledge, asks: list[Ask]) -> list[float]:
    """Weigh asks mostly by their chance of a hit, which few rules make a bad thing."""
    held = Counter([card.rank for card in view.hand])
    return [
        knowledge.chance(ask.target, ask.rank, ask.suit) + _CHANCE_FOR_A_CARD_HELD * held[ask.rank]
        for ask in asks
    ]


@lru_cache(maxsize=64)
def _plays_differently(rules: Rules, players: int) -> bool:
    """Whether the rules change the books or who wins. Hooks don't show it, so play some games."""
    advisers = rules.implementers("gofish_rewards")
    if all(is_shipped(type(rule)) or rule.name in advisers for rule in rules.variants):
        return False
    untraced = Rules(*rules.variants)
    try:
        games = (_random_game(untraced, players, seed) for seed in range(_TRIAL_GAMES))
        return not all(map(_was_usual, games))
    except GoFishError:  # a made-up position may have a size of table that can't be dealt
        return True


def _random_game(rules: Rules, players: int, seed: int) -> State:
    state, rng = new_game(players, rules, seed=seed), Random(seed)
    while not state.is_over and state.move < _TRIAL_MOVES:
        state = apply(state, rng.choice(state.legal_actions))
    return state


def _was_usual(state: State) -> bool:
    """Whether nobody was put out, each book was of one rank and scored, and the books won."""
    rules, view = state.rules, state.view(None)
    points = dict.fromkeys(view.teams, 0)
    for book in state.books:
        ranks = {card.rank for card in book.cards if not rules.is_wild(card)}
        if len(ranks) > 1 or rules.book_value(book.rank) <= 0:
            return False
        points[view.teams[book.owner]] += rules.book_value(book.rank)
    most = max(points.values())
    return not view.left and all(points[view.teams[seat]] == most for seat in state.winners)
