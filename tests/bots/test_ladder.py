from random import Random

import pytest
from gofish_bluff import Bluff
from helpers import PRESETS, SHIPPED, ask, at, random_game, rules_of
from literature import Literature

import gofish_rules as gf
from gofish_rules import Ask, bots
from gofish_rules.knowledge import sample
from gofish_rules.testing import check_bot

LADDER = ["forgetful", "listener", "listener:memory=3", "expert"]
POND = "7 7 9 9 K K K Q Q"


def choices(name, state):
    view = state.view(state.to_act)
    return {bots.create(name).choose(view, Random(seed)) for seed in range(40)}


@pytest.mark.parametrize("name", LADDER)
def test_a_shipped_bot_passes_the_checks(name):
    check_bot(name, games=2)


@pytest.mark.parametrize("rule", [*SHIPPED, *PRESETS, Bluff(), Literature()], ids=str)
def test_the_bots_play_any_rules_to_the_end(rule):
    rules, rng = rules_of(rule), Random(1)
    state = gf.new_game(4, rules, seed=1)
    players = [bots.create(name) for name in ("expert", "listener", "expert", "listener:memory=2")]
    while not state.is_over and state.move < 2000:
        state = gf.apply(state, players[state.to_act].choose(state.view(state.to_act), rng))
    assert state.is_over


@pytest.mark.parametrize("name", LADDER)
def test_no_choice_changes_with_hidden_cards_or_with_what_a_bot_has_cached(name):
    veteran, rng = bots.create(name), Random(1)
    for seed in range(3):
        for state in random_game(rules_of("casual"), 3, seed)[:-1:3]:
            twin, seat = sample(state.view(state.to_act), rng), state.to_act
            newcomer = bots.create(name).choose(twin.view(seat), Random(seed))
            assert veteran.choose(state.view(seat), Random(seed)) == newcomer


@pytest.mark.parametrize("name", LADDER)
def test_a_bot_refuses_to_move_out_of_turn(name):
    with pytest.raises(gf.IllegalAction, match="the turn of seat 1"):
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


def test_a_hint_is_the_experts_ask_with_a_reason():
    state = ask(at("7 7 7 9 | Q K | 7 Q", "9 9 9 K K K Q Q", turn=2), 1, "7")
    hint = bots.hint(state.view(0), ["Me", "Ann", "Bob"])
    assert (hint.action, str(hint)) == (
        Ask(0, 2, "7"),
        "Ask Bob for sevens: you know that it will complete your book. Bob asked for sevens.",
    )
    with pytest.raises(gf.IllegalAction, match="your turn"):
        bots.hint(state.view(1))


@pytest.mark.parametrize("name", ["casual", "kids", "schoolyard", "authors", "give-one", Bluff()])
def test_a_hint_never_promises_what_does_not_happen(name):
    for state in random_game(rules_of(name), 3, seed=1, moves=70)[:-1]:
        hint = bots.hint(state.view(state.to_act))
        kinds = {event.kind for event in gf.apply(state, hint.action).latest}
        if kinds != {"asked"}:  # else the answer is a decision
            assert "booked" in kinds or "will complete" not in hint.text
            assert "gave" in kinds or "will be a hit" not in hint.text
            assert "missed" in kinds or "will miss" not in hint.text
