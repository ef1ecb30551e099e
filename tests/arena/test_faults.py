"""No entrant can end a match."""

import asyncio
import random
from statistics import mean

import pytest
from helpers import rule

import gofish_rules as gf
from gofish_rules.arena import MatchInterrupted, MatchStopped, compare, match, round_robin
from gofish_rules.bots import Forgetful


def bot(choose):
    return type("Mine", (), {"name": "mine", "choose": choose})


def throw(error):
    raise error


class Unequal(str):
    __hash__ = __eq__ = lambda *_: 1 / 0


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda view: 1 / 0, "it raised ZeroDivisionError: division by zero (in test_faults.py"),
        (lambda view: throw(SystemExit(3)), "it raised SystemExit: 3"),
        (lambda view: throw(asyncio.CancelledError()), "it raised CancelledError"),
        (lambda view: throw(GeneratorExit()), "it raised GeneratorExit"),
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


def interrupted(function, *arguments, **options):
    """Return the results so far of a call that Ctrl-C stops."""
    with pytest.raises(KeyboardInterrupt) as caught:
        function(*arguments, **options)
    assert type(caught.value) is MatchInterrupted
    return caught.value.result


def test_ctrl_c_before_any_game_leaves_an_empty_result():
    assert interrupted(match, [made_only(0, KeyboardInterrupt), "random"]).games == 0
    results = interrupted(round_robin, [made_only(0, KeyboardInterrupt), "random", "random"])
    assert "Interrupted in match 1 of 3, after 0 of its 1,000 games." in str(results)


def test_ctrl_c_keeps_each_finished_deal():
    result = interrupted(
        match, [made_only(8, KeyboardInterrupt), "forgetful"], seed=1, keep_rows=True
    )
    assert (result.interrupted, result.games, len(result.rows)) == (True, 6, 12)
    whole = match(["tired=forgetful", "forgetful"], games=6, seed=1)
    assert result.standings == whole.standings


def test_ctrl_c_leaves_a_comparison_of_the_deals_that_both_played():
    result = interrupted(compare, "forgetful", made_only(8, KeyboardInterrupt), seed=1)
    assert (result.new.games, result.old.games, result.difference.mean) == (6, 6, 0)
    assert "Interrupted after 6 of 1,000 games." in str(result)


def test_ctrl_c_leaves_a_ranking_of_all_the_games_so_far():
    entrants = ["listener", "random", made_only(3, KeyboardInterrupt)]
    results = interrupted(round_robin, entrants, games=4, seed=1, keep_rows=True)
    assert [(result.games, result.interrupted) for result in results] == [(4, False), (2, True)]
    shares = {row.bot: row.win_share.mean for row in results.ranking}
    rows = [row for result in results for row in result.rows if row["bot"] == "listener"]
    by_deal = [mean(row["win_share"] for row in rows if row["deal"] == deal) for deal in (0, 1)]
    assert (shares["listener"], shares["tired"]) == (
        mean(by_deal),
        results[1].standings[1].win_share.mean,
    )
    assert "Interrupted in match 2 of 3, after 2 of its 4 games." in str(results)


def test_a_broken_rule_is_no_bots_fault_and_leaves_the_results_so_far():
    calls = iter(range(300))
    tiring = gf.Rules(rule(gofish_shows_catch=lambda self: next(calls) < 0))
    with pytest.raises(MatchStopped, match=r"gofish_shows_catch.*seed 77") as caught:
        match(["random", "random"], tiring, games=100, seed=77)
    assert isinstance(caught.value, gf.PluginError)
    assert 0 < caught.value.result.games < 100
    assert (caught.value.result.interrupted, caught.value.result.faults) == (True, ())


def test_a_game_is_the_one_that_was_played_or_an_error():
    place = 0
    result = match(
        [bot(lambda self, view, rng: view.legal_actions[place]), "random"], games=4, keep_rows=True
    )
    assert result.game(3).scores == tuple(row["score"] for row in result.rows[6:])
    place = -1
    loose = match(
        [bot(lambda self, view, rng: random.choice(view.legal_actions)), "random"], games=4
    )
    for changed in result, loose:
        with pytest.raises(gf.PluginError, match=r"Game 3 can't be played again.*rng"):
            changed.game(3)
