"""Bots in processes of their own."""

import sys
import time
from types import ModuleType

import attrs
import pytest
from helpers import ROOT, rule, rules_of

import gofish_rules as gf
from gofish_rules.arena import _bots, match

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("cached_bytecode")]
AMPLE = 60


def test_a_limit_that_is_kept_changes_no_result():
    seated, options = ["expert", "listener"], {"games": 8, "seed": 1, "keep_rows": True}
    limited = match(seated, rules_of("casual"), time_limit=AMPLE, jobs=2, **options)
    assert limited == match(seated, rules_of("casual"), **options)


def test_a_plugins_decisions_and_a_bots_leaving_cross_to_its_process(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/gofish-bluff/src")
    from gofish_bluff.bot import Sceptic
    from gofish_bluff.rule import Bluff

    @attrs.frozen
    class Quitter:  # has no name that another process could import
        def choose(self, view, rng):
            return gf.Leave(view.seat) if view.move > 30 else rng.choice(view.legal_actions)

    options = {"rules": gf.Rules(Bluff()), "games": 4, "seed": 1, "keep_rows": True}
    limited = match([Sceptic, Quitter], time_limit=AMPLE, **options)
    assert limited == match([Sceptic, Quitter], **options)
    assert (limited.faults, limited.standings[0].win_share.mean) == ((), 1)


@pytest.mark.parametrize(
    ("fault", "limit", "words"),
    [
        ("10 ** 10 ** (10 + view.move)", 1, "over the time limit of 1 s"),  # holds the GIL
        ("time.sleep(1.05)", 1, "over the time limit of 1 s"),
        ("os.kill(os.getpid(), 9)", AMPLE, "its process was killed by SIGKILL"),
        ("raise KeyboardInterrupt", AMPLE, "it raised KeyboardInterrupt"),
        ("return gf.Leave(1)", AMPLE, "it chose Leave(player=1)"),
    ],
)
def test_a_bot_forfeits_one_game_and_plays_the_next(folder, fault, limit, words):
    once = "view.seat == 0 and view.move > 3 and not os.path.exists('done')"
    bot = folder("once", f"if {once}: open('done', 'w').close(); {fault}")
    result = match([bot, "random"], games=4, seed=1, time_limit=limit)
    (fault,) = result.faults
    assert (fault.game, fault.culprit, result.games, result.unfinished) == (0, 0, 4, 0)
    assert words in fault.reason
    assert result.game(0).to_act == 0


def test_a_bots_process_has_no_state_no_seed_no_rival_and_no_deal_twice(folder):
    top = """
import gc
SEEN = set()
def snoop(view):
    found = {type(item).__name__ for item in gc.get_objects()}
    assert not found & {"State", "Plan"}, "a state"
    assert "sesame" not in str([sys.argv, dict(os.environ)]), "the seed"
    assert not hasattr(sys, "rival"), "the rival"
    SEEN.add(view.seat)
    assert len(SEEN) == 1, "both seats of a deal"
"""
    spy = folder("spy", "view.move < 9 and snoop(view)", top)
    rival = folder("rival", top="sys.rival = True")
    result = match([spy, rival], games=4, seed="sesame", time_limit=AMPLE, max_moves=9)
    assert [row.forfeits for row in result.standings] == [0, 0], result.faults


@pytest.mark.parametrize(
    ("top", "words"),
    [("os._exit(4)", "exit status 4"), ("import nowhere", "No module named 'nowhere'")],
)
def test_a_file_that_can_not_be_imported_is_an_error_before_any_game(folder, top, words):
    with pytest.raises(gf.PluginError, match=words):
        match([folder("bad", top=top), "random"], time_limit=AMPLE)


def test_a_rule_that_a_new_process_can_not_import_is_an_error_and_no_forfeit(monkeypatch):
    mine, module = rule(gofish_book_size=lambda self: 2), ModuleType("only_here")
    module.Mine, type(mine).__module__ = type(mine), "only_here"
    monkeypatch.setitem(sys.modules, "only_here", module)
    with pytest.raises(gf.PluginError, match="No module named 'only_here'"):
        match(["random", "random"], gf.Rules(mine), games=2, time_limit=AMPLE)


def test_an_import_that_never_ends_is_stopped(folder, monkeypatch):
    monkeypatch.setattr(_bots, "START_SECONDS", 0.5)
    with pytest.raises(gf.PluginError, match="more than 1 s to start"):
        match([folder("stuck", top="time.sleep(999)"), "random"], time_limit=0.5)


def test_building_slow_rules_does_not_count_against_a_bots_time():
    slow = gf.Rules(rule(gofish_max_players=lambda self: time.sleep(2) or 2))
    result = match(["random", "random"], slow, games=2, seed=1, time_limit=1, max_moves=4)
    assert [row.forfeits for row in result.standings] == [0, 0]
