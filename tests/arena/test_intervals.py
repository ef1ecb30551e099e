"""The figures are fair, and their intervals cover. The kernel plays the many games."""

from statistics import mean

import pytest
from helpers import rules_of

from gofish_rules.arena import compare, match, round_robin

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("kernel")]

FAST = {"rules": rules_of("casual"), "fast": True, "jobs": 1}
SEEDS = range(300)


def assert_covers(estimates, truth):
    assert 0.915 <= mean(each.low <= truth <= each.high for each in estimates) <= 0.985


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_equal_bots_get_equal_shares_in_any_order(players):
    shares = []
    for gap in range(players - 1):
        seated = ["forgetful"] * players
        seated[0] = seated[1 + gap] = "listener"
        standings = match(seated, games=12_000, seed=gap, **FAST).standings
        shares += [standings[0].win_share.mean, standings[1 + gap].win_share.mean]
    assert max(shares) - min(shares) < 0.025  # an interval is about 0.008 either way


def test_a_matchs_interval_covers_at_the_stated_rate():
    seated = ["listener", "listener", "forgetful", "forgetful"]
    truth = match(seated, games=100_000, seed="truth", **FAST).standings[0].win_share.mean
    results = [match(seated, games=200, seed=seed, **FAST) for seed in SEEDS]
    assert_covers([result.standings[0].win_share for result in results], truth)


def test_a_comparisons_interval_covers_at_the_stated_rate():
    pair = "listener", "listener:memory=6"
    truth = compare(*pair, games=100_000, seed="truth", **FAST).difference.mean
    assert_covers([compare(*pair, games=200, seed=s, **FAST).difference for s in SEEDS], truth)


def test_a_rankings_intervals_cover_at_the_stated_rate():
    def shares(games, seed):
        bots = ["listener", "listener:memory=4", "forgetful"]
        return {
            row.bot: row.win_share
            for row in round_robin(bots, games=games, seed=seed, **FAST).ranking
        }

    trials = [shares(160, seed) for seed in SEEDS]
    for bot, truth in shares(100_000, "truth").items():
        assert_covers([trial[bot] for trial in trials], truth.mean)
