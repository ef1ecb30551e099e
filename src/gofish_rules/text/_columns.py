"""A table as lines of text."""

import textwrap
import unicodedata

from gofish_rules.text._display import Display

_GLUE = "\0"  # stands for a space at which a line must not break


def as_text(display: Display, width: int) -> str:
    """Return a row for each seat, and then the other lines."""
    lines = []
    heads = _in_columns([[row.name, *row.facts] for row in display.rows])
    for row, head in zip(display.rows, heads, strict=True):
        head = f"  {head}"
        room = width - _width(head)
        if room >= min(_width(row.books), 24):
            first, *rest = wrapped(row.books, room)
            lines += [head + first, *(" " * _width(head) + line for line in rest)]
        else:
            lines += [*wrapped(head.rstrip(), width), *wrapped(row.books, width, "    ")]
        if not display.own_hand:
            lines += wrapped(row.hand.text, width, "    ")
    pond = display.pond_label + (f" | {display.pond.text}" if display.pond.text else "")
    for line in (pond, display.own_hand, *display.lines):
        lines += wrapped(line, width, "  ", "    ")
    return "\n".join(lines)


def wrapped(text: str, width: int, indent: str = "", later_indent: str | None = None) -> list[str]:
    """Break a line between words, and if it can be helped not inside a group of cards."""
    groups = text.split(" | ")
    if len(groups) > 1:
        is_short = [len(group) < width // 2 for group in groups]
        pairs = zip(groups, is_short, strict=True)
        text = f"{_GLUE}| ".join(g.replace(" ", _GLUE) if short else g for g, short in pairs)
    lines = textwrap.wrap(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=indent if later_indent is None else later_indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace(_GLUE, " ") for line in lines]


def _in_columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(_width, column)) + 3 for column in zip(*rows, strict=True)]
    return [
        "".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        )
        for row in rows
    ]


def _width(text: str) -> int:
    """Count the terminal's columns: two for a Chinese character or an emoji, none for an accent."""
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in letters)
