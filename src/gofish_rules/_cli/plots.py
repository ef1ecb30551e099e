"""Results as a picture."""

import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gofish_rules import RulesError
from gofish_rules._values.errors import missing_extra
from gofish_rules.arena import Estimate, MatchResult, RoundRobin, Study


def require_drawable(path: str) -> None:
    """Check that a plot could be written to this path, by drawing a small one in its format."""
    figure = _new_figure()
    formats, ending = figure.canvas.get_supported_filetypes(), _ending(path)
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
    figure = _new_figure()
    figure.set_size_inches(7, 1.4 + 0.35 * len(rows))
    panel, places = figure.subplots(), range(len(rows))
    _bars(panel, places, [row.win_share for row in rows], 100, capsize=3)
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
    _save(figure, path, _ending(path))


def plot_study(study: Study, path: str) -> None:
    """Draw a study's three figures, with a bar for each of its rows that was played."""
    titles = {
        "moves": "Length of a game\nmoves",
        "first_seat": "The first seat\n% of the wins",
        "skill": "The reward for skill\n% of the wins among random players",
    }
    sizes = list(dict.fromkeys(row.players for row in study.rows))
    names = [row.name for row in study.rows if row.players == sizes[0]]
    height = 0.8 / len(sizes)
    figure = _new_figure()
    figure.set_size_inches(10, 1.6 + 0.25 * len(study.rows))
    panels = figure.subplots(1, len(titles), sharey=True)
    for panel, (field, title) in zip(panels, titles.items(), strict=True):
        for side, size in enumerate(sizes):
            table = [getattr(row, field) for row in study.rows if row.players == size]
            places = [n - 0.4 + (side + 0.5) * height for n, found in enumerate(table) if found]
            style = {"height": height, "color": f"C{side}", "label": f"{size} players"}
            bars = _bars(
                panel, places, [*filter(None, table)], 1 if field == "moves" else 100, **style
            )
            panel.bar_label(bars, fmt="%.1f", padding=3, fontsize=9)
        panel.set_title(title, fontsize=10)
        panel.margins(x=0.25)
    panels[0].set_yticks(range(len(names)), names, parse_math=False)
    panels[0].set_ylim(len(names) - 0.5, -0.5)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=6)
    if short := next((row for row in study.rows if row.games < row.planned), None):
        played = f"{short.games:,} of {short.planned:,} games a figure"
        figure.suptitle(f"Interrupted with {short.players} players, after {played}")
    _save(figure, path, _ending(path))


def _bars(
    panel: Any, places: Sequence[float], figures: Sequence[Estimate], scale: int, **style: Any
) -> Any:
    below = [scale * abs(figure.mean - figure.low) for figure in figures]
    above = [scale * abs(figure.high - figure.mean) for figure in figures]
    means = [scale * figure.mean for figure in figures]
    return panel.barh(places, means, xerr=[below, above], **style)


def _new_figure() -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise missing_extra("Plotting", "plot") from error
    return Figure(layout="constrained")


def _ending(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def _save(figure: Any, target: str | io.BytesIO, ending: str) -> None:
    try:
        figure.savefig(target, format=ending)
    except (RuntimeError, ValueError) as error:  # such as .pgf without TeX
        cause = str(error).partition("\n")[0]
        raise RulesError(
            f"Can't draw a .{ending} plot: {cause}. Try .png, .svg or .pdf."
        ) from error
