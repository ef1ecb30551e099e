"""What is known of the cards in the pond."""

from collections import Counter

from gofish_rules.knowledge._kinds import union


class Pond:
    """Slots for the pond's cards: by position where that is known, and otherwise in no order.

    One card may stand in both lists, so use `slots` to count them.

    Args:
        anything: The mask of all the kinds.
    """

    def __init__(self, anything: int) -> None:
        self._any, self.size = anything, 0
        self._in_order: list[int] = []  # a slot for each card from the top, or none at all
        self._somewhere: list[int] = []

    def slots(self) -> list[tuple[int | None, int]]:
        """Return a position, or `None`, and a mask for each card of which something is known."""
        if not self._in_order and not self._somewhere:  # as in every shipped game
            return []
        placed = {n: slot for n, slot in enumerate(self._in_order) if slot != self._any}
        taken = union(placed.values())
        return [*placed.items(), *((None, slot) for slot in self._somewhere if not slot & taken)]

    def show(self, bits: list[int], on_top: bool) -> None:
        """Note cards that were seen in the pond."""
        if on_top:
            self._in_order = bits + self._all_in_order()[len(bits) :]
        for bit, count in Counter(bits).items():  # these may be cards that are known already
            known = [bit] * max(count, self._somewhere.count(bit))
            self._somewhere = [slot for slot in self._somewhere if not slot & bit] + known

    def put_back(self, slots: list[int], is_in_order: bool) -> None:
        """Note cards that went under the pond."""
        under = slots if is_in_order else [union(slots)] * len(slots)
        self._in_order = self._all_in_order() + under
        self._somewhere += slots
        self.size += len(slots)

    def draw(self, count: int, is_from_top: bool) -> list[int]:
        """Take cards from the top, or else from one end or the other, and return their slots."""
        cards, self.size = self._in_order, self.size - count
        if self._somewhere:
            self._somewhere = less_unseen(self._somewhere, count)
        if not cards:
            return [self._any] * count
        if is_from_top:
            self._in_order = cards[count:]
            return cards[:count]
        self._in_order = [cards[n] | cards[n + count] for n in range(self.size)]
        return [cards[n] | cards[-1 - n] for n in range(count)]

    def shuffle(self) -> None:
        """Forget the order, and keep whichever list says more."""
        known = [slot for _, slot in self.slots()]
        if len(known) > len(self._somewhere):
            self._somewhere = known
        self._in_order = []

    def _all_in_order(self) -> list[int]:
        return self._in_order or [self._any] * self.size


def less_unseen(slots: list[int], count: int) -> list[int]:
    """Return the slots that remain when up to `count` of them may have gone, unseen."""
    return [union(slots)] * (len(slots) - count)
