"""No entrant can end a match."""

import asyncio
import random

import pytest
from helpers import rule

import gofish_rules as gf
from gofish_rules.arena import MatchStopped, compare, match, round_robin
from gofish_rules.bots import Forgetful


def bot(choose):
    return type("Mine", (), {"name": "mine", "choose": choose})


def throw(error):
    raise error


class Unprintable(Exception):
    def __str__(self):
        raise asyncio.CancelledError


class Unequal(str):
    __hash__ = __eq__ = lambda *_: 1 / 0


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda view: 1 / 0, "it raised ZeroDivisionError: division by zero (in test_faults.py"),
        (lambda view: throw(SystemExit(3)), "it raised SystemExit: 3"),
        (lambda view: throw(asyncio.CancelledError()), "it raised CancelledError"),
        (lambda view: throw(GeneratorExit()), "it raised GeneratorExit"),
        (lambda view: throw(Unprintable()), "it raised Unprintable"),
        (lambda view: gf.Ask(view.seat, 1 - view.seat, Unequal("7")), "ZeroDivisionError"),
        (lambda view: gf.Ask(view.seat, view.seat, "7"), "You can't ask yourself"),
        (lambda view: gf.Leave(1 - view.seat), "it chose Leave"),
    ],
)
def test_a_faulty_bot_forfeits_and_the_game_is_kept(fault, words):
    def flaky(self, view, rng):
        return fault(view) if view.move > 5 else random.choice(view.legal_actions)

    result = match([bot(flaky), "forgetful"], games=24, seed=1)
    assert [(row.forfeits, row.win_share.mean) for row in result.standings] == [(24, 0), (0, 1)]
    assert words in str(result)
    assert ("in flaky" in result.faults[0].traceback) == ("raised" in words)
    kept = result.game(result.faults[3].game)
    assert (kept.actions, kept.to_act) == (result.faults[3].actions, 1)


def test_a_bot_may_leave_which_loses_the_game_but_is_no_fault():
    leaver = bot(lambda self, view, rng: view.interrupts[0])
    result = match([leaver, "listener", "listener"], games=6, seed=1)
    assert (result.faults, result.standings[0].win_share.mean) == ((), 0)
    assert (result.game(0).left, result.game(0).is_over) == ((0,), True)


def test_a_bot_that_has_left_gains_nothing_from_a_forfeit():
    leaver = bot(lambda self, view, rng: gf.Leave(view.seat))
    late = bot(lambda self, view, rng: None if view.left else rng.choice(view.legal_actions))
    result = match([leaver, late, "listener"], games=6, seed=1)
    assert [row.win_share.mean for row in result.standings] == [0, 0, 1]


def made_only(times, error):
    """Return a function that makes so many bots, and then raises."""
    made = []

    def tired():
        made.append(1)
        return throw(error) if len(made) > times else Forgetful()

    return tired


def test_a_constructor_that_fails_later_forfeits():
    result = match([made_only(3, OSError("no model")), "forgetful"], games=6, seed=1)
    assert result.standings[0].forfeits == 4
    assert "no model" in result.faults[0].reason


def test_a_capped_game_is_unfinished_and_nobodys_win():
    result = match(["listener", "forgetful"], games=10, seed=1, max_moves=30)
    assert (result.unfinished, [row.win_share.mean for row in result.standings]) == (10, [0, 0])
    assert ("Unfinished" in str(result), result.par) == (True, 0)
    assert result.game(0).move == 30


def test_ctrl_c_keeps_each_finished_deal():
    result = match([made_only(8, KeyboardInterrupt), "forgetful"], seed=1, keep_rows=True)
    assert (result.interrupted, result.games, len(result.rows)) == (True, 6, 12)
    whole = match(["tired=forgetful", "forgetful"], games=6, seed=1)
    assert result.standings == whole.standings


def test_ctrl_c_leaves_a_comparison_of_the_deals_that_both_played():
    result = compare("forgetful", made_only(8, KeyboardInterrupt), seed=1)
    assert (result.new.games, result.old.games, result.difference.mean) == (6, 6, 0)
    assert "Interrupted" in str(result)


def test_ctrl_c_leaves_a_ranking_of_the_finished_matches():
    results = round_robin(["listener", "random", made_only(3, KeyboardInterrupt)], games=4, seed=1)
    assert [(result.games, result.interrupted) for result in results] == [(4, False), (2, True)]
    assert {row.bot for row in results.ranking} == {"listener", "random"}
    assert "Interrupted" in str(results)


def test_a_broken_rule_is_no_bots_fault_and_leaves_the_results_so_far():
    calls = iter(range(300))
    tiring = gf.Rules(rule(gofish_shows_catch=lambda self: next(calls) < 0))
    with pytest.raises(MatchStopped, match=r"gofish_shows_catch.*seed 77") as caught:
        match(["random", "random"], tiring, games=100, seed=77)
    assert isinstance(caught.value, gf.PluginError)
    assert 0 < caught.value.result.games < 100
    assert (caught.value.result.interrupted, caught.value.result.faults) == (True, ())
