"""Ways to run `gofish play`: in this process with typed lines, or in a shell on a terminal."""

import builtins
import io
import os
import select
import shlex
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from unittest import mock

from helpers import ROOT

from gofish_rules._cli.main import main

BLUFF = ROOT / "examples/gofish-bluff/src/gofish_bluff/rule.py"
CLEAR = "\x1b[H\x1b[2J\x1b[3J"
STOP_SIGNALS = (signal.SIGINT, signal.SIGHUP, signal.SIGTERM, signal.SIGQUIT)


class Screen(io.StringIO):
    def isatty(self):
        return True


def play(*arguments, typed=(), status=0, term="xterm"):
    """Run `gofish play` in this process, and return what it showed.

    `typed` is a list of lines, or a function from what was last shown to a line. `None`, or the
    end of the list, ends the input.
    """
    screen, lines, seen = Screen(), None if callable(typed) else iter(typed), 0

    def person(prompt):
        nonlocal seen
        line = typed(screen.getvalue()[seen:]) if lines is None else next(lines, None)
        if line is None:
            raise EOFError
        screen.write(f"{prompt}{line}\n")
        seen = screen.tell()
        return line

    def unhandled(number, frame):
        raise AssertionError(f"Signal {number} would have ended the process.")

    handlers = {number: signal.signal(number, unhandled) for number in STOP_SIGNALS}
    try:
        with (
            mock.patch.object(builtins, "input", person),
            mock.patch.dict(os.environ, NO_COLOR="1", TERM=term, COLUMNS="80"),
            redirect_stdout(screen),
        ):
            assert main(["play", *map(str, arguments)]) == status
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return screen.getvalue()


def by_hints(moves=10**6):
    """Return people who take the keyboard when asked, and type what each hint says."""
    typed = []

    def person(shown):
        if "Pass the keyboard" in shown or "to hide your hand" in shown:
            return ""
        if len(typed) == 2 * moves:
            return None
        typed.append(" ".join(shown.split(":")[0].split()) if len(typed) % 2 else "hint")
        return typed[-1]

    return person


class Shell:
    """An interactive bash on a terminal of its own, as a terminal window runs it."""

    def __init__(self):
        self.terminal, theirs = os.openpty()
        self.shown = ""
        # Every process of the session inherits this pipe, so it closes when the last one ends.
        self._alive, alive = os.pipe()
        self.process = subprocess.Popen(
            ["bash", "--norc", "--noprofile", "-i"],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            pass_fds=[alive],
            preexec_fn=_take_the_terminal,
            env=os.environ | {"PS1": "shell$ ", "TERM": "xterm", "HISTFILE": "", "NO_COLOR": ""},
        )
        os.close(theirs)
        os.close(alive)

    def type(self, keys):
        os.write(self.terminal, keys.encode())

    def read_until(self, words):
        """Return what is shown up to these words."""
        while words not in self.shown:
            assert select.select([self.terminal], [], [], 120)[0], self.shown
            self.shown += os.read(self.terminal, 4096).decode(errors="replace")
        before, _, self.shown = self.shown.partition(words)
        return before + words

    def interrupt(self, words):
        """Type Ctrl-C until these words are shown, and return what is shown up to them.

        Python's `input` doesn't wake for a signal that comes between its prompt and its read.
        """
        for _ in range(120):
            self.type("\x03")
            while words not in self.shown and select.select([self.terminal], [], [], 1)[0]:
                self.shown += os.read(self.terminal, 4096).decode(errors="replace")
            if words in self.shown:
                break
        return self.read_until(words)

    def play(self, *arguments):
        """Start `gofish play`, and return what it shows before it waits for a line."""
        self.read_until("shell$ ")
        command = [sys.executable, "-m", "gofish_rules", "play", *map(str, arguments)]
        self.type(shlex.join(command) + "\n")
        return self.read_until("\n> ")

    def close(self):
        """Close the terminal, and wait for the shell and all that it started to end."""
        if self.terminal is not None:
            os.close(self.terminal)
            self.terminal = None
            assert select.select([self._alive], [], [], 120)[0]
            os.close(self._alive)
            self.process.wait()


def _take_the_terminal():
    os.login_tty(0)
    for number in STOP_SIGNALS:  # a test run in the background ignores some of them
        signal.signal(number, signal.SIG_DFL)
