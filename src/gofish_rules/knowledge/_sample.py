"""`sample` and `samples`: whole states that a view could have come from."""

from collections.abc import Iterator
from functools import partial
from random import Random

from gofish_rules import Card, Event, PluginError, RulesError, State, View
from gofish_rules._core.deal import guessed_state
from gofish_rules._values.errors import safe_repr
from gofish_rules.knowledge._kinds import Kinds
from gofish_rules.knowledge._slots import Slots

_TRIES = 40


def sample(view: View, rng: Random) -> State:
    """Guess the hidden cards.

    The other seats get the public events and their sampled hands. The result is a consistent
    guess, not a draw from the exact posterior, and it can't be saved. For several guesses from
    one view, `samples` is quicker.

    Args:
        view: A seat's view, or a spectator's.
        rng: The source of all randomness.

    Returns:
        A playable state that fits the cards that this seat saw, and gives it the same view.

    Raises:
        RulesError: If a house rule keeps secrets of its own.
        PluginError: If no hands fit, because a house rule's `gofish_unproven` leaves something out.

    Examples:
        >>> from random import Random
        >>> view = gf.new_game(3, seed=1).view(0)
        >>> sample(view, Random(1)).view(0) == view
        True
    """
    return next(samples(view, rng))


def samples(view: View, rng: Random) -> Iterator[State]:
    """Guess the hidden cards again and again, reading the view's history only once.

    Args:
        view: A seat's view, or a spectator's.
        rng: The source of all randomness.

    Raises:
        RulesError: If a house rule keeps secrets of its own.
        PluginError: From the iterator, if no hands fit.

    Examples:
        >>> from itertools import islice
        >>> from random import Random
        >>> view = gf.new_game(3, seed=1).view(0)
        >>> len({state.hands for state in islice(samples(view, Random(1)), 20)})
        20
    """
    if not isinstance(view, View):
        raise RulesError(f"sample takes a view, such as state.view(0), not {safe_repr(view)}.")
    if not isinstance(rng, Random):
        raise RulesError(f"sample takes a random.Random after the view, not {safe_repr(rng)}.")
    for variant in view.rules.variants:
        if variant.has_secrets:
            raise RulesError(f"sample can't guess the secrets that {variant.name!r} keeps.")
    return _states(view, view.events, rng)


def _states(view: View, history: tuple[Event, ...], rng: Random) -> Iterator[State]:
    kinds = Kinds(view.rules, by_card=True)
    for slots in _readings(view, history, kinds, rng):
        deal = Deal(view, kinds, slots, rng)
        if deal.fill() and (first := _next_state(view, deal, rng)):
            yield first
            while True:  # this ends, since mixing can return to the deal that fitted
                if state := _next_state(view, deal, rng):
                    yield state
    raise PluginError(
        f"No hands fit this view. One of the house rules ({view.rules}) probably spoils a "
        "deduction without saying so in gofish_unproven."
    )


def _next_state(view: View, deal: "Deal", rng: Random) -> State | None:
    """Mix the deal until it makes a state that the rules allow, or give up."""
    rules = view.rules
    may_hold_books = bool(rules.implementers("gofish_lays_book"))
    lays_mixed_books = bool(rules.implementers("gofish_mixed_books")) and not may_hold_books
    for _ in range(_TRIES):
        deal.mix()
        hands = deal.hands()
        others = [hand for seat, hand in enumerate(hands) if seat != view.seat]
        if lays_mixed_books and any(map(rules.find_book, others)):
            continue
        state = guessed_state(view, hands, deal.pond(), str(rng.getrandbits(128)))
        if state.is_over or state.legal_actions:
            return state
    return None


def _readings(view: View, history: tuple[Event, ...], kinds: Kinds, rng: Random) -> Iterator[Slots]:
    """Yield guesses at which card was which, each more random, and last the proved facts alone."""
    for attempt in range(_TRIES):
        slots = Slots(view, kinds, partial(_guess, rng, attempt / _TRIES / 2))
        slots.read(history)
        if not slots.contradicted:
            yield slots
    proved = Slots(view, kinds)
    proved.read(history)
    for _ in range(_TRIES):
        yield proved


def _guess(rng: Random, chance_of_any: float, fitting: list[int]) -> int:
    """Pick the narrowest slot that fits, or sometimes any."""
    return rng.choice(fitting) if rng.random() < chance_of_any else fitting[0]


_SWAPS_A_CARD = 4
_EMPTY = 0


class Deal:
    """The unseen cards, as bits, matched to slots. The cards to spare are in the pond.

    A slot has an owner, a mask and a position. The owner is a seat, or `None` for a card that is
    known to be in the pond. Only there may the position be known.
    """

    def __init__(self, view: View, kinds: Kinds, slots: Slots, rng: Random) -> None:
        self._view, self._kinds, self._rng = view, kinds, rng
        self._card_of = {bit: card for card, bit in kinds.bit.items()}
        self._slots: list[tuple[int | None, int, int | None]] = [
            (None, mask, position) for position, mask in slots.pond.slots()
        ]
        unseen = kinds.unseen(view)
        leftovers = kinds.leftovers(view, unseen)
        for seat, hand in enumerate(slots.hands):
            if seat != view.seat:
                self._slots += [(seat, mask & ~leftovers, None) for mask in hand]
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
        for (seat, *_), bit in zip(self._slots, self._cards, strict=True):
            if seat is not None:
                hands[seat].append(self._card_of[bit])
        return hands

    def pond(self) -> list[Card]:
        """Return the pond's cards, newly shuffled but for those whose positions are known."""
        pond, placed = [self._card_of[bit] for bit in self._spare], {}
        for (seat, _, position), bit in zip(self._slots, self._cards, strict=True):
            if position is not None:
                placed[position] = self._card_of[bit]
            elif seat is None:
                pond.append(self._card_of[bit])
        self._rng.shuffle(pond)
        for position in sorted(placed):
            pond.insert(position, placed[position])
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
