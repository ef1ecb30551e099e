"""How the bots play where a house rule changes the aim of the game, and doesn't say how."""

from collections import Counter
from functools import lru_cache
from random import Random

from gofish_rules import Ask, GoFishError, Rules, State, View, apply, new_game
from gofish_rules._shipped import is_shipped
from gofish_rules.bots._options import books_win
from gofish_rules.knowledge import Knowledge

_TRIAL_GAMES = 8
_TRIAL_MOVES = 300
_WORTH_OF_A_CARD_HELD = 0.1


def aim_is_unknown(view: View) -> bool:
    """Whether a house rule changes the books or who wins, without saying what it rewards."""
    return _plays_differently(view.rules, len(view.hand_sizes)) and books_win(view.rewards())


def plain_worths(view: View, knowledge: Knowledge, asks: list[Ask]) -> list[float]:
    """Weigh asks mostly by their chance of a hit, which few rules make a bad thing."""
    held = Counter([card.rank for card in view.hand])
    return [
        knowledge.chance(ask.target, ask.rank, ask.suit) + _WORTH_OF_A_CARD_HELD * held[ask.rank]
        for ask in asks
    ]


@lru_cache(maxsize=64)
def _plays_differently(rules: Rules, players: int) -> bool:
    """Try some random games: a rule's hooks don't show whether it changes who wins."""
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
