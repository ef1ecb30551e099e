"""`match`, and `compare`, which plays two matches on the same deals."""

from concurrent.futures import Executor
from typing import Any

import attrs

from gofish_rules import Catalog, Rules, RulesError
from gofish_rules._catalog.bots import BotSpec, BotSpecs, find_bots
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._values.data import to_json
from gofish_rules.arena._plan import OnRows, Options, Plan, by_distinct_name
from gofish_rules.arena._report import Report, Reported, standings_table
from gofish_rules.arena._result import MatchResult, heading_lines, interruption_lines, trouble_lines
from gofish_rules.arena._run import Run
from gofish_rules.arena._tally import Batch, Estimate, Sums, games_to_settle, whole_win


def match(
    bots: BotSpecs,
    rules: Rules | str | None = None,
    *,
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
) -> MatchResult:
    """Play bots against each other, every deal once with each bot in each seat.

    Who sits next to whom changes from deal to deal, so the order of the list favours nobody. One
    seed gives one result, whatever the workers.

    Args:
        bots: One for each seat: a name such as `listener:memory=3`, `file.py:Class`, or a class
            or function that makes a new bot. A folder stands for a bot from each of its files.
            To label bots, write `Ann=file.py:Class`, or give a dict from labels to bots.
        rules: The rules, or their names as text; by default, the standard game.
        games: How many games, rounded up to whole deals. A range, such as `range(17, 18)`, picks
            the deals that have the games with those numbers.
        seed: Decides the deals and, apart from them, the bots' generators. The default is random.
        max_moves: Where a game is stopped as unfinished.
        jobs: How many processes to use; by default one, or with `fast` a thread on every core.
            With `executor`, how many workers it has, if that is more than 32.
        executor: Runs the games instead, and is left open.
        fast: Use the compiled kernel. The deals are the same; the bots' random choices aren't. A
            `policy_bot` is called with batches, and only in the caller's thread.
        progress: Show a progress bar, if standard error is a terminal.
        catalog: Where to find bots by name.
        time_limit: The seconds that a bot may take over a choice, or it forfeits that game. Each
            bot then runs in a process of its own. That is no sandbox.
        keep_rows: Fill `MatchResult.rows`, at a cost in memory for each game.
        on_rows: Is called with the match's number or name, and some of those rows, as they come.
        in_worker: Even with one job, play any bot that isn't shipped in another process, so that it
            can't end this one.

    Raises:
        RulesError: If an argument is wrong, or a bot's constructor refuses its options.
        PluginError: If a bot can't be imported, or can't be sent to another process.
        MatchStopped: If a house rule or the executor fails. It holds the results so far.
        MatchInterrupted: On Ctrl-C. It is a `KeyboardInterrupt`, and holds them too.

    Examples:
        >>> from gofish_rules.arena import match
        >>> result = match(["listener", "forgetful"], games=10, seed=1)
        >>> result.games, [row.bot for row in result.standings]
        (10, ['listener', 'forgetful'])
    """
    options = Options.among(locals())
    plan = options.plan(find_bots(bots, catalog), rules)
    with Run([plan], options) as run:
        run.check(plan.bots, plan.rules)
        (result,) = run.play({1: plan})
        return run.finish(result)


@attrs.frozen
class Comparison(Reported):
    """Two bots' matches against the same rivals. `str(comparison)` is a table and a verdict.

    Attributes:
        difference: The new bot's win share less the old one's, from -1 to 1. The new bot is the
            better if the whole interval is above 0.
        new: The match that the new bot played. The bot is `new.standings[0]`.
        old: The match that the old bot played. The bot is `old.standings[0]`.
    """

    difference: Estimate
    new: MatchResult
    old: MatchResult

    def to_dict(self) -> dict[str, Any]:
        """Return the results as plain data for `json.dumps`."""
        difference = to_json(self.difference)
        return {"difference": difference, "new": self.new.to_dict(), "old": self.old.to_dict()}

    def _report(self) -> Report:
        new, old, gain = self.new.standings[0], self.old.standings[0], self.difference
        return [
            *heading_lines(self.new, f"{self.new.games:,} games each"),
            f"Against: {', '.join(row.bot for row in self.new.standings[1:])}",
            "",
            standings_table([new, old]),
            "",
            *trouble_lines(self.new),
            *trouble_lines(self.old),
            f"The difference is {100 * gain.mean:+.1f} points, with a 95% interval of "
            f"{100 * gain.low:+.1f} to {100 * gain.high:+.1f}.",
            self._verdict(),
            *interruption_lines(self.new),
        ]

    def _verdict(self) -> str:
        new, old, gain = self.new.standings[0].bot, self.old.standings[0].bot, self.difference
        if gain.low > 0:
            return f"{new} is better than {old}."
        if gain.high < 0:
            return f"{new} is worse than {old}."
        verdict = "These games don't show which is better."
        if gain.mean == 0:
            return verdict
        needed = games_to_settle(gain, self.new.games)
        return f"{verdict} A real difference of this size would take about {needed:,} games each."


def compare(
    new: BotSpec,
    old: BotSpec,
    against: BotSpecs = ("listener",),
    rules: Rules | str | None = None,
    *,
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
) -> Comparison:
    """Measure how much more one bot wins than another does, against the same rivals.

    Both get the same deals, seats and generators, and the interval comes from the difference in
    each deal. The more alike the two bots play, the fewer games it takes to tell them apart.

    `games`, `seed`, `max_moves`, `jobs`, `executor`, `fast`, `progress`, `catalog`, `time_limit`,
    `keep_rows`, `on_rows` and `in_worker` are as for `match`, and apply to each match.

    Args:
        new: A bot, as for `match`.
        old: The bot to measure it by.
        against: A bot for each of the other seats.
        rules: The rules, or their names as text; by default, the standard game.

    Raises:
        RulesError: If an argument is wrong.
        PluginError: If a bot can't be imported, or can't be sent to another process.
        MatchStopped: If a house rule or the executor fails. It holds the results so far.
        MatchInterrupted: On Ctrl-C. It is a `KeyboardInterrupt`, and holds them too.

    Examples:
        >>> from gofish_rules.arena import compare
        >>> compare("listener", "listener", against=["forgetful"], games=10).difference.mean
        0.0
    """
    options = Options.among(locals())
    pair, rivals = find_bots([new, old], catalog), find_bots(against, catalog)
    if len(pair) != 2:
        raise RulesError(f"A comparison is of two bots, not {len(pair)}.")
    everyone = (*pair, *rivals)
    named = list(by_distinct_name(everyone).values())
    plans: dict[int | str, Plan] = {
        bot.name: options.plan([bot, *named[2:]], rules) for bot in named[:2]
    }
    players, gains = 1 + len(rivals), Sums()

    def add(batches: list[Batch]) -> None:
        nonlocal gains
        new_wins, old_wins = (batch.wins[0] for batch in batches)
        gains += Sums.of([one - other for one, other in zip(new_wins, old_wins, strict=True)])

    with Run([*plans.values()], options) as run:
        run.check(everyone, plans[named[0].name].rules)
        results = run.play(plans, add)
        difference = gains.estimate(players * whole_win(players), most=1.0, least=-1.0)
        return run.finish(Comparison(difference, *results))
