"""The arguments that decide a match's games."""

import os
from functools import cached_property

import attrs

from gofish_rules._catalog.catalog import Catalog
from gofish_rules._core.chance import seed_text
from gofish_rules._core.rules import Rules, rules_or_standard
from gofish_rules._matches.entrants import BotSpecs, Entrant, entrants, numbered
from gofish_rules._matches.seating import Seating, seating_of
from gofish_rules._matches.tally import Fault, Row, whole_win
from gofish_rules._values.arguments import checked_count

COLUMNS = ("game", "deal", "seat", "bot", "score", "win_share", "moves", "fault")
"""The keys of a row."""


@attrs.frozen(slots=False)
class Plan:
    """All that decides a match's games, and whether a row is wanted for each seat in each."""

    bots: tuple[Entrant, ...]
    rules: Rules
    seed: str
    max_moves: int
    time_limit: float | None = None
    wants_rows: bool = False

    @cached_property
    def seating(self) -> Seating:
        return seating_of(self.rules, len(self.bots), self.seed)

    @cached_property
    def names(self) -> list[str]:
        return numbered([bot.name for bot in self.bots])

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
            rows.append(dict(zip(COLUMNS, cells, strict=True)))
        return rows


def plan_of(
    bots: BotSpecs,
    rules: Rules | None,
    seed: int | str | None,
    max_moves: int,
    catalog: Catalog | None,
) -> Plan:
    """Check the arguments of games whose bots run in this process."""
    rules = rules_or_standard(rules)
    plan = Plan(
        entrants(bots, catalog), rules, match_seed(seed), checked_count("max_moves", max_moves)
    )
    rules.hand_sizes(len(plan.bots))
    return plan


def match_seed(seed: int | str | None) -> str:
    """Return a seed as text. The default is random, and short enough to retype."""
    return seed_text(int.from_bytes(os.urandom(6)) if seed is None else seed)
