"""The terminal of `gofish play`: whose messages are on the screen."""

from collections.abc import Mapping

from gofish_rules._cli.play import screen
from gofish_rules.host import Game, Message
from gofish_rules.text import Narrator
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
        screen.show(self.narrator.phrase(key, **fields))

    def catch_up(self) -> bool:
        """Show whoever is looking what they haven't read. Return whether any of it is secret."""
        for message in self._game.messages():
            if not message.is_prompt:  # the table takes its place
                self._unread[message.to and message.to.id].append(message)
        unread, public = self._unread[self.holder], self._unread[None]
        self._unread[self.holder] = []
        for message in unread:
            screen.show(message.text)
        public_events = [message.events for message in public]
        return any(message.events and message.events not in public_events for message in unread)

    def show_table(self) -> None:
        """Show how things stand."""
        table = self.narrator.table(self._game.state.view(self.holder), screen.width())
        screen.show(f"\n{table}", bold=self.narrator.phrase("play.hand"))

    def prompt(self) -> None:
        """Show the table, and the numbered actions."""
        view = self._game.state.view(self.holder)
        self._unread[None] = []  # the next public screen tells what happens from here on
        self.show_table()
        if view.seat != view.to_act:
            self.say("play.interrupt")
        for line in short_menu(view, self.narrator):
            screen.show(line)

    def hand_to(self, seat: int | None) -> None:
        """If people share the screen, clear it for one of them, or with `None` for all."""
        if len(self.people) > 1 and seat != self.holder:
            self.holder = seat
            screen.clear()
