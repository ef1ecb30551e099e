"""What a person's line comes to: an action, a private reply, or nothing."""

import re
from typing import NamedTuple

from gofish_rules import Action, IllegalAction, Leave, View, bots
from gofish_rules._core.legality import checked_action, require_turn
from gofish_rules.host._menu import chosen_by_number, whole_menu
from gofish_rules.host._voices import Voices


class Heard(NamedTuple):
    """The outcome of a line. Chatter has none of the three."""

    action: Action | None = None
    reply: str = ""
    command: str | None = None


def read_line(line: str, view: View, seat: int, voices: Voices, at_prompt: bool) -> Heard:
    """Read a line as a move, or else as a command."""
    narrator, line = voices.narrator(seat), line.strip()
    command = next(filter(None, (reader.command(line) for reader in voices.readers(seat))), None)
    if line == "?" and not at_prompt:
        command = None
    # A deck may have a rank called "table", so a move comes first, unless there is a /.
    if not (command and line.startswith("/")):
        try:
            return Heard(_action(line, view, seat, voices, at_prompt))
        except IllegalAction as error:
            if not command:
                is_meant = at_prompt or re.match(r"(?i)/ask\b", line)
                is_chatter = error.reason == "chatter" and not is_meant
                return Heard(reply="" if is_chatter else narrator.say(error))
    try:
        if command == "leave":
            return Heard(checked_action(view, Leave(seat)))
        return Heard(reply=_answer(command, view, seat, voices), command=command)
    except IllegalAction as error:
        return Heard(reply=narrator.say(error), command=command)


def _action(line: str, view: View, seat: int, voices: Voices, at_prompt: bool) -> Action:
    """Return the legal action that a line means, in the person's language or the game's."""
    if action := chosen_by_number(line, view, voices.narrator(seat), at_prompt):
        return action
    errors = []
    for reader in voices.readers(seat):
        try:
            return reader.parse(line, view, chat=not at_prompt)
        except IllegalAction as error:
            if error.code != "unreadable":
                raise
            errors.append(error)
    raise next((error for error in errors if error.reason != "chatter"), errors[0])


def _answer(command: str | None, view: View, seat: int, voices: Voices) -> str:
    """Answer a command that only shows something. Any other is the host program's to answer."""
    narrator = voices.narrator(seat)
    match command:
        case "hint":
            return bots.hint(view, voices.names, voices.words(seat)).text
        case "moves":
            if not (lines := whole_menu(view, narrator)):
                require_turn(view)
            return "\n".join(lines)
        case "table":
            return narrator.table(view)
        case "rules":
            return narrator.say(view.rules)
        case "help":
            return narrator.phrase("host.help")
    return ""
