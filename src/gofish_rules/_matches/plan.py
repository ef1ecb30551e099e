"""The arguments that decide a match's games."""

import os
from collections.abc import Sequence
from functools import cached_property

import attrs

from gofish_rules._catalog.catalog import Catalog
from gofish_rules._core.chance import seed_text
from gofish_rules._core.rules import Rules
from gofish_rules._core.setup import rules_or_standard
from gofish_rules._matches.entrants import BotSpec, Entrant, entrants
from gofish_rules._matches.seating import Seating, seating_of
from gofish_rules._matches.tally import Fault
from gofish_rules._values.arguments import counted


@attrs.frozen(slots=False)
class Plan:
    """All that decides a match's games."""

    bots: tuple[Entrant, ...]
    rules: Rules
    seed: str
    max_moves: int

    @cached_property
    def seating(self) -> Seating:
        return seating_of(self.rules, len(self.bots), self.seed)

    def capped(self, game: int) -> Fault:
        return Fault(game, None, f"it was stopped after {self.max_moves:,} moves")


def plan_of(
    bots: Sequence[BotSpec],
    rules: Rules | None,
    seed: int | str | None,
    max_moves: int,
    catalog: Catalog | None,
) -> Plan:
    """Check the arguments that decide a match's games."""
    rules = rules_or_standard(rules)
    plan = Plan(entrants(bots, catalog), rules, match_seed(seed), counted("max_moves", max_moves))
    rules.hand_sizes(len(plan.bots))
    return plan


def match_seed(seed: int | str | None) -> str:
    return seed_text(int.from_bytes(os.urandom(5)) if seed is None else seed)  # short, to retype
