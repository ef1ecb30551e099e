"""The library in a process that is out of the ordinary."""

import sys
from pathlib import Path

import pytest
from helpers import python

import gofish_rules as gf
from gofish_rules.arena import match

IN_A_DAEMON = """
import multiprocessing, sys
from gofish_rules._cli.main import main

multiprocessing.current_process().daemon = True
main(["match", "listener", "random", "--games", "40", "--jobs", "2"])
print("loky" in sys.modules)
"""


@pytest.mark.slow
def test_without_docstrings_nothing_crashes_and_the_rules_text_is_whole(tmp_path):
    program, cache = (
        Path(__file__).with_name("packaged_game.py"),
        {"PYTHONPYCACHEPREFIX": str(tmp_path)},
    )
    done = python("-OO", program, env=cache)
    assert (done.stderr, done.stdout) == ("", python(program, check=True).stdout)


def test_a_daemon_plays_in_its_own_process():
    done = python("-c", IN_A_DAEMON)
    assert (done.stdout[:8], done.stdout[-6:]) == ("40 games", "False\n")


def test_a_frozen_program_plays_in_its_own_process_and_refuses_a_time_limit(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setitem(sys.modules, "loky", None)
    assert match(["listener", "random"], games=4, jobs=2).games == 4
    with pytest.raises(gf.RulesError, match="frozen program"):
        match(["listener", "random"], games=2, time_limit=1)
