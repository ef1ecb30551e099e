"""A result as a report: lines and tables, drawn as text or as HTML."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from gofish_rules.arena._tally import Standing


class Table(NamedTuple):
    """A header and some rows, as cells and as lines of text."""

    cells: list[list[str]]
    text: str


def aligned(cells: list[list[str]], names: int) -> Table:
    """Return a table whose first columns hold `names`, and whose others hold figures."""
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sides = "<" * names + ">" * (len(widths) - names)
    lines = ("  ".join(map("{:{}{}}".format, row, sides, widths)).rstrip() for row in cells)
    return Table(cells, "\n".join(lines))


def standings_table(rows: Sequence[Standing], title: str = "Bot", is_ranked: bool = False) -> Table:
    """Return a row for each bot or team. If they are ranked, equal shares have one place."""
    shares = [row.win_share.mean for row in rows]
    cells = [["", title, "Wins", "95% interval", "Books", "95% interval"]]
    for row in rows:
        wins, books = row.win_share, row.books
        figures = [f"{wins.mean:.1%}", f"{wins.low:.1%} to {wins.high:.1%}"]
        figures += [f"{books.mean:.2f}", f"{books.low:.2f} to {books.high:.2f}"]
        cells.append([str(shares.index(wins.mean) + 1), row.bot, *figures])
    width = max(len(row[1]) for row in cells)
    layout = "{0:>3}  " * is_ranked + "{1:{width}}  {2:>6} {3:>15}  {4:>6}  {5:>14}"
    text = "\n".join(layout.format(*row, width=width) for row in cells)
    return Table(cells if is_ranked else [row[1:] for row in cells], text)


Report = list[str | Table]


class Reported:
    """A result that prints as its report, and is a table in a notebook, whose style it takes."""

    __slots__ = ()

    def _report(self) -> Report:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n".join(p if isinstance(p, str) else p.text for p in self._report())

    def _repr_html_(self) -> str:
        parts = [
            f"<div>{escape(part)}</div>" if isinstance(part, str) else _html_table(part)
            for part in self._report()
        ]
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _html_table(table: Table) -> str:
    header, *rows = table.cells

    def line(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line("td", row) for row in rows)
    parts = f"<thead>{line('th', header)}</thead><tbody>{body}</tbody>"
    return f'<table style="margin:1em 0">{parts}</table>'
