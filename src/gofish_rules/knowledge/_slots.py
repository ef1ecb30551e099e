"""What each card in each hand can be, given the events so far."""

from collections.abc import Callable, Iterable

from gofish_rules._core.view import View
from gofish_rules._values import events
from gofish_rules._values.actions import EVERYONE, Ask
from gofish_rules._values.cards import Card
from gofish_rules.knowledge._kinds import Kinds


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
    """

    def __init__(
        self, view: View, kinds: Kinds, guess: Callable[[list[int]], int] | None = None
    ) -> None:
        self.hands: list[list[int]] = [[] for _ in view.hand_sizes]
        self.contradicted = False
        self._kinds, self._guess, self._viewer = kinds, guess, view.seat
        self._rules, self._unproven = view.rules, view.rules.unproven
        self._holds_books = bool(view.rules.implementers("gofish_lays_book"))
        self._gained = [0] * len(self.hands)  # since the last ask, when no hand held a book
        self._ask: Ask | None = None
        self._before: events.Event | None = None
        self._catcher: int | None = None  # who has just drawn for a miss

    def read(self, history: Iterable[events.Event]) -> None:
        """Take in more events."""
        for event in history:
            catcher, self._catcher = self._catcher, None
            if isinstance(event, events.Moved):
                self._moved(event)
            elif isinstance(event, events.Asked):
                self._asked(event)
            elif isinstance(event, events.Refused) and "refusals" not in self._unproven:
                self._lacks(event.player, self._kinds.asked(event.rank, event.suit))
            elif isinstance(event, events.ShowedCatch) and event.source == catcher:
                self.hands[event.source][-1] = self._kinds.bit[event.cards[0]]
            elif isinstance(event, events.Showed) and isinstance(event.source, int):
                self.hands[event.source] += self._remove(event.source, event.cards)
            self._before = event

    def without_books(self, hand: list[int]) -> list[int]:
        """Narrow a hand's slots by the rule that a book would have been laid."""
        if self._holds_books:
            return hand
        held: dict[int, int] = {}
        full = 0
        books = list(map(self._kinds.book_of, hand))
        for group, size in filter(None, books):
            held[group] = held.get(group, 0) + 1
            if held[group] == size - 1:
                full |= group
        if not full:
            return hand
        return [slot if book else slot & ~full for slot, book in zip(hand, books, strict=True)]

    def _asked(self, event: events.Asked) -> None:
        seat, kinds = event.player, self._kinds
        self._ask = Ask(seat, event.target, event.rank, event.suit)
        if "asks" not in self._unproven:
            wanted, hand = kinds.asked(event.rank, event.suit), self.hands[seat]
            if event.suit is not None and kinds.copies[wanted] == 1:
                self._lacks(seat, wanted)
            rank = kinds.ranks[event.rank]
            if all(slot & ~rank for slot in hand):
                self._identify(hand, rank)
        for other, gained in enumerate(self._gained):
            if gained or other == seat:
                self.hands[other] = self.without_books(self.hands[other])
                self._gained[other] = 0

    def _moved(self, event: events.Moved) -> None:
        source, destination, kinds = event.source, event.destination, self._kinds
        if isinstance(source, int):
            slots = self._leave(source, event)
        elif event.cards and destination != self._viewer:
            slots = [kinds.bit[card] for card in event.cards]
        else:
            slots = [kinds.any] * event.count
        if not isinstance(destination, int):
            return
        if self._is_catch(event):
            self._catcher = destination
            slots[0] &= ~self._would_show()
        self.hands[destination] += slots
        self._gained[destination] += event.count

    def _leave(self, seat: int, event: events.Moved) -> list[int]:
        """Take the moving cards out of a hand, and return their slots."""
        hand, kinds = self.hands[seat], self._kinds
        if not event.cards:
            anything = _union(hand)
            hand[:] = [anything] * (len(hand) - event.count)
            return [anything] * event.count
        none_left = 0
        if isinstance(event, events.Booked) and self._gained[seat] == 1:
            book = kinds.book_of(_union(kinds.bit[card] for card in event.cards))
            if book and book[1] == event.count and not self._holds_books:
                none_left = book[0]  # one new card made this book, so there were no more
                if isinstance(self._before, events.Drew) and self._before.destination == seat:
                    hand[-1] &= none_left
        elif self._answers(event) and "hand-overs" not in self._unproven:
            none_left = kinds.ranks[event.cards[0].rank]
        slots = self._remove(seat, event.cards)
        self._lacks(seat, none_left)
        return slots

    def _is_catch(self, event: events.Moved) -> bool:
        """Whether this is the one card that the standard game draws for a miss."""
        return (
            isinstance(self._before, events.Missed)
            and type(event) is events.Drew
            and not self._rules.implementers("gofish_fish")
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
            and all(card.rank == ask.rank for card in event.cards)
        )

    def _would_show(self) -> int:
        """Return the kinds that the last asker would have had to show, had they fished one."""
        if self._ask is None or not self._rules.implementers("gofish_shows_catch"):
            return 0
        shown = hidden = 0
        for card in self._kinds.cards_of[self._ask.rank]:
            if self._rules.shows_catch(self._ask, card):
                shown |= self._kinds.bit[card]
            else:
                hidden |= self._kinds.bit[card]
        return shown & ~hidden

    def _lacks(self, seat: int, mask: int) -> None:
        if mask:
            self.hands[seat][:] = [slot & ~mask for slot in self.hands[seat]]

    def _remove(self, seat: int, cards: Iterable[Card]) -> list[int]:
        hand, bits = self.hands[seat], [self._kinds.bit[card] for card in cards]
        for bit in bits:
            index = hand.index(bit) if bit in hand else self._identify(hand, bit)
            self.contradicted |= not hand[index]
            del hand[index]
        return bits

    def _identify(self, hand: list[int], mask: int) -> int:
        """Narrow one slot to the mask, and return its index."""
        fitting = [index for index, slot in enumerate(hand) if slot & mask]
        if not fitting:  # a wrong guess, or a plugin that spoils a deduction without saying so
            self.contradicted = True
            return 0
        fitting.sort(key=lambda index: hand[index].bit_count())
        if self._guess:
            chosen = self._guess(fitting)
            hand[chosen] &= mask
            return chosen
        chosen, was = fitting[0], hand[fitting[0]]
        could_be = _union(hand[index] for index in fitting) & mask
        for index in fitting:
            hand[index] |= was
        hand[chosen] = could_be
        return chosen


def _union(masks: Iterable[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union
