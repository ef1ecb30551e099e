"""The options that `match`, `compare` and `round_robin` share, and one match's plan."""

import multiprocessing
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import cached_property
from numbers import Real

import attrs

from gofish_rules._catalog.bots import BotFactory
from gofish_rules._catalog.catalog import Catalog
from gofish_rules._core import chance
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.rules import Rules, rules_or_standard
from gofish_rules._values.arguments import checked_count, cores
from gofish_rules._values.errors import RulesError, safe_repr
from gofish_rules.arena._seating import Seating, seating_of
from gofish_rules.arena._tally import Fault, Row, whole_win

COLUMNS = ("game", "deal", "seat", "bot", "score", "win_share", "moves", "fault")
"""The keys of a row."""


@attrs.frozen(slots=False)
class Plan:
    """All that decides a match's games. It is what another process is sent.

    Attributes:
        wants_rows: Whether a row is wanted for each seat in each game.
        fast: Whether the kernel plays them, and not the engine.
        is_isolated: Whether each bot runs in a process of its own.
    """

    bots: tuple[BotFactory, ...]
    rules: Rules
    seed: str
    max_moves: int
    time_limit: float | None
    wants_rows: bool
    fast: bool
    is_isolated: bool

    @cached_property
    def seating(self) -> Seating:
        return seating_of(self.rules, len(self.bots), self.seed)

    @cached_property
    def names(self) -> list[str]:
        return distinct_names([bot.name for bot in self.bots])

    def capped(self, game: int) -> Fault:
        return Fault(game, None, f"it was stopped after {self.max_moves:,} moves")

    def rows(
        self,
        game: int,
        seated: list[int],
        scores: list[int],
        points: list[int],
        moves: int,
        fault: Fault | None,
    ) -> list[Row]:
        """Return one game's rows. The lists are by seat."""
        players, rows = len(seated), []
        for seat, bot in enumerate(seated):
            reason = fault.reason if fault and fault.culprit in (bot, None) else None
            share = points[seat] / whole_win(players)
            cells = game, game // players, seat, self.names[bot], scores[seat], share, moves, reason
            rows.append(dict(zip(COLUMNS, cells, strict=True)))
        return rows


_LONGEST_LIMIT = 1_000_000


@attrs.frozen
class Settings:
    """Checked options. The last three are for the command line.

    Attributes:
        rules_name: The rules as they were typed.
        on_rows: Is given a match's label, and its rows as they come.
        in_worker: Whether to play other people's bots in a worker process, even for one job.
    """

    rules: Rules
    games: int
    seed: str
    max_moves: int
    jobs: int
    executor: Executor | None
    fast: bool
    progress: bool
    catalog: Catalog | None
    time_limit: float | None
    keep_rows: bool
    rules_name: str | None = None
    on_rows: Callable[[int | str, list[Row]], None] | None = None
    in_worker: bool = False

    def plan(self, bots: Sequence[BotFactory]) -> Plan:
        self.rules.hand_sizes(len(bots))  # raises if these rules can't seat that many
        return Plan(
            tuple(bots),
            self.rules,
            self.seed,
            self.max_moves,
            self.time_limit,
            wants_rows=self.keep_rows or self.on_rows is not None,
            fast=self.fast,
            is_isolated=self.time_limit is not None,
        )

    def deals(self, players: int) -> int:
        return (self.games + players - 1) // players

    def uses_processes(self, bots: Sequence[BotFactory]) -> bool:
        """Return whether the games are played in worker processes of the arena's own."""
        if self.fast or self.executor is not None or is_daemon():
            return False
        if self.jobs > 1:
            return True
        is_trusted = self.time_limit is not None or all(bot.is_shipped for bot in bots)
        return self.in_worker and not is_trusted


def checked_settings(
    rules: Rules | None,
    *,
    games: int = 1000,
    seed: int | str | None = None,
    max_moves: int = MAX_MOVES,
    jobs: int | None = None,
    executor: Executor | None = None,
    fast: bool = False,
    progress: bool = False,
    catalog: Catalog | None = None,
    time_limit: float | None = None,
    keep_rows: bool = False,
) -> Settings:
    """Check the options of `match`."""
    if jobs is None:
        jobs = cores() if fast else 1
    jobs = checked_count("jobs", jobs)
    if executor is not None and not isinstance(executor, Executor):
        raise RulesError(
            f"executor must be a concurrent.futures.Executor, not {safe_repr(executor)}."
        )
    if time_limit is not None and getattr(sys, "frozen", False):
        raise RulesError(
            "time_limit runs each bot in a new Python, and a frozen program has none. Leave it out."
        )
    if jobs > 1 and not fast and executor is None and is_daemon():
        raise RulesError(
            "A daemon process, such as a Celery worker, can't start workers of its own. "
            "Use jobs=1, fast=True or an executor."
        )
    if fast and time_limit is not None:
        raise RulesError("The fast kernel has no time limit. Leave out one or the other.")
    return Settings(
        rules_or_standard(rules),
        checked_count("games", games),
        chance.short_seed(seed),
        checked_count("max_moves", max_moves),
        jobs,
        executor,
        fast,
        progress,
        catalog,
        None if time_limit is None else _seconds(time_limit),
        keep_rows,
    )


def is_daemon() -> bool:
    """Return whether `multiprocessing` forbids this process to have children."""
    return multiprocessing.current_process().daemon


def _seconds(limit: float) -> float:
    is_number = isinstance(limit, Real) and not isinstance(limit, bool)
    if not is_number or not 0 < limit <= _LONGEST_LIMIT:
        raise RulesError(
            f"time_limit must be a number of seconds, above 0 and up to {_LONGEST_LIMIT:,}, "
            f"not {safe_repr(limit)}."
        )
    return float(limit)


def distinct_names(names: Sequence[str]) -> list[str]:
    """Tell repeated names apart: `listener`, `listener (2)`."""
    distinct: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in distinct:
            number += 1
            candidate = f"{name} ({number})"
        distinct.append(candidate)
    return distinct
