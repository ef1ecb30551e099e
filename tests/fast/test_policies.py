"""Policies in a match on the kernel, held to the same match on the engine."""

import threading

import numpy as np
import pytest
from helpers import rules_of

import gofish_rules as gf
from gofish_rules.arena import compare, match, round_robin
from gofish_rules.fast import simulate
from gofish_rules.learning import policy_bot

pytestmark = pytest.mark.xdist_group("kernel")  # so that one process compiles it


def by_checksum(seen, salt=0):
    """Choose by the whole numbers of the observation, so that any difference shows."""
    mask, entries = seen["action_mask"], np.floor(seen["observation"]).astype(int)
    checksum = entries @ np.arange(salt, salt + entries.shape[1])
    return (mask.cumsum(axis=1) > (checksum % mask.sum(axis=1))[:, None]).argmax(axis=1)


def policies(count):
    return [
        policy_bot(lambda seen, n=n: by_checksum(seen, n), ("basic", "odds")[n % 2], name=f"p{n}")
        for n in range(count)
    ]


def both(bots, rules=None, **options):
    options = {"games": 12, "seed": 1, "keep_rows": True, "max_moves": 150, **options}
    on_kernel, on_engine = (match(bots, rules, fast=fast, **options) for fast in (True, False))
    assert on_kernel.standings == on_engine.standings
    assert (on_kernel.rows, on_kernel.faults) == (on_engine.rows, on_engine.faults)
    assert all(on_kernel.game(n) == on_engine.game(n) for n in (0, 5))
    return on_kernel


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players"),
    [("standard", 2), ("casual", 3), ("kids", 4), ("schoolyard", 2), ("schoolyard", 6)],
)
def test_deterministic_policies_get_the_same_results_from_the_kernel_and_the_engine(rules, players):
    assert both(policies(players), rules_of(rules)).unfinished < 12


def test_a_game_at_the_move_cap_has_no_winner():
    assert both(policies(2), max_moves=20).unfinished == 12


def _is_late(seen):
    return (seen["observation"][:, -1] == 20) & (seen["observation"][:, 0] > 0)


def _raises(seen):
    if _is_late(seen).any():
        raise ValueError("no")
    return by_checksum(seen)


@pytest.mark.parametrize(
    "faulty",
    [
        _raises,
        lambda seen: np.where(_is_late(seen), 0, by_checksum(seen)),
        lambda seen: np.where(_is_late(seen), -1, by_checksum(seen)),
        lambda seen: np.where(_is_late(seen), 999, by_checksum(seen)),
        lambda seen: by_checksum(seen) * (1.0 if _is_late(seen).any() else 1),
    ],
)
def test_a_policy_forfeits_only_the_games_in_which_it_fails(faulty):
    result = both([*policies(2), policy_bot(faulty, "basic")], games=30)
    assert 0 < result.standings[2].forfeits < 30


def test_a_policy_gets_batches_in_the_callers_thread_in_every_kind_of_contest():
    calls = []

    def watched(seen):
        calls.append((len(seen["observation"]), threading.current_thread()))
        return by_checksum(seen)

    mine, options = policy_bot(watched, "basic"), {"games": 400, "seed": 1, "fast": True, "jobs": 2}
    alone = match(["expert", mine], **options)
    assert alone.standings[0].win_share.low > 0.5
    assert alone.game(3).is_over
    assert round_robin([mine, "expert", "forgetful"], **options).ranking[0].bot == "expert"
    assert compare("expert", mine, against=["listener"], **options).difference.low > 0
    assert max(size for size, _ in calls) > 300
    assert {thread for _, thread in calls} == {threading.current_thread()}


def test_other_bots_and_rules_are_still_refused_beside_a_policy():
    with pytest.raises(gf.RulesError, match="Playmate"):
        match([*policies(1), "playmate"], fast=True)
    with pytest.raises(gf.RulesError, match="jokers"):
        match(policies(2), rules_of("jokers"), fast=True)


def test_a_simulation_has_the_winners_of_the_engine():
    played = simulate(["forgetful"] * 4, games=60, seed=1, max_moves=85)
    assert set(played.winners.sum(axis=1)) >= {0, 1, 2}
    for number, won in enumerate(played.winners):
        assert tuple(np.flatnonzero(won)) == played.game(number).winners


def test_a_policy_that_fails_only_on_batches_gets_a_warning():
    one_row = policy_bot(lambda seen: [seen["action_mask"].argmax()], "basic")
    with pytest.warns(UserWarning, match="failed on a batch.*shape"):
        assert match([one_row, "listener"], games=4, seed=1, fast=True).faults == ()


def test_a_masked_action_is_named():
    result = both([*policies(1), policy_bot(lambda seen: 0 * by_checksum(seen), "basic")])
    assert "action 0, which action_mask rules out" in result.faults[0].reason


def test_a_ranking_at_a_larger_table_gives_par():
    assert "par is 33.3%" in str(round_robin(policies(2), players=3, games=3, fast=True))


def test_a_game_of_a_policy_that_has_changed_is_an_error():
    def policy(seen):
        mask = seen["action_mask"]
        return (mask * (99 + sign * np.arange(mask.shape[1]))).argmax(axis=1)

    sign, seated = 1, [policy_bot(policy, "basic"), "listener"]
    result = match(seated, games=4, seed=1, fast=True, keep_rows=True)
    assert result.game(3).scores == tuple(row["score"] for row in result.rows[6:])
    sign = -1
    with pytest.raises(gf.PluginError, match="another way"):
        result.game(3)
