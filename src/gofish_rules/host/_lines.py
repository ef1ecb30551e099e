"""What a person's line comes to: an action, a private reply, or nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_rules import Action, IllegalAction, Leave, View, bots
from gofish_rules._core.legality import checked_action, require_turn
from gofish_rules.host._messages import Voices
from gofish_rules.text import Narrator
from gofish_rules.text._menu import chosen_by_number, rule_interrupts, whole_menu
from gofish_rules.text._parser.parser import Unclear
from gofish_rules.text._parser.tokens import MAX_LINE

# In a chat these may be ordinary talk, unless they begin with a / or a !.
_EVERYDAY_WORDS = ("undo", "save", "quit", "yes", "no")


class Heard(NamedTuple):
    """The outcome of a line. Chatter has none of these.

    Attributes:
        offers: The actions that the reply has buttons for.
    """

    action: Action | None = None
    reply: str = ""
    offers: Sequence[Action] = ()
    command: str | None = None


def read_line(line: str, view: View, seat: int, voices: Voices, at_prompt: bool) -> Heard:
    """Read a line as a move, or else as a command."""
    narrator = voices.narrator(seat)
    if len(line) > MAX_LINE:
        return Heard(reply=narrator.phrase("host.too-long", count=MAX_LINE) if at_prompt else "")
    line = line.strip()
    command = _command(line, seat, voices, at_prompt)
    # A deck may have a rank called "table", so a move comes first, unless there is a /.
    if not (command and line.startswith("/")):
        try:
            action = _action(line, view, seat, voices, at_prompt)
        except IllegalAction as error:
            if not command:
                is_chatter = error.reason == "chatter" and not at_prompt
                return Heard() if is_chatter else _refusal(error, view, narrator)
        else:
            if type(action) is not Leave:
                return Heard(action)
            command = "leave"
    try:
        return _answer(command, view, seat, voices)
    except IllegalAction as error:
        return Heard(reply=narrator.say(error), command=None if command == "leave" else command)


def _refusal(error: IllegalAction, view: View, narrator: Narrator) -> Heard:
    reply = narrator.say(error)
    if view.decision and error.reason in ("not-now", "not-your-turn"):
        reply += f" {narrator.say(view.decision)}"
    return Heard(reply=reply, offers=error.guesses if isinstance(error, Unclear) else ())


def _command(line: str, seat: int, voices: Voices, at_prompt: bool) -> str | None:
    command = next(filter(None, (reader.command(line) for reader in voices.readers(seat))), None)
    if at_prompt:
        return command
    if line == "?" or (command in _EVERYDAY_WORDS and not line.startswith(("/", "!"))):
        return None
    return None if command == "yes" and "@" in line else command  # it may answer another bot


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
    raise min(errors, key=lambda error: (not isinstance(error, Unclear), error.reason == "chatter"))


def _answer(command: str | None, view: View, seat: int, voices: Voices) -> Heard:
    """Answer a command, unless it is one for the game or its program to act on."""
    narrator, reply = voices.narrator(seat), ""
    match command:
        case "leave":
            leave = checked_action(view, Leave(seat))
            return Heard(reply=narrator.phrase("host.leave"), offers=[leave])
        case "moves":
            if not (lines := whole_menu(view, narrator)):
                require_turn(view)
            offers = [*view.legal_actions, *rule_interrupts(view)]
            return Heard(reply="\n".join(lines), offers=offers, command=command)
        case "hint":
            reply = bots.hint(view, voices.names, voices.words(seat)).text
        case "table":
            reply = narrator.table(view)
        case "rules":
            reply = narrator.say(view.rules)
        case "help":
            reply = narrator.phrase("host.help")
    return Heard(reply=reply, command=command)
