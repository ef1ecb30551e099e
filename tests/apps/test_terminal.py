"""The `gofish` command, run as a person would."""

import builtins
import csv
import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest
from helpers import ROOT, gofish, random_game, rules_of

import gofish_rules as gf
from gofish_rules._cli.main import main

BLUFF = ROOT / "examples/gofish-bluff/src/gofish_bluff/rule.py"
BOT_FILE = """
class Chatty:
    def choose(self, view, rng):
        print("hello")
        return rng.choice(view.legal_actions) if view.move < 40 else None
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play(monkeypatch, capsys):
    """Run `gofish play`, typing what each hint says, and end the input after some moves."""

    def run(*arguments, moves=10**6):
        shown, typed = [], []

        def person(prompt):
            shown.append(capsys.readouterr().out)
            if len(typed) == 2 * moves:
                raise EOFError
            typed.append(shown[-1].split(":")[0] if len(typed) % 2 else "hint")
            return typed[-1]

        monkeypatch.setattr(builtins, "input", person)
        monkeypatch.setattr(signal, "signal", lambda number, handler: None)
        assert main(["play", *map(str, arguments)]) == 0
        return "".join(shown) + capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    "game",
    [
        ["expert", "listener", "--rules", "casual"],
        ["--rules", "happy-families"],
        ["--plugin", BLUFF, "--rules", "bluff,pairs"],
    ],
)
def test_a_game_saved_and_resumed_in_the_middle_ends_as_if_unbroken(play, game):
    play(*game, "--seed", 1, "--save", "whole.json")
    assert "Saved. To go on: gofish play --resume gofish-save.json" in play(
        *game, "--seed", 1, moves=4
    )
    assert "Unfinished" in gofish("replay", "gofish-save.json", "--plugin", BLUFF).stdout
    assert "with a score of" in play("--resume", "gofish-save.json", "--plugin", BLUFF)
    with open("whole.json") as whole, open("gofish-save.json") as resumed:
        assert whole.read() == resumed.read()


def test_a_bad_entry_is_explained_and_asked_again():
    typed = "zebra\n\x1b[2J\n9\n#1\nrules\nmoves\nquit\n"
    shown = gofish("play", "--seed", 3, "--name", "\x1b[31mAl", input=typed, check=True).stdout
    for words in ("Your hand: ", " | ", "Pond: 38", "can't read 'zebra'", "Deal seven cards"):
        assert words in shown
    assert "\x1b" not in shown
    assert gf.load("gofish-save.json").move == 0


def test_a_plugins_actions_have_numbers():
    literature = ["--plugin", ROOT / "examples/literature.py", "--rules", "literature"]
    shown = gofish("play", *literature, "--seed", 1, input="#999\n#1\n", check=True).stdout
    assert "#1 Claim the low clubs" in shown
    assert "Choose from #1 to #8." in shown
    assert "You claim the low clubs" in shown


def test_no_save_is_overwritten():
    for seed in (1, 2):
        gofish("play", "--seed", seed, input="", check=True)
    assert gf.load("gofish-save.json") == gf.new_game(2, seed=1)
    assert gf.load("gofish-save-2.json") == gf.new_game(2, seed=2)
    assert "exists" in gofish("play", "--save", "gofish-save.json", input="").stderr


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


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGHUP, signal.SIGTERM])
def test_ctrl_c_or_a_closed_terminal_saves_a_game_and_exits_cleanly(how):
    status, shown = interrupted(["play", "--seed", "1"], "Your hand", how=how)
    assert (status, "Saved." in shown) == (0, True)
    assert gf.load("gofish-save.json") == gf.new_game(2, seed=1)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_a_matchs_results_so_far(tmp_path, jobs):
    (tmp_path / "bot.py").write_text(BOT_FILE.replace("print(", "view.move or print("))
    arguments = ["match", "bot.py:Chatty", "random", "--games", "9999999", "--jobs", jobs]
    status, shown = interrupted(arguments, "hello", "stderr")
    assert (status, "results so far" in shown) == (130, True)


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_told_not_to(no_colour, coloured):
    ours, theirs = os.openpty()
    options = {"stdout": theirs, "capture_output": False, "input": "quit\n"}
    gofish("play", "--seed", 1, env={"NO_COLOR": no_colour, "TERM": "xterm"}, **options)
    shown = os.read(ours, 10_000)
    for descriptor in ours, theirs:
        os.close(descriptor)
    assert (b"Your hand" in shown, b"\x1b[" in shown) == (True, coloured)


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
        ("play --resume nowhere.json", "No such file"),
        ("play random --rules teams", "even number of players"),
        ("replay .", "Can't read"),
        ("check nothing", "No house rule is called"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, words, capsys):
    assert main(arguments.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
