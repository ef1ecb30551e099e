"""Playing matches to their end, on whatever workers there are."""

import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Self, TypeVar

import attrs

from gofish_rules._catalog.bots import BotFactory
from gofish_rules._core.rules import Rules
from gofish_rules._values.errors import GoFishError, PluginError, describe_error
from gofish_rules.arena._backends import backend_class, backend_for
from gofish_rules.arena._bots import Forfeit, IsolatedBot
from gofish_rules.arena._pickling import require_versions, versions_of
from gofish_rules.arena._plan import Options, Plan
from gofish_rules.arena._result import MatchInterrupted, MatchResult, MatchStopped, Totals
from gofish_rules.arena._signals import DeferredSignals
from gofish_rules.arena._tally import Batch
from gofish_rules.arena._workers import BatchSizer, Pool, in_order

T = TypeVar("T")

_Timed = tuple[list[Batch], float]
"""A batch for each match, and how many seconds they took."""


class Run:
    """The workers and the progress bar of one call of the arena. Its block ends with `finish`.

    Args:
        plans: The matches that will be played.

    Attributes:
        stop: The Ctrl-C or the error that has stopped it, if any. It then plays no more.
    """

    def __init__(self, plans: Sequence[Plan], options: Options) -> None:
        self._options = options
        self._planned, self._played = sum(len(plan.games) for plan in plans), 0
        self._uses_pool = options.uses_pool([bot for plan in plans for bot in plan.bots])
        self._pool = Pool(min(options.jobs, max((len(plan.deals) for plan in plans), default=1)))
        self._stack = ExitStack()
        self.stop: KeyboardInterrupt | PluginError | None = None

    def __enter__(self) -> Self:
        self._signals = self._stack.enter_context(DeferredSignals())
        self._count = self._stack.enter_context(
            _progress_bar(self._planned, self._options.progress)
        )
        self._stack.callback(self._pool.stop, kill=True)
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def check(self, bots: Sequence[BotFactory], rules: Rules) -> None:
        """Raise the error of the first bot that can't play."""
        for index, bot in enumerate(bots):
            if bot not in bots[:index] and (error := self.error_of(bot, rules)):
                raise error

    def error_of(self, bot: BotFactory, rules: Rules) -> GoFishError | None:
        """Make a bot, in a subprocess if it won't play here, and return why it can't."""
        if self.stop:
            return None
        time_limit = self._options.time_limit
        try:
            with self._signals.allowed():
                if bot.is_shipped or not (time_limit or self._uses_pool):
                    return _error_in_making(bot)
                with closing(IsolatedBot(bot, rules, time_limit)) as isolated:
                    isolated.start()
        except Forfeit as forfeit:
            return PluginError(f"{bot.name!r}: {forfeit.reason}")
        except KeyboardInterrupt as interrupt:
            self.stop = interrupt
        return None

    def play(
        self,
        plans: Mapping[int | str, Plan],
        on_batches: Callable[[list[Batch]], object] = lambda batches: None,
    ) -> list[MatchResult]:
        """Play labelled matches through the same deals in step, until they end or are stopped.

        `on_batches` gets each run of deals in order, as a batch for each match.
        """
        options = self._options
        totals = [Totals(plan, options.keep_rows) for plan in plans.values()]
        while not self.stop and (deals := totals[0].plan.deals[totals[0].deals :]):
            try:
                with closing(self._batches([total.plan for total in totals], deals)) as parts:
                    while batches := self._next(parts):
                        for label, total, batch in zip(plans, totals, batches, strict=True):
                            if options.on_rows:
                                options.on_rows(label, batch.rows)
                            total.add(batch)
                            self._played += len(batch.moves) * len(total.plan.bots)
                        on_batches(batches)
                        self._count(self._played)
            except BrokenExecutor:
                self._pool.stop(kill=True)
                if totals[0].plan.is_isolated:
                    self.stop = PluginError("A worker died, though no bot was running in it.")
                for total in totals:  # with a process for each bot, the one that did it forfeits
                    total.plan = attrs.evolve(total.plan, is_isolated=True)
            except (KeyboardInterrupt, PluginError) as error:
                self.stop = error
        return [total.result() for total in totals]

    def finish(self, result: T) -> T:
        """Let the workers end. Return the result, or raise it in the error that stopped it."""
        try:
            with self._signals.allowed():
                self._pool.stop(kill=bool(self.stop))
        except KeyboardInterrupt as interrupt:
            self.stop = interrupt
        about = (
            f"Stopped after {self._played:,} of {self._planned:,} games, "
            f"with seed {self._options.seed}."
        )
        if isinstance(self.stop, KeyboardInterrupt):
            raise MatchInterrupted(about, result=result) from None
        if self.stop:
            raise MatchStopped(f"{self.stop} {about}", result=result) from self.stop
        return result

    def _next(self, parts: Iterator[list[Batch]]) -> list[Batch] | None:
        with self._signals.allowed():
            try:
                return next(parts, None)
            except (GoFishError, KeyboardInterrupt):
                raise
            except BaseException as error:
                if self._options.executor is None:
                    raise
                raise PluginError(_executor_problem(error)) from error

    def _batches(self, plans: list[Plan], deals: range) -> Generator[list[Batch], None, None]:
        """Yield the results of some deals in order, from the executor, the pool or this process."""
        options, jobs = self._options, min(self._options.jobs, len(deals))
        # This runs even with no workers, since it records each module's version at first sight.
        versions = list(map(versions_of, plans))
        most = min(map(_deals_at_once, plans))
        sizer = BatchSizer(most if options.fast else 1, most)
        with ExitStack() as stack:
            parts: Iterator[_Timed]
            if options.executor:
                if options.time_limit:  # a batch is costly to start
                    sizer = BatchSizer(most, most)
                submit, work = options.executor.submit, partial(_play_once, plans, versions)
                futures = (submit(work, batch) for batch in sizer.batches(deals))
                parts = in_order(futures, 4 * max(32, jobs), cancel=True)
            elif self._uses_pool:
                job = partial(_player, plans, versions)
                parts = in_order(self._pool.submit(job, sizer.batches(deals)), 4 * jobs)
            else:
                play = stack.enter_context(_player(plans, []))
                if jobs > 1 and all(backend_class(plan).uses_threads for plan in plans):
                    threads = ThreadPoolExecutor(jobs)
                    stack.callback(threads.shutdown, cancel_futures=True)
                    parts = in_order(
                        (threads.submit(play, b) for b in sizer.batches(deals)), 4 * jobs
                    )
                else:  # on the engine, Ctrl-C then loses only one deal
                    sizer = sizer if options.fast else BatchSizer(1, 1)
                    parts = map(play, sizer.batches(deals))
            for batches, seconds in parts:
                sizer.note(len(batches[0].moves), seconds)
                yield batches


