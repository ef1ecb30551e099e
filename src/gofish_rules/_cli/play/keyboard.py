"""The terminal of `gofish play`: whose view is on the screen, and what they type."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from gofish_rules import Action, IllegalAction, Leave, State, View, bots
from gofish_rules._cli.play import screen
from gofish_rules._cli.play.players import Players
from gofish_rules.text import Narrator

_COMMANDS_WITHOUT_SECRETS = ("save", "undo", "quit", "leave", "rules", "help")


class Request(Enum):
    """What a person may want, other than an action."""

    GO_ON = auto()
    SAVE = auto()
    UNDO = auto()
    QUIT = auto()


class Keyboard:
    """Shows the game to one person at a time, and reads their moves and commands.

    Attributes:
        holder: The seat whose view is on the screen, or `None` while anyone may look.
    """

    def __init__(
        self, state: State, players: Players, names: Sequence[str], words: Mapping[str, str]
    ) -> None:
        self._players, self._names, self._words = players, names, words
        viewers = [None, *players.people]
        self._narrators = {seat: Narrator(state.view(seat), names, words) for seat in viewers}
        self._told = dict.fromkeys(viewers, 0)  # how many states each has been told about
        self._is_shared = len(players.people) > 1
        self.holder = None if self._is_shared else players.people[0]

    @property
    def narrator(self) -> Narrator:
        """The narrator for whoever is looking."""
        return self._narrators[self.holder]

    def show_help(self) -> None:
        """Say what can be typed."""
        for key in ("play.help.ask", "play.help.commands", "play.help.leave"):
            print(self.narrator.phrase(key))

    def show_table(self, state: State) -> None:
        """Show how things stand."""
        print(screen.table(state.view(self.holder), self.narrator, self._players.bot_names))

    def catch_up(self, history: Sequence[State]) -> None:
        """Tell whoever is looking about each move that they haven't seen."""
        for state in history[self._told[self.holder] :]:
            if latest := state.view(self.holder).latest:
                print(*map(self.narrator.say, latest))
        self._told[self.holder] = self._told[None] = len(history)

    def rewind(self, history: Sequence[State]) -> None:
        """Note that the later moves have been taken back."""
        for seat, told in self._told.items():
            self._told[seat] = min(told, len(history))

    def hide_hand(self) -> None:
        """If people share the screen, clear it of one person's secrets."""
        if self._is_shared and self.holder is not None:
            self.holder = None
            screen.clear()

    def pass_to(self, seat: int, state: State) -> Action | Request:
        """Wait, with no hand on the screen, until a person is ready to see theirs."""
        while True:
            print(self.narrator.phrase("play.pass", player=seat))
            text = input("> ").strip()
            if not text:
                screen.clear()
                self.holder = seat
                return Request.GO_ON
            command = self.narrator.command(text)
            if command in _COMMANDS_WITHOUT_SECRETS and (
                reply := self._run_command(command, state, seat)
            ):
                return reply

    def prompt(self, state: State, seat: int) -> None:
        """Show a person the table, any question put to them, and the numbered actions."""
        view = state.view(seat)
        self.show_table(state)
        if seat != view.to_act:
            print(self.narrator.phrase("play.interrupt"))
        elif view.decision:
            print(self.narrator.say(view.decision))
        for line in screen.menu(view, self.narrator, whole=False):
            print(line)

    def read(self, state: State, seat: int) -> Action | Request:
        """Read lines until one is a legal action or a request, and answer the others."""
        view = state.view(seat)
        while True:
            text = input("> ").strip()
            if not text and seat != view.to_act:
                return Request.GO_ON
            command = self.narrator.command(text) if text else "help"
            # A deck may have a rank called "table", so a move comes first, unless there is a /.
            if not (command and text.startswith("/")):
                try:
                    return self._action(text, view)
                except IllegalAction as error:
                    if not command:
                        print(self.narrator.say(error))
            if command and (reply := self._run_command(command, state, seat)):
                return reply

    def _action(self, text: str, view: View) -> Action:
        numbered = screen.numbered_actions(view)
        if all(action in numbered for action in view.legal_actions):
            number = re.fullmatch(r"#?([0-9]{1,6})", text)  # with no asks, it can't be a rank
        else:
            number = re.fullmatch(r"#([0-9]{1,6})", text)
        if not number or not numbered:
            return self.narrator.parse(text, view)
        if not 1 <= int(number[1]) <= len(numbered):
            message = self.narrator.phrase("play.choose", count=len(numbered))
            raise IllegalAction("no-such-number", message)
        return numbered[int(number[1]) - 1]

    def _run_command(self, command: str, state: State, seat: int) -> Action | Request | None:
        """Carry out a command that only shows something, or else return what it asks for."""
        view = state.view(seat)
        match command:
            case "save":
                return Request.SAVE
            case "undo":
                return Request.UNDO
            case "quit":
                return Request.QUIT
            case "leave":
                refusal = view.why_illegal(Leave(seat))
                if not refusal:
                    return Leave(seat)
                print(self.narrator.say(refusal))
            case "hint":
                try:
                    print(bots.hint(view, self._names, self._words))
                except IllegalAction as error:
                    print(self.narrator.say(error))
            case "moves":
                print(*screen.menu(view, self.narrator, whole=True), sep="\n")
            case "table":
                self.show_table(state)
            case "rules":
                print(self.narrator.say(view.rules))
            case "help":
                self.show_help()
        return None
