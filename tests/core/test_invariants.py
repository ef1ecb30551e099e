"""What holds in every game, shown by Hypothesis."""

import copy
import pickle
from collections import Counter
from collections.abc import Mapping
from itertools import chain, product
from random import Random
from types import MappingProxyType

import attrs
import pluggy
import pytest
from helpers import EIGHT, at, random_game, rules_of, stalled
from hypothesis import given, settings
from hypothesis import strategies as st

import gofish_rules as gf
from gofish_rules import events
from gofish_rules._core.log import Log
from gofish_rules.plugin import Hooks
from gofish_rules.testing import states

every_game = pytest.mark.parametrize(("names", "players"), list(product(EIGHT, range(2, 7))))
FROZEN_TYPES = (type(None), int, float, str, tuple, frozenset, MappingProxyType)
seeds = st.integers(0, 2**64)
few = settings(max_examples=settings().max_examples // 10)


def every_ask(players):
    targets = [*range(players), gf.EVERYONE]
    return [gf.Ask(*ask) for ask in product(range(players), targets, rules_of().ranks)]


@every_game
@few
@given(seed=seeds)
def test_whole_games_keep_the_invariants(names, players, seed):
    rules = rules_of(*names)
    game = random_game(rules, players, seed)
    sizes, pond = [0] * players, game[0].latest[0].pond_size
    for state in game:
        books = [book.cards for book in state.books]
        assert Counter(chain(*state.hands, state.pond, *books)) == Counter(rules.deck)
        for hand in state.hands:
            assert list(hand) == sorted(hand, key=rules.deck.index)
            assert max(Counter(c.rank for c in hand).values(), default=0) < rules.book_size("A")
        assert bool(state.legal_actions) != state.is_over == bool(state.winners)
        for event in state.view(None).latest:  # the events alone account for every card
            if isinstance(event, events.Moved):
                pond -= event.count * (event.source == "pond")
                for place, sign in (event.source, -1), (event.destination, 1):
                    if isinstance(place, int):
                        sizes[place] += sign * event.count
        assert (tuple(sizes), pond) == (state.view(0).hand_sizes, len(state.pond))
    assert sum(game[-1].scores) == len(game[-1].books) == 52 // rules.book_size("A")
    assert random_game(rules, players, seed) == game


@every_game
@few
@given(seed=seeds, move=st.integers(0, 80))
def test_the_legal_list_and_apply_agree_and_leave_the_old_state_alone(names, players, seed, move):
    state = random_game(rules_of(*names), players, seed, move)[-1]
    before, accepted = pickle.loads(pickle.dumps(state)), []
    for action in every_ask(players):
        try:
            assert gf.apply(state, action) == gf.apply(before, action)
            accepted.append(action)
        except gf.IllegalAction:
            assert state.view(action.player).why_illegal(action)
    assert Counter(accepted) == Counter(state.legal_actions)
    assert state == before


@every_game
@few
@given(seed=seeds, one=st.integers(0, 51), other=st.integers(0, 51))
def test_a_view_and_its_errors_ignore_cards_that_were_not_seen(names, players, seed, one, other):
    rules, size = rules_of(*names), rules_of().hand_sizes(players)[0]
    cards = gf.new_game(2, rules_of("hand-size:cards=1"), seed=seed)
    cards = [*chain(*(e.cards for e in cards.latest if isinstance(e, events.Dealt)), cards.pond)]

    def dealt():
        piles = [cards[seat * size : (seat + 1) * size] for seat in range(players)]
        return gf.position(piles, cards[players * size :], rules=rules)

    real = dealt()
    cards[one], cards[other] = cards[other], cards[one]
    twin, seats, rng = dealt(), set(range(players)), Random(seed)
    while seats and real.view(None).latest == twin.view(None).latest:
        seats = {seat for seat in seats if real.hands[seat] == twin.hands[seat]}
        for seat in [*seats, None]:
            assert real.view(seat) == twin.view(seat)
            for action in every_ask(players)[seed % 31 :: 31]:
                errors = [repr(game.view(seat).why_illegal(action)) for game in (real, twin)]
                assert errors[0] == errors[1]
        common = [action for action in real.legal_actions if action in twin.legal_actions]
        if not common:
            break
        action = rng.choice(common)
        real, twin = gf.apply(real, action), gf.apply(twin, action)


def reachable(value, skip=()):
    """Yield every object that a value's fields and items lead to."""
    if isinstance(value, skip):
        return
    yield value
    if attrs.has(type(value)):
        value = [getattr(value, field.name) for field in attrs.fields(type(value))]
    elif isinstance(value, Mapping):
        value = [*value.keys(), *value.values()]
    for item in value if isinstance(value, list | tuple | set | frozenset) else ():
        yield from reachable(item, skip)


def is_frozen(value):
    """Functions and classes count as frozen: they are code."""
    if attrs.has(type(value)):
        return type(value).__setattr__ is gf.Card.__setattr__
    if isinstance(value, Hooks):
        return not hasattr(value, "__dict__")
    return callable(value) or isinstance(value, FROZEN_TYPES)


@given(states(max_moves=40))
def test_values_are_frozen_hashable_and_copyable(state):
    for value in (state, state.view(0), state.view(None), state.rules, *state.latest):
        for clone in pickle.loads(pickle.dumps(value)), copy.deepcopy(value):
            assert (clone, hash(clone)) == (value, hash(value))
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            value.move = 1
    for value in state, state.view(0):
        assert [
            item for item in reachable(value, pluggy.PluginManager) if not is_frozen(item)
        ] == []


def test_a_view_has_no_path_to_a_hidden_card_or_the_seed():
    state = random_game(rules_of("casual"), 3, seed=123456789, moves=12)[-1]
    shown = {card for event in state.view(1).events for card in getattr(event, "cards", ())}
    found = list(reachable(state.view(1), skip=gf.Rules))
    assert {item for item in found if isinstance(item, gf.Card)} == shown
    assert not shown & set(state.pond)
    assert "123456789" not in found


def test_a_very_long_game_compares_hashes_and_pickles_without_recursing():
    state = stalled(6000)
    clone = pickle.loads(pickle.dumps(state))
    assert (clone, hash(clone)) == (state, hash(state))
    assert pickle.loads(pickle.dumps(state.view(1))) == state.view(1)
    assert len(state.view(1).events) == 5 + 4 * 6000


def test_games_with_the_same_cards_and_another_history_differ():
    assert stalled(3).hands == stalled(6).hands
    assert stalled(3).view(0) != attrs.evolve(stalled(6).view(0), move=3)


def test_logs_compare_by_all_of_their_entries():
    short, same, long = Log((None, 1)), Log((None, 1)), Log((Log((None, 1)), 1))
    assert [short == same, short != same, short != long, long != short] == [True, False, True, True]


def test_since_gives_the_events_after_an_earlier_view_of_the_same_game():
    game = random_game(rules_of(), 3, seed=2)
    early, late = game[4].view(1), game[20].view(1)
    assert early.events + late.since(early) == late.events
    assert late.since(late) == late.since(20) == ()
    assert (late.since(4), late.since(21), late.since(-1)) == (late.since(early), None, None)
    assert late.since(0) == late.since(game[0].view(1))
    assert early.since(attrs.evolve(early, rules=rules_of("first-out"))) is None
    assert early.since(attrs.evolve(early, seat=2)) is None
    strangers = [game[4].view(2), game[21].view(1), random_game(rules_of(), 3, seed=3)[4].view(1)]
    assert [late.since(view) for view in strangers] == [None] * 3


def test_only_the_seat_to_act_has_legal_actions():
    state = at("7 7 | 7 7", turn=1)
    assert [len(state.view(seat).legal_actions) for seat in (0, 1, None)] == [0, 1, 0]
    assert state.view(None).hand == ()


def test_a_frozen_value_is_its_own_copy():
    state = gf.new_game(2, seed=1)
    for value in state, state.view(0), state.rules:
        assert copy.deepcopy(value) is value
