"""Every shipped rule passes the kit, and every pair plays or is a real contradiction."""

from itertools import combinations

import pytest
from helpers import PRESETS, SHIPPED, random_game

import gofish_rules as gf
from gofish_rules.testing import check_variant

CONTRADICTIONS = [{"ask-everyone", "ask-left"}, {"ask-everyone", "refuser-next"}]


@pytest.mark.parametrize("name", SHIPPED + PRESETS)
def test_a_shipped_rule_passes_the_checks(name):
    check_variant(name, games=5)


@pytest.mark.parametrize("pair", list(combinations(SHIPPED, 2)), ids="+".join)
def test_a_pair_plays_alike_in_both_orders_or_is_refused_by_both_names(pair):
    if set(pair) in CONTRADICTIONS:
        for order in pair, pair[::-1]:
            with pytest.raises(gf.RuleConflict) as caught:
                gf.house_rules(*order)
            assert all(repr(name) in str(caught.value) for name in pair)
    else:
        for seed in (1, 2):
            one, other = (
                random_game(gf.house_rules(*o), seed=seed)[-1] for o in (pair, pair[::-1])
            )
            assert one.is_over
            assert one == other
