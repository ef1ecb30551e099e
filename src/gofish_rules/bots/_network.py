"""The expert's trained networks: one hidden layer each, which scores an ask from its inputs."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from gofish_rules.bots._inputs import AskInputs, RankInputs, TableInputs, TargetInputs

WEIGHTS = Path(__file__).with_name("_expert.json")
"""Each network's weights, by `network_name`. tools/tune_expert.py writes them."""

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

    This is most of the expert's work. It skips the inputs that are 0, and takes three at a time
    where it can, which is nearly twice as quick.
    """
    used = [index for index, value in enumerate(inputs) if value]
    while len(used) >= 3:
        i, j, k = used.pop(), used.pop(), used.pop()
        a, b, c = inputs[i], inputs[j], inputs[k]
        units = zip(sums, rows[i], rows[j], rows[k])  # noqa: B905
        sums = [total + a * x + b * y + c * z for total, x, y, z in units]
    for index in used:
        value = inputs[index]
        sums = [total + value * weight for total, weight in zip(sums, rows[index])]  # noqa: B905
    return sums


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
