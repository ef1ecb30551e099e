"""A command for the player to type, quoted for their system's shell."""

import re
import shlex
import sys
from collections.abc import Iterable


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
