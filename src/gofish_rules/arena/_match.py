"""`match` and `round_robin`."""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing, nullcontext
from itertools import combinations, permutations
from typing import Any

from tqdm import tqdm

from gofish_rules._catalog.catalog import Catalog
from gofish_rules._core.rules import Rules
from gofish_rules._core.setup import rules_or_standard
from gofish_rules._matches import workers
from gofish_rules._matches.deals import MAX_MOVES
from gofish_rules._matches.entrants import BotSpec, entrants
from gofish_rules._matches.games import OnEngine, Player
from gofish_rules._matches.plan import Plan, match_seed, plan_of
from gofish_rules._matches.tally import Tally
from gofish_rules._values.arguments import counted
from gofish_rules._values.errors import PluginError, RulesError, safe_repr
from gofish_rules.arena._result import MatchResult, result_of


def match(
    bots: Sequence[BotSpec],
    rules: Rules | None = None,
    *,
    games: int = 1000,
    seed: int | str | None = None,
    max_moves: int = MAX_MOVES,
    jobs: int | None = None,
    executor: Executor | None = None,
    fast: bool = False,
    progress: bool = False,
    catalog: Catalog | None = None,
) -> MatchResult:
    """Play bots against each other, every deal once with each bot in each seat.

    One seed gives one result, whatever the workers. Ctrl-C returns the results so far.

    Args:
        bots: One for each seat: a name such as `listener:memory=3`, `file.py:Class`, or a class
            or function that makes a new bot.
        rules: The rules; by default, the standard game.
        games: How many games, rounded up to whole deals.
        seed: Decides the deals and, apart from them, the bots' generators. The default is random.
        max_moves: Where a game is stopped as unfinished.
        jobs: How many processes to use; by default one, or with `fast` a thread on every core.
            With `executor`, how many workers it has, if that is more than 32.
        executor: Runs the games instead, and is left open.
        fast: Use the compiled kernel. The deals are the same; the bots' random choices aren't.
        progress: Show a progress bar, if standard error is a terminal.
        catalog: Where to find bots by name.
    """
    plan = plan_of(bots, rules, seed, max_moves, catalog)
    players = len(plan.bots)
    deals = -(-counted("games", games) // players)
    jobs = counted("jobs", (workers.cores() if fast else 1) if jobs is None else jobs)
    if executor is not None and not isinstance(executor, Executor):
        raise RulesError(
            f"executor must be a concurrent.futures.Executor, not {safe_repr(executor)}."
        )
    player = player_of(plan, fast)

    tally = Tally.empty(players)
    batches = workers.batches(deals, player.deals_at_once)
    ahead = 4 * (max(32, jobs) if executor else jobs)
    bar = tqdm(total=deals * players, unit="game", leave=False, disable=None if progress else True)
    try:
        with (
            bar,
            nullcontext(executor) if executor else workers.pool(jobs, fast, player) as pool,
            closing(workers.in_order(player.tally, batches, pool, ahead)) as parts,
        ):
            for part in parts:
                tally += part
                bar.update(part.deals * players)
    except KeyboardInterrupt:
        return result_of(plan, player, tally, interrupted=True)
    except BrokenExecutor as error:
        raise PluginError(
            "A worker died. Either a bot ended its process, or the script that calls match lacks "
            f'an `if __name__ == "__main__":` guard. {error}'
        ) from error
    return result_of(plan, player, tally, interrupted=False)


def round_robin(
    bots: Sequence[BotSpec], rules: Rules | None = None, *, players: int = 2, **options: Any
) -> tuple[MatchResult, ...]:
    """Play a match for each pair of bots, all on the same deals.

    With more than two players, each bot plays alone against a table of each other bot. The
    options are those of `match`.
    """
    if len(entrants(bots, options.get("catalog"))) < 2:
        raise RulesError("A round robin needs two bots or more.")
    rules_or_standard(rules).hand_sizes(players)
    options["seed"] = match_seed(options.get("seed"))
    results: list[MatchResult] = []
    for one, other in combinations(bots, 2) if players == 2 else permutations(bots, 2):
        results.append(match([one, *[other] * (players - 1)], rules, **options))
        if results[-1].interrupted:
            break
    return tuple(results)


def player_of(plan: Plan, fast: bool) -> Player:
    """Return the engine, or the kernel, which is an optional extra."""
    if not fast:
        return OnEngine(plan)
    from gofish_rules.fast._match import OnKernel

    return OnKernel(plan)
