"""The deals of a match: a function of its seed and the deal's number.

The shuffle is Fisher-Yates on SplitMix64, which the compiled kernel repeats cheaply, so a match
has the same cards with `--fast` as without.
"""

from gofish_rules._core import chance
from gofish_rules._core.deal import deal_from
from gofish_rules._core.rules import Rules
from gofish_rules._core.state import State

MAX_MOVES = 2_000
"""Where a game is stopped as unfinished. Stubborn players can miss for ever."""

GAMMA, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_BITS = 2**64 - 1


def deal_key(seed: str) -> int:
    """Return the 64 bits that a match's shuffles grow from."""
    return chance.numbers(seed, "match deals", 1)[0]


def deal(rules: Rules, players: int, seed: str, number: int) -> State:
    """Return one deal of a match."""
    key, cards = deal_key(seed), list(rules.deck)
    stream = _mix((key + number * GAMMA) & _BITS)
    for last in range(len(cards) - 1, 0, -1):
        stream = (stream + GAMMA) & _BITS
        other = (_mix(stream) >> 32) * (last + 1) >> 32
        cards[last], cards[other] = cards[other], cards[last]
    return deal_from(tuple(cards), players, rules, f"{key}/{number}", 0)


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * MIX_1 & _BITS
    bits = (bits ^ bits >> 27) * MIX_2 & _BITS
    return bits ^ bits >> 31
