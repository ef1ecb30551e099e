"""Printing for `gofish play`: wrapped, coloured, and in letters that the terminal has."""

import os
import re
import shutil
import sys

from gofish_rules._values.cards import SUIT_LETTERS
from gofish_rules.text._columns import wrapped

_BOLD, _RED = "1", "31"
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # go to the top, erase the screen, erase what has scrolled off


def clear() -> None:
    """Take everything off the screen. A pipe has no screen, so it gets an empty line."""
    if not sys.stdout.isatty():
        print()
    elif os.environ.get("TERM") == "dumb":
        print("\n" * shutil.get_terminal_size().lines)
    else:
        print(_CLEAR, end="", flush=True)


def width() -> int:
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
    margin = re.match(r" *(\d+\. )?", line)  # a numbered line of the rules text hangs
    return wrapped(line, width(), "", " " * len(margin[0] if margin else "")) or [""]


def _can_encode(text: str) -> bool:
    return b"?" not in text.encode(sys.stdout.encoding or "utf-8", "replace")


def _paint(text: str, code: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m"
