"""Bounds and chances for the hidden hands, at one moment.

Bots call this at every move, so its loops compare with `if` where `min` and `max` would be slower.
"""

from math import comb

from gofish_rules import EVERYONE, View
from gofish_rules._values.actions import Target
from gofish_rules.knowledge._kinds import Kinds, bits_of
from gofish_rules.knowledge._slots import Slots

FITTING_PASSES = 3


class Holding:
    """What is known of how many cards of some kinds are in one hand, or in all other hands.

    Attributes:
        placed: How many cards are in slots that can be nothing else.
        at_least: The fewest cards that there can be.
        at_most: The most cards that there can be.
        expected: How many there are on average.
        loose: How many cards of those kinds no hand's slots account for.
        in_no_slot: The chance of no more than `placed`, if the other slots were independent.
    """

    __slots__ = ("at_least", "at_most", "expected", "in_no_slot", "loose", "placed")

    def __init__(self, placed: int, at_most: int, expected: float, in_no_slot: float) -> None:
        self.placed = self.at_least = placed
        self.at_most = at_most
        self.expected = expected
        self.in_no_slot = in_no_slot
        self.loose = 0

    def narrow(self, at_least: int, loose: int) -> None:
        """Take in a lower bound that comes from counting, and how many cards are loose."""
        self.loose = loose
        if at_least > self.at_least:
            self.at_least = at_least
        if self.at_least > self.at_most:
            self.at_least = self.at_most
        if self.expected < self.at_least:
            self.expected = self.at_least
        elif self.expected > self.at_most:
            self.expected = self.at_most

    def chance(self, count: int) -> float:
        """Return the chance of `count` or more."""
        if count <= self.at_least:
            return 1.0
        if count > self.at_most:
            return 0.0
        extra, needed, loose = self.expected - self.placed, count - self.placed, self.loose
        each = extra / loose if extra < loose else 1.0  # the chance of each loose card
        if needed > 1:
            chance = 1.0
            for fewer in range(needed):
                chance -= comb(loose, fewer) * each**fewer * (1 - each) ** (loose - fewer)
        elif self.at_most == count:
            chance = extra
        else:
            # Each estimate is too low, as it ignores that cards or slots exclude each other.
            in_no_card = (1 - each) ** loose
            chance = 1 - (in_no_card if in_no_card < self.in_no_slot else self.in_no_slot)
        if chance < 0.001:  # only a proof gives exactly 0 or 1
            return 0.001
        return chance if chance < 0.999 else 0.999


EXACTLY_NONE = Holding(0, 0, 0, 1.0)


class Odds:
    """Fits the unseen cards to the other seats' slots and the pond, by proportional scaling."""

    def __init__(self, view: View, kinds: Kinds, slots: Slots) -> None:
        self._kinds = kinds
        self._unseen = kinds.unseen(view)
        hands = {
            seat: slots.without_books(hand)
            for seat, hand in enumerate(slots.hands)
            if seat != view.seat
        }
        if leftovers := kinds.leftovers(view, self._unseen):
            hands = {seat: [slot & ~leftovers for slot in hand] for seat, hand in hands.items()}
        self._pond_size = view.pond_size  # from here on, less the cards that are known to be there
        for _, slot in slots.pond.slots():
            if self._unseen.get(slot):
                self._unseen[slot] -= 1
                self._pond_size -= 1
        free = self._unseen.copy()  # the cards that no slot is known to hold
        for hand in hands.values():
            for slot in hand:
                if slot in free:
                    free[slot] -= 1
        free = {bit: copies for bit, copies in free.items() if copies > 0}
        live = sum(free)

        counted: dict[int, dict[int, int]] = {}
        rows = {live: self._pond_size}
        for seat, hand in hands.items():
            counts = counted[seat] = {}
            for slot in hand:
                if slot not in self._unseen:
                    slot &= live
                    rows[slot] = rows.get(slot, 0) + 1
                counts[slot] = counts.get(slot, 0) + 1
        self._weights = weights = _fit(free, rows)
        self._hands = [  # each different slot of a seat, how often it comes, and its weight
            (seat, [(slot, times, weights.get(slot, 0.0)) for slot, times in counts.items()])
            for seat, counts in counted.items()
        ]

    def holdings(self, mask: int, with_everyone: bool = True) -> dict[Target, Holding]:
        """Return the holding of these kinds for each seat but the viewer's, and for `EVERYONE`."""
        unseen = self._unseen.get(mask)
        if unseen is None:
            unseen = sum([self._unseen[bit] for bit in bits_of(mask)])
        if not unseen:
            return dict.fromkeys([*dict(self._hands), EVERYONE], EXACTLY_NONE)

        holdings, placed, extra, in_no_hand = self._count_slots(mask)
        loose = unseen - placed if unseen > placed else 0
        most_held = self._kinds.most_held.get(self._kinds.group_of[mask], unseen)
        room = 0
        for holding in holdings.values():
            if holding.at_most > holding.placed + loose:
                holding.at_most = holding.placed + loose
            if holding.at_most > most_held:
                holding.at_most = most_held
            room += holding.at_most

        in_hands = unseen - self._pond_size  # at the least
        for holding in holdings.values():
            holding.narrow(in_hands - (room - holding.at_most), loose)
        if with_everyone:
            at_most = room if room < unseen else unseen
            holdings[EVERYONE] = Holding(placed, at_most, placed + extra, in_no_hand)
            holdings[EVERYONE].narrow(in_hands, loose)
        return holdings

    def _count_slots(self, mask: int) -> tuple[dict[Target, Holding], int, float, float]:
        """Return each seat's holding as far as its own slots tell, and their totals."""
        holdings: dict[Target, Holding] = {}
        all_placed, all_extra, in_no_hand = 0, 0.0, 1.0
        weights = self._weights
        for seat, hand in self._hands:
            placed = possible = 0
            extra, in_no_slot = 0.0, 1.0
            for slot, times, weight in hand:
                common = slot & mask
                if not common:
                    continue
                possible += times
                if common == slot:
                    placed += times
                    continue
                if common not in weights:
                    weights[common] = sum([weights[bit] for bit in bits_of(common)])
                share = weights[common] / weight
                extra += times * share
                in_no_slot *= (1 - share) ** times
            holdings[seat] = Holding(placed, possible, placed + extra, in_no_slot)
            all_placed += placed
            all_extra += extra
            in_no_hand *= in_no_slot
        return holdings, all_placed, all_extra, in_no_hand


def _fit(free: dict[int, int], rows: dict[int, int]) -> dict[int, float]:
    """Weigh each kind so that slots, each filled in proportion to weight, use up its cards.

    Args:
        free: How many cards of each kind there are to place.
        rows: How many slots there are with each mask.

    Returns:
        The weight of each kind's bit, and of each row's mask.
    """
    bits, copies = list(free), list(free.values())
    places = range(len(bits))
    members = {row: [place for place in places if bits[place] & row] for row in rows if row}
    weights: list[float] = list(copies)
    for _ in range(FITTING_PASSES):
        demand = [0.0] * len(bits)
        for row, row_places in members.items():
            total = 0.0
            for place in row_places:
                total += weights[place]
            pull = rows[row] / total
            for place in row_places:
                demand[place] += pull
        weights = [copies[place] / demand[place] if demand[place] else 1.0 for place in places]
    by_mask = {bits[place]: weights[place] for place in places}
    for row, row_places in members.items():
        total = 0.0
        for place in row_places:
            total += weights[place]
        by_mask[row] = total
    return by_mask
