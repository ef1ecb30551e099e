"""What a match found."""

from functools import reduce
from typing import Any

import attrs

from gofish_rules._core.rules import Rules
from gofish_rules._core.state import State
from gofish_rules._core.turn import apply
from gofish_rules._matches.deals import deal
from gofish_rules._matches.entrants import numbered
from gofish_rules._matches.games import Player
from gofish_rules._matches.plan import Plan
from gofish_rules._matches.tally import Estimate, Fault, Tally, whole_win
from gofish_rules._values.errors import RulesError, safe_repr
from gofish_rules._values.plain import is_whole, plain


@attrs.frozen
class Standing:
    """How one bot did, in every seat in turn.

    Attributes:
        bot: Its name, numbered if it plays more than once.
        win_share: Its share of the wins, from 0 to 1, with ties split.
        books: Its books a game.
        forfeits: How many games it lost by raising, or by choosing an illegal action.
    """

    bot: str
    win_share: Estimate
    books: Estimate
    forfeits: int


@attrs.frozen
class MatchResult:
    """The figures of a match. `str(result)` is a table of them.

    Attributes:
        rules: The rules played.
        seed: The seed, which repeats the match.
        games: How many games were played: each deal once for each seat.
        standings: A row for each bot, in the order given.
        mean_moves: The mean length of a game.
        unfinished: How many games hit the move cap. Nobody won those.
        faults: The first 20 forfeited games, and the first 20 unfinished ones.
        interrupted: Whether Ctrl-C cut the match short.
    """

    rules: Rules
    seed: str
    games: int
    standings: tuple[Standing, ...]
    mean_moves: float
    unfinished: int
    faults: tuple[Fault, ...]
    interrupted: bool
    _plan: Plan = attrs.field(eq=False, repr=False)
    _player: Player = attrs.field(eq=False, repr=False)

    @property
    def par(self) -> float:
        """Each bot's win share if all were equal: the finished games, split evenly."""
        return (1 - self.unfinished / max(1, self.games)) / len(self.standings)

    def seating(self, number: int) -> tuple[int, ...]:
        """Return who sat in each seat of one game, as places in `standings`."""
        return self._plan.seating.of_game(number)

    def game(self, number: int) -> State:
        """Return the last state of one game, counted from 0, to `replay` or `save`.

        Its seat `s` had the bot `standings[(s + number) % len(standings)]`. A forfeited game in
        `faults` comes from its record. Any other is played again, which gives the same game if
        the bots take their randomness from `rng`.
        """
        if not is_whole(number) or not 0 <= number < self.games:
            raise RulesError(f"The games are 0 to {self.games - 1}, not {safe_repr(number)}.")
        players = len(self.standings)
        for fault in self.faults:
            if fault.game == number and fault.culprit is not None:
                start = deal(self.rules, players, self.seed, number // players)
                return reduce(apply, fault.actions, start)
        return self._player.game(int(number))

    def to_dict(self) -> dict[str, Any]:
        """Return the results as plain data for `json.dumps`."""
        return {
            "rules": [str(variant) for variant in self.rules.variants],
            "seed": self.seed,
            "games": self.games,
            "standings": plain(self.standings),
            "par": self.par,
            "mean_moves": self.mean_moves,
            "unfinished": self.unfinished,
            "faults": [
                {"game": f.game, "culprit": f.culprit, "reason": f.reason} for f in self.faults
            ],
            "interrupted": self.interrupted,
        }

    def __str__(self) -> str:
        deals = self.games // len(self.standings)
        width = max(3, *(len(standing.bot) for standing in self.standings))
        lines = [
            f"{self.games:,} games on {deals:,} deal{'s' * (deals != 1)}, seed {self.seed}",
            f"Rules: {self.rules}",
            "",
            f"{'Bot':{width}}    Wins    95% interval   Books    95% interval",
        ]
        for row in self.standings:
            wins, books = row.win_share, row.books
            lines.append(
                f"{row.bot:{width}}  {wins.mean:6.1%}  {f'{wins.low:.1%} to {wins.high:.1%}':>14}"
                f"  {books.mean:6.2f}  {f'{books.low:.2f} to {books.high:.2f}':>14}"
            )
        lines += [
            "",
            f"Par is {self.par:.1%}. A game took {self.mean_moves:.1f} moves on average.",
        ]
        return "\n".join([*lines, *self._troubles()])

    def _troubles(self) -> list[str]:
        lines = []
        for index, row in enumerate(self.standings):
            if row.forfeits:
                firsts = (
                    f"In game {f.game}, {f.reason}" for f in self.faults if f.culprit == index
                )
                lines.append(
                    f"{row.bot} forfeited {row.forfeits:,} of the games. {next(firsts, '')}"
                )
        if self.unfinished:
            first = next(fault for fault in self.faults if fault.culprit is None)
            lines.append(
                f"Unfinished, and won by nobody: {self.unfinished:,} of the games. "
                f"In game {first.game}, {first.reason}."
            )
        if self.interrupted:
            lines.append("Interrupted: these are the results so far.")
        return lines


def result_of(plan: Plan, player: Player, tally: Tally, interrupted: bool) -> MatchResult:
    """Turn totals into figures."""
    players, rules = len(plan.bots), plan.rules
    most_books = len(rules.deck) / min(map(rules.book_size, rules.groups))
    names = numbered([bot.name for bot in plan.bots])
    standings = tuple(
        Standing(
            names[bot],
            tally.wins[bot].estimate(tally.deals, players * whole_win(players), 1.0),
            tally.books[bot].estimate(tally.deals, players, most_books),
            tally.forfeits[bot],
        )
        for bot in range(players)
    )
    games = tally.deals * players
    return MatchResult(
        plan.rules,
        plan.seed,
        games,
        standings,
        tally.moves / max(1, games),
        tally.unfinished,
        tally.faults,
        interrupted,
        plan,
        player,
    )
