"""The kernel in someone else's process: its cache, its notice, Ctrl-C and memory."""

import _thread
import importlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numba
import pytest

import gofish_rules as gf
from gofish_rules.fast import _compile, _simulate, simulate

pytestmark = pytest.mark.xdist_group("kernel")

FILES = {
    "tiny_constants": "STEP = 1",
    "tiny_called": """
from tiny_constants import STEP
from gofish_rules.fast._compile import compiled

@compiled
def called(x):
    return x + STEP
""",
    "tiny_entry": """
from tiny_called import called
from gofish_rules.fast._compile import EntryPoint

@EntryPoint
def entry(x):
    return called(x)
""",
}


@pytest.fixture
def run_tiny(tmp_path, monkeypatch, capsys):
    """Import a tiny kernel afresh, and return its answer and whether it said that it compiled."""
    for name, text in FILES.items():
        (tmp_path / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(_compile, "_MODULES", {})

    def run():
        try:
            answer = importlib.import_module("tiny_entry").entry(10)
        finally:
            for name in FILES:
                del sys.modules[name]
        printed = capsys.readouterr()
        assert not printed.out
        return answer, printed.err.count("Compiling the fast kernel")

    return run


@pytest.mark.parametrize(
    ("file", "old", "new", "answer"),
    [("tiny_called", "x + STEP", "10 * x + STEP", 101), ("tiny_constants", "1", "20", 30)],
)
def test_the_cache_serves_until_any_of_the_source_changes(
    run_tiny, tmp_path, file, old, new, answer
):
    assert [run_tiny(), run_tiny()] == [(11, 1), (11, 0)]
    (tmp_path / f"{file}.py").write_text(FILES[file].replace(old, new))
    assert [run_tiny(), run_tiny()] == [(answer, 1), (answer, 0)]


def test_a_broken_cache_is_replaced(run_tiny, tmp_path):
    run_tiny()
    for file in tmp_path.glob("__pycache__/*.nb?"):
        file.write_bytes(b"")
    assert [run_tiny(), run_tiny()] == [(11, 1), (11, 0)]


def block_caches(folder):
    """Put a file where each cache would go, which stops even root. Return the environment."""
    (blocked := folder / "__pycache__").write_text("")
    return dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))


@pytest.mark.skipif(os.name == "nt", reason="Windows finds its cache folder another way")
def test_with_nowhere_to_write_it_compiles_each_time(run_tiny, tmp_path, monkeypatch):
    for name, value in block_caches(tmp_path).items():
        monkeypatch.setenv(name, value)
    assert [run_tiny(), run_tiny()] == [(11, 1), (11, 1)]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs SIGINT")
def test_a_read_only_install_starts_compiling_aloud_and_stops_at_ctrl_c(tmp_path):
    package = tmp_path / "gofish_rules"
    shutil.copytree(Path(gf.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    script = """
import atexit, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
from gofish_rules.fast import _rules, simulate
atexit.register(lambda: print(len(_rules.play.signatures)))
simulate(["random", "random"])
"""
    env = os.environ | block_caches(package / "fast") | {"PYTHONPATH": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], env=env, **pipes) as process:
        assert process.stderr.readline().startswith("Compiling the fast kernel")
        process.send_signal(signal.SIGINT)
        compiled, errors = process.communicate()
    assert errors.splitlines()[-1] == "KeyboardInterrupt"
    assert compiled == "0\n"  # the compiler stopped too, long before it came to the rules


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_a_long_run_within_a_few_small_batches(monkeypatch, jobs):
    played, play_games = [], _simulate.play_games

    def interrupted(tables, keys, first, deals, *rest):
        played.append(len(deals))
        if first == 0 and len(deals):
            _thread.interrupt_main()
        play_games(tables, keys, first, deals, *rest)

    monkeypatch.setattr(_simulate, "play_games", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            simulate(["expert"] * 6, games=10**6, jobs=jobs)
    finally:
        signal.signal(signal.SIGINT, before)
    assert sum(played) <= 1000


@pytest.mark.parametrize("games", [10**12, 2**59])
def test_more_games_than_the_limit_are_refused(games):
    with pytest.raises(gf.RulesError, match=r"games need [\d,.]+ GB of memory.*fast=True"):
        simulate(["random", "random"], games=games)
