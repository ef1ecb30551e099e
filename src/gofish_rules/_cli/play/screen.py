"""What `gofish play` shows."""

import os
import shutil
import sys
import unicodedata
from collections.abc import Mapping
from itertools import groupby

from gofish_rules import Action, Ask, Card, Leave, View
from gofish_rules._values.errors import printable
from gofish_rules.text import Narrator

_BOLD, _RED = "1", "31"
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # go to the top, erase the screen, erase what has scrolled off
_MENU_LENGTH = 12


def clear() -> None:
    """Take everything off the screen. A pipe has no screen, so it gets an empty line."""
    if not sys.stdout.isatty():
        print()
    elif os.environ.get("TERM") == "dumb":
        print("\n" * shutil.get_terminal_size().lines)
    else:
        print(_CLEAR, end="", flush=True)


def table(view: View, narrator: Narrator, bot_names: Mapping[int, str]) -> str:
    """Return the players with their books, the pond, and the hand grouped by rank."""
    rows = [_row(view, seat, narrator, bot_names) for seat in range(len(view.hand_sizes))]
    lines = ["", *_in_columns(rows)]
    if not view.is_over:
        lines.append(f"  {narrator.phrase('play.pond', count=view.pond_size)}")
        lines.append(f"  {_paint(narrator.phrase('play.hand'), _BOLD)} {_hand(view, narrator)}")
    return "\n".join(lines)


def rule_interrupts(view: View) -> list[Action]:
    """Return what house rules let this seat do at any moment."""
    return [action for action in view.interrupts if not isinstance(action, Leave)]


def numbered_actions(view: View) -> list[Action]:
    """Return the actions that get numbers: all but asking and leaving."""
    others = [action for action in view.legal_actions if not isinstance(action, Ask)]
    return others + [action for action in rule_interrupts(view) if action not in others]


def menu(view: View, narrator: Narrator, *, whole: bool) -> list[str]:
    """List the numbered actions: the first few, or with `whole` all, and the asks too."""
    actions = enumerate(numbered_actions(view), 1)
    lines = [f"  #{number} {narrator.say(action)}" for number, action in actions]
    if whole:
        asks = [action for action in view.legal_actions if isinstance(action, Ask)]
        return [f"  {narrator.say(ask)}" for ask in asks] + lines
    if len(lines) > _MENU_LENGTH:
        more = narrator.phrase("play.more-moves", count=len(lines) - _MENU_LENGTH)
        return [*lines[:_MENU_LENGTH], f"  {more}"]
    return lines


def _row(view: View, seat: int, narrator: Narrator, bot_names: Mapping[int, str]) -> list[str]:
    phrase = narrator.phrase
    if seat in bot_names:
        player = printable(bot_names[seat])
    else:
        player = phrase("play.you" if seat == view.seat else "play.human")
    cells = [f"{seat + 1}. {narrator.name(seat)} ({player})"]
    if len(set(view.teams)) < len(view.teams):
        cells.append(phrase("play.team", number=view.teams[seat] + 1))
    if seat in view.left:
        cells.append(phrase("play.left", player=seat))
    else:
        cells.append(phrase("play.cards", count=view.hand_sizes[seat]))
    cells.append(phrase("play.score", score=view.scores[seat]))
    books = [phrase("play.book", rank=book.rank) for book in view.books if book.owner == seat]
    cells.append(phrase("play.books" if books else "play.books.none", books=", ".join(books)))
    return cells


def _in_columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ]
        lines.append("  " + "   ".join(cells).rstrip())
    return lines


def _width(text: str) -> int:
    """Count the terminal's columns: two for a Chinese character or an emoji, none for an accent."""
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in letters)


def _hand(view: View, narrator: Narrator) -> str:
    groups = []
    for _, cards in groupby(view.hand, lambda card: card.rank):
        names = [_card(card, narrator) for card in cards]
        separator = ", " if any(" " in name for name in names) else " "
        groups.append(separator.join(names))
    return " | ".join(groups) or narrator.phrase("play.hand.empty")


def _card(card: Card, narrator: Narrator) -> str:
    name = narrator.phrase("play.card", card=card)
    return _paint(name, _RED) if card.suit in ("D", "H", "red") else name


def _paint(text: str, code: str) -> str:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return f"\x1b[{code}m{text}\x1b[0m" if sys.stdout.isatty() and not plain else text
