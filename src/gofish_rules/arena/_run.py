"""Playing matches to their end, on whatever workers there are."""

import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from typing import Self, cast

import attrs

from gofish_rules._catalog.bots import BotFactory
from gofish_rules._values.errors import GoFishError, PluginError, describe_error
from gofish_rules.arena._backends import backend_for, batches_policies
from gofish_rules.arena._bots import Forfeit, IsolatedBot
from gofish_rules.arena._engine import EngineBackend
from gofish_rules.arena._pickling import require_versions, versions_of
from gofish_rules.arena._plan import Plan, Settings
from gofish_rules.arena._process import END_SECONDS, ProcessDied
from gofish_rules.arena._result import MatchResult, MatchStopped, result_of
from gofish_rules.arena._tally import Batch, Row, Tally
from gofish_rules.arena._workers import Pace, Pool, in_order, threads

_Timed = tuple[list[Batch], float]
"""A batch for each match, and how many seconds they took."""


class Run:
    """The workers and the progress bar of one call of `match`, `compare` or `round_robin`.

    Args:
        bots: All that will play.
        players: The size of the table.
        matches: How many matches will be played.
    """

    def __init__(
        self, bots: Sequence[BotFactory], players: int, matches: int, settings: Settings
    ) -> None:
        self._bots, self._players, self._settings = bots, players, settings
        self._deals = settings.deals(players)
        self._games = matches * self._deals * players
        self._uses_pool = settings.uses_processes(bots)
        # A fork of the command would lack the exit handlers of the plugins that it has imported.
        spawn = settings.in_worker and not all(bot.is_shipped for bot in bots)
        self._pool = Pool(min(settings.jobs, self._deals), spawn)
        self._error: PluginError | None = None
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        self._count = self._stack.enter_context(_progress_bar(self._games, self._settings.progress))
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        with self._stack, suppress(KeyboardInterrupt):  # that only cuts the workers' ending short
            self._pool.stop(1 if error_type else END_SECONDS)

    def check_bots(self) -> None:
        """Raise the error of the first bot that can't play."""
        for index, bot in enumerate(self._bots):
            if bot not in self._bots[:index] and (error := self.error_of(bot)):
                raise error

    def error_of(self, bot: BotFactory) -> GoFishError | None:
        """Make a bot where it will play, and return why it can't. Any other fault is raised."""
        settings = self._settings
        if not bot.is_shipped and settings.time_limit is not None:
            with closing(IsolatedBot(bot, settings.rules, settings.time_limit)) as isolated:
                try:
                    isolated.start()
                except Forfeit as forfeit:
                    return PluginError(f"{bot.name!r}: {forfeit.reason}")
            return None
        if bot.is_shipped or not self._uses_pool:
            return _Trial(bot).error()
        try:
            return cast(GoFishError | None, self._pool.function_for(_Trial(bot))(None))
        except ProcessDied as death:
            self._pool.stop(1)
            return PluginError(f"{bot.name!r}: its process {death.how}")

    def play(
        self,
        plans: Mapping[int | str, Plan],
        on_batches: Callable[[list[Batch]], object] = lambda batches: None,
    ) -> list[MatchResult]:
        """Play labelled matches through the same deals in step, until they end or are stopped.

        `on_batches` gets each run of deals in order, as a batch for each match.
        """
        settings, job = self._settings, _Matches(tuple(plans.values()))
        tallies = [Tally.empty(len(plan.bots), len(plan.seating.teams)) for plan in job.plans]
        rows: list[list[Row]] = [[] for _ in plans]

        def play_the_rest() -> None:
            with self._batches(job, range(tallies[0].deals, self._deals)) as parts:
                for batches in parts:
                    for label, kept, batch in zip(plans, rows, batches, strict=True):
                        if settings.on_rows:
                            settings.on_rows(label, batch.rows)
                        kept += batch.rows if settings.keep_rows else ()
                    tallies[:] = [
                        t + batch.tally for t, batch in zip(tallies, batches, strict=True)
                    ]
                    on_batches(batches)
                    self._count(len(batches) * batches[0].tally.deals * self._players)

        is_short = True
        try:
            try:
                play_the_rest()
            except ProcessDied:
                # With each bot in a process of its own, the one that did it forfeits.
                job = _Matches(tuple(attrs.evolve(plan, is_isolated=True) for plan in job.plans))
                play_the_rest()
            is_short = False
        except KeyboardInterrupt:
            pass
        except PluginError as error:
            self._error, self._games_played = error, tallies[0].deals * self._players
        return [
            result_of(plan, tally, kept, is_short, settings.rules_name)
            for plan, tally, kept in zip(job.plans, tallies, rows, strict=True)
        ]

    def raise_if_stopped(self, result: object) -> None:
        """Raise the error that stopped a match, if one did, with the results so far."""
        if self._error is not None:
            games, seed = self._games_played, self._settings.seed
            about = f"The match stopped after {games:,} games, with seed {seed}."
            raise MatchStopped(f"{self._error} {about}", result=result) from self._error

    @contextmanager
    def _batches(self, job: "_Matches", deals: range) -> Iterator[Iterator[list[Batch]]]:
        """Give the results of some deals in order, from the executor, the pool or this process."""
        settings, executor = self._settings, self._settings.executor
        jobs, most = min(settings.jobs, len(deals)), job.deals_at_once()
        pace, ahead = Pace(most if settings.fast else 1, most), 4 * jobs
        with ExitStack() as stack:
            play: Callable[[range], _Timed]
            if executor is not None:
                play = attrs.evolve(job, versions=tuple(map(versions_of, job.plans))).play_once
                ahead = 4 * max(32, settings.jobs)
                if settings.time_limit is not None:  # a batch is costly to start
                    pace = Pace(most, most)
            elif self._uses_pool:
                play = self._pool.function_for(attrs.evolve(job, hears_ctrl_c=False))
                executor = stack.enter_context(threads(jobs))
                stack.push(self._stop_pool_on_error)  # first, or its threads would wait for it
            else:
                play = stack.enter_context(job.open())
                if any(map(batches_policies, job.plans)):  # a policy may not be thread-safe
                    jobs = 1
                executor = stack.enter_context(threads(jobs))
                if not settings.fast:  # Ctrl-C then loses only one deal
                    pace = Pace(1, 1)
            parts = stack.enter_context(
                closing(in_order(play, pace.batches(deals), executor, ahead))
            )
            yield self._paced(parts, pace)

    def _paced(self, parts: Iterator[_Timed], pace: Pace) -> Iterator[list[Batch]]:
        """Tell the pace of each part, and put an executor's own failures in the library's terms."""
        try:
            for batches, seconds in parts:
                pace.note(batches[0].tally.deals, seconds)
                yield batches
        except (GoFishError, KeyboardInterrupt, GeneratorExit):
            raise
        except BaseException as error:
            if self._settings.executor is None:
                raise
            raise PluginError(_executor_problem(error)) from error

    def _stop_pool_on_error(self, error_type: object, *_: object) -> None:
        if error_type:
            self._pool.stop(1)


