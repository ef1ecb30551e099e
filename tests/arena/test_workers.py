"""Processes and executors, and how they treat the program that starts them."""

import importlib
import multiprocessing
import os
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import gofish, python, rules_of

import gofish_rules as gf
from gofish_rules.arena import MatchStopped, match
from gofish_rules.arena._workers import BatchSizer

PAIR = ["listener", "forgetful"]
OPTIONS = {"rules": rules_of("kids"), "games": 60, "seed": 3, "keep_rows": True}
EXITS_IN_SOME_DEALS = "view.move == 0 and view.hand[0].rank == '6' and os._exit(7)"


@pytest.fixture(scope="module")
def alone():
    return match(PAIR, **OPTIONS)


def test_one_seed_gives_one_result_for_any_number_of_jobs(alone):
    assert match(PAIR, jobs=3, **OPTIONS) == alone


@pytest.mark.parametrize("kind", ["threads", "spawn"])
def test_one_seed_gives_one_result_on_any_executor(alone, kind):
    if kind == "threads":
        executor = ThreadPoolExecutor(2)
    else:
        executor = ProcessPoolExecutor(2, multiprocessing.get_context(kind))
    with executor:
        assert match(PAIR, executor=executor, **OPTIONS) == alone


def test_there_are_no_more_workers_than_deals_and_none_is_left():
    workers = set()
    match(
        PAIR, games=4, jobs=24, on_rows=lambda *_: workers.update(multiprocessing.active_children())
    )
    assert [worker.is_alive() for worker in workers if "Loky" in worker.name] == [False, False]


def test_one_seed_gives_the_result_of_release_0_3(alone):
    assert (alone.standings[0].win_share.mean, alone.mean_moves) == (0.675, 48.38333333333333)


def test_batches_grow_for_quick_bots_and_stay_small_for_slow_ones():
    for seconds_a_deal, sizes in (
        (0.001, [1, 5, 25, 25, 4]),
        (0.1, [1] + [2] * 29 + [1]),
        (9, [1] * 60),
    ):
        pace, seen = BatchSizer(1, 25), []
        for batch in pace.batches(range(60)):
            seen.append(len(batch))
            pace.note(len(batch), len(batch) * seconds_a_deal)
        assert seen == sizes


@pytest.mark.slow
@pytest.mark.usefixtures("cached_bytecode")
def test_a_bot_that_ends_its_worker_forfeits_those_games(folder):
    exits = folder("exits", EXITS_IN_SOME_DEALS)
    raises = folder("raises", EXITS_IN_SOME_DEALS.replace("os._exit", "sys.exit"))
    result = match([f"A={exits}", "random"], games=40, seed=1, jobs=2)
    assert result.standings == match([f"A={raises}", "random"], games=40, seed=1).standings
    assert {fault.reason for fault in result.faults} == {"its process ended with exit status 7"}


def test_a_broken_executor_gives_the_results_so_far_and_the_seed(folder):
    seated = [folder("exits", EXITS_IN_SOME_DEALS), "random"]
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor,
        pytest.raises(MatchStopped, match=r"A worker died.*seed 1\.") as caught,
    ):
        match(seated, games=40, seed=1, executor=executor)
    assert 0 < caught.value.result.games < 40


def test_a_file_that_is_edited_between_matches_is_played_as_edited(folder):
    for answer in "ab":
        result = match([folder("mine", result=repr(answer)), "random"], games=2)
        assert f"it chose '{answer}'" in result.faults[0].reason


def test_a_bot_that_no_process_can_be_sent_is_refused_in_words():
    local = type("Local", (), {"choose": print, "lock": threading.Lock()})
    with pytest.raises(gf.PluginError, match=r"can't be pickled\. Move it to a module.*lock"):
        match([local, "random"], jobs=2)


@pytest.mark.slow
@pytest.mark.usefixtures("cached_bytecode")
def test_a_module_that_was_edited_since_its_first_match_is_refused(folder, request):
    request.addfinalizer(lambda: sys.modules.pop("edited"))
    folder("edited")
    sys.path.append(os.getcwd())
    seated = [importlib.import_module("edited").Bot, "random"]
    match(seated, games=2)
    folder("edited", result="view.legal_actions[0]")
    with pytest.raises(MatchStopped, match="another version of the module 'edited'"):
        match(seated, games=4, jobs=2)


@pytest.mark.slow
@pytest.mark.usefixtures("cached_bytecode")
def test_a_notebooks_bot_plays_where_python_spawns_and_the_host_is_left_as_it_was():
    notebook = """
import io, multiprocessing, sys, threading
from gofish_rules.arena import match

class Mine:
    def choose(self, view, rng):
        return rng.choice(view.legal_actions)

class Terminal(io.StringIO):
    def isatty(self):
        return True

def play(**options):
    return match([Mine, "listener"], games=4, seed=1, **options)

sys.stderr = Terminal()
alone = play(progress=True)
drawn, sys.stderr = sys.stderr.getvalue(), sys.__stderr__
assert "game" in drawn
assert play() == play(jobs=2) == alone
assert threading.active_count() == 1
for method in "spawn", "forkserver":
    multiprocessing.set_start_method(method, force=method != "spawn")
    assert play(jobs=2) == alone
"""
    done = python("-c", notebook)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.slow
@pytest.mark.usefixtures("cached_bytecode")
def test_a_scripts_own_bot_and_rule_need_no_guard(tmp_path):
    (tmp_path / "script.py").write_text("""
import multiprocessing, sys, attrs, gofish_rules as gf
from gofish_rules.arena import match

@attrs.frozen
class Pass(gf.Action):
    pass

@attrs.frozen
class Passing(gf.Variant):
    name = "passing"
    gofish_types = gf.hookimpl(lambda self: [Pass])
    gofish_actions = gf.hookimpl(lambda self, view: [Pass(view.seat)])
    gofish_perform = gf.hookimpl(lambda self, table: table.pass_turn(1 - table.turn))

class Mine:
    def choose(self, view, rng):
        return Pass(view.seat) if view.move < 9 else None

def play(**options):
    return match([Mine, "listener"], gf.Rules(Passing()), games=4, seed=1, **options)

multiprocessing.set_start_method("spawn")
alone = play()
assert not {"loky", "cloudpickle"} & set(sys.modules)
assert play(jobs=2) == play(time_limit=60) == alone
print(len(alone.faults))
""")
    done = python(tmp_path / "script.py")
    assert (done.stdout, done.stderr) == ("4\n", "")


@pytest.mark.slow
@pytest.mark.usefixtures("cached_bytecode")
def test_a_rule_in_a_file_reaches_the_workers(folder):
    Path("mine.py").write_text(
        "import attrs, gofish_rules as gf\n@attrs.frozen\nclass Two(gf.Variant):\n"
        "    name = 'two'\n    gofish_book_size = gf.hookimpl(lambda self: 2)"
    )
    command = ["match", "random", "random", "--rules", "mine.py:Two", "--games", "4", "--seed", "1"]
    shown = {gofish(*command, *more).stdout for more in ([], ["--jobs", 2, "--time-limit", 60])}
    assert [table.startswith("4 games") for table in shown] == [True]
