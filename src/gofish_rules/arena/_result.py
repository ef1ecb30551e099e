"""What a match found, as figures and as lines of text."""

from functools import reduce
from typing import Any

import attrs

from gofish_rules._catalog.lookup import short_name
from gofish_rules._core.deal import numbered_deal
from gofish_rules._core.move import apply
from gofish_rules._core.rules import Rules
from gofish_rules._core.state import State
from gofish_rules._values.arguments import checked_index
from gofish_rules._values.errors import PluginError, printable
from gofish_rules._values.plain import plain
from gofish_rules.arena._backends import play_again
from gofish_rules.arena._plan import Plan
from gofish_rules.arena._report import Report, Standings, as_html, as_text
from gofish_rules.arena._tally import Fault, Row, Standing, Tally, whole_win

INTERRUPTED = "Interrupted: these are the results so far."


class MatchStopped(PluginError):
    """A house rule or a worker failed during a match. The message gives the cause and the seed.

    Attributes:
        result: What `match`, `compare` or `round_robin` would return for the games so far.
    """

    def __init__(self, *args: object, result: Any = None) -> None:
        super().__init__(*args)
        self.result = result


@attrs.frozen
class MatchResult:
    """The figures of a match. `str(result)` is a table of them.

    Attributes:
        rules: The rules played.
        seed: The seed, which repeats the match.
        games: How many games were played: each deal once for each seat.
        standings: A row for each bot, in the order given.
        teams: A row for each team, named for its bots. It is empty if nobody has a partner.
        mean_moves: The mean length of a game.
        unfinished: How many games hit the move cap. Nobody won those.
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
    faults: tuple[Fault, ...]
    interrupted: bool
    rows: tuple[Row, ...] = attrs.field(hash=False, repr=False)
    _plan: Plan = attrs.field(eq=False, repr=False)
    _rules_as_typed: str | None = attrs.field(eq=False, repr=False)

    @property
    def par(self) -> float:
        """Each bot's or team's win share if all were equal: the finished games, split evenly."""
        return (1 - self.unfinished / max(1, self.games)) / len(self.teams or self.standings)

    @property
    def rules_name(self) -> str:
        """What reports call the rules: a preset such as `casual`, or else the house rules."""
        return self._rules_as_typed or short_name(self.rules)

    def seating(self, number: int) -> tuple[int, ...]:
        """Return, for each seat in one game, its bot's place in `standings`.

        Args:
            number: The game, counted from 0.

        Raises:
            RulesError: If there was no such game.
        """
        return self._plan.seating.of_game(checked_index(number, self.games, "games"))

    def game(self, number: int) -> State:
        """Return the last state of one game, to `replay` or `save`.

        A forfeited game in `faults` comes from its record. Any other is played again, which gives
        the same game if the bots take their randomness from `rng`.

        Args:
            number: The game, counted from 0.

        Raises:
            RulesError: If there was no such game.
        """
        number, players = checked_index(number, self.games, "games"), len(self.standings)
        for fault in self.faults:
            if fault.game == number and fault.culprit is not None:
                start = numbered_deal(self.rules, players, self.seed, number // players)
                return reduce(apply, fault.actions, start)
        return play_again(self._plan, number)[0]

    def to_dict(self) -> dict[str, Any]:
        """Return each attribute and property, but for `rows`, as plain data for `json.dumps`."""
        return {
            "rules": [str(variant) for variant in self.rules.variants],
            "rules_name": self.rules_name,
            "seed": self.seed,
            "games": self.games,
            "standings": plain(self.standings),
            "teams": plain(self.teams),
            "par": self.par,
            "mean_moves": self.mean_moves,
            "unfinished": self.unfinished,
            "faults": [
                {"game": f.game, "culprit": f.culprit, "reason": f.reason} for f in self.faults
            ],
            "interrupted": self.interrupted,
        }

    def __str__(self) -> str:
        return as_text(self._report())

    def _repr_html_(self) -> str:
        return as_html(self._report())

    def _report(self) -> Report:
        lines: Report = [
            *heading_lines(self, f"{self.games:,} games"),
            "",
            Standings(self.teams or self.standings, "Team" if self.teams else "Bot"),
            "",
            f"Par is {self.par:.1%}. A game took {self.mean_moves:.1f} moves on average.",
            *trouble_lines(self),
        ]
        if self.interrupted:
            lines.append(INTERRUPTED)
        return lines


def result_of(
    plan: Plan, tally: Tally, rows: list[Row], interrupted: bool, rules_name: str | None
) -> MatchResult:
    """Turn totals into figures."""
    deals = tally.deals
    players, most = len(plan.bots), most_books(plan.rules)
    standings = tuple(
        Standing(
            name,
            tally.wins[bot].estimate(deals, players * whole_win(players), 1.0),
            tally.books[bot].estimate(deals, players, most),
            tally.forfeits[bot],
        )
        for bot, name in enumerate(plan.names)
    )
    teams = tuple(
        Standing(
            " + ".join(plan.names[bot] for bot in team),
            standings[team[0]].win_share,
            books.estimate(deals, players, most),
            sum(tally.forfeits[bot] for bot in team),
        )
        for team, books in zip(plan.seating.teams, tally.team_books, strict=True)
        if len(team) > 1
    )
    games = deals * players
    return MatchResult(
        plan.rules,
        plan.seed,
        games,
        standings,
        teams,
        tally.moves / max(1, games),
        tally.unfinished,
        tally.faults,
        interrupted,
        tuple(rows[: games * players]),
        plan,
        rules_name,
    )


def partners_in(result: MatchResult) -> tuple[tuple[int, ...], ...]:
    """Return the bots of each team, as places in `standings`."""
    return result._plan.seating.teams


def most_books(rules: Rules) -> float:
    """Return a bound on the books of one game."""
    return len(rules.deck) / min(map(rules.book_size, rules.groups))


def heading_lines(result: MatchResult, played: str) -> list[str]:
    """Say what was played."""
    deals = result.games // len(result.standings)
    on_deals = "1 deal" if deals == 1 else f"{deals:,} deals"
    return [
        f"{played} on {on_deals}, seed {result.seed}",
        f"Rules: {printable(result.rules_name)}",
    ]


def trouble_lines(result: MatchResult) -> list[str]:
    """Tell of forfeited and unfinished games, with the first of each that was kept."""
    lines = []
    for index, row in enumerate(result.standings):
        if row.forfeits:
            lines.append(
                f"{row.bot} forfeited {row.forfeits:,} of the games.{_first(result, index)}"
            )
    if result.unfinished:
        lines.append(
            f"Unfinished, and won by nobody: {result.unfinished:,} of the games."
            f"{_first(result, None)}."
        )
    return lines


def _first(result: MatchResult, culprit: int | None) -> str:
    for fault in result.faults:
        if fault.culprit == culprit:
            return f" In game {fault.game}, {fault.reason}"
    return ""
