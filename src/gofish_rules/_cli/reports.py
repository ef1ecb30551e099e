"""Results as a ranking, a spreadsheet or a picture."""

import csv
import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from gofish_rules._values.errors import RulesError, missing_extra
from gofish_rules.arena import MatchResult

_COLUMNS = (
    "match bot win_share win_share_low win_share_high books books_low books_high forfeits "
    "games unfinished rules seed interrupted"
)


def ranking(results: Sequence[MatchResult]) -> str:
    """Rank the bots of a round robin by their mean win share against each rival."""
    shares: dict[str, list[float]] = {}
    for result in results:
        for row in result.standings if len(result.standings) == 2 else result.standings[:1]:
            shares.setdefault(row.bot, []).append(row.win_share.mean)
    means = {bot: sum(values) / len(values) for bot, values in shares.items()}
    rows = (f"  {means[bot]:6.1%}  {bot}" for bot in sorted(means, key=lambda bot: -means[bot]))
    return "\n".join(["Mean win share against each rival", *rows])


def as_csv(results: Sequence[MatchResult]) -> str:
    """Return a row for each bot in each match."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS.split())
    for number, result in enumerate(results, 1):
        about = result.games, result.unfinished, _text(str(result.rules)), _text(result.seed)
        for row in result.standings:
            figures = [
                f"{x:.5f}" for x in (*attrs.astuple(row.win_share), *attrs.astuple(row.books))
            ]
            writer.writerow(
                [number, _text(row.bot), *figures, row.forfeits, *about, result.interrupted]
            )
    return text.getvalue()


def _text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula, or rounding it as a number."""
    plain = cell[:1].isalpha() or (cell.isdigit() and len(cell) <= 15 and cell == str(int(cell)))
    return cell if plain else f"'{cell}"


def new_figure(path: str | os.PathLike[str]) -> Any:
    """Return an empty figure, having checked that it could be written to this path."""
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise missing_extra("Plotting", "plot") from error
    figure = Figure(layout="constrained")
    formats = figure.canvas.get_supported_filetypes()
    if os.path.splitext(path)[1][1:].lower() not in formats:
        raise RulesError(f"A plot's file name must end in one of: {', '.join(formats)}.")
    if not Path(path).parent.is_dir():
        raise RulesError(f"There is no folder {Path(path).parent} for the plot.")
    return figure


def plot(results: Sequence[MatchResult], path: str | os.PathLike[str]) -> None:
    """Draw each bot's win share with its interval, a panel for each match."""
    figure, players = new_figure(path), len(results[0].standings)
    figure.set_size_inches(7, 0.9 + len(results) * (0.3 + 0.35 * players))
    panels = figure.subplots(len(results), sharex=True, squeeze=False)[:, 0]
    for panel, result in zip(panels, results, strict=True):
        shares = [row.win_share for row in result.standings]
        errors = [[100 * abs(getattr(s, end) - s.mean) for s in shares] for end in ("low", "high")]
        panel.barh(range(players), [100 * s.mean for s in shares], xerr=errors, capsize=3)
        panel.set_yticks(range(players), [row.bot for row in result.standings], parse_math=False)
        panel.axvline(100 * result.par, color="grey", linestyle="--")
        panel.invert_yaxis()
    panels[-1].set_xlabel("Win share in %, with its 95% interval. The dashed line is par.")
    figure.suptitle(f"{results[0].games:,} games: {results[0].rules}", parse_math=False, wrap=True)
    figure.savefig(path)
