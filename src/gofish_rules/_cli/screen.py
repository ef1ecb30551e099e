"""What `gofish play` shows."""

import os
import sys
from itertools import groupby

from gofish_rules import Action, Ask, Card, View
from gofish_rules._values.errors import printable
from gofish_rules.text import Narrator

_BOLD, _RED = "1", "31"
_MENU_LENGTH = 12


def _paint(text: str, code: str) -> str:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return f"\x1b[{code}m{text}\x1b[0m" if sys.stdout.isatty() and not plain else text


def _card(card: Card) -> str:
    return _paint(str(card), _RED) if card.suit in ("D", "H", "red") else str(card)


def table(view: View, narrator: Narrator, players: list[str]) -> str:
    """Return the players with their books, the pond, and the hand grouped by rank."""
    seats = range(len(view.hand_sizes))
    names = [printable(f"{narrator.name(seat)} ({players[seat]})") for seat in seats]
    width = max(map(len, names))
    lines = [""]
    for seat in seats:
        books = " ".join(book.rank for book in view.books if book.owner == seat) or "none"
        team = f"team {view.teams[seat] + 1}   " * (len(set(view.teams)) < len(seats))
        lines.append(
            f"  {seat + 1}. {names[seat]:{width}}   {team}cards {view.hand_sizes[seat]:<2}"
            f"   score {view.scores[seat]:<2}   books: {books}"
        )
    if not view.is_over:
        groups = groupby(view.hand, lambda card: card.rank)
        hand = " | ".join(" ".join(map(_card, cards)) for _, cards in groups)
        lines += [f"  Pond: {view.pond_size}", f"  {_paint('Your hand:', _BOLD)} {hand or 'empty'}"]
    return "\n".join(lines)


def others(view: View) -> list[Action]:
    """Return the legal actions that aren't asks, which get numbers."""
    return [action for action in view.legal_actions if not isinstance(action, Ask)]


def menu(view: View, narrator: Narrator, *, whole: bool) -> list[str]:
    """List the numbered actions: the first few, or with `whole` all, and the asks too."""
    lines = [f"  #{n} {narrator.say(action)}" for n, action in enumerate(others(view), 1)]
    if whole:
        return [f"  {narrator.say(a)}" for a in view.legal_actions if isinstance(a, Ask)] + lines
    if len(lines) > _MENU_LENGTH:
        lines[_MENU_LENGTH:] = [f"  Type moves for the other {len(lines) - _MENU_LENGTH}."]
    return lines
