import gc
import multiprocessing
import random
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import combinations
from statistics import mean, stdev

import pytest
from helpers import rule, rules_of

import gofish_rules as gf
from gofish_rules._matches.tally import Sums
from gofish_rules.arena import match, round_robin
from gofish_rules.bots import Forgetful

PAIR, KIDS = ["listener", "forgetful"], rules_of("kids")


def bot(choose):
    return type("Mine", (), {"name": "mine", "choose": choose})


def test_each_deal_is_played_from_each_seat():
    result = match(["listener", "forgetful", "expert"], games=4, seed=1)
    deals = [next(gf.replay(result.game(number))).hands for number in range(result.games)]
    assert result.games == 6
    assert deals[0] == deals[1] == deals[2] != deals[3] == deals[4] == deals[5]
    assert deals[0] == next(gf.replay(match(["random"] * 3, games=1, seed=1).game(0))).hands


def test_the_figures_are_those_of_the_games_with_ties_split_and_intervals_over_deals():
    result = match(["listener", "forgetful", "forgetful"], games=90, seed=2)
    games = [result.game(number) for number in range(90)]
    assert any(len(game.winners) > 1 for game in games)
    wins = [(-n % 3 in game.winners) / len(game.winners) for n, game in enumerate(games)]
    by_deal = [mean(wins[n : n + 3]) for n in range(0, 90, 3)]
    share, margin = result.standings[0].win_share, 2.0452 * stdev(by_deal) / 30**0.5
    assert share.mean == pytest.approx(mean(wins))
    assert share.high - share.mean == pytest.approx(margin, rel=1e-3)
    assert result.standings[0].books.mean == mean(g.scores[-n % 3] for n, g in enumerate(games))
    assert sum(row.win_share.mean for row in result.standings) == pytest.approx(1)
    assert result.mean_moves == mean(game.move for game in games)
    assert [row.bot for row in result.standings] == ["listener", "forgetful", "forgetful (2)"]


def test_one_deal_claims_no_certainty():
    share = match(PAIR, games=2, seed=1).standings[0].win_share
    assert (share.low, share.high) == (0, 1)


def test_one_rare_win_does_not_narrow_the_interval():
    none, one = (Sums(wins, wins).estimate(10, 8, 1.0) for wins in (0, 1))
    assert one.high > none.high == pytest.approx(0.3085, abs=1e-4)  # as Clopper and Pearson give


def test_a_bots_generator_is_independent_of_the_deal():
    def greedy(self, view, rng):
        [rng.random() for _ in range(9)]
        return rng.choice(view.legal_actions)

    one, other = (match([b, "random"], games=2, seed=1).game(0) for b in (bot(greedy), "random"))
    assert next(gf.replay(one)) == next(gf.replay(other))


@pytest.mark.parametrize("workers", ["jobs", "threads", "spawn", "fork"])
def test_one_seed_gives_one_result_on_any_workers(workers):
    alone = match(PAIR, KIDS, games=130, seed=3)
    if workers == "jobs":
        assert match(PAIR, KIDS, games=130, seed=3, jobs=3) == alone
        return
    if workers == "threads":
        executor = ThreadPoolExecutor(2)
    else:
        executor = ProcessPoolExecutor(2, multiprocessing.get_context(workers))
    with executor:
        assert match(PAIR, KIDS, games=130, seed=3, executor=executor) == alone


def test_a_dask_cluster_gives_the_same_result():
    from dask.distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as dask,
    ):
        spread = match(PAIR, KIDS, games=130, seed=3, executor=dask.get_executor())
    assert spread == match(PAIR, KIDS, games=130, seed=3)


def test_memory_stays_flat_even_when_every_game_is_a_fault():
    def play(games):
        match([bot(lambda self, view, rng: None), "random"], games=games, seed=1, max_moves=1)

    def peak(games):
        gc.collect()
        tracemalloc.start()
        play(games)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    play(6000)  # fills the bounded caches
    assert peak(6000) < peak(1500) + 100_000  # both runs outlast the garbage collector's cycle


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda view: 1 / 0, "it raised ZeroDivisionError: division by zero (in test_match.py"),
        (lambda view: gf.Ask(view.seat, view.seat, "7"), "You can't ask yourself"),
    ],
)
def test_a_faulty_bot_forfeits_and_the_game_is_kept(fault, words):
    def flaky(self, view, rng):
        return fault(view) if view.move > 5 else random.choice(view.legal_actions)

    result = match([bot(flaky), "forgetful"], games=50, seed=1)
    assert [(row.forfeits, row.win_share.mean) for row in result.standings] == [(50, 0), (0, 1)]
    assert words in str(result)
    assert ("in flaky" in result.faults[0].traceback) == ("raised" in words)
    kept = result.game(result.faults[3].game)
    assert (kept.actions, kept.to_act) == (result.faults[3].actions, 1)


def test_a_capped_game_is_unfinished_and_nobodys_win():
    result = match(PAIR, games=10, seed=1, max_moves=30)
    assert (result.unfinished, [row.win_share.mean for row in result.standings]) == (10, [0, 0])
    assert ("Unfinished" in str(result), result.par) == (True, 0)
    assert result.game(0).move == 30


def test_ctrl_c_returns_the_results_so_far():
    made = []

    def impatient():
        made.append(1)
        if len(made) > 120:
            raise KeyboardInterrupt
        return Forgetful()

    result = match([impatient, "forgetful"], games=1000, seed=1)
    assert result.interrupted
    assert 100 <= result.games <= 120


def test_a_broken_rule_is_no_bots_fault():
    with pytest.raises(gf.PluginError, match="gofish_fish"):
        match(PAIR, gf.Rules(rule(gofish_fish=lambda self: 1 / 0)), games=2)


def test_a_round_robin_plays_each_pair_on_the_same_deals():
    names = ["forgetful", "listener", "listener:memory=1"]
    results = round_robin(names, games=4)
    pairs = combinations(names, 2)
    assert results == tuple(match(pair, games=4, seed=results[0].seed) for pair in pairs)
    assert len(round_robin(names, players=3, games=3)) == 6


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bots": ["listener"]}, "2 to 6 players"),
        ({"bots": "listener"}, "a list of bots"),
        ({"bots": ["lisener", "expert"]}, "Did you mean 'listener'"),
        ({"bots": [Forgetful(), "expert"]}, "give the class"),
        ({"bots": ["nowhere.py:Bot", "expert"]}, "no Python file"),
        ({"games": 0}, "games must be"),
        ({"jobs": -1}, "jobs must be"),
        ({"executor": 4}, "Executor"),
    ],
)
def test_a_bad_match_is_refused_before_any_game(arguments, words):
    with pytest.raises(gf.GoFishError, match=words):
        match(**{"bots": PAIR} | arguments)
