"""`round_robin`: every bot against every other, and one ranking."""

import operator
import os
from array import array
from collections.abc import Callable, Iterable
from itertools import combinations, permutations
from typing import Any, Self

import attrs

from gofish_rules._core.rules import Rules
from gofish_rules._matches.entrants import BotSpecs, Entrant, find_entrants, numbered
from gofish_rules._matches.tally import Batch, Standing, Sums, whole_win
from gofish_rules._values.arguments import check_keywords
from gofish_rules._values.errors import RulesError
from gofish_rules.arena import _tables as tables
from gofish_rules.arena._checks import error_of
from gofish_rules.arena._progress import progress_bar
from gofish_rules.arena._result import MatchResult, most_books
from gofish_rules.arena._run import Run
from gofish_rules.arena._settings import Settings, settings_of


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
        matches = "1 match" if len(self) == 1 else f"{len(self):,} matches"
        lines = [*tables.heading(self[0], matches), ""]
        if self.ranking:
            lines += ["Mean win share against each rival", "", *tables.ranking(self.ranking)]
        troubles = [self._first_forfeit(row) for row in self.ranking if row.forfeits]
        if unfinished := sum(result.unfinished for result in self):
            troubles.append(f"Unfinished, and won by nobody: {unfinished:,} of the games.")
        if self[-1].interrupted:
            troubles.append("Interrupted: these bots haven't all met the same rivals.")
        if troubles:
            lines += ["", *troubles]
        return "\n".join(lines)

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

    Returns:
        A tuple of the matches, which also has their `ranking`.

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
    check_keywords("round_robin", options, settings_of)
    settings = settings_of(rules, **options)
    if isinstance(bots, os.PathLike) or (isinstance(bots, str) and os.path.isdir(bots)):
        bots = [bots]
    return play_round_robin(find_entrants(bots, settings.catalog), players, settings)


def play_round_robin(bots: tuple[Entrant, ...], players: int, settings: Settings) -> RoundRobin:
    """Do the work of `round_robin`."""
    if len(bots) < 2:
        raise RulesError("A round robin needs two bots or more.")
    settings.rules.hand_sizes(players)
    names = numbered([bot.name for bot in bots])
    field = [_admitted(bot, name, settings) for bot, name in zip(bots, names, strict=True)]
    pairs = list(combinations(field, 2) if players == 2 else permutations(field, 2))
    totals = {name: _Total() for name in names}
    results: list[MatchResult] = []
    games = len(pairs) * settings.deals(players) * players
    try:
        with progress_bar(games, settings.progress) as count:
            for one, other in pairs:
                plan = settings.plan([one, *[other] * (players - 1)])
                run = Run({len(results) + 1: plan}, settings)
                ranked = [one.name, other.name] if players == 2 else [one.name]
                parts = _play(run, len(ranked), count)
                results += run.results()
                if results[-1].interrupted:
                    break
                for name, part in zip(ranked, parts, strict=True):
                    totals[name] += part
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


def _admitted(bot: Entrant, name: str, settings: Settings) -> Entrant:
    error = error_of(bot, settings)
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


def _play(run: Run, ranked: int, count: Callable[[int], object]) -> list[_Total]:
    """Play one match, and return the totals of its first `ranked` bots."""
    totals = [_Total(matches=1) for _ in range(ranked)]

    def add(batches: list[Batch]) -> None:
        (batch,) = batches
        for bot, total in enumerate(totals):
            total.wins.extend(batch.wins[bot])
            total.books.extend(batch.books[bot])
            total.forfeits += batch.tally.forfeits[bot]
        count(batch.tally.deals * len(batch.wins))

    run.play(add)
    return totals
