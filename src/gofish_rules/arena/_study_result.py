"""What a study found, as figures and as sentences."""

from collections.abc import Iterator
from typing import Any

import attrs

from gofish_rules._core.rules import Rules
from gofish_rules._values.errors import printable
from gofish_rules._values.plain import fields_of
from gofish_rules.arena._report import Report, Reported, aligned
from gofish_rules.arena._tally import Estimate, games_to_settle

_NUMBERS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight"], 2))
_MANY_UNFINISHED = 0.05
_OTHER_PAR = 0.05  # teams, or games that nobody wins, move par by more than this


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
            aligned(cells, names=2),
        ]
        for name, lines in findings.items():
            report += ["", f"{name}:", *(f"  {printable(line)}" for line in lines)] if lines else []
        return report + (["", "The study was interrupted."] if self.interrupted else [])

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
