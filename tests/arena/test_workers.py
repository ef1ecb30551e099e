"""Processes and executors, and how they treat the program that starts them."""

import concurrent.futures.process
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from helpers import python, rules_of

import gofish_rules as gf
from gofish_rules.arena import MatchStopped, match
from gofish_rules.arena._workers import Pace

PAIR = ["listener", "forgetful"]
OPTIONS = {"rules": rules_of("kids"), "games": 60, "seed": 3, "keep_rows": True}
EXITS_IN_SOME_DEALS = "view.move == 0 and view.hand[0].rank == '6' and os._exit(7)"


@pytest.fixture(scope="module")
def alone():
    return match(PAIR, **OPTIONS)


@pytest.fixture
def started(monkeypatch):
    """Give a list of the processes that are started."""
    processes, start = [], multiprocessing.process.BaseProcess.start

    def noting(process):
        processes.append(process)
        start(process)

    monkeypatch.setattr(multiprocessing.process.BaseProcess, "start", noting)
    return processes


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


def test_there_are_no_more_workers_than_deals_and_none_is_left(started):
    match(PAIR, games=4, jobs=24)
    assert [process.is_alive() for process in started] == [False, False]


def test_windows_limit_of_61_workers_does_not_apply(started, monkeypatch):
    on_windows = SimpleNamespace(**{**vars(sys), "platform": "win32"})
    monkeypatch.setattr(concurrent.futures.process, "sys", on_windows)
    with pytest.raises(ValueError, match="61"):
        ProcessPoolExecutor(62)
    if multiprocessing.get_all_start_methods()[0] != "fork":
        pytest.skip("62 new interpreters take too long")
    assert (match(PAIR, games=124, jobs=62, max_moves=1).games, len(started)) == (124, 62)


def test_batches_grow_for_quick_bots_and_stay_small_for_slow_ones():
    for seconds_a_deal, sizes in (
        (0.001, [1, 5, 25, 25, 4]),
        (0.1, [1] + [2] * 29 + [1]),
        (9, [1] * 60),
    ):
        pace, seen = Pace(1, 25), []
        for batch in pace.batches(range(60)):
            seen.append(len(batch))
            pace.note(len(batch), len(batch) * seconds_a_deal)
        assert seen == sizes


@pytest.mark.usefixtures("cached_bytecode")
def test_a_bot_that_ends_its_worker_forfeits_those_games(folder):
    exits = folder("exits", EXITS_IN_SOME_DEALS)
    raises = folder("raises", EXITS_IN_SOME_DEALS.replace("os._exit", "sys.exit"))
    result = match([f"A={exits}", "random"], games=40, seed=1, jobs=2)
    assert result.standings == match([f"A={raises}", "random"], games=40, seed=1).standings
    assert {fault.reason for fault in result.faults} == {"its process ended with exit status 7"}


def test_in_a_worker_a_keyboard_interrupt_is_the_bots_own(folder):
    result = match([folder("rude", "raise KeyboardInterrupt"), "random"], games=4, jobs=2)
    assert (result.interrupted, result.standings[0].forfeits) == (False, 4)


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


def test_a_bot_that_no_process_can_be_sent_is_refused_in_words(monkeypatch):
    monkeypatch.setitem(sys.modules, "cloudpickle", None)
    local = type("Local", (), {"choose": print})
    with pytest.raises(gf.PluginError, match=r"notebook.*top level of a module.*cloudpickle"):
        match([local, "random"], jobs=2)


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


@pytest.mark.usefixtures("cached_bytecode")
def test_a_script_without_a_guard_is_told_to_add_one(tmp_path):
    (tmp_path / "script.py").write_text(
        "import multiprocessing\nfrom gofish_rules.arena import match\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "match(['random', 'random'], games=2, jobs=2)"
    )
    assert 'if __name__ == "__main__"' in python(tmp_path / "script.py").stderr.splitlines()[-1]
