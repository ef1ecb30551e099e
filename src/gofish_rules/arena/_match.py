"""`match`."""

from concurrent.futures import Executor

from gofish_rules._catalog.bots import BotSpecs, find_bots
from gofish_rules._catalog.catalog import Catalog
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.rules import Rules
from gofish_rules.arena._plan import OnRows, Options
from gofish_rules.arena._result import MatchResult
from gofish_rules.arena._run import Run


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
