"""`sample`: a whole state that a view could have come from."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from gofish_rules._core.setup import guessed_state
from gofish_rules._core.state import State
from gofish_rules._core.view import View
from gofish_rules._values import events
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import PluginError, RulesError, safe_repr
from gofish_rules.knowledge._kinds import Kinds
from gofish_rules.knowledge._slots import Slots

_TRIES = 40
_SWAPS_A_CARD = 4


def sample(view: View, rng: Random) -> State:
    """Return a playable state that fits the cards that this seat saw, and gives the same view.

    The other seats get the public events and their sampled hands. The result is a consistent
    guess, not a draw from the exact posterior, and it can't be saved.

    Raises:
        RulesError: If a house rule keeps secrets of its own, or has shown this seat the pond.
    """
    if not isinstance(view, View):
        raise RulesError(f"sample takes a view, such as state.view(0), not {safe_repr(view)}.")
    if not isinstance(rng, Random):
        raise RulesError(f"sample takes a random.Random after the view, not {safe_repr(rng)}.")
    history = view.events
    _refuse_secrets(view, history)
    kinds = Kinds(view.rules, by_card=True)
    for slots in _readings(view, history, kinds, rng):
        deal = _Deal(view, kinds, slots, rng)
        if deal.fill():
            deal.mix()
            state = _state(view, deal, rng)
            if state.is_over or state.legal_actions:
                return state
    raise PluginError(
        f"No hands fit this view. One of the house rules ({view.rules}) probably spoils a "
        "deduction without saying so in gofish_unproven."
    )


def _refuse_secrets(view: View, history: tuple[events.Event, ...]) -> None:
    for variant in view.rules.variants:
        if variant.has_secrets:
            raise RulesError(f"sample can't guess the secrets that {variant.name!r} keeps.")
    for event in history:
        from_pond = isinstance(event, events.Showed) and event.source == "pond"
        if (from_pond or isinstance(event, events.PutBack)) and event.cards:  # type: ignore[attr-defined]
            raise RulesError(f"sample can't place cards seen in the pond, as under {view.rules}.")


def _readings(
    view: View, history: tuple[events.Event, ...], kinds: Kinds, rng: Random
) -> Iterator[Slots]:
    """Yield guesses at which card was which, ever bolder, and at last only what is proved."""
    for attempt in range(_TRIES):
        boldness = attempt / _TRIES / 2

        def guess(fitting: list[int], boldness: float = boldness) -> int:
            return rng.choice(fitting) if rng.random() < boldness else fitting[0]

        slots = Slots(view, kinds, guess)
        slots.read(history)
        if not slots.contradicted:
            yield slots
    proved = Slots(view, kinds)
    proved.read(history)
    yield from [proved] * _TRIES


class _Deal:
    """The unseen cards, as bits, matched to the other seats' slots. The rest is the pond."""

    def __init__(self, view: View, kinds: Kinds, slots: Slots, rng: Random) -> None:
        self.kinds, self.rng = kinds, rng
        self.books_are_laid = not view.rules.implementers("gofish_lays_book")
        self.slots = [
            (seat, mask)
            for seat, hand in enumerate(slots.hands)
            for mask in hand
            if seat != view.seat
        ]
        self.cards = [0] * len(self.slots)
        self.pond = list(kinds.unseen(view).elements())
        self.held: Counter[tuple[int, object]] = Counter()
        rng.shuffle(self.pond)
        rng.shuffle(self.slots)
        self.slots.sort(key=lambda slot: slot[1].bit_count())

    def fill(self) -> bool:
        return all(self._fill(index, {index}) for index in range(len(self.slots)))

    def mix(self) -> None:
        """Swap cards at random, to wear off the order in which the slots were filled."""
        slots = len(self.slots)
        for _ in range(_SWAPS_A_CARD * slots):
            one, other = self.rng.randrange(slots), self.rng.randrange(slots + len(self.pond))
            card = self._put(one, 0)
            if other >= slots:
                if self._fits(one, self.pond[other - slots]):
                    card, self.pond[other - slots] = self.pond[other - slots], card
            elif other != one:
                theirs = self._put(other, 0)
                if self._fits(one, theirs) and self._fits(other, card):
                    card, theirs = theirs, card
                self._put(other, theirs)
            self._put(one, card)
        self.rng.shuffle(self.pond)

    def _fill(self, index: int, visited: set[int]) -> bool:
        """Fill a slot from the pond, or else from another slot that can be filled again."""
        for place, card in enumerate(self.pond):
            if self._fits(index, card):
                self._put(index, self.pond.pop(place))
                return True
        for other, card in enumerate(self.cards):
            if other not in visited and card & self.slots[index][1]:
                self._put(other, 0)
                if self._fits(index, card):
                    visited.add(other)
                    self._put(index, card)
                    if self._fill(other, visited):
                        return True
                    self._put(index, 0)
                self._put(other, card)
        return False

    def _fits(self, index: int, card: int) -> bool:
        seat, mask = self.slots[index]
        book = self.kinds.book_of(card) if card & mask else None
        return book is not None and (self.held[seat, book] < book[1] - 1 or not self.books_are_laid)

    def _put(self, index: int, card: int) -> int:
        seat, old = self.slots[index][0], self.cards[index]
        self.held[seat, self.kinds.book_of(old)] -= 1
        self.held[seat, self.kinds.book_of(card)] += 1
        self.cards[index] = card
        return old


def _state(view: View, deal: _Deal, rng: Random) -> State:
    cards = {bit: card for card, bit in deal.kinds.bit.items()}
    seats = range(len(view.hand_sizes))
    hands: list[list[Card]] = [list(view.hand) if seat == view.seat else [] for seat in seats]
    for (seat, _), bit in zip(deal.slots, deal.cards, strict=True):
        hands[seat].append(cards[bit])
    return guessed_state(view, hands, [cards[bit] for bit in deal.pond], str(rng.getrandbits(128)))
