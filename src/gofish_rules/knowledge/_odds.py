"""Bounds and chances for the hidden hands, at one moment."""

from collections import Counter
from math import comb
from typing import NamedTuple

from gofish_rules._core.view import View
from gofish_rules.knowledge._kinds import Kinds
from gofish_rules.knowledge._slots import Slots

FITTING_PASSES = 3


class Holding(NamedTuple):
    """What is known of how many cards of some kinds are in one hand, or in all other hands."""

    at_least: int
    at_most: int
    expected: float
    placed: int  # cards whose slots can be nothing else
    loose: int  # cards of those kinds that no hand's slots account for
    in_no_slot: float  # the chance of no more, if the open slots were independent

    def chance(self, count: int) -> float:
        """Return the chance of `count` or more."""
        if count <= self.at_least:
            return 1.0
        if count > self.at_most:
            return 0.0
        extra, needed, loose = self.expected - self.placed, count - self.placed, self.loose
        if needed == 1 and self.at_most == count:
            chance = extra
        else:
            each = min(1.0, extra / loose)
            fewer = 0.0
            for n in range(needed):
                fewer += comb(loose, n) * each**n * (1 - each) ** (loose - n)
            chance = 1 - fewer
            if needed == 1:  # either count ignores that cards and slots exclude each other
                chance = max(chance, 1 - self.in_no_slot)
        return min(max(chance, 0.001), 0.999)  # certainty is kept for what is proved


class Odds:
    """Fits the unseen cards to the other seats' slots and the pond, by proportional scaling."""

    def __init__(self, view: View, kinds: Kinds, slots: Slots) -> None:
        self._view, self._kinds = view, kinds
        self._unseen = kinds.unseen(view)
        self._holdings: dict[int, list[Holding]] = {}
        hands = [
            [] if seat == view.seat else slots.without_books(hand)
            for seat, hand in enumerate(slots.hands)
        ]
        free = self._unseen.copy()
        for hand in hands:
            for slot in hand:
                if slot.bit_count() == 1:
                    free[slot] -= 1
        self._free = {bit: copies for bit, copies in free.items() if copies > 0}
        live = sum(self._free)
        self._hands = [
            Counter([slot if slot.bit_count() == 1 else slot & live for slot in hand])
            for hand in hands
        ]
        rows = Counter(slot & live for hand in hands for slot in hand if slot.bit_count() > 1)
        rows[live] += view.pond_size
        self._weights, self._totals = _fit(self._free, rows)

    def holdings(self, mask: int) -> list[Holding]:
        """Return a holding of these kinds for each seat, and last for all but the viewer's."""
        if mask not in self._holdings:
            self._holdings[mask] = self._work_out(mask)
        return self._holdings[mask]

    def _work_out(self, mask: int) -> list[Holding]:
        view, bits = self._view, _bits(mask)
        unseen = sum([self._unseen[bit] for bit in bits])
        book = None if view.rules.implementers("gofish_lays_book") else self._kinds.book_of(mask)
        cap = book[1] - 1 if book else unseen
        placed, possible, extra, in_no_slot = zip(
            *[self._count(hand, mask, bits) for hand in self._hands], strict=True
        )
        loose = max(0, unseen - sum(placed))
        most = [min(could, sure + loose, cap) for sure, could in zip(placed, possible, strict=True)]
        in_hands, room = unseen - view.pond_size, sum(most)

        def holding(sure: int, low: int, high: int, more: float, none: float) -> Holding:
            low = min(max(sure, low), high)
            return Holding(low, high, min(max(sure + more, low), high), sure, loose, none)

        holdings = [
            holding(sure, in_hands - (room - high), high, more, none)
            for sure, high, more, none in zip(placed, most, extra, in_no_slot, strict=True)
        ]
        nowhere = 1.0
        for none in in_no_slot:
            nowhere *= none
        return [*holdings, holding(sum(placed), in_hands, min(room, unseen), sum(extra), nowhere)]

    def _count(
        self, hand: Counter[int], mask: int, bits: list[int]
    ) -> tuple[int, int, float, float]:
        placed = possible = 0
        extra, in_no_slot = 0.0, 1.0
        for slot, times in hand.items():
            if slot & mask:
                possible += times
                if not slot & ~mask:
                    placed += times
                else:
                    share = sum([self._weights[b] for b in bits if b & slot]) / self._totals[slot]
                    extra += times * share
                    in_no_slot *= (1 - share) ** times
        return placed, possible, extra, in_no_slot


def _bits(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def _fit(free: dict[int, int], rows: Counter[int]) -> tuple[dict[int, float], dict[int, float]]:
    """Weigh each kind so that slots, each filled in proportion to weight, use up its cards.

    Returns:
        Each kind's weight, and each row's total weight.
    """
    weights = {bit: float(copies) for bit, copies in free.items()}
    members = {row: [bit for bit in free if bit & row] for row in rows if row}
    for _ in range(FITTING_PASSES):
        demand = dict.fromkeys(free, 0.0)
        for row, bits in members.items():
            pull = rows[row] / sum(map(weights.__getitem__, bits))
            for bit in bits:
                demand[bit] += pull
        weights = {bit: free[bit] / demand[bit] if demand[bit] else 1.0 for bit in free}
    return weights, {row: sum(map(weights.__getitem__, bits)) for row, bits in members.items()}
