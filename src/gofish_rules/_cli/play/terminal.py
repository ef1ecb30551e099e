"""The terminal of `gofish play`: whose messages are on the screen, and how they are printed."""

import os
import re
import shutil
import sys
from collections.abc import Mapping

from gofish_rules._values.cards import SUIT_LETTERS
from gofish_rules.host import Game, Message
from gofish_rules.text import Narrator
from gofish_rules.text._display import wrapped
from gofish_rules.text._menu import short_menu


class Keyboard:
    """Shows the game to one person at a time. A person's id is their seat.

    Attributes:
        people: The seats that people play.
        holder: The seat whose view is on the screen, or `None` while anyone may look.
    """

    def __init__(self, game: Game, words: Mapping[str, str]) -> None:
        self._game = game
        self.people = [seat for seat, player in enumerate(game.players) if player.bot is None]
        self.holder = None if len(self.people) > 1 else 0
        names, readers = [player.name for player in game.players], [None, *self.people]
        self._narrators = {seat: Narrator(game.state.view(seat), names, words) for seat in readers}
        self._unread: dict[object, list[Message]] = {seat: [] for seat in readers}

    @property
    def narrator(self) -> Narrator:
        """The narrator for whoever is looking."""
        return self._narrators[self.holder]

    def say(self, key: str, **fields: object) -> None:
        """Show an entry of the table of words."""
        show(self.narrator.phrase(key, **fields))

    def catch_up(self) -> bool:
        """Show whoever is looking what they haven't read. Return whether any of it is secret."""
        for message in self._game.messages():
            if not message.is_prompt:  # `prompt` shows the table instead
                self._unread[message.to and message.to.id].append(message)
        unread, public = self._unread[self.holder], self._unread[None]
        self._unread[self.holder] = []
        for message in unread:
            show(message.text)
        public_events = [message.events for message in public]
        return any(message.events and message.events not in public_events for message in unread)

    def show_table(self) -> None:
        """Show how things stand."""
        table = self.narrator.table(self._game.state.view(self.holder), _width())
        show(f"\n{table}", bold=self.narrator.phrase("play.hand"))

    def prompt(self) -> None:
        """Show the table, and the numbered actions."""
        view = self._game.state.view(self.holder)
        self._unread[None] = []  # the next public screen tells what happens from here on
        self.show_table()
        if view.seat != view.to_act:
            self.say("play.interrupt")
        for line in short_menu(view, self.narrator):
            show(line)

    def hand_to(self, seat: int | None) -> None:
        """If people share the screen, clear it for one of them, or with `None` for all."""
        if len(self.people) > 1 and seat != self.holder:
            self.holder = seat
            _clear()


_BOLD, _RED = "1", "31"
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # go to the top, erase the screen, erase what has scrolled off


def _clear() -> None:
    """Take everything off the screen. A pipe has no screen, so it gets an empty line."""
    if not sys.stdout.isatty():
        print()
    elif os.environ.get("TERM") == "dumb":
        print("\n" * shutil.get_terminal_size().lines)
    else:
        print(_CLEAR, end="", flush=True)


def _width() -> int:
    """Return how many columns the terminal has."""
    return shutil.get_terminal_size().columns


def show(text: str, bold: str = "") -> None:
    """Print some lines, with the red cards in red, and any words in `bold`."""
    if not _can_encode("♣♦♥♠"):
        text = text.translate(SUIT_LETTERS)
    if sys.stdout.isatty():
        text = "\n".join(part for line in text.split("\n") for part in _fitted(line))
        if not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
            text = re.sub(r"\w+[♦♥]", lambda card: _paint(card[0], _RED), text)
            text = text.replace(bold, _paint(bold, _BOLD), 1) if bold else text
    print(text)


def _fitted(line: str) -> list[str]:
    margin = re.match(r" *(\d+\. )?", line)  # a numbered line gets a hanging indent
    return wrapped(line, _width(), "", " " * len(margin[0] if margin else "")) or [""]


def _can_encode(text: str) -> bool:
    return b"?" not in text.encode(sys.stdout.encoding or "utf-8", "replace")


def _paint(text: str, code: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m"
