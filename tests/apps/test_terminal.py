"""The `gofish` command, run as a person would."""

import csv
import json
import signal
import subprocess
import sys
from functools import partial

import pytest
from helpers import gofish, random_game, rules_of

import gofish_rules as gf
from gofish_rules._cli.main import main

BOT_FILE = """
class Chatty:
    def choose(self, view, rng):
        print("hello")
        return rng.choice(view.legal_actions) if view.move < 40 else None
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def interrupted(arguments, ready, stream="stdout", how=signal.SIGINT):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-u", "-m", "gofish_rules", *arguments]
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # background jobs ignore it
    with subprocess.Popen(command, text=True, preexec_fn=listen, **pipes) as process:
        try:
            next(line for line in getattr(process, stream) if ready in line)
            process.send_signal(how)
            assert "Traceback" not in process.stderr.read()
            return process.wait(), process.stdout.read()
        finally:
            process.kill()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_a_matchs_results_so_far(tmp_path, jobs):
    (tmp_path / "bot.py").write_text(BOT_FILE.replace("print(", "view.move or print("))
    arguments = ["match", "bot.py:Chatty", "random", "--games", "9999999", "--jobs", jobs]
    status, shown = interrupted(arguments, "hello", "stderr")
    assert (status, "results so far" in shown) == (130, True)


def test_replay_tells_a_game_whole_or_as_one_seat_saw_it():
    game = random_game(rules_of("rank-scores:values=\x1b[2J=1"), 2)[-1]
    gf.save(game, "game.json", meta={"names": ["Ann", "B\x1bob"]})
    whole, seat = (gofish("replay", "game.json", *more).stdout for more in ([], ["--seat", 0]))
    assert "\x1b" not in whole + seat
    assert (r"B\x1bob draws the" in whole, "draws a card" in whole) == (True, False)
    assert (r"B\x1bob draws the" in seat, "You draw the" in seat) == (False, True)


def test_a_match_prints_a_table_json_or_csv(tmp_path):
    command = ["match", "listener", "forgetful", "--games", 40, "--rules", "kids", "--seed", 1]
    data = json.loads(gofish(*command, "--json", "--plot", "wins.png").stdout)
    share = data["standings"][0]["win_share"]["mean"]
    assert data == json.loads(gofish(*command, "--json", "--jobs", 2).stdout)
    assert f"listener   {share:6.1%}" in gofish(*command).stdout
    rows = list(csv.DictReader(gofish(*command, "--csv").stdout.splitlines()))
    assert float(rows[0]["win_share"]) == pytest.approx(share)
    assert (tmp_path / "wins.png").read_bytes().startswith(b"\x89PNG")
    assert "forgetful asks listener" in gofish(*command, "--replay", 7).stdout
    ranked = gofish("match", "random", "listener", "expert", "--round-robin", "--games", 4).stdout
    assert (ranked.count("4 games"), "Mean win share" in ranked) == (3, True)


def test_a_bot_from_a_file_stays_text_in_csv_and_its_forfeits_are_saved(tmp_path):
    (tmp_path / "=bot.py").write_text(BOT_FILE)
    options = ["--games", 4, "--csv", "--save-games", "faults", "--players", 2, "--seed", "@1"]
    row = next(csv.DictReader(gofish("match", "=bot.py:Chatty", *options).stdout.splitlines()))
    assert (row["bot"], row["seed"]) == ("'=bot.py:Chatty", "'@1")
    assert gf.load("faults/game-3.json").move == 40
    replayed = gofish("match", "=bot.py:Chatty", "--players", 2, "--seed", 1, "--replay", 3)
    assert "=bot.py:Chatty forfeited: it chose None" in replayed.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("match listener", "2 to 6 players"),
        ("match listener random --rules lucky-fsh", "Did you mean 'lucky-fish'"),
        ("match listener random --rules jokers --fast", "doesn't cover"),
        ("match listener random --plot wins.txt", "must end in"),
        ("match listener random --replay 1", "--seed"),
        ("replay .", "Can't read"),
        ("check nothing", "No house rule is called"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, words, capsys):
    assert main(arguments.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
