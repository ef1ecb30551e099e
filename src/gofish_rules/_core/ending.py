"""The end of a game: when it comes, and who has won."""

from typing import NamedTuple

from gofish_rules._core.draft import Draft
from gofish_rules._core.hooks import Hooks
from gofish_rules._core.state import State
from gofish_rules._core.table import Table
from gofish_rules._values import events


class End(NamedTuple):
    """Why a game is over, the rule that said so if one did, and any winners that rules named."""

    reason: events.EndReason
    rule: str | None = None
    named: tuple[int, ...] = ()


def find(draft: Draft, table: Table) -> End | None:
    """Return why the game is over, if it is."""
    end = None if draft.pond or any(draft.hands) else End("no-cards")
    if Hooks.gofish_ending in draft.prepared.implemented:
        for name, rule in draft.prepared.dispatch.each(Hooks.gofish_ending):
            answer = rule.gofish_ending(table)
            if answer is True:
                end = end or End("rule", name)
            elif answer and end and end.named:
                end = end._replace(named=(*end.named, *answer))
            elif answer:
                end = End("rule", name, tuple(answer))
    return end


def finish(draft: Draft, table: Table, end: End) -> State:
    """Pick the winners, and return the last state."""
    seats = end.named or draft.prepared.hooks.gofish_winners(table)
    draft.scores = scores = table.scores
    if seats is None:
        seats = [seat for seat, score in enumerate(scores) if score == max(scores)]
    winning_teams = {table.teams[seat] for seat in seats}
    winners = tuple(seat for seat, team in enumerate(table.teams) if team in winning_teams)
    draft.decisions = ()
    draft.log_public(events.Ended(winners, scores, end.reason, end.rule))
    return draft.freeze(None, (), winners)
