"""One run of `gofish play`, from the deal or a save to the end or a quit."""

import re
import shlex
import signal
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from gofish_rules import Leave, State
from gofish_rules._cli.play.autosave import Autosave
from gofish_rules._cli.play.terminal import Keyboard, show
from gofish_rules.host import Game
from gofish_rules.text._menu import rule_interrupts


class TerminalGame:
    """Passes the people's lines to a hosted game, and saves it after each move."""

    def __init__(
        self, game: Game, keyboard: Keyboard, autosave: Autosave, resume_arguments: Sequence[str]
    ) -> None:
        self._game, self._keyboard, self._autosave = game, keyboard, autosave
        self._resume_arguments = resume_arguments
        self._keeps_finished_game = autosave.path is not None
        self._save_problems: list[str] = []

    @property
    def _state(self) -> State:
        return self._game.state

    def play(self, rules_name: str) -> bool:
        """Play until the game ends or the people stop, and return whether nothing was lost."""
        if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # a background job ignores Ctrl-C
            signal.signal(signal.SIGINT, _stop_once)
        try:
            with suppress(EOFError, KeyboardInterrupt):
                self._play_on(rules_name)
        finally:
            is_safe = self._finish()
        return is_safe

    def _play_on(self, rules_name: str) -> None:
        game, keyboard = self._game, self._keyboard
        self._save()
        keyboard.say("play.rules", rules=rules_name)
        keyboard.say("host.help")
        print()
        while not self._state.is_over and not game.is_stuck:
            if len(self._people_playing()) <= 1:  # with more, wait until one has the screen
                keyboard.catch_up()
            if not any(self._hear(seat) for seat in self._who_may_act()):
                game.play_bots(limit=1)
            self._save()
        keyboard.hand_to(None)
        keyboard.catch_up()
        keyboard.show_table()

    def _people_playing(self) -> list[int]:
        return [seat for seat in self._keyboard.people if seat not in self._state.left]

    def _who_may_act(self) -> list[int]:
        """List each person who may act out of turn, and then the one who is to act, if any."""
        state, people = self._state, self._people_playing()
        others = [s for s in people if s != state.to_act and rule_interrupts(state.view(s))]
        return others + [seat for seat in people if seat == state.to_act]

    def _hear(self, seat: int) -> bool:
        """Read a person's lines until they move or pass. Return whether the game changed."""
        keyboard, before = self._keyboard, self._state
        if keyboard.holder != seat:
            self._pass_keyboard(seat)
            if self._state is not before:
                return True
        keyboard.catch_up()
        keyboard.prompt()
        while self._state is before:
            line = input("> ").strip()
            if not line and seat != before.to_act:
                return False
            self._run(self._game.hear(seat, line or "/help", at_prompt=True))
            if self._state is before:
                keyboard.catch_up()
        if seat in self._state.left:
            keyboard.hand_to(None)
        return True

    def _pass_keyboard(self, seat: int) -> None:
        """Hide one person's hand, and wait until the next is ready to see theirs."""
        keyboard, before = self._keyboard, self._state
        if keyboard.holder is not None and keyboard.catch_up() and sys.stdout.isatty():
            self._wait("play.hide", keyboard.holder)  # they have drawn a card, and must see it
        if self._state is before:
            keyboard.hand_to(None)
            keyboard.catch_up()
            self._wait("play.pass", seat)
        if self._state is before:
            keyboard.hand_to(seat)

    def _wait(self, key: str, seat: int) -> None:
        """Wait for Enter, or until the game changes. Run only commands that show no secret."""
        keyboard, before = self._keyboard, self._state
        while self._state is before:
            keyboard.say(key, player=seat)
            if not (line := input("> ").strip()):
                return
            match command := keyboard.narrator.command(line):
                case "rules":
                    show(keyboard.narrator.say(before.rules))
                case "help":
                    keyboard.say("host.help")
                case "leave" if refusal := before.view(seat).why_illegal(Leave(seat)):
                    show(keyboard.narrator.say(refusal))
                case "leave":
                    keyboard.say("host.leave")
                    if keyboard.narrator.command(input("> ")) == "yes":
                        self._game.play(Leave(seat))
                case _:
                    self._run(command)

    def _run(self, command: str | None) -> None:
        """Carry out the commands that the host leaves to its program."""
        if command == "quit":
            raise EOFError
        if command == "save":
            self._save_on_request()
        if command == "undo" and not self._game.undo():
            self._keyboard.say("play.nothing-to-undo")

    def _save(self) -> None:
        problems = self._autosave.save(self._state)
        if problems != self._save_problems:  # a full disk is told once, not at every move
            for line in problems:
                show(line)
        self._save_problems = problems

    def _save_on_request(self) -> None:
        self._keeps_finished_game = True
        self._save_problems = []
        self._save()
        self._say_where_saved()

    def _finish(self) -> bool:
        if self._state.is_over and not self._keeps_finished_game:
            self._autosave.discard()
            return True
        problems = self._autosave.save(self._state)  # first, since the terminal may be gone
        self._keyboard.hand_to(None)
        print("", *problems, sep="\n")
        self._say_where_saved()
        return self._autosave.is_saved

    def _say_where_saved(self) -> None:
        phrase, path = self._keyboard.narrator.phrase, self._autosave.path
        if not path or not self._autosave.is_saved:
            return
        if self._state.is_over:
            print(phrase("play.saved", path=path))
        else:
            words = ["gofish", "play", "--resume", not_a_flag(path), *self._resume_arguments]
            print(phrase("play.saved.resume", command=command_line(words)))


def _stop_once(*_: object) -> None:
    """Stop at the first Ctrl-C, and ignore later ones so that the last save can finish."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def command_line(words: Iterable[str]) -> str:
    """Join the words of a command, quoting those that need it."""
    return " ".join(map(_quote, words))


def not_a_flag(path: str) -> str:
    """Return a path in a form that can't be taken for a flag."""
    return f"./{path}" if path.startswith("-") else path


def _quote(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd and PowerShell both read double quotes, which no file name on Windows contains.
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
