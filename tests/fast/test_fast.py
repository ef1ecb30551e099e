"""The kernel is held to the engine, and its bots to the Python bots."""

from itertools import product

import numpy as np
import pytest
from helpers import EIGHT, gofish, rules_of

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules.arena import match
from gofish_rules.fast import simulate

pytestmark = pytest.mark.xdist_group("kernel")  # so that one process compiles it
CASUAL = rules_of("casual")


@pytest.mark.parametrize(("names", "players"), list(product(EIGHT, range(2, 7))))
def test_recorded_games_replay_on_the_engine(names, players):
    seated = ["forgetful", "listener", "expert"] * 2
    for deal, games in ("standard", 20), ("hand-size:cards=1", 4), ("hand-size:cards=all", 4):
        played = simulate(seated[:players], rules_of(*names, deal), games=games, seed=players)
        for number in range(games):
            state = played.game(number)  # every recorded ask goes through apply
            assert (state.is_over, state.move) == (played.finished[number], played.asks[number])
            assert state.scores == tuple(played.scores[number])


@pytest.mark.parametrize(("names", "players"), list(product(EIGHT, range(2, 7))))
def test_the_kernels_bots_choose_as_the_python_bots_would(names, players):
    for seated in ["expert", "listener"] * 3, ["listener:memory=4", "expert", "random"] * 2:
        played = simulate(seated[:players], rules_of(*names), games=2, seed=players)
        for game in map(played.game, range(2)):
            python = [bots.create(name) for name in seated]
            for state, action in zip(gf.replay(game), game.actions, strict=False):
                if seated[action.player] != "random":
                    assert action in python[action.player].favourites(state.view(action.player))


@pytest.mark.parametrize("names", EIGHT)
def test_games_at_random_end_the_same_whether_or_not_they_are_recorded(names):
    for players in 2, 5:
        played = simulate(["random"] * players, rules_of(*names), games=5, seed=1)
        assert [list(played.game(number).scores) for number in range(5)] == played.scores.tolist()


def test_a_seed_gives_the_released_games():
    played = simulate(["listener", "random", "listener:memory=3"], CASUAL, games=1000, seed=1)
    assert (played.asks.sum(), *played.scores.sum(axis=0)) == (60525, 5696, 2716, 4588)


def test_the_result_does_not_depend_on_the_threads():
    one, three = (simulate(["random"] * 3, games=35_000, seed=1, jobs=jobs) for jobs in (1, 3))
    assert one.scores.shape == (35_000, 3)
    assert np.array_equal(one.scores, three.scores)
    assert np.array_equal(one.asks, three.asks)


def test_random_play_is_uniform_enough_to_give_the_known_lengths():
    for players, asks in (2, 55.5), (3, 63.0), (4, 70.8), (6, 95.5):
        lengths = simulate(["random"] * players, CASUAL, games=20_000, seed=1).asks
        assert lengths.mean() == pytest.approx(asks, rel=0.006)


@pytest.mark.slow
def test_a_fast_match_has_the_same_deals_and_statistics():
    seated = ["listener", "forgetful", "expert"]
    fast, slow = (match(seated, CASUAL, games=30, seed=1, fast=way) for way in (True, False))
    games = [fast.game(number) for number in range(30)]
    assert next(gf.replay(games[17])) == next(gf.replay(slow.game(17)))
    for bot, row in enumerate(fast.standings):
        shares = [
            (fast.seating(n).index(bot) in g.winners) / len(g.winners) for n, g in enumerate(games)
        ]
        assert row.win_share.mean == pytest.approx(np.mean(shares))
    assert match(seated, games=9, max_moves=5, fast=True).unfinished == 9
    assert "listener" in gofish("match", "listener", "random", "--fast", check=True).stdout


@pytest.mark.parametrize(
    ("seated", "rules", "words"),
    [
        *((["random"] * 2, n, repr(n)) for n in ("jokers", "threes", "wild-jokers", "families")),
        (["random", "playmate"], "casual", "Playmate"),
        ([type("Sub", (bots.Listener,), {})] * 2, "kids", "Sub"),
    ],
)
def test_what_the_kernel_does_not_cover_is_refused(seated, rules, words):
    with pytest.raises(gf.RulesError, match=f"doesn't cover .*{words}"):
        simulate(seated, rules_of(rules))


@pytest.mark.slow
def test_a_bot_against_itself_covers_par_at_the_stated_rate():
    shares = [
        match(["listener"] * 2, CASUAL, games=200, seed=seed, fast=True, jobs=1).standings[0]
        for seed in range(500)
    ]
    covered = np.mean([row.win_share.low <= 0.5 <= row.win_share.high for row in shares])
    assert 0.92 <= covered <= 0.98


def share(bot, rival, players, rules="casual", games=20_000):
    seated = [bot] + [rival] * (players - 1)
    return match(seated, rules_of(rules), games=games, seed=1, fast=True).standings[0].win_share


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rival", "players", "at_least"),
    [("listener", 2, 0.56), ("listener", 4, 0.38), ("forgetful", 2, 0.65), ("forgetful", 4, 0.88)],
)
def test_the_expert_is_as_strong_as_promised(rival, players, at_least):
    assert share("expert", rival, players).mean >= at_least


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "rules"),
    [(3, "casual"), (5, "casual"), (6, "casual"), *product((2, 4), ("kids", "schoolyard"))],
)
def test_the_expert_beats_the_listener_in_other_games(players, rules):
    assert share("expert", "listener", players, rules, 3000).low > 1 / players


def test_the_listener_is_as_strong_as_in_an_independent_simulation():
    assert share("listener", "forgetful", 2).mean == pytest.approx(0.616, abs=0.02)
    assert share("listener", "forgetful", 4).mean == pytest.approx(0.827, abs=0.02)
