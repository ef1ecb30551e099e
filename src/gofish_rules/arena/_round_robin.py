"""`round_robin`: every bot against every other, and one ranking."""

import operator
import os
from array import array
from collections.abc import Iterable
from functools import partial
from itertools import combinations, permutations
from typing import Any, Self

import attrs

from gofish_rules._catalog.bots import BotFactory, BotSpecs, find_bots
from gofish_rules._core.rules import Rules
from gofish_rules._values.arguments import check_keywords
from gofish_rules._values.errors import RulesError
from gofish_rules.arena._plan import Settings, checked_settings, distinct_names
from gofish_rules.arena._report import Report, Standings, as_html, as_text
from gofish_rules.arena._result import MatchResult, heading_lines, most_books
from gofish_rules.arena._run import Run
from gofish_rules.arena._tally import Batch, Standing, Sums, whole_win


class RoundRobin(tuple[MatchResult, ...]):
    """A tuple of matches, with their ranking. `str(results)` is a table of the ranking.

    Attributes:
        ranking: Each bot's figures over all its rivals, the highest win share first. Only
            matches that were played to their end count.
    """

    ranking: tuple[Standing, ...]

    def __new__(cls, matches: Iterable[MatchResult], ranking: Iterable[Standing] = ()) -> Self:
        self = super().__new__(cls, matches)
        self.ranking = tuple(ranking)
        return self

    def __str__(self) -> str:
        return as_text(self._report())

    def _repr_html_(self) -> str:
        return as_html(self._report())

    def _report(self) -> Report:
        matches = "1 match" if len(self) == 1 else f"{len(self):,} matches"
        lines: Report = [*heading_lines(self[0], matches), ""]
        if self.ranking:
            sides = len(self[0].teams or self[0].standings)
            lines += [
                "Mean win share against each rival"
                + (f" (par is {1 / sides:.1%})" if sides > 2 else ""),
                "",
                Standings(self.ranking, is_ranked=True),
            ]
        troubles = [self._first_forfeit(row) for row in self.ranking if row.forfeits]
        if unfinished := sum(result.unfinished for result in self):
            troubles.append(f"Unfinished, and won by nobody: {unfinished:,} of the games.")
        if self[-1].interrupted:
            troubles.append("Interrupted: these bots haven't all met the same rivals.")
        if troubles:
            lines += ["", *troubles]
        return lines

    def _first_forfeit(self, row: Standing) -> str:
        line = f"{row.bot} forfeited {row.forfeits:,} of its games."
        for number, result in enumerate(self, 1):
            for fault in result.faults:
                if fault.culprit is not None and result.standings[fault.culprit].bot == row.bot:
                    return f"{line} In game {fault.game} of match {number}, {fault.reason}"
        return line


def round_robin(
    bots: BotSpecs | str | os.PathLike[str],
    rules: Rules | None = None,
    *,
    players: int = 2,
    **options: Any,
) -> RoundRobin:
    """Play a match for each pair of bots, all on the same deals, and rank the bots.

    A bot that can't be imported or made forfeits all its games, and the others play on.

    Args:
        bots: The entrants, as for `match`, or a folder of bot files.
        rules: The rules; by default, the standard game.
        players: The size of the table. With more than two, each bot plays alone against a table
            of each other bot.
        **options: Those of `match`. Each match has `games` games.

    Raises:
        RulesError: If an argument is wrong, or there are fewer than two bots.
        PluginError: If a file is missing, or a bot can't be sent to another process.
        MatchStopped: If a house rule or the executor fails. It holds the results so far.

    Examples:
        >>> from gofish_rules.arena import round_robin
        >>> results = round_robin(["forgetful", "listener", "listener:memory=2"], games=4)
        >>> len(results), len(results.ranking)
        (3, 3)
    """
    check_keywords("round_robin", options, checked_settings)
    settings = checked_settings(rules, **options)
    if isinstance(bots, os.PathLike) or (isinstance(bots, str) and os.path.isdir(bots)):
        bots = [bots]
    return play_round_robin(find_bots(bots, settings.catalog), players, settings)


def play_round_robin(bots: tuple[BotFactory, ...], players: int, settings: Settings) -> RoundRobin:
    """Do the work of `round_robin`."""
    if len(bots) < 2:
        raise RulesError("A round robin needs two bots or more.")
    settings.rules.hand_sizes(players)  # raises if these rules can't seat that many
    names = distinct_names([bot.name for bot in bots])
    places = range(len(bots))
    pairs = list(combinations(places, 2) if players == 2 else permutations(places, 2))
    totals = {name: _Total() for name in names}
    results: list[MatchResult] = []
    try:
        with Run(bots, players, len(pairs), settings) as run:
            field = [_admitted(bots[place], names[place], run, settings) for place in places]
            for one, other in pairs:
                plan = settings.plan([field[one], *[field[other]] * (players - 1)])
                ranked = (one, other) if players == 2 else (one,)
                parts = [_Total(matches=1) for _ in ranked]
                results += run.play({len(results) + 1: plan}, partial(_add_batch, parts))
                if results[-1].interrupted:
                    break
                for place, part in zip(ranked, parts, strict=True):
                    totals[names[place]] += part
    except KeyboardInterrupt:  # between two matches
        if not results:
            raise
        results[-1] = attrs.evolve(results[-1], interrupted=True)
    ranking = [
        total.standing(name, players, settings.rules)
        for name, total in totals.items()
        if total.matches
    ]
    ranking.sort(key=lambda row: (-row.win_share.mean, row.forfeits, row.bot))
    event = RoundRobin(results, ranking)
    run.raise_if_stopped(event)
    return event


def _admitted(bot: BotFactory, name: str, run: Run, settings: Settings) -> BotFactory:
    error = run.error_of(bot)
    if error and (bot.is_shipped or settings.fast):  # then the mistake is the organiser's
        raise error
    return attrs.evolve(bot, name=name, problem=str(error or ""))


@attrs.define
class _Total:
    """A bot's points and books in each deal, over some matches.

    The matches share their deals, so an interval must be taken over these sums.
    """

    wins: "array[int]" = attrs.Factory(lambda: array("q"))
    books: "array[int]" = attrs.Factory(lambda: array("q"))
    forfeits: int = 0
    matches: int = 0

    def __add__(self, other: "_Total") -> "_Total":
        if not self.matches:
            return other
        return _Total(
            array("q", map(operator.add, self.wins, other.wins)),
            array("q", map(operator.add, self.books, other.books)),
            self.forfeits + other.forfeits,
            self.matches + other.matches,
        )

    def standing(self, name: str, players: int, rules: Rules) -> Standing:
        deals, games = len(self.wins), self.matches * players
        return Standing(
            name,
            Sums.of(self.wins).estimate(deals, games * whole_win(players), 1.0),
            Sums.of(self.books).estimate(deals, games, most_books(rules)),
            self.forfeits,
        )


def _add_batch(totals: list[_Total], batches: list[Batch]) -> None:
    """Add a run of deals to the totals of a match's first bots."""
    (batch,) = batches
    for bot, total in enumerate(totals):
        total.wins.extend(batch.wins[bot])
        total.books.extend(batch.books[bot])
        total.forfeits += batch.tally.forfeits[bot]
