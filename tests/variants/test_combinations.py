"""Every shipped rule passes the kit, and every pair plays or is a real contradiction."""

from collections import Counter
from functools import partial
from itertools import chain, combinations
from random import Random

import pytest
from helpers import PRESETS, SHIPPED, rules_of
from hypothesis import given
from hypothesis import strategies as st

import gofish_rules as gf
from gofish_rules import events, variants
from gofish_rules.testing import check_variant, rule_sets, states
from gofish_rules.testing._random_play import play
from gofish_rules.testing._trials import run_trials, trials_of
from gofish_rules.testing._warnings import Coverage

CONTRADICTIONS = [
    {"ask-everyone", "ask-left"},
    {"ask-everyone", "refuser-next"},
    {"custom-deck", "families"},
    {"jokers", "wild-jokers"},
    {"pairs", "threes"},
]
EVERY_RULE = [getattr(variants, name)() for name in variants.__all__]


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED + PRESETS)
def test_a_shipped_rule_passes_the_strict_checks_at_every_size_of_table(name):
    check_variant(name, games=len(rules_of(name).player_counts), strict=True)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_rule_passes_one_game_of_the_checks(name):
    rules = rules_of(name)
    run_trials(trials_of(name, rules, 1, 0), partial(play, cap=20_000, coverage=Coverage(None)))


def is_conserved(state):
    books = (book.cards for book in state.books)
    cards = chain(*state.hands, state.pond, state.out_of_play, *books)
    return Counter(cards) == Counter(state.rules.deck)


@pytest.mark.parametrize("pair", list(combinations(SHIPPED, 2)), ids="+".join)
def test_a_pair_plays_even_if_a_player_leaves_or_is_refused_by_name(pair):
    if set(pair) in CONTRADICTIONS:
        with pytest.raises(gf.RuleConflict) as caught:
            gf.house_rules(*pair)
        assert {caught.value.first, caught.value.second} == set(pair)
        assert all(repr(name) in str(caught.value) for name in pair)
        return
    if pair == ("families", "rank-scores"):
        with pytest.raises(gf.RulesError, match=r"'Birds' has no face value.*'rank-scores'"):
            gf.house_rules(*pair)
        return
    rules, rng = gf.house_rules(*pair), Random(str(pair))
    for leave_at in None, rng.randrange(40):
        players = rng.choice([n for n in rules.player_counts if 2 < n < 6 or not leave_at])
        state = gf.new_game(players, rules, seed=rng.randrange(1000))
        while not state.is_over and state.move < 5000:
            leaves = state.move == leave_at
            action = gf.Leave(rng.randrange(players)) if leaves else rng.choice(state.legal_actions)
            state = gf.apply(state, action)
            assert state.to_act not in state.left
        assert state.winners
        assert set(state.winners).isdisjoint(state.left)
        assert is_conserved(state)


@given(states(rule_sets(among=EVERY_RULE), interrupts=True), st.data())
def test_cards_secrets_and_saves_hold_through_leaving(state, data):
    playing = [seat for seat in range(len(state.hands)) if seat not in state.left]
    if not state.is_over:
        before, leaver = state, data.draw(st.sampled_from(playing))
        state = gf.apply(state, gf.Leave(leaver))
        for seat in {None, *playing} - {leaver}:
            for event in state.view(seat).latest:
                is_hidden = isinstance(event, events.PutBack | events.Drew)
                assert not is_hidden or event.destination == seat or event.cards == ()
        assert gf.undo(state) == before
    assert is_conserved(state)
    assert not any(state.hands[seat] for seat in state.left)
    assert gf.loads(gf.dumps(state)) == state
