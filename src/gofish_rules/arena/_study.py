"""`study`: what does a house rule do to the game?"""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from operator import sub
from typing import Any

import attrs

from gofish_rules._catalog.bots import BotFactory, BotSpec, find_bots
from gofish_rules._catalog.catalog import Catalog, catalog_or_default
from gofish_rules._catalog.lookup import house_rules, name_of_rules, rules_or_named, variants_named
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.rules import Rules
from gofish_rules._core.variant import Variant
from gofish_rules._values.arguments import checked_count
from gofish_rules._values.errors import RulesError
from gofish_rules.arena._backends import backend_for
from gofish_rules.arena._plan import Options, Plan
from gofish_rules.arena._result import MatchResult
from gofish_rules.arena._run import Run
from gofish_rules.arena._study_result import Change, Study, StudyRow
from gofish_rules.arena._tally import Batch, Estimate, Sums, whole_win

Named = str | Variant | Rules


def study(
    candidates: Sequence[Named | Sequence[Named]],
    baseline: Rules | str | None = None,
    *,
    players: Sequence[int] | int = (2, 4),
    games: int = 1000,
    seed: int | str | None = None,
    bot: BotSpec = "listener",
    max_moves: int = MAX_MOVES,
    jobs: int | None = None,
    executor: Executor | None = None,
    fast: bool = False,
    progress: bool = False,
    catalog: Catalog | None = None,
) -> Study:
    """Measure how each house rule changes a game's length, its fairness and the reward for skill.

    Each row takes two matches: `bot` in every seat, and `bot` among random players. All the rows
    of a table size get the same deals and generators, as far as their decks allow.

    `games`, `seed`, `max_moves`, `jobs`, `executor`, `fast`, `progress` and `catalog` are as for
    `match`, and apply to each match.

    Args:
        candidates: The rules to try, each added to the baseline by itself. Each is what
            `house_rules` takes, or a list of such.
        baseline: The rules to measure them by, or their names; by default, the standard game.
        players: The table sizes.
        bot: The skilled player, as for `match`.

    Raises:
        RulesError: If an argument is wrong. A candidate that can't be played only gets a `problem`.
        PluginError: If the bot can't be imported, or can't be sent to another process.
        MatchStopped: If a house rule or the executor fails. It holds the results so far.
        MatchInterrupted: On Ctrl-C. It is a `KeyboardInterrupt`, and holds them too.

    Examples:
        >>> from gofish_rules.arena import study
        >>> standard, pairs = study(["pairs"], players=[2], games=20, seed=1).rows
        >>> pairs.change.moves.high < 0
        True
    """
    options = Options.among(locals())
    base = rules_or_named(baseline, catalog)
    typed = baseline if isinstance(baseline, str) else ""
    tried: list[tuple[str, list[Named]]] = [(name_of_rules(base, typed, catalog), [typed or base])]
    for candidate in _listed(candidates):
        parts = _listed(candidate)
        variants_named(tuple(parts), catalog_or_default(catalog))  # a wrong name is an error
        tried.append((", ".join(map(str, parts)), [typed or base, *parts]))
    sizes = dict.fromkeys(checked_count("players", size) for size in _listed(players))
    bots = find_bots([bot, "forgetful"], catalog)
    if not sizes or len(bots) != 2:
        raise RulesError("A study needs at least one table size, and exactly one bot.")
    tables = [[_Trial(name, rules, size, bots, options) for name, rules in tried] for size in sizes]

    rows: list[StudyRow] = []
    with Run([plan for table in tables for trial in table for plan in trial.plans], options) as run:
        run.check(bots, base)
        for table in tables:
            playable = [trial for trial in table if trial.plans]
            plans = [plan for trial in playable for plan in trial.plans]
            count = partial(_count, playable, table[0])
            results = iter(run.play(dict(enumerate(plans)), count) if plans else ())
            for trial in table:
                has_change = trial is not table[0] and bool(table[0].plans)
                rows.append(trial.row([next(results) for _ in trial.plans], has_change))
        result = Study(tuple(rows), options.seed, bots[0].name, interrupted=bool(run.stop))
        return run.finish(result)


def _listed(items: object) -> list[Any]:
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


class _Trial:
    """One set of rules at one table size: its two matches, and their totals so far.

    Attributes:
        figures: The sums of the moves, the first seat's points and the skilled bot's points.
        changes: The same for each deal's difference from the baseline.
    """

    def __init__(
        self,
        name: str,
        rules: list[Named],
        players: int,
        bots: Sequence[BotFactory],
        options: Options,
    ) -> None:
        self._blank = StudyRow(name, None, players)
        self.figures, self.changes, self.ties = [Sums()] * 3, [Sums()] * 3, 0
        self.plans: list[Plan] = []
        try:
            played = house_rules(*rules, catalog=options.catalog)
            self._blank = StudyRow(name, played, players)
            played.hand_sizes(players)
            plans = [options.plan([bots[0], *[other] * (players - 1)], played) for other in bots]
            with backend_for(plans[0]):  # the kernel refuses some rules
                self.plans = plans
        except RulesError as error:
            self._blank = attrs.evolve(self._blank, problem=str(error))

    def row(self, results: list[MatchResult], has_change: bool) -> StudyRow:
        """Turn the totals into figures."""
        if not results:
            return self._blank
        equals, skilled = results
        if not equals.games:
            return attrs.evolve(self._blank, problem="No game was played.")
        # A rule that changed nothing in any deal gets no allowance for deals that didn't come up.
        has_changed = any(sums.squares for sums in self.changes)
        change = Change(*self._estimates(self.changes, equals, -1.0, widen=has_changed))
        moves, first_seat, skill = self._estimates(self.figures, equals, 0.0, widen=True)
        return attrs.evolve(
            self._blank,
            games=equals.games,
            moves=moves,
            first_seat=first_seat,
            skill=skill,
            change=change if has_change else None,
            par=skilled.par,
            ties=self.ties,
            unfinished=equals.unfinished + skilled.unfinished,
            forfeits=sum(row.forfeits for result in results for row in result.standings),
        )

    def _estimates(
        self, sums: list[Sums], result: MatchResult, least: float, *, widen: bool
    ) -> list[Estimate]:
        players, cap = self._blank.players, self.plans[0].max_moves
        (moves, *shares), deals = sums, result.games // players
        unit = players * whole_win(players)
        return [
            moves.estimate(deals, players, cap, least * cap, widen=False),
            *(share.estimate(deals, unit, 1.0, least, widen=widen) for share in shares),
        ]


def _count(trials: list[_Trial], baseline: _Trial, batches: list[Batch]) -> None:
    """Add a run of deals to each trial. They have two batches each, in order."""
    pairs = list(zip(batches[::2], batches[1::2], strict=True))
    by_deal = [(equals.moves, equals.first_seat, skilled.wins[0]) for equals, skilled in pairs]
    for trial, figures, (equals, _) in zip(trials, by_deal, pairs, strict=True):
        trial.ties += equals.ties
        for place, deals in enumerate(figures):
            trial.figures[place] += Sums.of(deals)
            if baseline.plans:
                trial.changes[place] += Sums.of([*map(sub, deals, by_deal[0][place])])
