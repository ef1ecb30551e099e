from collections import Counter
from math import exp
from random import Random

from gofish_rules import EVERYONE, Action, Ask, Card, View
from gofish_rules.bots import _inputs as inputs
from gofish_rules.bots._choices import (
    TIE,
    aim_is_unknown,
    asks_among,
    best_advised,
    books_win,
    cards_needed,
    expected_reward,
    plain_worths,
    ways_out_of_a_stall,
    worth_asking,
)
from gofish_rules.bots._memory import Memory
from gofish_rules.bots._network import HIDDEN, Row, add_weighted, network_name, networks
from gofish_rules.knowledge import Knowledge

_SCALE = 10
"""Puts chances and rewards on about the scale of the network's scores."""


class Expert:
    """Counts every card, works out the odds, and thinks about what each ask gives away.

    A small trained network scores each ask from those odds. It sees only its own view, and
    follows a house rule's advice.
    """

    name = "expert"

    def __init__(self) -> None:
        self._heard = Memory()
        self._knowledge: Knowledge | None = None

    def choose(self, view: View, rng: Random) -> Action:
        """Pick one of the `favourites` for this view, by `rng`."""
        return rng.choice(self.favourites(view))

    def favourites(self, view: View) -> list[Action]:
        """List the legal actions that it likes equally and best.

        Once play has stalled, it now and then lists others too.
        """
        self._heard.update(view)
        if ways_out := ways_out_of_a_stall(view, self._heard):
            return ways_out
        actions, scores = self._scores(view)
        best = max(scores) - TIE
        return [action for action, score in zip(actions, scores, strict=True) if score >= best]

    def ratings(self, view: View) -> dict[Action, float]:
        """Rate every legal move, for instance to review a game.

        Returns:
            A number for each legal action, in their order: 1 for the best, less for worse, and 0
            for one that it rules out. A rating compares the moves of one view, and is no chance
            of winning.
        """
        self._heard.update(view)
        actions, scores = self._scores(view)
        best, ratings = max(scores), dict.fromkeys(view.legal_actions, 0.0)
        for action, score in zip(actions, scores, strict=True):
            ratings[action] = 1.0 if score >= best - TIE else exp(score - best)
        return ratings

    def _scores(self, view: View) -> tuple[list[Action], list[float]]:
        """Return the actions that are worth weighing, and a score for each."""
        options = best_advised(view)
        asks = asks_among(options)
        if self._knowledge is None:
            self._knowledge = Knowledge(view)
        self._knowledge.update(view)
        asks = self._heard.least_refused(worth_asking(view, self._knowledge, asks))
        if len(asks) <= 1:
            actions: list[Action] = [*asks] if asks else options
            return actions, [0.0] * len(actions)
        rewards = view.rewards()
        if aim_is_unknown(view):
            worths = plain_worths(view, self._knowledge, asks)
        elif not books_win(rewards):
            worths = [expected_reward(view, self._knowledge, ask, rewards) for ask in asks]
        elif all(ask.suit is not None for ask in asks):
            worths = _worths_of_exact_cards(view, self._knowledge, asks)
        else:
            return list(asks), _networks_scores(view, self._knowledge, self._heard, asks)
        return list(asks), [_SCALE * worth for worth in worths]


def _worths_of_exact_cards(view: View, knowledge: Knowledge, asks: list[Ask]) -> list[float]:
    """Weigh asks that name a card, on which no network is trained, mostly by their chances."""
    rules, worths = view.rules, []
    held = Counter([rules.group(card) for card in view.hand])
    for ask in asks:
        group = rules.group(Card(ask.rank, ask.suit or ""))
        worths.append(knowledge.chance(ask.target, ask.rank, ask.suit) + 0.02 * held[group])
    return worths


def _networks_scores(
    view: View, knowledge: Knowledge, heard: Memory, asks: list[Ask]
) -> list[float]:
    rules, seats = view.rules, inputs.seats_in_play(view)
    players, book_size = len(seats), rules.book_size(rules.groups[0])
    if players == 2 and asks[0].target == EVERYONE:  # that is the same as asking the other
        asks = [Ask(ask.player, sum(seats) - ask.player, ask.rank, ask.suit) for ask in asks]
    network = networks()[network_name(players, book_size, asks[0].target == EVERYONE)]
    held = Counter([card.rank for card in view.hand])
    table = inputs.of_table(view, knowledge, heard, set(held))
    with_table = add_weighted(network.bias, network.table, table)

    deck = [card.rank for card in rules.deck]
    gone = [card.rank for book in view.books for card in book.cards]
    gone += [card.rank for card in view.out_of_play]
    needed: dict[str, int] = {}
    with_rank: dict[str, Row] = {}
    for rank in {ask.rank for ask in asks}:
        needed[rank] = cards_needed(view, rank)
        unseen = deck.count(rank) - gone.count(rank) - held[rank]
        of_rank = inputs.of_rank(view, knowledge, heard, rank, held[rank], needed[rank], unseen)
        with_rank[rank] = add_weighted(with_table, network.rank, of_rank)

    zeros = [0.0] * HIDDEN
    of_target = {
        target: add_weighted(zeros, network.target, inputs.of_target(view, heard, target))
        for target in {ask.target for ask in asks}
    }
    scores = []
    for ask in asks:
        of_ask = inputs.of_ask(view, knowledge, heard, ask, needed[ask.rank])
        with_ask = add_weighted(with_rank[ask.rank], network.ask, of_ask)
        scores.append(network.score(with_ask, of_target[ask.target]))
    return scores
