"""Reading a person's line as an action, a command that gets a private reply, or chatter."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_rules import Action, IllegalAction, Leave, View, bots
from gofish_rules._core.legality import checked_action, require_turn
from gofish_rules.host._messages import Narrators
from gofish_rules.text import Narrator
from gofish_rules.text._menu import chosen_by_number, rule_interrupts, whole_menu
from gofish_rules.text._parser.parser import Unclear
from gofish_rules.text._parser.tokens import MAX_LINE

# In a chat these may be ordinary talk, unless they begin with a / or a !.
_EVERYDAY_WORDS = ("undo", "save", "quit", "yes", "no")


class ParsedLine(NamedTuple):
    """The outcome of a line. Chatter has none of these.

    Attributes:
        offers: The actions that the reply has buttons for.
    """

    action: Action | None = None
    reply: str = ""
    offers: Sequence[Action] = ()
    command: str | None = None


def read_line(
    line: str, view: View, seat: int, narrators: Narrators, at_prompt: bool
) -> ParsedLine:
    """Read a line as a move, or else as a command."""
    narrator = narrators.narrator(seat)
    if len(line) > MAX_LINE:
        return ParsedLine(
            reply=narrator.phrase("host.too-long", count=MAX_LINE) if at_prompt else ""
        )
    line = line.strip()
    command = _command(line, seat, narrators, at_prompt)
    # A deck may have a rank called "table", so a move comes first, unless there is a /.
    if not (command and line.startswith("/")):
        try:
            action = _action(line, view, seat, narrators, at_prompt)
        except IllegalAction as error:
            if not command:
                is_chatter = error.reason == "chatter" and not at_prompt
                return ParsedLine() if is_chatter else _refusal(error, view, narrator)
        else:
            if type(action) is not Leave:
                return ParsedLine(action)
            command = "leave"
    try:
        return _answer(command, view, seat, narrators)
    except IllegalAction as error:
        return ParsedLine(
            reply=narrator.say(error), command=None if command == "leave" else command
        )


def _refusal(error: IllegalAction, view: View, narrator: Narrator) -> ParsedLine:
    reply = narrator.say(error)
    if view.decision and error.reason in ("not-now", "not-your-turn"):
        reply += f" {narrator.say(view.decision)}"
    return ParsedLine(reply=reply, offers=error.guesses if isinstance(error, Unclear) else ())


def _command(line: str, seat: int, narrators: Narrators, at_prompt: bool) -> str | None:
    command = next(filter(None, (reader.command(line) for reader in narrators.readers(seat))), None)
    if at_prompt:
        return command
    if line == "?" or (command in _EVERYDAY_WORDS and not line.startswith(("/", "!"))):
        return None
    return None if command == "yes" and "@" in line else command  # /yes@bot may be for another bot


def _action(line: str, view: View, seat: int, narrators: Narrators, at_prompt: bool) -> Action:
    """Return the legal action that a line means, in the person's language or the game's."""
    if action := chosen_by_number(line, view, narrators.narrator(seat), at_prompt):
        return action
    errors = []
    for reader in narrators.readers(seat):
        try:
            return reader.parse(line, view, chat=not at_prompt)
        except IllegalAction as error:
            if error.code != "unreadable":
                raise
            errors.append(error)
    raise min(errors, key=lambda error: (not isinstance(error, Unclear), error.reason == "chatter"))


def _answer(command: str | None, view: View, seat: int, narrators: Narrators) -> ParsedLine:
    """Answer a command, unless it is one for the game or its program to act on."""
    narrator, reply = narrators.narrator(seat), ""
    match command:
        case "leave":
            leave = checked_action(view, Leave(seat))
            return ParsedLine(reply=narrator.phrase("host.leave"), offers=[leave])
        case "moves":
            if not (lines := whole_menu(view, narrator)):
                require_turn(view)
            offers = [*view.legal_actions, *rule_interrupts(view)]
            return ParsedLine(reply="\n".join(lines), offers=offers, command=command)
        case "hint":
            reply = bots.hint(view, narrators.names, narrators.words(seat)).text
        case "table":
            reply = narrator.table(view)
        case "rules":
            reply = narrator.say(view.rules)
        case "help":
            reply = narrator.phrase("host.help")
    return ParsedLine(reply=reply, command=command)
