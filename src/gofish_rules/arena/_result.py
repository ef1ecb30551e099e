"""What a match found, and the totals that it comes from."""

from array import array
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import Any

import attrs

from gofish_rules import PluginError, Rules, RulesError, State, apply
from gofish_rules._core.deal import numbered_deal
from gofish_rules._values.data import is_whole, to_json
from gofish_rules._values.errors import printable, safe_repr
from gofish_rules.arena._engine import backend_for
from gofish_rules.arena._plan import Plan
from gofish_rules.arena._report import Report, Reported, standings_table
from gofish_rules.arena._tally import KEPT, Batch, Fault, Row, Standing, Sums


class _WithResult(BaseException):
    def __init__(self, *args: object, result: Any = None) -> None:
        super().__init__(*args)
        self.result = result


class MatchStopped(_WithResult, PluginError):
    """A house rule or a worker failed during a match. The message gives the cause and the seed.

    Attributes:
        result: What the call would return for the games so far.
    """


class MatchInterrupted(_WithResult, KeyboardInterrupt):
    """Ctrl-C stopped a match. Its `result` is what the call would return for the games so far."""


@attrs.frozen
class MatchResult(Reported):
    """The figures of a match. `str(result)` is a table of them.

    Attributes:
        rules: The rules played.
        seed: The seed, which repeats the match.
        games: How many games were played: each deal once for each seat.
        standings: A row for each bot, in the order given.
        teams: A row for each team, named for its bots. It is empty if nobody has a partner.
        mean_moves: The mean length of a game.
        unfinished: How many games hit the move cap. Nobody won those.
        no_winner: How many other games a house rule let nobody win.
        faults: The first 20 forfeited games, and the first 20 unfinished ones.
        interrupted: Whether Ctrl-C or an error cut the match short.
        rows: With `keep_rows`, a dict for each seat in each game, ready for `pandas.DataFrame`.
            Its keys are `game`, `deal`, `seat`, `bot`, `score`, `win_share`, `moves` and `fault`.
            A `fault` is why that bot forfeited or why the game is unfinished, or else `None`.
    """

    rules: Rules
    seed: str
    games: int
    standings: tuple[Standing, ...]
    teams: tuple[Standing, ...]
    mean_moves: float
    unfinished: int
    no_winner: int
    faults: tuple[Fault, ...]
    interrupted: bool
    rows: tuple[Row, ...] = attrs.field(hash=False, repr=False)
    _plan: Plan = attrs.field(eq=False, repr=False)
    _checksums: "array[int]" = attrs.field(eq=False, repr=False)

    @property
    def planned(self) -> int:
        """How many games were to be played."""
        return len(self._plan.games)

    @property
    def partners(self) -> tuple[tuple[int, ...], ...]:
        """The bots of each of `teams`, as places in `standings`."""
        return self._plan.seating.teams if self.teams else ()

    @property
    def par(self) -> float:
        """Each bot's or team's win share if all were equal: the games won, split evenly."""
        won = 1 - (self.unfinished + self.no_winner) / max(1, self.games)
        return won / len(self.teams or self.standings)

    @property
    def rules_name(self) -> str:
        """What reports call the rules: a preset such as `casual`, or else the house rules."""
        return self._plan.rules_name

    def seating(self, number: int) -> tuple[int, ...]:
        """Return, for each seat in one game, its bot's place in `standings`.

        Args:
            number: The game, counted from 0.

        Raises:
            RulesError: If there was no such game.
        """
        return self._plan.seating.of_game(self._checked(number))

    def game(self, number: int) -> State:
        """Return the last state of one game, to `replay` or `save`.

        A forfeited game in `faults` comes from its record. Any other is played again, and checked
        against a checksum of the game that was played.

        Args:
            number: The game, counted from 0.

        Raises:
            RulesError: If there was no such game.
            PluginError: If a bot plays it differently this time.
        """
        number, players = self._checked(number), len(self.standings)
        for fault in self.faults:
            if fault.game == number and fault.culprit is not None:
                start = numbered_deal(self.rules, players, self.seed, number // players)
                return reduce(apply, fault.actions, start)
        with backend_for(self._plan) as backend:
            state, checksum = backend.game(number)
        if checksum is not None and checksum != self._checksums[number - self._plan.games.start]:
            raise PluginError(
                f"Game {number} can't be played again, since it went another way this time. A bot "
                "must take its randomness from rng, and depend on nothing that changes, such as a "
                "global, an earlier game or the order of a set."
            )
        return state

    def _checked(self, number: int) -> int:
        played = self._plan.games[: self.games]
        if not is_whole(number) or int(number) not in played:
            raise RulesError(
                f"The games are {played.start} to {played.stop - 1}, not {safe_repr(number)}."
            )
        return int(number)

    def to_dict(self) -> dict[str, Any]:
        """Return each attribute and property, but for `rows`, as plain data for `json.dumps`."""
        names = ["rules_name", "seed", "games", "planned", "standings", "teams", "par"]
        names += ["mean_moves", "unfinished", "no_winner", "interrupted"]
        faults = [{"game": f.game, "culprit": f.culprit, "reason": f.reason} for f in self.faults]
        data = {name: to_json(getattr(self, name)) for name in names}
        return {"rules": list(map(str, self.rules.variants)), **data, "faults": faults}

    def _report(self) -> Report:
        return [
            *heading_lines(self, f"{self.games:,} games"),
            "",
            standings_table(self.teams or self.standings, "Team" if self.teams else "Bot"),
            "",
            f"Par is {self.par:.1%}. A game took {self.mean_moves:.1f} moves on average.",
            *trouble_lines(self),
            *interruption_lines(self),
        ]


class Totals:
    """The batches of one match so far."""

    def __init__(self, plan: Plan, keeps_rows: bool) -> None:
        self.plan, self._keeps_rows = plan, keeps_rows
        self.deals = self._moves = self._unfinished = self._no_winner = 0
        # The sums are kept for each bot, and then for each team that has partners.
        self._sides: list[tuple[int, ...]] = [(bot,) for bot in range(len(plan.bots))]
        self._sides += [team for team in plan.seating.teams if len(team) > 1]
        self._wins, self._books = [Sums()] * len(self._sides), [Sums()] * len(self._sides)
        self._faults: list[Fault] = []
        self._culprits: Counter[int | None] = Counter()
        self._rows: list[Row] = []
        self._checksums = array("I")

    def add(self, batch: Batch) -> None:
        """Count the next run of deals."""
        self.deals += len(batch.deals)
        self._moves += sum(batch.moves)
        self._unfinished += batch.unfinished
        self._no_winner += batch.no_winner
        for place, (first, *partners) in enumerate(self._sides):
            books = batch.books[first]
            for partner in partners:
                books = list(map(add, books, batch.books[partner]))
            self._wins[place] += Sums.of(batch.wins[first])
            self._books[place] += Sums.of(books)
        for fault in sorted(batch.faults, key=lambda fault: fault.game):
            self._culprits[fault.culprit] += 1
            capped = self._culprits[None]
            if (capped if fault.culprit is None else self._culprits.total() - capped) <= KEPT:
                self._faults.append(fault)
        self._rows += batch.rows if self._keeps_rows else ()
        self._checksums.extend(batch.checksums)

    def result(self) -> MatchResult:
        """Turn the totals into figures."""
        plan, players = self.plan, len(self.plan.bots)
        standings = []
        for side, wins, books in zip(self._sides, self._wins, self._books, strict=True):
            name = " + ".join(plan.names[bot] for bot in side)
            forfeits = sum(self._culprits[bot] for bot in side)
            standings.append(plan.standing(name, wins, books, forfeits, times=1))
        return MatchResult(
            plan.rules,
            plan.seed,
            self.deals * players,
            tuple(standings[:players]),
            tuple(standings[players:]),
            self._moves / max(1, self.deals * players),
            self._unfinished,
            self._no_winner,
            tuple(sorted(self._faults, key=lambda fault: fault.culprit is None)),
            self.deals < len(plan.deals),
            tuple(self._rows),
            plan,
            self._checksums,
        )


def heading_lines(result: MatchResult, played: str) -> list[str]:
    """Say what was played."""
    deals = result.games // len(result.standings)
    on_deals = "1 deal" if deals == 1 else f"{deals:,} deals"
    return [
        f"{played} on {on_deals}, seed {result.seed}",
        f"Rules: {printable(result.rules_name)}",
    ]


def interruption_lines(result: MatchResult) -> list[str]:
    """Say if a match was cut short."""
    line = f"Interrupted after {result.games:,} of {result.planned:,} games."
    return [line] if result.interrupted else []


def trouble_lines(result: MatchResult) -> list[str]:
    """Tell of forfeited and unfinished games, with the first of each that was kept."""
    first = {f.culprit: f" In game {f.game}, {f.reason}" for f in reversed(result.faults)}
    lines = [
        f"{row.bot} forfeited {row.forfeits:,} of the games.{first.get(place, '')}"
        for place, row in enumerate(result.standings)
        if row.forfeits
    ]
    return lines + unwon_lines([result], f"{first.get(None)}.")


def unwon_lines(results: Sequence[MatchResult], first_unfinished: str = "") -> list[str]:
    """Count the games that nobody won."""
    lines = []
    if count := sum(result.unfinished for result in results):
        lines.append(f"Unfinished, and won by nobody: {count:,} of the games.{first_unfinished}")
    if count := sum(result.no_winner for result in results):
        lines.append(f"Finished, and won by nobody: {count:,} of the games.")
    return lines
