"""Seeds give the same deals for ever, and deals and games have the right statistics."""

import random
from collections import Counter
from statistics import mean

import pytest
from helpers import python, random_game, rules_of

import gofish_rules as gf


def names(cards):
    return " ".join(map(str, cards))


def test_seeded_deals_are_pinned():
    state = gf.new_game(3, seed=7)
    assert [names(hand) for hand in state.hands] == [
        "3D 5S 7S JD JS QS KH",
        "2S 3H 5D 7H 9C 10D JC",
        "3C 8H 8S 10H JH QD KD",
    ]
    assert names(state.pond[:8]) == "4S 10C 4H 6S 5H AC 6D 2D"
    assert (
        names(gf.new_game(2, rules_of("jokers"), seed="otter").hands[0]) == "AH 4H 5H 6H 10C JD QD"
    )


def test_a_seed_is_its_text_and_no_seed_is_a_new_deal():
    assert gf.new_game(2, seed=7) == gf.new_game(2, seed="7") != gf.new_game(2, seed=-7)
    assert gf.new_game(2).pond != gf.new_game(2).pond


def test_no_result_depends_on_the_hash_seed():
    script = """
import random, gofish_rules as gf, gofish_rules.bots
for names in [("kids", "ask-everyone"), ("happy-families", "teams"), ("jokers", "give-one")]:
    state, rng = gf.new_game(4, gf.house_rules(*names), seed=7), random.Random(1)
    players = [gf.bots.create(name) for name in ("expert", "listener", "random", "expert")]
    while not state.is_over:
        state = gf.apply(state, players[state.to_act].choose(state.view(state.to_act), rng))
    print(gf.dumps(state))
"""
    outputs = {python("-c", script, env={"PYTHONHASHSEED": s}, check=True).stdout for s in "012"}
    assert len(outputs) == 1


def test_the_engine_leaves_the_global_generator_alone():
    before = random.getstate()
    random_game(rules_of("kids"), 3)
    gf.new_game(2)
    assert random.getstate() == before


def test_every_card_is_as_likely_to_top_the_pond():
    tops = Counter(gf.new_game(2, seed=seed).pond[0] for seed in range(5200))
    chi_squared = sum((tops[card] - 100) ** 2 / 100 for card in rules_of().deck)
    assert 25 < chi_squared < 88  # 51 degrees of freedom, from 0.1% to 99.9%


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "extra", "asks", "deviation"),
    [
        (2, (), 55.5, 2.9),
        (3, (), 63.0, 4.5),
        (4, (), 70.8, 8.3),
        (6, (), 95.5, 15.9),
        (4, ("pairs",), 55.5, 7.4),
        (4, ("ask-everyone",), 53.5, 2.8),
        (4, ("early-finish",), 47.2, 3.9),
    ],
)
def test_random_games_are_as_long_as_in_other_engines(players, extra, asks, deviation):
    """The first three rows are OpenSpiel's, and the rest come from independent simulations."""
    lengths = [random_game(rules_of("casual", *extra), players, s)[-1].move for s in range(600)]
    assert mean(lengths) == pytest.approx(asks, abs=0.05 + 3.5 * deviation / 600**0.5)


def test_a_seed_is_accepted_whatever_this_pythons_unicode_knows():
    assert gf.loads(gf.dumps(gf.new_game(2, seed="room 🪼 \U0001fae9"))).move == 0
    assert rules_of("custom-deck:ranks=🪼/b/c/d").ranks[0] == "🪼"
    with pytest.raises(gf.RulesError, match="printable"):
        gf.new_game(2, seed="\u202e")
