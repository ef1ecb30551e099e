"""The expert's trained networks: one hidden layer each, which scores an ask from its inputs."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from gofish_rules.bots._inputs import AskInputs, RankInputs, TableInputs, TargetInputs

WEIGHTS = files("gofish_rules.bots").joinpath("_expert.json")
"""Each network's weights, by `network_name`. tools/tune_expert.py writes them."""

HIDDEN = 8
"""How many hidden units a network has."""

Row = Sequence[float]
"""A number for each hidden unit."""


class Network:
    """Weights, with a row for each input of each part of an ask, a bias and an output row."""

    def __init__(self, stored: dict[str, Any]) -> None:
        rows = stored["inputs"]
        self.table = tuple(tuple(rows[name]) for name in TableInputs._fields)
        self.rank = tuple(tuple(rows[name]) for name in RankInputs._fields)
        self.ask = tuple(tuple(rows[name]) for name in AskInputs._fields)
        self.target = tuple(tuple(rows[name]) for name in TargetInputs._fields)
        self.bias, self.output = tuple(stored["bias"]), tuple(stored["output"])

    def rows(self) -> list[Row]:
        """Return a row for each of `INPUTS`, then the bias, then the output."""
        return [*self.table, *self.rank, *self.ask, *self.target, self.bias, self.output]

    def score(self, sums: Row, more_sums: Row) -> float:
        """Return the output, given each hidden unit's weighted inputs in two parts."""
        score = 0.0
        for one, other, weight in zip(sums, more_sums, self.output):  # noqa: B905 (strict is slow)
            if one + other > 0:
                score += (one + other) * weight
        return score


def add_weighted(sums: Row, rows: Sequence[Row], inputs: Sequence[float]) -> Row:
    """Return the hidden units' sums, with each input times its row of weights added.

    This is the expert's inner loop, so the units are written out: that is twice as quick.
    """
    s0, s1, s2, s3, s4, s5, s6, s7 = sums
    for value, row in zip(inputs, rows):  # noqa: B905
        if value:
            w0, w1, w2, w3, w4, w5, w6, w7 = row
            s0 += value * w0
            s1 += value * w1
            s2 += value * w2
            s3 += value * w3
            s4 += value * w4
            s5 += value * w5
            s6 += value * w6
            s7 += value * w7
    return s0, s1, s2, s3, s4, s5, s6, s7


@cache
def networks() -> dict[str, Network]:
    """Return the shipped networks, by name."""
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return {name: Network(weights) for name, weights in stored.items()}


def network_name(players: int, book_size: int, everyone: bool) -> str:
    """Return which network plays this kind of game."""
    if book_size <= 2:
        return "duel-pairs" if players == 2 else "table-pairs"
    if players == 2:
        return "duel-fours"
    return "everyone-fours" if everyone else "table-fours"
