"""One run of `gofish play`, from the deal or a save to the end or a quit."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from gofish_rules import Action, State, apply, replay
from gofish_rules._cli.play import screen
from gofish_rules._cli.play.autosave import Autosave
from gofish_rules._cli.play.keyboard import Keyboard, Request
from gofish_rules._cli.play.players import Players
from gofish_rules._cli.play.signals import StopSignals
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._values.errors import printable


class TerminalGame:
    """Takes each move from a person or a bot, and saves the game after it."""

    def __init__(
        self,
        state: State,
        players: Players,
        keyboard: Keyboard,
        autosave: Autosave,
        resume_arguments: Sequence[str],
    ) -> None:
        self._history = list(replay(state))
        self._players, self._keyboard, self._autosave = players, keyboard, autosave
        self._resume_arguments = resume_arguments
        self._signals = StopSignals()
        self._keeps_finished_game = autosave.path is not None
        self._save_problems: list[str] = []

    @property
    def _state(self) -> State:
        return self._history[-1]

    def play(self) -> bool:
        """Play until the game ends or the people stop, and return whether nothing was lost."""
        with self._signals:
            try:
                with suppress(EOFError, KeyboardInterrupt), self._signals.interruptible():
                    self._play_on()
            finally:
                is_safe = self._finish()
        return is_safe

    def _play_on(self) -> None:
        keyboard = self._keyboard
        self._save()
        print(keyboard.narrator.phrase("play.rules", rules=printable(str(self._state.rules))))
        keyboard.show_help()
        print()
        bot_moves = 0  # since a person last moved
        while (seat := self._state.to_act) is not None:
            if len(self._people_playing()) <= 1:  # otherwise, who looks next isn't known yet
                keyboard.catch_up(self._history)
            reply = self._hear_people()
            if reply is Request.QUIT:
                return
            if reply is Request.UNDO:
                self._undo()
            elif isinstance(reply, Action):
                bot_moves = 0
                self._move(reply)
            elif bot_moves < MAX_MOVES:
                bot_moves += 1
                self._move(self._players.bot_move(self._state, seat))
            else:
                keyboard.hide_hand()
                print(keyboard.narrator.phrase("play.stuck", count=MAX_MOVES))
                return
        keyboard.hide_hand()
        keyboard.catch_up(self._history)
        keyboard.show_table(self._state)

    def _people_playing(self) -> list[int]:
        return [seat for seat in self._players.people if seat not in self._state.left]

    def _hear_people(self) -> Action | Request:
        """Ask each person who may act out of turn, and then the one who is to act, if any."""
        state = self._state
        people = self._people_playing()
        for seat in people:
            if seat != state.to_act and screen.rule_interrupts(state.view(seat)):
                reply = self._hear(seat)
                if reply is not Request.GO_ON:
                    return reply
        if state.to_act in people:
            return self._hear(state.to_act)
        return Request.GO_ON

    def _hear(self, seat: int) -> Action | Request:
        keyboard = self._keyboard
        if keyboard.holder != seat:
            keyboard.hide_hand()
            keyboard.catch_up(self._history)
            while (reply := keyboard.pass_to(seat, self._state)) is Request.SAVE:
                self._save_on_request()
            if reply is not Request.GO_ON:
                return reply
        keyboard.catch_up(self._history)
        keyboard.prompt(self._state, seat)
        while (reply := keyboard.read(self._state, seat)) is Request.SAVE:
            self._save_on_request()
        return reply

    def _move(self, action: Action) -> None:
        self._history.append(apply(self._state, action))
        self._save()
        if action.player == self._keyboard.holder and action.player in self._state.left:
            self._keyboard.hide_hand()

    def _undo(self) -> None:
        """Go back to just before the last move that a person made."""
        keyboard, actions = self._keyboard, self._state.actions
        moves = [n for n, action in enumerate(actions) if action.player in self._players.people]
        if not moves:
            print(keyboard.narrator.phrase("play.nothing-to-undo"))
            return
        player = actions[moves[-1]].player
        del self._history[moves[-1] + 1 :]
        self._save()
        self._players.restart_bots()
        keyboard.rewind(self._history)
        if keyboard.holder != player:
            keyboard.hide_hand()
        print(keyboard.narrator.phrase("play.undone", player=player))

    def _save(self) -> None:
        with self._signals.deferred():
            problems = self._autosave.save(self._state)
        if problems != self._save_problems:  # a full disk is told once, not at every move
            for line in problems:
                print(line)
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
        self._keyboard.hide_hand()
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
