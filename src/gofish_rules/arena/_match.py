"""`match` and `round_robin`."""

import importlib
import os
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing, nullcontext
from itertools import combinations, permutations
from typing import Any

from tqdm import tqdm

from gofish_rules._catalog.catalog import Catalog
from gofish_rules._engine.chance import seed_text
from gofish_rules._engine.start import rules_or_standard
from gofish_rules._rules.rules import Rules
from gofish_rules._values.errors import PluginError, RulesError, brief
from gofish_rules._values.plain import is_whole
from gofish_rules.arena import _workers
from gofish_rules.arena._deals import MAX_MOVES
from gofish_rules.arena._entrants import BotSpec, entrants
from gofish_rules.arena._games import OnEngine, Plan, Player
from gofish_rules.arena._result import MatchResult, result_of
from gofish_rules.arena._tally import Tally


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
    jobs = counted("jobs", (_workers.cores() if fast else 1) if jobs is None else jobs)
    if executor is not None and not isinstance(executor, Executor):
        raise RulesError(f"executor must be a concurrent.futures.Executor, not {brief(executor)}.")
    player = player_of(plan, fast)

    tally = Tally.empty(players)
    batches = _workers.batches(deals, player.deals_at_once)
    ahead = 4 * (max(32, jobs) if executor else jobs)
    bar = tqdm(total=deals * players, unit="game", leave=False, disable=None if progress else True)
    try:
        with (
            bar,
            nullcontext(executor) if executor else _workers.pool(jobs, fast, player) as workers,
            closing(_workers.in_order(player.tally, batches, workers, ahead)) as parts,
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
    options["seed"] = _seed(options.get("seed"))
    results: list[MatchResult] = []
    for one, other in combinations(bots, 2) if players == 2 else permutations(bots, 2):
        results.append(match([one, *[other] * (players - 1)], rules, **options))
        if results[-1].interrupted:
            break
    return tuple(results)


def plan_of(
    bots: Sequence[BotSpec],
    rules: Rules | None,
    seed: int | str | None,
    max_moves: int,
    catalog: Catalog | None,
) -> Plan:
    """Check the arguments that decide a match's games."""
    rules = rules_or_standard(rules)
    plan = Plan(entrants(bots, catalog), rules, _seed(seed), counted("max_moves", max_moves))
    rules.hand_sizes(len(plan.bots))
    return plan


def player_of(plan: Plan, fast: bool) -> Player:
    """Return the engine, or the kernel: an optional extra that stands on the arena."""
    kind = importlib.import_module("gofish_rules.fast._match").OnKernel if fast else OnEngine
    player: Player = kind(plan)
    return player


def counted(name: str, value: object) -> int:
    """Check an argument that counts something."""
    if not is_whole(value) or not 1 <= value < 2**60:
        raise RulesError(f"{name} must be a whole number, 1 or more, not {brief(value)}.")
    return int(value)


def _seed(seed: int | str | None) -> str:
    return seed_text(int.from_bytes(os.urandom(5)) if seed is None else seed)  # short, to retype
