"""Playing matches to their end, on whatever workers there are."""

import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, closing, contextmanager

import attrs

from gofish_rules._matches import workers
from gofish_rules._matches.forfeits import named
from gofish_rules._matches.games import OnEngine, Player
from gofish_rules._matches.plan import Plan
from gofish_rules._matches.processes import WorkerDied, processes
from gofish_rules._matches.tally import Batch, Row, Tally
from gofish_rules._matches.versions import versions_of
from gofish_rules._values.errors import GoFishError, PluginError
from gofish_rules.arena._result import MatchResult, MatchStopped, result_of
from gofish_rules.arena._settings import Settings

_Timed = tuple[list[Batch], float]
"""A batch for each match, and how many seconds they took."""


def player_of(plan: Plan, fast: bool) -> Player:
    """Return the engine, or the kernel, which is an optional extra."""
    if not fast:
        return OnEngine(plan, apart=plan.time_limit is not None)
    from gofish_rules.fast._match import OnKernel

    return OnKernel(plan)


@attrs.frozen
class _Job:
    """Plays each run of deals in each of some matches."""

    players: tuple[Player, ...]

    @contextmanager
    def open(self) -> Iterator[Callable[[range], _Timed]]:
        with ExitStack() as stack:
            plays = [stack.enter_context(player.open()) for player in self.players]

            def play_all(deals: range) -> _Timed:
                start = time.perf_counter()
                return [play(deals) for play in plays], time.perf_counter() - start

            yield play_all

    def play_once(self, deals: range) -> _Timed:
        with self.open() as play:
            return play(deals)


class Run:
    """One match, or several that go through the same deals in step.

    Attributes:
        interrupted: Whether Ctrl-C stopped it.
        error: What else stopped it, if anything.
    """

    def __init__(self, labelled: Mapping[int | str, Plan], settings: Settings) -> None:
        self._settings, self._labels = settings, list(labelled)
        plans = list(labelled.values())
        self._players = [player_of(plan, settings.fast) for plan in plans]
        self._deals = settings.deals(len(plans[0].bots))
        self._tallies = [Tally.empty(len(plan.bots), len(plan.seating.teams)) for plan in plans]
        self._rows: list[list[Row]] = [[] for _ in plans]
        self.interrupted = False
        self.error: BaseException | None = None

    def play(self, on_batches: Callable[[list[Batch]], object]) -> None:
        """Play, and pass on each run of deals in order, as a batch for each match."""
        try:
            try:
                self._play_the_rest(on_batches, self._uses_processes())
            except WorkerDied:
                # With each bot in a process of its own, the one that did it forfeits.
                self._players = [OnEngine(player.plan, apart=True) for player in self._players]
                self._play_the_rest(on_batches, in_processes=True)
        except KeyboardInterrupt:
            self.interrupted = True
        except PluginError as error:
            self.error = error

    def results(self) -> list[MatchResult]:
        """Return each match's figures so far."""
        is_short = self.interrupted or self.error is not None
        return [
            result_of(player, tally, rows, is_short, self._settings.rules_name)
            for player, tally, rows in zip(self._players, self._tallies, self._rows, strict=True)
        ]

    def raise_if_stopped(self, result: object) -> None:
        """Raise what stopped the run, with the results so far."""
        if self.error is not None:
            games = self._tallies[0].deals * len(self._tallies[0].wins)
            about = f"The match stopped after {games:,} games, with seed {self._settings.seed}."
            raise MatchStopped(f"{self.error} {about}", result=result) from self.error

    def _uses_processes(self) -> bool:
        bots = [bot for player in self._players for bot in player.plan.bots]
        return self._settings.uses_processes(bots)

    def _play_the_rest(
        self, on_batches: Callable[[list[Batch]], object], in_processes: bool
    ) -> None:
        settings, deals = self._settings, range(self._tallies[0].deals, self._deals)
        jobs = min(settings.jobs, len(deals))
        most = min(player.deals_at_once for player in self._players)
        pace, ahead = workers.Pace(1, most), 4 * jobs
        executor: Executor | None
        play: Callable[[range], _Timed]
        with ExitStack() as stack:
            if settings.executor is not None:
                executor, ahead = settings.executor, 4 * max(32, settings.jobs)
                play = self._job(on_executor=True).play_once
                if settings.fast or settings.time_limit is not None:  # a batch is costly to start
                    pace = workers.Pace(most, most)
            elif in_processes:
                executor = stack.enter_context(workers.threads(jobs))
                bots = [bot for player in self._players for bot in player.plan.bots]
                spawn = settings.in_worker and not all(bot.is_shipped for bot in bots)
                job = self._job(hears_ctrl_c=False)
                play = stack.enter_context(processes(jobs, job, spawn=spawn))
            else:
                executor = stack.enter_context(workers.threads(jobs))
                play = stack.enter_context(self._job().open())
                pace = workers.Pace(most, most) if settings.fast else workers.Pace(1, 1)
            parts = workers.in_order(play, pace.batches(deals), executor, ahead)
            stack.enter_context(closing(parts))
            while part := self._next(parts):
                batches, seconds = part
                pace.note(batches[0].tally.deals, seconds)
                self._add(batches)
                on_batches(batches)

    def _job(self, hears_ctrl_c: bool = True, on_executor: bool = False) -> _Job:
        players: list[Player] = []
        for player in self._players:
            if isinstance(player, OnEngine):
                versions = versions_of(player.plan) if on_executor else None
                player = OnEngine(player.plan, player.apart, hears_ctrl_c, versions)
            players.append(player)
        return _Job(tuple(players))

    def _next(self, parts: Iterator[_Timed]) -> _Timed | None:
        """Return the next part, and put an executor's own failures in the library's terms."""
        try:
            return next(parts, None)
        except (GoFishError, KeyboardInterrupt):
            raise
        except BaseException as error:
            if self._settings.executor is None:
                raise
            raise PluginError(_executor_problem(error)) from error

    def _add(self, batches: list[Batch]) -> None:
        tallies = [tally + batch.tally for tally, batch in zip(self._tallies, batches, strict=True)]
        for index, batch in enumerate(batches):
            if self._settings.on_rows:
                self._settings.on_rows(self._labels[index], batch.rows)
            if self._settings.keep_rows:
                self._rows[index] += batch.rows
        self._tallies = tallies


def _executor_problem(error: BaseException) -> str:
    if isinstance(error, BrokenExecutor):
        return (
            "A worker died. If a bot ended its process, set time_limit, and it will forfeit "
            "instead. Otherwise, workers can't import a bot from a notebook, so use jobs in place "
            'of executor, or a script lacks an `if __name__ == "__main__":` guard.'
        )
    return (
        f"The executor failed with {named(error)} Its workers must be able to import the bots and "
        "house rules. If a bot ends its process, set time_limit, and it will forfeit instead."
    )
