"""A result's report, as text or HTML."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from gofish_rules.arena._tally import Standing


class Table(NamedTuple):
    """A header and some rows. The first `names` columns hold names, and the others figures."""

    cells: list[list[str]]
    names: int = 1

    def __str__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.cells, strict=True)]
        sides = "<" * self.names + ">" * (len(widths) - self.names)
        lines = ("  ".join(map("{:{}{}}".format, row, sides, widths)) for row in self.cells)
        return "\n".join(map(str.rstrip, lines))

    def html(self) -> str:
        header, *rows = [[escape(cell) for cell in row] for row in self.cells]
        head = f"<thead><tr><th>{'</th><th>'.join(header)}</th></tr></thead>"
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        return f'<table style="margin:1em 0">{head}<tbody>{body}</tbody></table>'


def standings_table(rows: Sequence[Standing], title: str = "Bot", is_ranked: bool = False) -> Table:
    """Return a row for each bot or team. If they are ranked, equal shares have one place."""
    shares = [row.win_share.mean for row in rows]
    cells = [["", title, "Wins", "95% interval", "Books", "95% interval"]]
    for row in rows:
        wins, books = row.win_share, row.books
        figures = [f"{wins.mean:.1%}", f"{wins.low:.1%} to {wins.high:.1%}"]
        figures += [f"{books.mean:.2f}", f"{books.low:.2f} to {books.high:.2f}"]
        cells.append([str(shares.index(wins.mean) + 1), row.bot, *figures])
    return Table(cells, names=2) if is_ranked else Table([row[1:] for row in cells])


Report = list[str | Table]


class Reported:
    """A result that prints as its report, and is a table in a notebook, whose style it takes."""

    __slots__ = ()

    def _report(self) -> Report:
        raise NotImplementedError

    def __str__(self) -> str:
        return "\n".join(map(str, self._report()))

    def _repr_html_(self) -> str:
        parts = [
            f"<div>{escape(part)}</div>" if isinstance(part, str) else part.html()
            for part in self._report()
        ]
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
