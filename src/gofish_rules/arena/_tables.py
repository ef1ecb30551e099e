"""Results as lines of text."""

from collections.abc import Sequence
from typing import Protocol

from gofish_rules._matches.tally import Fault, Standing
from gofish_rules._values.errors import printable

INTERRUPTED = "Interrupted: these are the results so far."


class Figures(Protocol):
    """What these functions read of a `MatchResult`."""

    @property
    def games(self) -> int: ...
    @property
    def seed(self) -> str: ...
    @property
    def rules_name(self) -> str: ...
    @property
    def standings(self) -> tuple[Standing, ...]: ...
    @property
    def unfinished(self) -> int: ...
    @property
    def faults(self) -> tuple[Fault, ...]: ...


def heading(result: Figures, played: str) -> list[str]:
    """Say what was played."""
    deals = result.games // len(result.standings)
    on_deals = "1 deal" if deals == 1 else f"{deals:,} deals"
    return [
        f"{played} on {on_deals}, seed {result.seed}",
        f"Rules: {printable(result.rules_name)}",
    ]


def standings(rows: Sequence[Standing], title: str) -> list[str]:
    """Return a header, and a line for each bot or team."""
    width = max(len(title), *(len(row.bot) for row in rows))
    lines = [f"{title:{width}}    Wins    95% interval   Books    95% interval"]
    for row in rows:
        wins, books = row.win_share, row.books
        wins_range = f"{wins.low:.1%} to {wins.high:.1%}"
        books_range = f"{books.low:.2f} to {books.high:.2f}"
        lines.append(
            f"{row.bot:{width}}  {wins.mean:6.1%} {wins_range:>15}"
            f"  {books.mean:6.2f}  {books_range:>14}"
        )
    return lines


def ranking(rows: Sequence[Standing]) -> list[str]:
    """Return the standings with their places. Equal shares have the same place."""
    header, *lines = standings(rows, "Bot")
    shares = [row.win_share.mean for row in rows]
    places = [shares.index(share) + 1 for share in shares]
    placed = [f"{place:3}  {line}" for place, line in zip(places, lines, strict=True)]
    return [f"     {header}", *placed]


def troubles(result: Figures) -> list[str]:
    """Tell of forfeited and unfinished games, with the first of each that was kept."""
    lines = []
    for index, row in enumerate(result.standings):
        if row.forfeits:
            lines.append(
                f"{row.bot} forfeited {row.forfeits:,} of the games.{_first(result, index)}"
            )
    if result.unfinished:
        lines.append(
            f"Unfinished, and won by nobody: {result.unfinished:,} of the games."
            f"{_first(result, None)}."
        )
    return lines


def _first(result: Figures, culprit: int | None) -> str:
    for fault in result.faults:
        if fault.culprit == culprit:
            return f" In game {fault.game}, {fault.reason}"
    return ""
