"""What `print` and a notebook show of a state or a view. Seats go by their numbers, from 0.

The picture has its own colours, so it suits a light or a dark page.
"""

from html import escape

from gofish_rules import Card, State, View
from gofish_rules._catalog.lookup import short_name
from gofish_rules._values.cards import SUIT_LETTERS, SUIT_SYMBOLS
from gofish_rules._values.errors import printable
from gofish_rules.text._display import Display, Pile, as_text, describe, wrapped
from gofish_rules.text._narrator import Narrator

_WIDTH = 80


def show(game: State | View, *, html: bool) -> str:
    """Return the table as a picture, or as text without suit symbols."""
    heading = f"Move {game.move}, rules: {printable(short_name(game.rules))}"
    if html:
        return as_html(_display(game), heading)
    lines = [*wrapped(heading, _WIDTH, "", "  "), as_text(_display(game), _WIDTH)]
    return "\n".join(lines).translate(SUIT_LETTERS)


def _display(game: State | View) -> Display:
    view = game if isinstance(game, View) else game.view(None)
    names = [f"Seat {seat}" for seat in range(len(view.hand_sizes))]
    narrator = Narrator(view, names)
    return describe(game, narrator, numbered=False)


_FELT = (
    "background:#17603f;color:#fff;padding:10px 14px;border-radius:12px;max-width:760px;"
    "font:14px/1.4 sans-serif;text-align:left"
)
_SEAT = "margin:6px 0;padding:4px 8px;border-radius:8px;border:2px solid"
_CARD = (
    "display:inline-block;box-sizing:border-box;vertical-align:top;height:50px;margin:2px;"
    "border:1px solid #222;border-radius:5px;text-align:center"
)
_FACE = f"{_CARD};min-width:36px;padding:3px 4px;background:#fdfcf7;line-height:21px"
_BACK = f"{_CARD};width:36px;margin-right:-24px;background:#2b4f9e;border:2px solid #fdfcf7"
_MOST_BACKS = 40


def as_html(display: Display, heading: str) -> str:
    """Return a box for each seat, the pond, and the other lines."""
    parts = [_line(heading)]
    for row in display.rows:
        facts = escape(" · ".join([*row.facts, row.books]))
        border = "#ffd65a" if row.is_to_act else "#3d8563"
        label = f"<b>{escape(row.name)}</b> · {facts}"
        parts.append(f'<div style="{_SEAT} {border}">{label}{_pile(row.hand)}</div>')
    pond = f"<b>{escape(display.pond_label)}</b>{_pile(display.pond)}"
    parts += [f'<div style="{_SEAT} transparent">{pond}</div>', *map(_line, display.lines)]
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{_FELT}">{"".join(parts)}</div>'


def _line(text: str) -> str:
    return f"<div>{escape(text)}</div>"


def _pile(pile: Pile) -> str:
    backs = f'<span style="{_BACK}"></span>' * min(pile.size, _MOST_BACKS)
    return f"<div>{''.join(map(_face, pile.cards)) or backs}</div>"


def _face(card: Card) -> str:
    colour = "#b91c2b" if card.suit in ("D", "H", "red") else "#19191e"
    suit, size = (SUIT_SYMBOLS[card.suit][0], 20) if card.suit in SUIT_SYMBOLS else (card.suit, 12)
    return (
        f'<span style="{_FACE};color:{colour}"><b>{escape(printable(card.rank))}</b><br>'
        f'<span style="font-size:{size}px">{escape(printable(suit))}</span></span>'
    )
