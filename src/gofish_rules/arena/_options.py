"""The options that the arena's functions share."""

import multiprocessing
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from numbers import Real
from typing import Any, Self

import attrs

from gofish_rules._catalog.bots import BotFactory
from gofish_rules._catalog.catalog import Catalog
from gofish_rules._catalog.lookup import name_of_rules, rules_or_named
from gofish_rules._core.chance import short_seed
from gofish_rules._core.rules import Rules
from gofish_rules._values.arguments import checked_count, cores
from gofish_rules._values.errors import RulesError, safe_repr
from gofish_rules.arena._plan import Plan
from gofish_rules.arena._tally import Row

OnRows = Callable[[int | str, list[Row]], object]

_LONGEST_LIMIT = 1_000_000


def _game_numbers(games: int | range) -> range:
    if not isinstance(games, range):
        return range(checked_count("games", games))
    if not games or games.step != 1 or games.start < 0 or games.stop > 2**60:
        raise RulesError(f"games must be a range of games' numbers, from 0, not {games}.")
    return games


def _seconds(limit: float | None) -> float | None:
    if limit is None:
        return None
    if not isinstance(limit, Real) or isinstance(limit, bool) or not 0 < limit <= _LONGEST_LIMIT:
        raise RulesError(
            f"time_limit must be a number of seconds, above 0 and up to {_LONGEST_LIMIT:,}, "
            f"not {safe_repr(limit)}."
        )
    return float(limit)


@attrs.define
class Options:
    """The options of `match`, checked."""

    games: range = attrs.field(converter=_game_numbers)
    seed: str = attrs.field(converter=short_seed)
    max_moves: int
    jobs: int
    executor: Executor | None
    fast: bool
    progress: bool
    catalog: Catalog | None
    time_limit: float | None = attrs.field(default=None, converter=_seconds)
    keep_rows: bool = False
    on_rows: OnRows | None = None
    in_worker: bool = False

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """Pick the options out of a function's arguments."""
        return cls(
            **{name: arguments[name] for name in attrs.fields_dict(cls) if name in arguments}
        )

    def __attrs_post_init__(self) -> None:
        self.max_moves = checked_count("max_moves", self.max_moves)
        default_jobs = cores() if self.fast else 1
        self.jobs = checked_count("jobs", default_jobs if self.jobs is None else self.jobs)
        if not isinstance(self.executor, Executor | None):
            raise RulesError(
                f"executor must be a concurrent.futures.Executor, not {safe_repr(self.executor)}."
            )
        if self.time_limit and _is_frozen():
            raise RulesError(
                "time_limit runs each bot in a new Python, and a frozen program has none. "
                "Leave it out."
            )
        if self.time_limit and self.fast:
            raise RulesError("The fast kernel has no time limit. Leave out one or the other.")

    def plan(self, bots: Sequence[BotFactory], rules: Rules | str | None) -> Plan:
        """Return the plan of one match, or raise `RulesError` if the rules can't seat its bots."""
        played = rules_or_named(rules, self.catalog)
        players = len(played.hand_sizes(len(bots)))
        return Plan(
            tuple(bots),
            played,
            name_of_rules(played, rules if isinstance(rules, str) else "", self.catalog),
            self.seed,
            range(self.games.start // players, (self.games.stop + players - 1) // players),
            self.max_moves,
            self.time_limit,
            wants_rows=self.keep_rows or self.on_rows is not None,
            fast=self.fast,
            is_isolated=self.time_limit is not None,
        )

    def uses_pool(self, bots: Sequence[BotFactory]) -> bool:
        """Return whether these bots play in worker processes of the arena's own."""
        if self.fast or self.executor or _is_frozen() or multiprocessing.current_process().daemon:
            return False
        is_trusted = self.time_limit or all(bot.is_shipped for bot in bots)
        return self.jobs > 1 or (self.in_worker and not is_trusted)


def _is_frozen() -> bool:
    return getattr(sys, "frozen", False)
