"""One match's plan."""

from collections.abc import Sequence
from functools import cached_property

import attrs

from gofish_rules._catalog.bots import BotFactory
from gofish_rules._core.rules import Rules
from gofish_rules.arena._seating import Seating, seating_of
from gofish_rules.arena._tally import Fault, Row, whole_win

_COLUMNS = ("game", "deal", "seat", "bot", "score", "win_share", "moves", "fault")


@attrs.frozen(slots=False)
class Plan:
    """All that decides a match's games. It is what another process is sent.

    Attributes:
        wants_rows: Whether a row is wanted for each seat in each game.
        fast: Whether the kernel plays them, and not the engine.
        is_isolated: Whether each bot runs in a process of its own.
    """

    bots: tuple[BotFactory, ...]
    rules: Rules
    rules_name: str
    seed: str
    deals: range
    max_moves: int
    time_limit: float | None
    wants_rows: bool
    fast: bool
    is_isolated: bool

    @cached_property
    def seating(self) -> Seating:
        return seating_of(self.rules, len(self.bots), self.seed)

    @cached_property
    def names(self) -> list[str]:
        return distinct_names([bot.name for bot in self.bots])

    @property
    def games(self) -> range:
        return range(self.deals.start * len(self.bots), self.deals.stop * len(self.bots))

    def capped(self, game: int) -> Fault:
        return Fault(game, None, f"it was stopped after {self.max_moves:,} moves")

    def rows(
        self,
        game: int,
        seated: list[int],
        scores: list[int],
        points: list[int],
        moves: int,
        fault: Fault | None,
    ) -> list[Row]:
        """Return one game's rows. The lists are by seat."""
        players, rows = len(seated), []
        for seat, bot in enumerate(seated):
            reason = fault.reason if fault and fault.culprit in (bot, None) else None
            share = points[seat] / whole_win(players)
            cells = game, game // players, seat, self.names[bot], scores[seat], share, moves, reason
            rows.append(dict(zip(_COLUMNS, cells, strict=True)))
        return rows


def distinct_names(names: Sequence[str]) -> list[str]:
    """Tell repeated names apart: `listener`, `listener (2)`."""
    distinct: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in distinct:
            number += 1
            candidate = f"{name} ({number})"
        distinct.append(candidate)
    return distinct
