"""Results as spreadsheets and JSON."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from gofish_rules._values.data import to_json
from gofish_rules.arena import Comparison, Estimate, MatchResult, RoundRobin, Standing

Row = dict[str, Any]


def as_csv(results: Sequence[MatchResult], planned_matches: int) -> str:
    """Return a row for each bot in each match."""
    return _table(
        {"match": number, **_standing(row), **_match_columns(result), "team": _team_of(result, bot)}
        | {**_plan_columns(result), "planned_matches": planned_matches}
        for number, result in enumerate(results, 1)
        for bot, row in enumerate(result.standings)
    )


def comparison_csv(comparison: Comparison) -> str:
    """Return a row for the new bot and one for the old. The first has the difference."""
    gain = _figures("difference", comparison.difference)
    return _table(
        _standing(result.standings[0]) | _match_columns(result) | difference | _plan_columns(result)
        for result, difference in (
            (comparison.new, gain),
            (comparison.old, dict.fromkeys(gain, "")),
        )
    )


def ranking_csv(results: RoundRobin) -> str:
    """Return a row for each bot, the best first."""
    first = _match_columns(results[0])
    about = {"rules": first["rules"], "seed": first["seed"], "interrupted": results[-1].interrupted}
    about |= _plan_columns(results[0]) | _tournament_columns(results)
    return _table(_standing(row) | about for row in results.ranking)


def ranking_data(results: RoundRobin) -> dict[str, Any]:
    """Return a ranking as plain data for `json.dumps`."""
    first = results[0].to_dict()
    about = {key: first[key] for key in ("rules", "rules_name", "seed", "games", "planned")}
    about |= {"ranking": to_json(results.ranking), "interrupted": results[-1].interrupted}
    return about | _tournament_columns(results)


def _tournament_columns(results: RoundRobin) -> dict[str, int]:
    return {"planned_matches": results.planned, "all_games": sum(r.games for r in results)}


@contextmanager
def games_csv(
    path: str, games: int, matches: int | None
) -> Iterator[Callable[[int | str, list[Row]], None]]:
    """Give a function that adds a match's rows to a file, each with what was planned.

    A file that is there already stays as it is until a game has been played.

    Args:
        games: How many games a match is to have, before it is rounded up to whole deals.
        matches: How many matches a round robin or a comparison is to have.
    """
    is_begun = False
    with open(path, "a", encoding="utf-8", errors="backslashreplace", newline="") as file:

        def write(match: int | str, rows: list[Row]) -> None:
            nonlocal is_begun
            players = rows[-1]["seat"] + 1
            plan: Row = {"planned": math.ceil(games / players) * players}
            if matches:
                plan = {"match": _escape_cell(str(match)), **plan, "planned_matches": matches}
            if not is_begun:
                is_begun = True
                if file.seekable() and file.tell():
                    file.truncate(0)
                file.write(_csv([[*rows[0], *plan]]))
            lines = []
            for row in rows:
                cells = {**row, "bot": _escape_cell(row["bot"]), **plan}
                if row["fault"]:
                    cells["fault"] = _escape_cell(row["fault"])
                lines.append(list(cells.values()))
            file.write(_csv(lines))
            file.flush()

        yield write


def _csv(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _table(rows: Iterable[Row]) -> str:
    listed = list(rows)
    return _csv([list(listed[0]), *(list(row.values()) for row in listed)] if listed else [])


def _standing(row: Standing) -> Row:
    figures = _figures("win_share", row.win_share) | _figures("books", row.books)
    return {"bot": _escape_cell(row.bot), **figures, "forfeits": row.forfeits}


def _figures(name: str, estimate: Estimate) -> Row:
    figures = {name: estimate.mean, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
    return {column: f"{figure:.5f}" for column, figure in figures.items()}


def _match_columns(result: MatchResult) -> Row:
    return {
        "games": result.games,
        "unfinished": result.unfinished,
        "rules": _escape_cell(str(result.rules)),
        "seed": _escape_cell(result.seed),
        "interrupted": result.interrupted,
    }


def _plan_columns(result: MatchResult) -> Row:
    return {"rules_name": _escape_cell(result.rules_name), "planned": result.planned}


def _team_of(result: MatchResult, bot: int) -> str:
    for team, members in zip(result.teams, result.partners, strict=True):
        if bot in members:
            return _escape_cell(team.bot)
    return ""


def _escape_cell(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula, or rounding it as a number."""
    is_short_number = cell.isascii() and cell.isdigit() and len(cell) <= 15
    if cell[:1].isalpha() or (is_short_number and cell == str(int(cell))):
        return cell
    return f"'{cell}"
