"""`round_robin`: every bot against every other, and one ranking."""

import math
import os
from array import array
from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial
from itertools import combinations, permutations, zip_longest
from typing import Self

import attrs

from gofish_rules import Catalog, Rules, RulesError
from gofish_rules._catalog.bots import BotSpecs, find_bots
from gofish_rules._catalog.lookup import rules_or_named
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules.arena._plan import OnRows, Options, Plan, by_distinct_name
from gofish_rules.arena._report import Report, Reported, standings_table
from gofish_rules.arena._result import MatchResult, heading_lines, unwon_lines
from gofish_rules.arena._run import Run
from gofish_rules.arena._tally import Batch, Standing, Sums


class RoundRobin(Reported, tuple[MatchResult, ...]):
    """A tuple of matches, with their ranking. `str(results)` is a table of the ranking.

    Attributes:
        ranking: Each bot's figures over all its rivals, the highest win share first.
        planned: How many matches were to be played.
    """

    ranking: tuple[Standing, ...]
    planned: int

    def __new__(
        cls, matches: Iterable[MatchResult], ranking: Iterable[Standing] = (), planned: int = 0
    ) -> Self:
        self = super().__new__(cls, matches)
        self.ranking, self.planned = tuple(ranking), planned or len(self)
        return self

    def _report(self) -> Report:
        matches = "1 match" if len(self) == 1 else f"{len(self):,} matches"
        lines: Report = [*heading_lines(self[0], matches), ""]
        if self.ranking:
            sides = len(self[0].teams or self[0].standings)
            lines += [
                "Mean win share against each rival"
                + (f" (par is {1 / sides:.1%})" if sides > 2 else ""),
                "",
                standings_table(self.ranking, is_ranked=True),
            ]
        troubles = [self._first_forfeit(row) for row in self.ranking if row.forfeits]
        troubles += unwon_lines(self)
        if self[-1].interrupted:
            troubles.append(
                f"Interrupted in match {len(self):,} of {self.planned:,}, after {self[-1].games:,} "
                f"of its {self[-1].planned:,} games. These bots haven't all met the same rivals."
            )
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
    rules: Rules | str | None = None,
    *,
    players: int = 2,
    games: int | range = 1000,
    seed: int | str | None = None,
    max_moves: int = MAX_MOVES,
    jobs: int | None = None,
    executor: Executor | None = None,
    fast: bool = False,
    progress: bool = False,
    catalog: Catalog | None = None,
    time_limit: float | None = None,
    keep_rows: bool = False,
    on_rows: OnRows | None = None,
    in_worker: bool = False,
) -> RoundRobin:
    """Play a match for each pair of bots, all on the same deals, and rank the bots.

    A bot that can't be imported or made forfeits all its games, and the others play on.

    `games`, `seed`, `max_moves`, `jobs`, `executor`, `fast`, `progress`, `catalog`, `time_limit`,
    `keep_rows`, `on_rows` and `in_worker` are as for `match`, and apply to each match.

    Args:
        bots: The entrants, as for `match`, or a folder of bot files.
        rules: The rules, or their names as text; by default, the standard game.
        players: The size of the table. With more than two, each bot plays alone against a table
            of each other bot.

    Raises:
        RulesError: If an argument is wrong, or there are fewer than two bots.
        PluginError: If a file is missing, or a bot can't be sent to another process.
        MatchStopped: If a house rule or the executor fails. It holds the results so far.
        MatchInterrupted: On Ctrl-C. It is a `KeyboardInterrupt`, and holds them too.

    Examples:
        >>> from gofish_rules.arena import round_robin
        >>> results = round_robin(["forgetful", "listener", "listener:memory=2"], games=4)
        >>> len(results), len(results.ranking)
        (3, 3)
    """
    options = Options.among(locals())
    if isinstance(bots, os.PathLike) or (isinstance(bots, str) and os.path.isdir(bots)):
        bots = [bots]
    found, played = find_bots(bots, catalog), rules_or_named(rules, catalog)
    if len(found) < 2:
        raise RulesError("A round robin needs two bots or more.")
    played.hand_sizes(players)  # raises if these rules can't seat that many
    field = by_distinct_name(found)
    pairs = list(combinations(field, 2) if players == 2 else permutations(field, 2))
    common = options.plan([found[0]] * players, rules)

    def plan_of(one: str, other: str) -> Plan:
        return attrs.evolve(common, bots=(field[one], *[field[other]] * (players - 1)))

    results: list[MatchResult] = []
    totals = {name: _ByDeal(common) for name in field}

    def count(pair: tuple[str, str], batches: list[Batch]) -> None:
        for bot, name in enumerate(pair if players == 2 else pair[:1]):
            totals[name].add(batches[0], bot)

    with Run([plan_of(*pair) for pair in pairs], options) as run:
        for name, bot in field.items():
            error = run.error_of(bot, played)
            if error and (bot.is_shipped or fast):  # then the mistake is the organiser's
                raise error
            field[name] = attrs.evolve(bot, problem=str(error or ""))
        for number, pair in enumerate(pairs, 1):
            results += run.play({number: plan_of(*pair)}, partial(count, pair))
            if run.stop:
                break
        ranking = [total.standing(name) for name, total in totals.items() if total.matches]
        ranking.sort(key=lambda row: (-row.win_share.mean, row.forfeits, row.bot))
        return run.finish(RoundRobin(results, ranking, len(pairs)))


class _ByDeal:
    """A bot's totals for each deal. The matches share deals, so intervals are taken over deals."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._forfeits = plan, 0
        self._wins, self._books, self.matches = array("q"), array("q"), array("q")

    def add(self, batch: Batch, bot: int) -> None:
        """Add one bot's figures to those that it has for the same deals."""
        start = self._plan.deals.index(batch.deals.start)
        deals = slice(start, start + len(batch.deals))
        figures = batch.wins[bot], batch.books[bot], [1] * len(batch.deals)
        for sums, more in zip((self._wins, self._books, self.matches), figures, strict=True):
            sums[deals] = array("q", map(sum, zip_longest(sums[deals], more, fillvalue=0)))
        self._forfeits += sum(fault.culprit == bot for fault in batch.faults)

    def standing(self, name: str) -> Standing:
        # After Ctrl-C the first deals have one match more, so scale each deal to a common number.
        times = math.lcm(*set(self.matches))
        wins, books = (
            Sums.of([total * times // n for total, n in zip(sums, self.matches, strict=True)])
            for sums in (self._wins, self._books)
        )
        return self._plan.standing(name, wins, books, self._forfeits, times)
