"""`sample` and `samples`: whole states that a view could have come from."""

from collections.abc import Iterator
from functools import partial
from random import Random

from gofish_rules._core.setup import guessed_state
from gofish_rules._core.state import State
from gofish_rules._core.view import View
from gofish_rules._values import events
from gofish_rules._values.errors import PluginError, RulesError, safe_repr
from gofish_rules.knowledge._deal import Deal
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
        RulesError: If a house rule keeps secrets of its own, or has shown this seat the pond.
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

    Returns:
        An endless iterator of states, each such as `sample` gives.

    Raises:
        RulesError: If a house rule keeps secrets of its own, or has shown this seat the pond.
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
    history = view.events
    _refuse_secrets(view, history)
    return _states(view, history, rng)


def _refuse_secrets(view: View, history: tuple[events.Event, ...]) -> None:
    for variant in view.rules.variants:
        if variant.has_secrets:
            raise RulesError(f"sample can't guess the secrets that {variant.name!r} keeps.")
    saw_pond = knows_bottom_of_pond = False
    for event in history:
        if isinstance(event, events.Showed) and event.source == "pond" and event.cards:
            saw_pond = True
        elif isinstance(event, events.PutBack) and event.cards:
            knows_bottom_of_pond = True
        elif isinstance(event, events.Shuffled):
            knows_bottom_of_pond = False
    if saw_pond or knows_bottom_of_pond:
        raise RulesError(f"sample can't place cards seen in the pond, as under {view.rules}.")


def _states(view: View, history: tuple[events.Event, ...], rng: Random) -> Iterator[State]:
    kinds = Kinds(view.rules, by_card=True)
    for slots in _readings(view, history, kinds, rng):
        deal = Deal(view, kinds, slots, rng)
        if deal.fill() and (first := _next_state(view, deal, rng)):
            yield first
            while True:  # mixing can always lead back to the deal that fitted
                if state := _next_state(view, deal, rng):
                    yield state
    raise PluginError(
        f"No hands fit this view. One of the house rules ({view.rules}) probably spoils a "
        "deduction without saying so in gofish_unproven."
    )


def _next_state(view: View, deal: Deal, rng: Random) -> State | None:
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


def _readings(
    view: View, history: tuple[events.Event, ...], kinds: Kinds, rng: Random
) -> Iterator[Slots]:
    """Yield guesses at which card was which, each more random, and at last only what is proved."""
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
