"""Results as spreadsheets and JSON."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from gofish_rules._values.plain import plain
from gofish_rules.arena import Comparison, Estimate, MatchResult, RoundRobin, Standing
from gofish_rules.arena._plan import COLUMNS
from gofish_rules.arena._result import partners_in
from gofish_rules.arena._tally import Row

_STANDING = "bot win_share win_share_low win_share_high books books_low books_high forfeits"
_ABOUT = "games unfinished rules seed interrupted"


def as_csv(results: Sequence[MatchResult]) -> str:
    """Return a row for each bot in each match."""
    rows = [
        [number, *_standing(row), *_about(result), _team_of(result, bot), _name(result)]
        for number, result in enumerate(results, 1)
        for bot, row in enumerate(result.standings)
    ]
    return _csv([f"match {_STANDING} {_ABOUT} team rules_name".split(), *rows])


def comparison_csv(comparison: Comparison) -> str:
    """Return a row for the new bot and one for the old. The first has the difference."""
    new, old = comparison.new, comparison.old
    return _csv(
        [
            f"{_STANDING} {_ABOUT} difference difference_low difference_high rules_name".split(),
            [
                *_standing(new.standings[0]),
                *_about(new),
                *_figures(comparison.difference),
                _name(new),
            ],
            [*_standing(old.standings[0]), *_about(old), "", "", "", _name(old)],
        ]
    )


def ranking_csv(results: RoundRobin) -> str:
    """Return a row for each bot, the best first."""
    first = results[0]
    about = _text(str(first.rules)), _text(first.seed), results[-1].interrupted, _name(first)
    rows = [[*_standing(row), *about] for row in results.ranking]
    return _csv([f"{_STANDING} rules seed interrupted rules_name".split(), *rows])


def ranking_data(results: RoundRobin) -> dict[str, Any]:
    """Return a ranking as plain data for `json.dumps`."""
    first = results[0].to_dict()
    about = {key: first[key] for key in ("rules", "rules_name", "seed", "games")}
    return {**about, "ranking": plain(results.ranking), "interrupted": results[-1].interrupted}


@contextmanager
def games_csv(path: str, is_several: bool) -> Iterator[Callable[[int | str, list[Row]], None]]:
    """Give a function that adds a match's rows to a file. Several matches get a `match` column.

    A file that is there already stays as it is until a game has been played.
    """
    columns = [*COLUMNS, "match"] if is_several else [*COLUMNS]
    is_begun = False
    with open(path, "a", encoding="utf-8", errors="backslashreplace", newline="") as file:

        def write(match: int | str, rows: list[Row]) -> None:
            nonlocal is_begun
            if not is_begun:
                is_begun = True
                if file.seekable() and file.tell():
                    file.truncate(0)
                file.write(_csv([columns]))
            lines = []
            for row in rows:
                cells = {**row, "bot": _text(row["bot"]), "match": _text(str(match))}
                if row["fault"]:
                    cells["fault"] = _text(row["fault"])
                lines.append([cells[column] for column in columns])
            file.write(_csv(lines))
            file.flush()

        yield write


def _csv(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _standing(row: Standing) -> list[object]:
    return [_text(row.bot), *_figures(row.win_share), *_figures(row.books), row.forfeits]


def _figures(estimate: Estimate) -> list[str]:
    return [f"{figure:.5f}" for figure in (estimate.mean, estimate.low, estimate.high)]


def _about(result: MatchResult) -> list[object]:
    rules, seed = _text(str(result.rules)), _text(result.seed)
    return [result.games, result.unfinished, rules, seed, result.interrupted]


def _name(result: MatchResult) -> str:
    return _text(result.rules_name)


def _team_of(result: MatchResult, bot: int) -> str:
    for team, members in zip(result.teams, partners_in(result), strict=False):
        if bot in members:
            return _text(team.bot)
    return ""


def _text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula, or rounding it as a number."""
    is_short_number = cell.isascii() and cell.isdigit() and len(cell) <= 15
    if cell[:1].isalpha() or (is_short_number and cell == str(int(cell))):
        return cell
    return f"'{cell}"