@attrs.frozen
class _Matches:
    """A worker's job: to play each run of deals in each of some matches.

    Attributes:
        hears_ctrl_c: Whether a `KeyboardInterrupt` is the user's. If not, it is a bot's fault.
        versions: On an executor's worker, the client's `versions_of` each plan.
    """

    plans: tuple[Plan, ...]
    hears_ctrl_c: bool = True
    versions: tuple[dict[str, str], ...] = ()

    def deals_at_once(self) -> int:
        with ExitStack() as stack:
            return min(stack.enter_context(backend_for(plan)).deals_at_once for plan in self.plans)

    @contextmanager
    def open(self) -> Iterator[Callable[[range], _Timed]]:
        with ExitStack() as stack:
            backends = [stack.enter_context(backend_for(p, self.hears_ctrl_c)) for p in self.plans]
            for backend in backends:
                if isinstance(backend, EngineBackend):
                    backend.load_bots(is_remote=bool(self.versions))
            for plan, versions in zip(self.plans, self.versions, strict=False):
                require_versions(plan, versions)

            def play(deals: range) -> _Timed:
                start = time.perf_counter()
                return [each.play_deals(deals) for each in backends], time.perf_counter() - start

            yield play

    def play_once(self, deals: range) -> _Timed:
        with self.open() as play:
            return play(deals)


@attrs.frozen
class _Trial:
    """A worker's job: to make one bot, so that a mistake shows before any game is played."""

    bot: BotFactory

    def open(self) -> AbstractContextManager[Callable[[None], GoFishError | None]]:
        return nullcontext(lambda task: self.error())

    def error(self) -> GoFishError | None:
        try:
            self.bot.check()
        except GoFishError as error:
            return error
        return None


def _executor_problem(error: BaseException) -> str:
    if isinstance(error, BrokenExecutor):
        return (
            "A worker died. If a bot ended its process, set time_limit, and it will forfeit "
            "instead. Otherwise, workers can't import a bot from a notebook, so use jobs in place "
            'of executor, or a script lacks an `if __name__ == "__main__":` guard.'
        )
    return (
        f"The executor failed with {describe_error(error)} Its workers must be able to import the "
        "bots and house rules. If a bot ends its process, set time_limit, and it will forfeit "
        "instead."
    )


@contextmanager
def _progress_bar(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Give a function that counts games. It draws only if wanted, and only on a terminal."""
    if not wanted or sys.stderr is None or not sys.stderr.isatty():
        yield lambda games: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # tqdm would leave a thread running

    Bar.set_lock(threading.RLock())  # its own lock would fix multiprocessing's start method
    with Bar(total=games, unit="game", leave=False, miniters=1) as bar:
        yield bar.update
