"""A process that plays a bot ends as a Python program does."""

import os
import time
from pathlib import Path

import pytest
from helpers import gofish, python

from gofish_rules.arena import match

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("folder", "cached_bytecode")]

LOGGER = """
import atexit

class Logger:
    name = "logger"
    log = open("moves.log", "a")
    moves = 0

    def choose(self, view, rng):
        Logger.moves += 1
        print(view.move, file=self.log)
        with open("truth.log", "a") as file:
            print(view.move, file=file)
        return rng.choice(view.legal_actions)

@atexit.register
def report():
    with open("counts.log", "a") as file:
        print(Logger.moves, file=file)
"""


def numbers_in(name):
    return sorted(map(int, Path(name).read_text().split()))


@pytest.fixture(autouse=True)
def logger(folder):
    Path("bot.py").write_text(LOGGER)


@pytest.mark.parametrize("bot", ["bot.py:Logger", "logger --plugin bot.py"])
def test_with_one_job_a_bots_file_is_flushed_and_its_handler_runs_once(bot):
    assert gofish("match", "forgetful", *bot.split(), "--games", 4).returncode == 0
    assert numbers_in("moves.log") == numbers_in("truth.log") != []
    assert numbers_in("counts.log") == [len(numbers_in("truth.log"))]


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
def test_a_process_that_only_checks_a_bot_runs_no_handler_however_late_it_is_killed(monkeypatch):
    kill = os.killpg
    monkeypatch.setattr(os, "killpg", lambda *args: (time.sleep(1), kill(*args)))
    match(["bot.py:Logger", "forgetful"], games=4, in_worker=True)
    assert numbers_in("counts.log") == [len(numbers_in("truth.log"))]


@pytest.mark.parametrize("options", ["--jobs 2", "--time-limit 60", "--jobs 2 --time-limit 60"])
def test_every_process_of_a_match_flushes_and_runs_its_handlers(options):
    done = gofish("match", "bot.py:Logger", "forgetful", "--games", 4, *options.split())
    assert (done.returncode, done.stderr) == (0, "")
    assert numbers_in("moves.log") == numbers_in("truth.log") != []
    assert sum(numbers_in("counts.log")) == len(numbers_in("truth.log"))


@pytest.mark.parametrize("bot", ["'bot.py:Logger'", "__import__('bot').Logger"])
def test_a_worker_neither_runs_the_programs_handlers_nor_repeats_its_writing(bot):
    program = f"""
import atexit
from gofish_rules.arena import match
own = open("own.log", "w")
print(1, file=own)
atexit.register(print, "goodbye")
match([{bot}, "forgetful"], games=4, jobs=2)
own.close()
"""
    done = python("-c", program)
    assert (done.stdout, done.stderr, numbers_in("own.log")) == ("goodbye\n", "", [1])
    assert numbers_in("moves.log") == numbers_in("truth.log") != []


def test_with_one_job_a_bot_keeps_its_state_through_a_round_robin():
    done = gofish("match", "bot.py", "forgetful", "listener", "--round-robin", "--games", 2)
    assert done.returncode == 0
    assert numbers_in("counts.log") == [len(numbers_in("truth.log"))]
