"""Playing matches to their end, or to Ctrl-C, on whatever workers there are."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, Self, TypeVar

import attrs

from gofish_rules import GoFishError, PluginError, Rules
from gofish_rules._catalog.bots import BotFactory
from gofish_rules._values.errors import describe_error
from gofish_rules.arena._bots import Forfeit, IsolatedBot
from gofish_rules.arena._engine import EngineBackend, backend_for
from gofish_rules.arena._pickling import require_versions, versions_of
from gofish_rules.arena._plan import Options, Plan
from gofish_rules.arena._result import MatchInterrupted, MatchResult, MatchStopped, Totals
from gofish_rules.arena._tally import Batch
from gofish_rules.arena._workers import BatchSizer, Job, Pool, in_order

T = TypeVar("T")

_Timed = tuple[list[Batch], float]
"""A batch for each match, and how many seconds they took."""


class Run(ExitStack):
    """The workers and the progress bar of one call of the arena. Its block ends with `finish`.

    Args:
        plans: The matches that will be played.

    Attributes:
        stop: The Ctrl-C or the error that has stopped it, if any. It then plays no more.
    """

    def __init__(self, plans: Sequence[Plan], options: Options) -> None:
        super().__init__()
        self._options = options
        self._planned, self._played = sum(len(plan.games) for plan in plans), 0
        self._uses_pool = options.uses_pool([bot for plan in plans for bot in plan.bots])
        self._pool = Pool(min(options.jobs, max((len(plan.deals) for plan in plans), default=1)))
        self.stop: KeyboardInterrupt | PluginError | None = None

    def __enter__(self) -> Self:
        self._signals = self.enter_context(DeferredSignals())
        self._count = self.enter_context(_progress_bar(self._planned, self._options.progress))
        self.callback(self._pool.stop, kill=True)
        return self

    def check(self, bots: Sequence[BotFactory], rules: Rules) -> None:
        """Raise the error of the first bot that can't play."""
        for index, bot in enumerate(bots):
            if bot not in bots[:index] and (error := self.error_of(bot, rules)):
                raise error

    def error_of(self, bot: BotFactory, rules: Rules) -> GoFishError | None:
        """Make a bot, in a subprocess if it won't play here, and return why it can't."""
        if self.stop:
            return None
        time_limit, check = self._options.time_limit, bot.check
        if not bot.is_shipped and (time_limit or self._uses_pool):
            check = IsolatedBot(bot, rules, time_limit).check
        try:
            with self._signals.allowed():
                check()
        except Forfeit as forfeit:
            return PluginError(f"{bot.name!r}: {forfeit.reason}")
        except GoFishError as error:
            return error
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
                            self._played += len(batch.deals) * len(total.plan.bots)
                        on_batches(batches)
                        self._count(self._played)
            except BrokenExecutor:
                self._pool.stop(kill=True)
                if totals[0].plan.is_isolated:
                    self.stop = PluginError("A worker died, though no bot was running in it.")
                for total in totals:  # isolate the bots, so that the one at fault forfeits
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
            except BaseException as error:
                if not self._options.executor or isinstance(error, GoFishError | KeyboardInterrupt):
                    raise
                died = isinstance(error, BrokenExecutor)
                raise PluginError(
                    f"{'A worker died' if died else 'The executor failed'}: "
                    f"{describe_error(error)} Its workers must be able to import the bots and "
                    "house rules, which those of `jobs` needn't. If a bot ends its process, set "
                    "time_limit, and it will forfeit instead."
                ) from error

    def _batches(self, plans: list[Plan], deals: range) -> Generator[list[Batch], None, None]:
        """Yield the results of some deals in order, from the executor, the pool or this process."""
        options, jobs = self._options, min(self._options.jobs, len(deals))
        # Call `versions_of` even without workers, since it caches each module's hash on first use.
        player = partial(_player, plans, versions_of(plans))
        backends = list(map(backend_for, plans))
        most = min(backend.deals_at_once for backend in backends)
        # Under a time limit, an executor starts the bots' processes anew for each batch.
        is_costly = options.fast or (options.executor and options.time_limit)
        sizer = BatchSizer(most if is_costly else 1, most)
        batches = sizer.batches(deals)
        with ExitStack() as stack:
            parts: Iterator[_Timed]
            if options.executor:
                futures = (options.executor.submit(_play_once, player, b) for b in batches)
                parts = in_order(futures, 4 * max(32, jobs), cancel=True)
            elif self._uses_pool:
                parts = in_order(self._pool.submit(player, batches), 4 * jobs)
            elif jobs > 1 and all(backend.uses_threads for backend in backends):
                play, threads = stack.enter_context(player()), ThreadPoolExecutor(jobs)
                stack.callback(threads.shutdown, cancel_futures=True)
                parts = in_order((threads.submit(play, batch) for batch in batches), 4 * jobs)
            else:  # on the engine a batch is one deal here, so Ctrl-C loses only that one
                batches = batches if options.fast else BatchSizer(1, 1).batches(deals)
                parts = map(stack.enter_context(player()), batches)
            for played, seconds in parts:
                sizer.note(len(played[0].deals), seconds)
                yield played


@contextmanager
def _player(plans: list[Plan], versions: dict[str, str]) -> Iterator[Callable[[range], _Timed]]:
    """Yield a function that plays deals. Raise if this process has other `versions` of modules."""
    with ExitStack() as stack:
        backends = list(map(backend_for, plans))
        for backend in map(stack.enter_context, backends):
            if isinstance(backend, EngineBackend):
                backend.load_bots()
        require_versions(plans, versions)

        def play(deals: range) -> _Timed:
            start = time.perf_counter()
            return [each.play_deals(deals) for each in backends], time.perf_counter() - start

        yield play


def _play_once(player: Job[_Timed], deals: range) -> _Timed:
    with player() as play:
        return play(deals)


@contextmanager
def _progress_bar(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Give a function that takes the games so far. It draws only on a terminal."""
    if not wanted or sys.stderr is None or not sys.stderr.isatty():
        yield lambda games: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # tqdm would leave a thread running

    Bar.set_lock(threading.RLock())  # the default lock sets multiprocessing's start method
    with Bar(total=games, unit="game", leave=False, miniters=1) as bar:
        yield lambda played: bar.update(played - bar.n)


class DeferredSignals(ExitStack):
    """Holds Ctrl-C and SIGTERM back until an `allowed` block, so that no batch is half counted.

    A second signal is handled at once.
    """

    def __init__(self) -> None:
        super().__init__()
        self._handlers: dict[int, Any] = {}
        self._waiting: list[int] = []
        self._is_allowed = False

    def __enter__(self) -> Self:
        self.callback(self._handle)
        if threading.current_thread() is threading.main_thread():
            for number in signal.SIGINT, signal.SIGTERM:
                if callable(signal.getsignal(number)):
                    self._handlers[number] = signal.signal(number, self._receive)
                    self.callback(signal.signal, number, self._handlers[number])
        return self

    @contextmanager
    def allowed(self) -> Iterator[None]:
        """Handle signals as they come, beginning with any that waits."""
        self._is_allowed = True
        try:
            self._handle()
            yield
        finally:
            self._is_allowed = False

    def _receive(self, number: int, frame: object) -> None:
        self._waiting.append(number)
        if self._is_allowed or len(self._waiting) > 1:
            self._handle()

    def _handle(self) -> None:
        waiting, self._waiting = self._waiting, []
        for number in waiting:
            self._handlers[number](number, None)
