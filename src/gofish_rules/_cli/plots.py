"""Results as a picture."""

import io
import os
from pathlib import Path
from typing import Any

from gofish_rules._values.errors import RulesError, missing_extra
from gofish_rules.arena import MatchResult, RoundRobin


def require_drawable(path: str) -> None:
    """Check that a plot could be written to this path, by drawing a small one in its format."""
    figure = _new_figure()
    formats, ending = figure.canvas.get_supported_filetypes(), os.path.splitext(path)[1][1:].lower()
    if ending not in formats:
        raise RulesError(f"A plot's file name must end in one of: {', '.join(formats)}.")
    if not Path(path).parent.is_dir():
        raise RulesError(f"There is no folder {Path(path).parent} for the plot.")
    figure.set_size_inches(1, 1)
    figure.suptitle("Go Fish")
    _save(figure, io.BytesIO(), ending)


def plot(outcome: MatchResult | RoundRobin, path: str) -> None:
    """Draw each bot's or team's win share with its interval: for a round robin, its ranking."""
    if isinstance(outcome, RoundRobin) and outcome.ranking:
        first, rows = outcome[0], outcome.ranking
        title, par = "games a match", 1 / len(first.teams or first.standings)
    else:
        first = outcome[0] if isinstance(outcome, RoundRobin) else outcome
        rows, title, par = first.teams or first.standings, "games", first.par
    shares = [row.win_share for row in rows]
    below = [100 * abs(share.mean - share.low) for share in shares]
    above = [100 * abs(share.high - share.mean) for share in shares]

    figure = _new_figure()
    figure.set_size_inches(7, 1.4 + 0.35 * len(rows))
    panel, places = figure.subplots(), range(len(rows))
    panel.barh(places, [100 * share.mean for share in shares], xerr=[below, above], capsize=3)
    panel.set_yticks(places, [row.bot for row in rows], parse_math=False)
    panel.axvline(100 * par, color="grey", linestyle="--")
    panel.invert_yaxis()
    panel.set_xlabel("Win share in %, with its 95% interval. The dashed line is par.")
    title = f"{first.games:,} {title}: {first.rules_name}"
    if isinstance(outcome, RoundRobin) and outcome[-1].interrupted:
        played, planned = sum(result.games for result in outcome), outcome.planned * first.planned
        title += f"\nInterrupted in match {len(outcome):,} of {outcome.planned:,}"
        title += f", after {played:,} of {planned:,} games"
    elif first.interrupted:
        title += f"\nInterrupted after {first.games:,} of {first.planned:,} games"
    figure.suptitle(title, parse_math=False, wrap=True)
    _save(figure, path, os.path.splitext(path)[1][1:].lower())


def _new_figure() -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise missing_extra("Plotting", "plot") from error
    return Figure(layout="constrained")


def _save(figure: Any, target: str | io.BytesIO, ending: str) -> None:
    try:
        figure.savefig(target, format=ending)
    except (RuntimeError, ValueError) as error:  # such as .pgf without TeX
        cause = str(error).partition("\n")[0]
        raise RulesError(
            f"Can't draw a .{ending} plot: {cause}. Try .png, .svg or .pdf."
        ) from error
