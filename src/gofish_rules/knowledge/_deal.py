"""One way to deal the unseen cards so that they fit the slots."""

from random import Random

from gofish_rules._core.view import View
from gofish_rules._values.cards import Card
from gofish_rules.knowledge._kinds import Kinds
from gofish_rules.knowledge._slots import Slots

_SWAPS_A_CARD = 4
_EMPTY = 0


class Deal:
    """The unseen cards, as bits, matched to slots. The cards to spare are in the pond.

    A slot's owner is a seat, or `None` for a card that is known to be in the pond.
    """

    def __init__(self, view: View, kinds: Kinds, slots: Slots, rng: Random) -> None:
        self._view, self._kinds, self._rng = view, kinds, rng
        self._card_of = {bit: card for card, bit in kinds.bit.items()}
        self._slots: list[tuple[int | None, int]] = [(None, mask) for mask in slots.pond]
        unseen = kinds.unseen(view)
        leftovers = kinds.leftovers(view, unseen)
        for seat, hand in enumerate(slots.hands):
            if seat != view.seat:
                self._slots += [(seat, mask & ~leftovers) for mask in hand]
        self._cards = [_EMPTY] * len(self._slots)
        self._spare = [bit for bit, copies in unseen.items() for _ in range(copies)]
        # How many more cards of each group each hand can take without holding a book
        self._room = {seat: kinds.most_held.copy() for seat in range(len(slots.hands))}
        rng.shuffle(self._spare)
        rng.shuffle(self._slots)
        self._slots.sort(key=lambda slot: slot[1].bit_count())

    def fill(self) -> bool:
        """Put a card in every slot, and return whether that could be done."""
        return all(self._fill(index, {index}) for index in range(len(self._slots)))

    def mix(self) -> None:
        """Swap cards at random, so that little is left of the deal before."""
        slots, cards, spare, random = self._slots, self._cards, self._spare, self._rng.random
        count, places = len(slots), len(slots) + len(spare)
        for _ in range(_SWAPS_A_CARD * count):
            one, other = int(random() * count), int(random() * places)
            mine = cards[one]
            if other >= count:
                theirs = spare[other - count]
                if theirs & slots[one][1] and self._fits(one, theirs):
                    spare[other - count] = self._put(one, theirs)
                continue
            theirs = cards[other]
            if not (theirs & slots[one][1] and mine & slots[other][1]):
                continue
            if slots[one][0] == slots[other][0]:
                cards[one], cards[other] = theirs, mine
            elif self._fits(one, theirs) and self._fits(other, mine):
                self._put(one, theirs)
                self._put(other, mine)

    def hands(self) -> list[list[Card]]:
        """Return every seat's cards, the viewer's too."""
        hands: list[list[Card]] = [[] for _ in self._view.hand_sizes]
        if self._view.seat is not None:
            hands[self._view.seat] += self._view.hand
        for (seat, _), bit in zip(self._slots, self._cards, strict=True):
            if seat is not None:
                hands[seat].append(self._card_of[bit])
        return hands

    def pond(self) -> list[Card]:
        """Return the pond's cards, newly shuffled."""
        pond = [self._card_of[bit] for bit in self._spare]
        for (seat, _), bit in zip(self._slots, self._cards, strict=True):
            if seat is None:
                pond.append(self._card_of[bit])
        self._rng.shuffle(pond)
        return pond

    def _fill(self, index: int, visited: set[int]) -> bool:
        """Fill a slot with a spare card, or else from another slot that can be filled again."""
        mask = self._slots[index][1]
        for place, card in enumerate(self._spare):
            if card & mask and self._fits(index, card):
                self._put(index, self._spare.pop(place))
                return True
        for other, card in enumerate(self._cards):
            if other not in visited and card & mask:
                self._put(other, _EMPTY)
                if self._fits(index, card):
                    visited.add(other)
                    self._put(index, card)
                    if self._fill(other, visited):
                        return True
                    self._put(index, _EMPTY)
                self._put(other, card)
        return False

    def _fits(self, index: int, card: int) -> bool:
        """Whether the slot's owner would hold no book, with this card in place of the slot's."""
        seat, group_of = self._slots[index][0], self._kinds.group_of
        group = group_of[card]
        if seat is None or group == group_of[self._cards[index]]:
            return True
        return self._room[seat].get(group) != 0

    def _put(self, index: int, card: int) -> int:
        """Put a card in a slot, and return the card that was there."""
        seat, old = self._slots[index][0], self._cards[index]
        self._cards[index] = card
        if seat is not None:
            room, group_of = self._room[seat], self._kinds.group_of
            if group_of[old] in room:
                room[group_of[old]] += 1
            if group_of[card] in room:
                room[group_of[card]] -= 1
        return old
