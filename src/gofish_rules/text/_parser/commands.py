"""Reading a typed line as a command, such as `hint`."""

import re
from functools import lru_cache

from gofish_rules.text._languages import ENGLISH
from gofish_rules.text._parser.tokens import (
    EXCLAMATION_MARKS,
    FULL_STOPS,
    MAX_LINE,
    QUESTION_MARKS,
    fold,
    has_any,
)
from gofish_rules.text._vocabulary import Vocabulary


def command_in(text: str, vocabulary: Vocabulary) -> str | None:
    """Return the name of the `typed.command.*` entry that a line is, if any."""
    if len(text) > MAX_LINE:
        return None
    commands, typed = _commands(vocabulary.shared), as_command(text)
    if name := commands.get(typed):
        return name
    bare = typed.strip(f"{QUESTION_MARKS}{EXCLAMATION_MARKS}{FULL_STOPS} ")
    name = commands.get(bare)
    for courtesy in map(fold, vocabulary.words["typed.courtesy"].split("|")):
        plain = bare.removeprefix(f"{courtesy} ").removesuffix(f" {courtesy}").rstrip(",")
        name = name or commands.get(plain)
    # "Leave!" may be said to someone else, and "quit?" is only a question.
    if name == "leave" or (name in ("quit", "undo", "yes") and has_any(text, QUESTION_MARKS)):
        return None
    return name


def as_command(text: str) -> str:
    """Fold a line, without its `/` or `!` and its full stop. Other punctuation stays."""
    text = fold(" ".join(without_bot_name(text).split()))
    if text.startswith(("/", "!")):
        text = text[1:]
    if text.endswith(tuple(FULL_STOPS)):
        text = text[:-1]
    return text


def without_bot_name(text: str) -> str:
    """Turn a command for one bot in a group, such as `/hint@fish_bot`, into the plain one."""
    return re.sub(r"^\s*(/\w+)@\w+", r"\1", text)


@lru_cache(maxsize=32)
def _commands(vocabulary: Vocabulary) -> dict[str, str]:
    """Return the name of the command that each folded phrase stands for."""
    commands: dict[str, str] = {}
    for key, entry in (*vocabulary.words.items(), *ENGLISH.items()):
        if key.startswith("typed.command."):
            for phrase in entry.split("|"):
                commands.setdefault(fold(phrase), key.removeprefix("typed.command."))
    return commands
