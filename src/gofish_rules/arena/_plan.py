"""The options that the arena's functions share, and the plan of one match that they make."""

import multiprocessing
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import cached_property
from numbers import Real
from typing import Any, Self

import attrs

from gofish_rules import Catalog, Rules, RulesError
from gofish_rules._catalog.bots import BotFactory
from gofish_rules._catalog.lookup import name_of_rules, rules_or_named
from gofish_rules._core.chance import short_seed
from gofish_rules._values.arguments import checked_count, cores
from gofish_rules._values.errors import safe_repr
from gofish_rules.arena._seating import Seating
from gofish_rules.arena._tally import Fault, Row, Standing, Sums, whole_win

_COLUMNS = ("game", "deal", "seat", "bot", "score", "win_share", "moves", "fault")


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
    rules_name: str
    seed: str
    deals: range
    max_moves: int
    time_limit: float | None
    wants_rows: bool
    fast: bool
    is_isolated: bool

    @cached_property
    def seating(self) -> Seating:
        return Seating(self.rules, len(self.bots), self.seed)

    @cached_property
    def names(self) -> list[str]:
        return list(by_distinct_name(self.bots))

    @property
    def games(self) -> range:
        return range(self.deals.start * len(self.bots), self.deals.stop * len(self.bots))

    def capped(self, game: int) -> Fault:
        return Fault(game, None, f"it was stopped after {self.max_moves:,} moves")

    def rows(
        self,
        game: int,
        seated: Sequence[int],
        scores: Sequence[int],
        points: Sequence[int],
        moves: int,
        fault: Fault | None,
    ) -> list[Row]:
        """Return one game's rows. The sequences are by seat."""
        players, rows = len(seated), []
        for seat, bot in enumerate(seated):
            reason = fault.reason if fault and fault.culprit in (bot, None) else None
            share = points[seat] / whole_win(players)
            cells = game, game // players, seat, self.names[bot], scores[seat], share, moves, reason
            rows.append(dict(zip(_COLUMNS, cells, strict=True)))
        return rows

    def standing(self, name: str, wins: Sums, books: Sums, forfeits: int, times: int) -> Standing:
        """Return a bot's or a team's figures, from sums that count each deal so many `times`."""
        rules, players = self.rules, len(self.bots)
        most_books = len(rules.deck) / min(map(rules.book_size, rules.groups))
        share = wins.estimate(times * players * whole_win(players), 1.0)
        return Standing(name, share, books.estimate(times * players, most_books), forfeits)


def by_distinct_name(bots: Sequence[BotFactory]) -> dict[str, BotFactory]:
    """Rename the bots whose names repeat, as in `listener`, `listener (2)`."""
    named: dict[str, BotFactory] = {}
    for bot in bots:
        name, number = bot.name, 1
        while name in named:
            number += 1
            name = f"{bot.name} ({number})"
        named[name] = attrs.evolve(bot, name=name)
    return named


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
        if self.time_limit and getattr(sys, "frozen", False):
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
        cannot_start = getattr(sys, "frozen", False) or multiprocessing.current_process().daemon
        if self.fast or self.executor or cannot_start:
            return False
        is_trusted = self.time_limit or all(bot.is_shipped for bot in bots)
        return self.jobs > 1 or (self.in_worker and not is_trusted)
