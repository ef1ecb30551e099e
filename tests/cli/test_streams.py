"""Commands whose standard streams are closed, full or limited to ASCII."""

import os
import subprocess
import sys

import pytest
from helpers import gofish

import gofish_rules as gf

ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def in_a_shell(line):
    command = ["sh", "-c", f'"$0" -m gofish_rules {line}', sys.executable]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize("line", ["rules >&-", "match random random --games 2 >&- 2>&-"])
def test_a_command_runs_quietly_with_its_output_closed(line):
    done = in_a_shell(line)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_game_is_saved_with_every_stream_closed():
    assert in_a_shell("play --seed 1 <&- >&- 2>&-").returncode == 0
    assert gf.load("gofish-save.json") == gf.new_game(2, seed=1)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_that_cannot_be_written_gets_one_line_and_status_2():
    done = in_a_shell("rules >/dev/full")
    assert (done.returncode, done.stderr) == (2, "gofish: [Errno 28] No space left on device\n")


@pytest.mark.parametrize("argument", ["rules", "--help"])
def test_a_reader_that_has_gone_is_no_error(argument):
    reader, writer = os.pipe()
    os.close(reader)
    done = gofish(argument, stdout=writer, stderr=subprocess.PIPE, capture_output=False)
    os.close(writer)
    assert done.stderr == ""


@pytest.mark.parametrize("command", [["replay"], ["play", "--resume"]])
def test_an_ascii_terminal_gets_other_letters_as_escapes(command):
    rules = gf.house_rules("custom-deck:ranks=żaba/猫/ñu/élan/Bär")
    gf.save(gf.new_game(2, rules, seed=1), "game.json")
    done = gofish(*command, "game.json", env=ASCII_ONLY, input="猫猫\n", encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert r"\u017caba" in done.stdout
