"""`gofish play` never loses a game."""

import errno
import fcntl
import os
import pwd
import re
import shlex
import signal
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from terminal import BLUFF, Shell, by_hints, play

import gofish_rules as gf
from gofish_rules._cli.saves import setting_in

DEAL = gf.new_game(2, seed=1)
FIRST, SECOND = DEAL.legal_actions[:2]
SLOW_DISK = """
import os
import time

import gofish_rules as gf

os.fsync = lambda descriptor: time.sleep(0.2)  # so that a signal comes in the middle of a save
unused = gf.Preset("unused", ("pairs",), "A plugin's file must define something.")
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    for name in "here", "home", "temporary":
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))


@pytest.fixture
def shell():
    with closing(Shell()) as shell:
        yield shell


def before_each_write(monkeypatch, act):
    """Call `act` with the path of each save, just before the file is replaced."""
    replace = os.replace
    monkeypatch.setattr(os, "replace", lambda draft, path: (act(Path(path)), replace(draft, path)))


def refuse_folders(monkeypatch, *names):
    def refuse(path):
        if path.parent.name in names:
            raise OSError(errno.ENOSPC, "No space left on device")

    before_each_write(monkeypatch, refuse)


def start_and_move(shell):
    Path("../slow_disk.py").write_text(SLOW_DISK)
    shell.play("--seed", 1, "--plugin", "../slow_disk.py")
    shell.type(f"{FIRST.rank}\n")
    shell.read_until("Your hand")
    shell.read_until("\n> ")


def assert_the_game_is_saved():
    assert os.listdir() == ["gofish-save.json"]
    game = gf.load("gofish-save.json")
    assert (game.actions[0], game.to_act) == (FIRST, 0)


@pytest.mark.slow
@pytest.mark.parametrize("input_ends_first", [False, True])
def test_closing_the_terminal_loses_nothing(shell, input_ends_first):
    start_and_move(shell)
    if input_ends_first:  # closing both ends the input and sends SIGHUP, in either order
        shell.type("\x04")
        shell.read_until("\n")
    shell.close()
    assert_the_game_is_saved()


@pytest.mark.slow
def test_kill_9_loses_nothing(shell):
    start_and_move(shell)
    os.kill(os.tcgetpgrp(shell.terminal), signal.SIGKILL)
    shell.read_until("shell$ ")
    assert_the_game_is_saved()


@pytest.mark.slow
def test_many_quick_ctrl_cs_lose_nothing(shell):
    start_and_move(shell)
    game = os.tcgetpgrp(shell.terminal)
    while os.tcgetpgrp(shell.terminal) == game:
        shell.type("\x03")
        os.sched_yield()
    shown = shell.read_until("shell$ ").replace("^C", "")
    assert "Traceback" not in shown
    assert_the_game_is_saved()


def test_two_terminals_that_resume_one_file_both_keep_their_games(shell):
    gf.save(DEAL, "mine.json")
    with closing(Shell()) as other:
        terminals = [(shell, FIRST), (other, SECOND)]
        for terminal, _ in terminals:
            terminal.play("--resume", "mine.json")
        for terminal, ask in terminals:
            terminal.type(f"{ask.rank}\nquit\n")
        for terminal, ask in terminals:
            path = re.search(r"--resume (\S+)", terminal.read_until("shell$ "))[1]
            assert gf.load(path).actions[0] == ask
    assert sorted(os.listdir()) == ["mine-2.json", "mine.json"]


def test_a_new_name_is_taken_from_the_start(capsys):
    def start_another(shown):
        play("--seed", 2, "--save", "mine.json", status=2)

    play("--seed", 1, "--save", "mine.json", typed=start_another)
    assert "mine.json exists" in capsys.readouterr().err
    assert gf.load("mine.json") == DEAL


def test_a_file_that_another_program_has_written_is_left_alone():
    def write_over_it(shown):
        Path("mine.json").write_text("theirs")

    shown = play("--seed", 1, "--save", "mine.json", typed=write_over_it)
    assert "Another program has written mine.json" in shown
    assert "--resume mine-2.json" in shown
    assert (Path("mine.json").read_text(), gf.load("mine-2.json")) == ("theirs", DEAL)


def test_no_other_process_can_write_between_the_look_at_a_file_and_its_save(monkeypatch):
    tries = []

    def try_the_lock(path):
        folder = os.open(path.parent, os.O_RDONLY)
        with pytest.raises(BlockingIOError):
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.close(folder)
        tries.append(path)

    before_each_write(monkeypatch, try_the_lock)
    play("--seed", 1, typed=[FIRST.rank])
    assert len(tries) == gf.load("gofish-save.json").move + 1  # the deal, and every move


def test_ctrl_c_in_the_middle_of_a_save_loses_nothing(monkeypatch):
    def press_twice(path):
        if path.exists():
            signal.raise_signal(signal.SIGINT)
            signal.raise_signal(signal.SIGINT)

    before_each_write(monkeypatch, press_twice)
    assert "Saved. To go on" in play("--seed", 1, typed=[FIRST.rank, "never read"])
    assert os.listdir() == ["gofish-save.json"]
    assert gf.load("gofish-save.json").actions == (FIRST,)


def test_ctrl_c_at_the_prompt_saves_and_exits_cleanly():
    shown = play("--seed", 1, typed=lambda shown: signal.raise_signal(signal.SIGINT))
    assert "Saved. To go on" in shown
    assert gf.load("gofish-save.json") == DEAL


def test_no_earlier_save_is_overwritten():
    for seed in 1, 2:
        play("--seed", seed)
    assert gf.load("gofish-save.json") == DEAL
    assert gf.load("gofish-save-2.json") == gf.new_game(2, seed=2)


def test_a_finished_game_is_kept_only_if_a_save_was_asked_for():
    assert "Saved" not in play(typed=["leave", "yes"])
    assert os.listdir() == []
    assert "Saved in gofish-save.json." in play(typed=["save", "leave", "yes"])
    assert gf.load("gofish-save.json").is_over


@pytest.mark.parametrize(("full", "used"), [([], "here"), (["here"], "temporary")])
def test_a_user_with_no_home_directory_can_save(monkeypatch, tmp_path, full, used):
    monkeypatch.delenv("HOME")
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    refuse_folders(monkeypatch, *full)
    play("--seed", 1)
    assert gf.load(tmp_path / used / "gofish-save.json") == DEAL


def test_a_game_that_cannot_be_saved_here_is_saved_at_home(monkeypatch, tmp_path):
    refuse_folders(monkeypatch, "here")
    shown = play("--seed", 1, "--save", "mine.json", typed=[FIRST.rank])
    assert shown.count("Can't save in mine.json: No space left on device.") == 1
    assert gf.load(tmp_path / "home/gofish-save.json").actions[0] == FIRST


def test_a_game_that_cannot_be_saved_anywhere_says_so_and_plays_on(monkeypatch):
    refuse_folders(monkeypatch, "here", "home", "temporary")
    shown = play("--seed", 1, typed=by_hints(moves=3), status=2)
    assert shown.count("Can't save in gofish-save.json") == 2  # at the start and on leaving
    assert (shown.count("You ask"), "Saved" in shown) == (3, False)


def test_a_bot_that_fails_leaves_the_game_saved(capsys):
    Path("bot.py").write_text("class Broken:\n name = 'broken'\n def choose(self, view, rng): 1/0")
    shown = play("broken", "--plugin", "bot.py", "--seed", 1, typed=by_hints(), status=2)
    assert "'broken' raised ZeroDivisionError" in capsys.readouterr().err
    assert "--resume gofish-save.json --plugin bot.py" in shown
    assert gf.load("gofish-save.json").to_act == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        ["expert", "human", "--rules", "quick", "--name", "Ann", "--name", "Ben"],
        ["--rules", "happy-families,early-finish"],
        ["--plugin", BLUFF, "--rules", "bluff,pairs,early-finish"],
        ["--rules", f"{BLUFF}:Bluff:fine=2", "--rules", "pairs,early-finish"],
    ],
)
def test_a_game_resumed_by_the_printed_command_ends_as_if_unbroken(game):
    play(*game, "--seed", 1, "--save", "whole.json", typed=by_hints())
    shown = play(*game, "--seed", 1, "--save", "it's half.json", typed=by_hints(moves=2))
    command = shlex.split(shown.split("Saved. To go on: gofish play")[1])
    assert "with a score of" in play(*command, typed=by_hints())
    assert Path("whole.json").read_text() == Path("it's half.json").read_text()


@pytest.mark.parametrize(
    "meta",
    [
        {"bots": {"1": "hard"}, "names": {"0": "Ann"}},
        {"bots": ["easy", "hard"], "names": ["Ann", "Ben", "the referee"]},
        {"room": 7},
    ],
)
def test_resuming_leaves_another_programs_meta_alone(meta):
    gf.save(DEAL, "theirs.json", meta=meta)
    play("--resume", "theirs.json", typed=[FIRST.rank])
    twin = gf.load("theirs.json")
    play("listener", "--seed", 1, "--save", "listener.json", typed=[FIRST.rank])
    assert twin == gf.load("listener.json")
    assert gf.load_meta("theirs.json") == meta

    play("forgetful", "--resume", "theirs.json", "--name", "Zoe")
    assert gf.load_meta("theirs.json").items() >= meta.items()
    shown = play("--resume", "theirs.json")
    assert "Zoe (you)" in shown
    assert setting_in(gf.load_meta("theirs.json"), "bots") == ["forgetful"]


def test_a_new_save_and_a_released_one_name_their_players_alike():
    released = {"bots": ["forgetful"], "names": ["Ann", ""]}
    play("forgetful", "--name", "Ann", "--save", "new.json")
    assert gf.load_meta("new.json") == released
    shown = play("--resume", "new.json")
    assert ("Ann (you)" in shown, "2. Forgetful" in shown) == (True, True)


def test_resuming_into_a_new_file_leaves_the_old_one():
    gf.save(DEAL, "old.json")
    play("--resume", "old.json", "--save", "new.json", typed=[FIRST.rank])
    assert (gf.load("old.json"), gf.load("new.json").actions[0]) == (DEAL, FIRST)


@pytest.mark.parametrize("name", ["mine.py:Mine", "mine.py"])
def test_a_save_never_imports_the_file_that_its_bot_came_from(capsys, name):
    bot = "class Mine:\n def choose(self, view, rng): return view.legal_actions[0]"
    Path("mine.py").write_text(bot)
    shown = play(name, "--seed", 1, typed=by_hints(moves=3))
    assert f"gofish play --resume gofish-save.json {name}" in shown
    play("--resume", "gofish-save.json", status=2)
    assert "a save can't run code" in capsys.readouterr().err
    assert "2. Mine" in play("--resume", "gofish-save.json", name)


@pytest.mark.parametrize(
    ("platform", "path", "quoted"),
    [
        ("win32", r"C:\Games\mine.json", r"C:\Games\mine.json"),
        ("win32", r"C:\My Games\mine.json", r'"C:\My Games\mine.json"'),
        ("win32", "Ann&Ben.json", '"Ann&Ben.json"'),
        ("linux", "my $game.json", "'my $game.json'"),
        ("linux", "-1.json", "./-1.json"),
    ],
)
def test_the_resume_command_is_quoted_for_the_systems_shell(monkeypatch, platform, path, quoted):
    play("--save", "warm-up.json")  # whatever is imported late must see the real system
    monkeypatch.setattr(sys, "platform", platform)
    if platform == "win32":
        monkeypatch.setitem(sys.modules, "fcntl", None)
        monkeypatch.delattr(signal, "SIGHUP")
    assert f"gofish play --resume {quoted}\n" in play("--seed", 1, f"--save={path}")
    assert gf.load(path) == DEAL


def test_a_save_of_release_0_2_0_with_two_people_goes_on():
    Path("old.json").write_bytes(Path(__file__).with_name("play-0.2.json").read_bytes())
    shown = play("--resume", "old.json", typed=["", "ann 9"])
    assert "Pass the keyboard to Ben" in shown
    assert "3. Expert" in shown
    assert gf.load("old.json").actions[11] == gf.Ask(1, 0, "9")
    assert gf.load_meta("old.json") == {"bots": ["human", "expert"], "names": ["Ann", "Ben", ""]}
