"""What `print` and a notebook show of a state or a view. Seats go by their numbers, from 0."""

from gofish_rules._catalog.lookup import short_name
from gofish_rules._core.state import State
from gofish_rules._core.view import View
from gofish_rules._values.cards import SUIT_LETTERS
from gofish_rules._values.errors import printable
from gofish_rules.text._columns import as_text, wrapped
from gofish_rules.text._display import Display, describe
from gofish_rules.text._html import as_html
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
