"""The secrecy check: play a game again with hidden cards changed, and compare the views."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random

import attrs

from gofish_rules import Action, Card, Event, State, View, apply
from gofish_rules._core.deal import begin
from gofish_rules._core.state import Start, start_of
from gofish_rules._core.view import seen_of
from gofish_rules._values.data import fields_of
from gofish_rules._values.errors import safe_repr
from gofish_rules.testing._trials import Trial
from gofish_rules.text._languages import words_from_plugins

_ALTERED_DEALS = 4


def check_secrecy(trial: Trial, game: Sequence[State], rng: Random) -> None:
    """Fail if a seat can tell two games apart, though it was shown the same things in both."""
    actions = game[-1].actions
    for start in _twin_starts(game, rng):
        with trial.checking("play", None):
            twin = begin(trial.rules, start, trial.seed)
        watchers: list[int | None] = [*range(trial.players), None]
        for move, state in enumerate(game):
            views = [(state.view(seat), twin.view(seat)) for seat in watchers]
            views = [(real, other) for real, other in views if _shown(real) == _shown(other)]
            for real, other in views:
                if real != other:
                    before = (game[move - 1], actions[move - 1]) if move else (state, None)
                    raise trial.failure("secrecy", _leak(real, other), *before)
            watchers = [real.seat for real, _ in views]
            if not watchers or move == len(actions):
                break
            with trial.checking("play", None):
                if twin.view(actions[move].player).why_illegal(actions[move]):
                    break
                twin = apply(twin, actions[move])


def _twin_starts(game: Sequence[State], rng: Random) -> Iterator[Start]:
    start = start_of(game[0])
    cards = [*chain(*start.hands, start.pond)]

    deck_order = game[0].rules._prepared.deck.sort

    def dealt(order: Sequence[int]) -> Start:
        deck = (cards[index] for index in order)
        hands = tuple(deck_order(islice(deck, len(hand))) for hand in start.hands)
        return start._replace(hands=hands, pond=tuple(deck))

    places = range(len(cards))
    yield dealt(rng.sample(places, len(cards)))
    for state in (game[0], *rng.choices(game, k=_ALTERED_DEALS)):
        seen = len(cards) - min(len(state.pond), len(start.pond))
        yield dealt([*places[:seen], *rng.sample(places[seen:], len(cards) - seen)])
    for same_rank in (False, True) * _ALTERED_DEALS:
        order, one = list(places), rng.choice(places)
        other = rng.choice([p for p in places if cards[p].rank == cards[one].rank or not same_rank])
        order[one], order[other] = other, one
        yield dealt(order)


def _shown(view: View) -> list[Event]:
    """Return the events that are meant to tell a seat about the cards."""
    plugins = view.rules.types
    return [event for event in view.latest if type(event) not in plugins or event.reveals]


def _leak(real: View, other: View) -> str:
    who = "A spectator" if real.seat is None else f"Seat {real.seat}"
    mine, theirs = (
        real.to_dict() | dict(seen_of(real).notes),
        other.to_dict() | dict(seen_of(other).notes),
    )
    field = next((key for key in {**mine, **theirs} if mine.get(key) != theirs.get(key)), "notes")
    told: object = f"{field} is {safe_repr(mine.get(field))}"
    if field == "latest":
        told = next((event for event in real.latest if event not in other.latest), told)
    return (
        f"{who} can tell something about cards that it wasn't shown: {told}. Name an audience "
        "with to=, or if an event is meant to tell this, set reveals = True on its class."
    )


def why_note_tells(before: State, action: Action, after: State) -> str | None:
    """Say so if a public note has gained a card of the actor's hand that no event told of.

    `check_secrecy` can't find that, since its two games are given the same action.
    """
    if type(action) not in after.rules.types:
        return None
    watcher, hand = after.view(None), after.hands[action.player]
    old = dict(seen_of(before.view(None)).notes)
    notes = {key: value for key, value in seen_of(watcher).notes if value != old.get(key)}
    if not notes:
        return None
    hidden = set[object](hand) - set(_parts(watcher.events))
    if any(variant.has_secrets for variant in after.rules.variants):
        hidden |= {card.rank for card in hand} - set(_parts(watcher.latest))
    chosen, shown = hidden & set(_parts(action)), words_from_plugins(after.rules, "en")
    # A choice among cards that may be anywhere, such as a guess, says nothing of the hand.
    held = {*before.hands[action.player], *(card.rank for card in before.hands[action.player])}
    offered = _parts(tuple(a for a in before.legal_actions if type(a) is type(action)))
    if any(p not in held for p in offered if isinstance(p, Card) or p in after.rules.ranks):
        return None
    for key, value in notes.items():
        if f"note.{key}" not in shown and chosen & set(_parts(value)):
            return (
                f"The note {key!r} tells everyone of a card in a player's hand, though no event "
                "did. If that is a secret, pass to= to table.remember. If not, show the card."
            )
    return None


def _parts(value: object) -> Iterator[object]:
    """Yield the cards and the plain values that a frozen value holds."""
    if isinstance(value, tuple | frozenset):
        for item in value:
            yield from _parts(item)
    elif attrs.has(type(value)) and not isinstance(value, Card):
        yield from _parts(tuple(fields_of(value).values()))
    else:
        yield value