def _deals_at_once(plan: Plan) -> int:
    with backend_for(plan) as backend:
        return backend.deals_at_once


@contextmanager
def _player(
    plans: list[Plan], versions: list[dict[str, str]]
) -> Iterator[Callable[[range], _Timed]]:
    """Give a function that plays some deals of each match.

    Args:
        versions: In a worker, the `versions_of` each plan in the caller's process.
    """
    with ExitStack() as stack:
        backends = [stack.enter_context(backend_for(plan)) for plan in plans]
        for backend in backends:
            backend.load_bots()
        for plan, wanted in zip(plans, versions, strict=False):
            require_versions(plan, wanted)

        def play(deals: range) -> _Timed:
            start = time.perf_counter()
            return [each.play_deals(deals) for each in backends], time.perf_counter() - start

        yield play


def _play_once(plans: list[Plan], versions: list[dict[str, str]], deals: range) -> _Timed:
    with _player(plans, versions) as play:
        return play(deals)


def _error_in_making(bot: BotFactory) -> GoFishError | None:
    try:
        bot.check()
    except GoFishError as error:
        return error
    return None


def _executor_problem(error: BaseException) -> str:
    what = "A worker died" if isinstance(error, BrokenExecutor) else "The executor failed"
    return (
        f"{what}: {describe_error(error)} Its workers must be able to import the bots and house "
        "rules, which those of `jobs` needn't. If a bot ends its process, set time_limit, and it "
        "will forfeit instead."
    )


@contextmanager
def _progress_bar(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Give a function that takes the games so far. It draws only on a terminal."""
    if not wanted or sys.stderr is None or not sys.stderr.isatty():
        yield lambda games: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # tqdm would leave a thread running

    Bar.set_lock(threading.RLock())  # its own lock would fix multiprocessing's start method
    with Bar(total=games, unit="game", leave=False, miniters=1) as bar:
        yield lambda played: bar.update(played - bar.n)
