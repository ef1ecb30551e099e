"""What each hidden card can still be, in the hands and in the pond."""

from collections import Counter
from collections.abc import Callable, Iterable

from gofish_rules import EVERYONE, Ask, Card, Event, View, events
from gofish_rules.knowledge._kinds import Kinds, union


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


class Slots:
    """A slot for each card in each hand: the mask of the kinds that it can still be.

    The true hand always fits the slots. When a card is identified it is seldom known which slot
    it was in, so the narrowest is used, and the others are widened to cover the doubt.

    Args:
        view: Gives the rules and the seats. The viewer's own draws count as unseen, so that its
            slots are what the table knows of its hand.
        kinds: What the bits stand for.
        guess: Picks one slot from several, narrowest first, to be taken as fact with no widening.
            The true hand may then not fit, but any hand that does agrees with the whole history.

    Attributes:
        hands: Each seat's slots.
        pond: What is known of the cards that were seen in the pond, or put back.
        contradicted: Whether some card had no slot that it could be in.
    """

    def __init__(
        self, view: View, kinds: Kinds, guess: Callable[[list[int]], int] | None = None
    ) -> None:
        self.hands: list[list[int]] = [[] for _ in view.hand_sizes]
        self.pond = Pond(kinds.any)
        self.contradicted = False
        self._kinds, self._guess, self._viewer = kinds, guess, view.seat
        self._rules, self._unproven = view.rules, view.rules.unproven
        self._fishing_is_standard = not view.rules.implementers("gofish_fish")
        self._shows_catches = bool(view.rules.implementers("gofish_shows_catch"))
        self._shown_catches: dict[tuple[int, int | str, str, str | None], int] = {}
        self._gained = [0] * len(self.hands)  # cards gained since the last ask
        self._ask: events.Asked | None = None
        self._before: Event | None = None
        self._catch: Event | None = None  # the last draw for a miss

    def read(self, history: Iterable[Event]) -> None:
        """Take in more events."""
        for event in history:
            if isinstance(event, events.Moved):
                self._moved(event)
            elif isinstance(event, events.Asked):
                self._asked(event)
            elif isinstance(event, events.Refused):
                if "refusals" not in self._unproven:
                    self._lacks(event.player, self._kinds.named(event.rank, event.suit))
            elif isinstance(event, events.Showed):
                self._showed(event)
            elif isinstance(event, events.Began):
                self.pond.size = event.pond_size
            elif isinstance(event, events.Shuffled):
                self.pond.shuffle()
            self._before = event

    def without_books(self, hand: list[int]) -> list[int]:
        """Narrow a hand's slots by the rule that a book would have been laid."""
        group_of, most_held = self._kinds.group_of, self._kinds.most_held
        held: dict[int, int] = {}
        full = 0
        for slot in hand:
            group = group_of[slot]
            if group in most_held:
                held[group] = count = held.get(group, 0) + 1
                if count == most_held[group]:
                    full |= group
        if not full:
            return hand
        return [slot if group_of[slot] else slot & ~full for slot in hand]

    def _asked(self, event: events.Asked) -> None:
        seat, kinds = event.player, self._kinds
        self._ask = event
        if "asks" not in self._unproven:
            if event.suit is not None:
                wanted = kinds.named(event.rank, event.suit)
                if kinds.copies.get(wanted) == 1:
                    self._lacks(seat, wanted)
            rank, hand = kinds.named(event.rank, None), self.hands[seat]
            is_known = rank in hand or (kinds.by_card and any(not slot & ~rank for slot in hand))
            if not is_known:
                self._identify(hand, rank)
        for other, gained in enumerate(self._gained):
            if gained or other == seat:
                self.hands[other] = self.without_books(self.hands[other])
                self._gained[other] = 0

    def _showed(self, event: events.Showed) -> None:
        seat, before = event.source, self._before
        if not isinstance(seat, int):
            bits = [self._kinds.bit[card] for card in event.cards]
            self.pond.show(bits, event.on_top)
            self._are_in_pond(bits)
        elif (
            isinstance(event, events.ShowedCatch)
            and before is self._catch
            and isinstance(before, events.Drew)
            and before.destination == seat
        ):
            self.hands[seat][-1] = self._kinds.bit[event.cards[0]]
        else:
            shown = self._remove(seat, event.cards)
            self.hands[seat].extend(shown)

    def _moved(self, event: events.Moved) -> None:
        source, destination, kinds = event.source, event.destination, self._kinds
        if isinstance(source, int):
            slots = self._take_from_hand(source, event)
        else:
            slots = [kinds.any] * event.count
            if source == "pond":  # a rule may draw from the bottom, and the event doesn't say
                is_from_top = isinstance(event, events.Refilled) or self._is_catch(event)
                slots = self.pond.draw(event.count, is_from_top)
            if event.cards and (destination != self._viewer or source == "books"):
                slots = [kinds.bit[card] for card in event.cards]

        if isinstance(destination, int):
            if self._is_catch(event):
                self._catch = event
                slots[0] &= ~self._would_show()
            self.hands[destination] += slots
            self._gained[destination] += event.count
        elif destination == "pond":
            self.pond.put_back(slots, is_in_order=bool(event.cards))
            self._are_in_pond(slots)

    def _take_from_hand(self, seat: int, event: events.Moved) -> list[int]:
        """Take the moving cards out of a hand, and return their slots."""
        hand, kinds = self.hands[seat], self._kinds
        if not event.cards:
            self.hands[seat] = less_unseen(hand, event.count)
            return hand if event.count == len(hand) else [union(hand)] * event.count
        none_left = 0
        if isinstance(event, events.Booked):
            group = kinds.group_of[union([kinds.bit[card] for card in event.cards])]
            if self._gained[seat] == 1 and kinds.most_held.get(group) == event.count - 1:
                none_left = group  # one new card made this book, so there were no more
                if isinstance(self._before, events.Drew) and self._before.destination == seat:
                    hand[-1] &= group
        elif self._answers(event) and "hand-overs" not in self._unproven:
            none_left = kinds.ranks[event.cards[0].rank]
        slots = self._remove(seat, event.cards)
        self._lacks(seat, none_left)
        return slots

    def _are_in_pond(self, slots: list[int]) -> None:
        """No hand has a kind whose every card is among these."""
        for slot in slots:
            if slots.count(slot) == self._kinds.copies.get(slot):
                for seat in range(len(self.hands)):
                    if seat != self._viewer:  # its slots hold only what is public
                        self._lacks(seat, slot)

    def _is_catch(self, event: events.Moved) -> bool:
        """Whether this is the one card that the standard game draws for a miss."""
        return (
            type(event) is events.Drew
            and isinstance(self._before, events.Missed)
            and self._fishing_is_standard
        )

    def _answers(self, event: events.Moved) -> bool:
        """Whether this is the hand-over that an ask for a whole rank called for."""
        ask = self._ask
        return (
            isinstance(event, events.Gave)
            and ask is not None
            and ask.suit is None
            and event.destination == ask.player
            and ask.target in (event.source, EVERYONE)
            and {card.rank for card in event.cards} == {ask.rank}
        )

    def _would_show(self) -> int:
        """Return the kinds that the last asker would have had to show, had they fished one."""
        asked = self._ask
        if asked is None or not self._shows_catches:
            return 0
        fields = asked.player, asked.target, asked.rank, asked.suit
        if fields not in self._shown_catches:
            ask, shown, hidden = Ask(*fields), 0, 0
            for card in self._kinds.cards_of.get(ask.rank, ()):
                if self._rules.shows_catch(ask, card):
                    shown |= self._kinds.bit[card]
                else:
                    hidden |= self._kinds.bit[card]
            self._shown_catches[fields] = shown & ~hidden
        return self._shown_catches[fields]

    def _lacks(self, seat: int, mask: int) -> None:
        if mask:
            others = ~mask
            self.hands[seat] = [slot & others for slot in self.hands[seat]]

    def _remove(self, seat: int, cards: Iterable[Card]) -> list[int]:
        hand, bits = self.hands[seat], [self._kinds.bit[card] for card in cards]
        for bit in bits:
            index = hand.index(bit) if bit in hand else self._identify(hand, bit)
            if not hand[index]:
                self.contradicted = True
            del hand[index]
        return bits

    def _identify(self, hand: list[int], mask: int) -> int:
        """Narrow one slot to the mask, and return its index."""
        fitting = sorted([(slot.bit_count(), at) for at, slot in enumerate(hand) if slot & mask])
        if not fitting:  # a guess was wrong, or a rule's gofish_unproven leaves something out
            self.contradicted = True
            return 0
        if self._guess:
            chosen = self._guess([index for _, index in fitting])
            hand[chosen] &= mask
            return chosen
        _, chosen = fitting[0]
        was, could_be = hand[chosen], 0
        for _, index in fitting:
            could_be |= hand[index]
            hand[index] |= was
        hand[chosen] = could_be & mask
        return chosen
