"""`study`: what does a house rule do to the game?"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from operator import sub
from typing import Any

import attrs

from gofish_rules import Catalog, Rules, RulesError, Variant, house_rules
from gofish_rules._catalog.bots import BotFactory, BotSpec, find_bots
from gofish_rules._catalog.catalog import catalog_or_default
from gofish_rules._catalog.lookup import name_of_rules, rules_or_named, variants_named
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._values.arguments import checked_count
from gofish_rules._values.data import fields_of
from gofish_rules._values.errors import printable
from gofish_rules.arena._engine import backend_for
from gofish_rules.arena._plan import Options, Plan
from gofish_rules.arena._report import Report, Reported, Table
from gofish_rules.arena._result import MatchResult
from gofish_rules.arena._run import Run
from gofish_rules.arena._tally import Batch, Estimate, Sums, games_to_settle, whole_win

_NUMBERS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight"], 2))
_MANY_UNFINISHED = 0.05
_OTHER_PAR = 0.05  # a larger shift in par means teams, or games that nobody won


@attrs.frozen
class Change:
    """A row's figures less the baseline's, with intervals from the difference in each deal.

    Attributes:
        moves: In the length of a game.
        first_seat: In the first seat's share of the wins.
        skill: In the skilled bot's share.
    """

    moves: Estimate
    first_seat: Estimate
    skill: Estimate


@attrs.frozen
class StudyRow:
    """The baseline, or the baseline with one candidate, at one table size.

    Attributes:
        name: What the baseline or the candidate is called.
        rules: All the rules played, or `None` if they conflict.
        players: The table size.
        problem: Why it wasn't played, if it wasn't. Its estimates are then `None`.
        games: How many games each of its two matches had.
        moves: The length of a game between copies of the bot.
        first_seat: The first seat's share of the wins in those games, from 0 to 1.
        skill: The bot's share of the wins among random players.
        change: How those three differ from the baseline's. The baseline itself has `None`.
        par: The share that a random player would have in the bot's place.
        ties: How many of the games between copies were tied.
        unfinished: How many games of the two matches hit the move cap.
        forfeits: How many of them the bot lost by a fault.
        planned: How many games each match was to have, or 0 if it can't be played.
    """

    name: str
    rules: Rules | None
    players: int
    problem: str | None = None
    games: int = 0
    moves: Estimate | None = None
    first_seat: Estimate | None = None
    skill: Estimate | None = None
    change: Change | None = None
    par: float = 0.0
    ties: int = 0
    unfinished: int = 0
    forfeits: int = 0
    planned: int = 0


@attrs.frozen
class Study(Reported):
    """What some house rules do to the game. `str(study)` is a table, and what it shows.

    Attributes:
        rows: For each table size, the baseline and then each candidate.
        seed: The seed, which repeats the study.
        bot: The skilled player's name.
        interrupted: Whether Ctrl-C or an error cut it short.
    """

    rows: tuple[StudyRow, ...]
    seed: str
    bot: str
    interrupted: bool

    def to_dict(self) -> dict[str, Any]:
        """Return each attribute as plain data for `json.dumps`. Rules are a list of names."""
        rows = []
        for row in self.rows:
            rules = None if row.rules is None else [str(rule) for rule in row.rules.variants]
            rows.append({**attrs.asdict(attrs.evolve(row, rules=None)), "rules": rules})
        return {**fields_of(self), "rows": rows}

    def _report(self) -> Report:
        cells = [["Players", "Rules", "Moves", "First seat, %", "Skill, %", "Ties", "Unfinished"]]
        findings: dict[str, list[str]] = {}
        for row in self.rows:
            name, counts = printable(row.name), [f"{row.ties:,}", f"{row.unfinished:,}"]
            figures = ["not played", "", "", "", ""] if row.problem else _cells(row, "") + counts
            cells.append([str(row.players), name, *figures])
            if row.change:
                cells.append(["", "  change", *_cells(row.change, "+"), "", ""])
            findings.setdefault(name, []).extend(self._findings(row))
        report: Report = [
            f"{max(row.games for row in self.rows):,} games a figure, seed {self.seed}. "
            "Each has its 95% margin.",
            f"Moves, first seat and ties are between copies of {self.bot}. "
            "Skill is its win share among random players.",
            "",
            Table(cells, names=2),
        ]
        for name, lines in findings.items():
            report += ["", f"{name}:", *(f"  {printable(line)}" for line in lines)] if lines else []
        if short := next((row for row in self.rows if row.games < row.planned), None):
            played = f"{short.games:,} of {short.planned:,} games a figure"
            report += ["", f"Interrupted with {short.players} players, after {played}."]
        return report

    def _findings(self, row: StudyRow) -> Iterator[str]:
        table = f"with {_NUMBERS.get(row.players, row.players)} players"
        if row.problem:
            yield f"Not played {table}. {row.problem}"
        if row.change:
            yield from _changes(row.change, row.games, table)
        if row.change and abs(row.par - 1 / row.players) > _OTHER_PAR:
            yield f"Par is {row.par:.0%} {table}, which accounts for a change in both shares."
        if row.unfinished > _MANY_UNFINISHED * 2 * row.games:
            share = row.unfinished / (2 * row.games)
            yield f"{share:.0%} of the games {table} were unfinished, so the figures mislead."
        if row.forfeits:
            yield f"{self.bot} forfeited {row.forfeits:,} games {table}, so the figures mislead."
        elif row.skill and row.skill.high < row.par:
            yield (
                f"{self.bot} does worse than random play {table}, so the figures mislead. "
                "Tell it what wins, in gofish_rewards."
            )


def _cells(figures: StudyRow | Change, sign: str) -> list[str]:
    scaled = (figures.moves, 1), (figures.first_seat, 100), (figures.skill, 100)
    return [
        f"{scale * e.mean:{sign}z.1f} ±{scale * max(e.high - e.mean, e.mean - e.low):.1f}"
        for e, scale in scaled
        if e
    ]


def _changes(change: Change, games: int, table: str) -> Iterator[str]:
    """Put in words each change whose interval excludes 0, and then those that are unresolved."""
    if all(e.low == e.high == 0 for e in (change.moves, change.first_seat, change.skill)):
        yield f"No change {table}."
        return
    unresolved, share = [], " wins {} points {} {}."
    for what, e, scale, sentence, less, more in (
        ("the length", change.moves, 1, "{} moves {} {}.", "shorter", "longer"),
        ("the first seat", change.first_seat, 100, "The first seat" + share, "less", "more"),
        ("skill", change.skill, 100, "A skilled player" + share, "less", "more"),
    ):
        if e.low > 0 or e.high < 0:
            size = abs(scale * e.mean)
            shown = f"{size:.0f}" if size >= 2 else f"{size:.2g}"
            yield sentence.format(shown, more if e.mean > 0 else less, table)
        elif e.mean:
            unresolved.append(f"{what} (about {games_to_settle(e, games):,} games would settle it)")
        else:
            unresolved.append(f"{what} (no difference in these games)")
    yield from (f"Unresolved {table}: {what}." for what in unresolved)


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
        is_cut_short = any(row.games < row.planned for row in rows)
        return run.finish(Study(tuple(rows), options.seed, bots[0].name, is_cut_short))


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
            backend_for(plans[0])  # the kernel refuses some rules
            self.plans = plans
            self._blank = attrs.evolve(self._blank, planned=len(plans[0].games))
        except RulesError as error:
            self._blank = attrs.evolve(self._blank, problem=str(error))

    def row(self, results: list[MatchResult], has_change: bool) -> StudyRow:
        """Turn the totals into figures."""
        if not results:
            return self._blank
        equals, skilled = results
        if not equals.games:
            return attrs.evolve(self._blank, problem="No game was played.")
        # If a rule changed no deal, its interval isn't widened, so that it shows exactly 0.
        has_changed = any(sums.squares for sums in self.changes)
        change = Change(*self._estimates(self.changes, -1.0, widen=has_changed))
        moves, first_seat, skill = self._estimates(self.figures, 0.0, widen=True)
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

    def _estimates(self, sums: list[Sums], least: float, *, widen: bool) -> list[Estimate]:
        players, cap = self._blank.players, self.plans[0].max_moves
        (moves, *shares), unit = sums, players * whole_win(players)
        return [
            moves.estimate(players, cap, least * cap, widen=False),
            *(share.estimate(unit, 1.0, least, widen=widen) for share in shares),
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
