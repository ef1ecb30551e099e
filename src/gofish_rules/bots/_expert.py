import json
from collections import Counter
from functools import cache
from operator import add
from pathlib import Path
from random import Random
from typing import Any

from gofish_rules.bots import _features as features
from gofish_rules.bots._forgetful import any_action
from gofish_rules.bots._memory import Memory, worth_weighing
from gofish_rules.knowledge import Knowledge
from gofish_rules.plugin import EVERYONE, Action, Ask, View

TIE = 1e-9
"""Scores this close are equal but for rounding."""


@cache
def networks() -> dict[str, Any]:
    """Return the trained weights, by `network_name`. tools/tune_expert.py writes them."""
    return dict(json.loads(Path(__file__).with_name("_expert.json").read_text()))


def network_name(players: int, book_size: int, everyone: bool) -> str:
    """Return which network plays this kind of game."""
    if book_size <= 2:
        return "duel-pairs" if players == 2 else "table-pairs"
    return "duel-fours" if players == 2 else "everyone-fours" if everyone else "table-fours"


class Expert:
    """Counts every card, works out the odds, and thinks about what each ask gives away.

    A small trained network scores each ask from those odds. It sees only its own view.
    """

    name = "expert"

    def __init__(self) -> None:
        self._heard = Memory()
        self._knowledge: Knowledge | None = None

    def choose(self, view: View, rng: Random) -> Action:
        return rng.choice(self.favourites(view))

    def favourites(self, view: View) -> list[Action]:
        """Return the actions that it likes equally and best."""
        self._heard.update(view)
        asks = worth_weighing(view, self._heard)
        if self._knowledge is None:
            self._knowledge = Knowledge(view)
        self._knowledge.update(view)
        if not view.pond_size:  # a sure miss would draw nothing
            asks = [a for a in asks if self._knowledge.at_most(a.target, a.rank, a.suit)]
        if len(asks) <= 1:
            return [*asks] or any_action(view)
        scores = self._scores(view, self._knowledge, asks)
        best = max(scores) - TIE
        return [ask for ask, score in zip(asks, scores, strict=True) if score >= best]

    def _scores(self, view: View, knowledge: Knowledge, asks: list[Ask]) -> list[float]:
        rules, heard = view.rules, self._heard
        held = Counter([card.rank for card in view.hand])
        ranks = list(dict.fromkeys([ask.rank for ask in asks]))
        book_size = rules.book_size(rules.group(rules.deck[0]))
        everyone = asks[0].target == EVERYONE
        network = networks()[network_name(len(view.hand_sizes), book_size, everyone)]

        at_table = _add(
            network["bias"], network["table"], features.of_table(view, knowledge, heard, list(held))
        )
        unseen = Counter([card.rank for card in rules.deck]) - held
        unseen.subtract([card.rank for card in view.out_of_play])
        unseen.subtract([card.rank for book in view.books for card in book.cards])
        needed = {rank: max(1, book_size - held[rank]) for rank in ranks}
        at_rank = {
            rank: _add(
                at_table,
                network["rank"],
                features.of_rank(
                    view, knowledge, heard, rank, held[rank], needed[rank], unseen[rank]
                ),
            )
            for rank in ranks
        }
        nothing = [0.0] * len(at_table)
        at_target = {
            target: _add(nothing, network["target"], features.of_target(view, heard, target))
            for target in dict.fromkeys([ask.target for ask in asks])
        }
        scores, out = [], network["out"]
        for ask in asks:
            inputs = features.of_ask(view, knowledge, heard, ask, needed[ask.rank])
            sums = _add(at_rank[ask.rank], network["ask"], inputs)
            hidden = map(add, sums, at_target[ask.target])
            scores.append(sum([w * h for w, h in zip(out, hidden, strict=True) if h > 0]))
        return scores


def _add(sums: list[float], weights: list[list[float]], inputs: list[float]) -> list[float]:
    for value, row in zip(inputs, weights, strict=True):
        if value:
            sums = [total + value * weight for total, weight in zip(sums, row)]  # noqa: B905 (strict is slow)
    return sums
