"""A result as a report: lines and a table of standings, drawn as text or as HTML."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from gofish_rules.arena._tally import Standing

_COLUMNS = ("Wins", "95% interval", "Books", "95% interval")


class Standings(NamedTuple):
    """A table with a row for each bot or team. If it is ranked, equal shares have one place."""

    rows: Sequence[Standing]
    title: str = "Bot"
    is_ranked: bool = False

    def cells(self) -> list[list[str]]:
        """Return the header and each row, as a place, a name and four figures."""
        shares = [row.win_share.mean for row in self.rows]
        table = [["", self.title, *_COLUMNS]]
        for row in self.rows:
            wins, books = row.win_share, row.books
            figures = [f"{wins.mean:.1%}", f"{wins.low:.1%} to {wins.high:.1%}"]
            figures += [f"{books.mean:.2f}", f"{books.low:.2f} to {books.high:.2f}"]
            table.append([str(shares.index(wins.mean) + 1), row.bot, *figures])
        return table


Report = list[str | Standings]


class Reported:
    """A result that prints as its report, and is a table in a notebook, whose style it takes."""

    __slots__ = ()

    def _report(self) -> Report:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n".join(p if isinstance(p, str) else _text_table(p) for p in self._report())

    def _repr_html_(self) -> str:
        parts = [
            f"<div>{escape(part)}</div>" if isinstance(part, str) else _html_table(part)
            for part in self._report()
        ]
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _text_table(standings: Standings) -> str:
    cells, lines = standings.cells(), []
    width = max(len(row[1]) for row in cells)
    for place, name, wins, wins_range, books, books_range in cells:
        line = f"{name:{width}}  {wins:>6} {wins_range:>15}  {books:>6}  {books_range:>14}"
        lines.append(f"{place:>3}  {line}" if standings.is_ranked else line)
    return "\n".join(lines)


def _html_table(standings: Standings) -> str:
    header, *rows = (row if standings.is_ranked else row[1:] for row in standings.cells())

    def line(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line("td", row) for row in rows)
    table = f"<thead>{line('th', header)}</thead><tbody>{body}</tbody>"
    return f'<table style="margin:1em 0">{table}</table>'
