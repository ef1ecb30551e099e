from statistics import mean, stdev

import attrs
import pytest
from helpers import rules_of

from gofish_rules.arena import Estimate, compare, match, round_robin

KIDS = rules_of("kids")


def test_both_bots_play_the_same_deals_seats_and_generators():
    result = compare("listener", "listener", ["forgetful"] * 2, games=12, seed=1)
    assert result.difference.mean == 0
    assert result.difference.low < 0 < result.difference.high
    assert all(result.new.game(number) == result.old.game(number) for number in range(12))
    assert "don't show which is better" in str(result)


def test_the_interval_is_that_of_the_difference_in_each_deal():
    options = {"games": 120, "seed": 1, "keep_rows": True}
    result = compare("New=listener", "Old=random", against=["forgetful"], rules=KIDS, **options)
    assert result.new == match(["New=listener", "forgetful"], KIDS, **options)
    assert result.old == match(["Old=random", "forgetful"], KIDS, **options)
    gains = [0] * 60
    for row in result.new.rows + result.old.rows:
        gains[row["deal"]] += {"New": 0.5, "Old": -0.5}.get(row["bot"], 0) * row["win_share"]
    gain = result.difference
    assert gain.mean == pytest.approx(mean(gains))
    assert gain.high - gain.mean == pytest.approx(2.001 * stdev(gains) / 60**0.5, rel=1e-3)
    assert result.to_dict()["difference"] == {"mean": gain.mean, "low": gain.low, "high": gain.high}


def test_a_clear_loss_is_negative_and_is_put_into_words():
    def resigner():
        return type("Resigner", (), {"choose": lambda self, view, rng: None})()

    result = compare(resigner, "listener", games=40, seed=1)
    assert -1 <= result.difference.low < result.difference.high < 0
    assert "resigner is worse than listener." in str(result)
    assert str(result).index("resigner forfeited 40") < str(result).index("is worse")


def test_an_open_verdict_says_how_many_games_would_settle_it():
    result = compare("listener", "listener", games=100, seed=1, max_moves=1)
    unsettled = attrs.evolve(result, difference=Estimate(0.01, -0.04, 0.06))
    assert str(unsettled).endswith("about 5,000 games each.")


def test_one_seed_gives_one_comparison_on_any_workers():
    pair, options = ("listener", "random"), {"games": 20, "seed": 1}
    assert compare(*pair, jobs=2, **options) == compare(*pair, **options)


def test_an_unknown_option_is_blamed_on_the_function_that_was_called():
    with pytest.raises(TypeError, match=r"^compare\(\) .* 'gamez'"):
        compare("listener", "forgetful", gamez=3)
    with pytest.raises(TypeError, match=r"^round_robin\(\) .* 'gamez'"):
        round_robin(["listener", "forgetful"], gamez=3)
