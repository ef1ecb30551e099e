from random import Random

import pytest
from gofish_bluff import Bluff
from helpers import PRESETS, SHIPPED, ask, at, random_game, rules_of
from literature import Literature

import gofish_rules as gf
from gofish_rules import Ask, bots
from gofish_rules.testing import check_bot

LADDER = ["forgetful", "listener", "listener:memory=3", "expert", "playmate:skill=0.2"]
POND = "7 7 9 9 K K K Q Q"


def choices(name, state):
    view = state.view(state.to_act)
    return {bots.create(name).choose(view, Random(seed)) for seed in range(40)}


@pytest.mark.parametrize("name", LADDER)
def test_a_shipped_bot_passes_the_checks(name):
    check_bot(name, games=2)


@pytest.mark.parametrize("leaving", [False, True], ids=["all stay", "one leaves"])
@pytest.mark.parametrize("rule", [*SHIPPED, *PRESETS, Bluff(), Literature()], ids=str)
def test_the_bots_play_any_rules_to_the_end(rule, leaving):
    rules, rng = rules_of(rule), Random(1)
    state = gf.new_game(4, rules, seed=1)
    names = "expert", "listener", "playmate:skill=0", "listener:memory=2"
    players = [bots.create(name) for name in names]
    while not state.is_over and state.move < 2000:
        if leaving and state.move == 9:
            state = gf.apply(state, gf.Leave(1))
        else:
            state = gf.apply(state, players[state.to_act].choose(state.view(state.to_act), rng))
    assert state.is_over


@pytest.mark.parametrize("name", LADDER)
def test_a_bot_that_has_seen_other_views_chooses_as_a_new_one_does(name):
    veteran = bots.create(name)
    for seed in range(3):
        for state in random_game(rules_of("casual"), 3, seed)[:-1:3]:
            view = state.view(state.to_act)
            newcomer = bots.create(name)
            assert veteran.choose(view, Random(seed)) == newcomer.choose(view, Random(seed))


@pytest.mark.parametrize("name", LADDER)
def test_a_bot_refuses_to_move_out_of_turn(name):
    with pytest.raises(gf.IllegalAction, match="isn't your turn"):
        bots.create(name).choose(gf.new_game(2, seed=1).view(1), Random(1))


def test_forgetful_picks_any_legal_ask():
    state = gf.new_game(2, seed=1)
    assert choices("forgetful", state) == set(state.legal_actions)


def test_the_listener_asks_a_known_holder():
    state = ask(at("7 9 9 | Q K | 7 Q", POND, turn=2), 1, "7")
    assert choices("listener", state) == choices("listener:memory=1", state) == {Ask(0, 2, "7")}
    assert choices("listener:memory=0", state) == {Ask(0, 1, "9"), Ask(0, 2, "9")}


def test_the_listener_avoids_a_refuser_who_has_not_drawn():
    state = at("7 7 9 | Q K | 9 Q", "7 7 9 9 K K K Q Q", "lucky-fish")
    assert choices("listener", ask(state, 1, "7")) == {Ask(0, 2, "7")}


@pytest.mark.parametrize("memory", [-1, 1.5, "3"])
def test_a_bad_memory_is_refused(memory):
    with pytest.raises(gf.RulesError, match="whole number"):
        bots.create("listener", memory=memory)


def test_the_expert_never_makes_a_sure_miss_on_an_empty_pond():
    state = ask(at("7 7 | 9 9 | 7 7 9 9", turn=2), 1, "7")
    assert choices("expert", state) == {Ask(0, 2, "7")}


@pytest.mark.parametrize("rule", ["casual", "authors", "first-out", Bluff(), Literature()], ids=str)
def test_the_expert_rates_every_legal_move_and_its_favourites_highest(rule):
    expert = bots.Expert()
    for state in random_game(rules_of(rule), 4, seed=1, moves=30)[:-1]:
        view = state.view(state.to_act)
        ratings = expert.ratings(view)
        assert tuple(ratings) == view.legal_actions
        assert all(0 <= rating <= 1 for rating in ratings.values())
        assert [action for action in ratings if ratings[action] == 1] == expert.favourites(view)


def test_the_expert_rates_a_sure_book_over_a_guess_over_a_useless_ask():
    state = ask(at("7 7 7 9 | Q K | 7 Q", "9 9 9 K K K Q Q", turn=2), 1, "7")
    ratings = bots.Expert().ratings(state.view(0))
    assert 1 == ratings[Ask(0, 2, "7")] > ratings[Ask(0, 2, "9")] > 0
