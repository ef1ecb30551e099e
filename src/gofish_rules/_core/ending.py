"""Scores, and the end of a game: when it comes, and who has won."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gofish_rules._core.draft import Draft
from gofish_rules._core.hooks import Hooks
from gofish_rules._core.state import State
from gofish_rules._core.table import Table
from gofish_rules._values import events

_HELD_END = "gofish.end"
"""The note that keeps a rule's ending while it is held back, since its cause may pass."""


class End(NamedTuple):
    """Why a game is over, the rule that said so if one did, and any winners that were named."""

    reason: events.EndReason
    rule: str | None = None
    named: tuple[int, ...] = ()


def scores(draft: Draft, table: Table) -> tuple[int, ...]:
    """Return each seat's score: the books and bonuses of its team."""
    prepared, points = draft.prepared, [0] * len(draft.hands)
    values, has_values = draft.deck.book_values, Hooks.gofish_book_value in prepared.implemented
    for book in draft.books:
        points[book.owner] += values.get(book.rank, 1) if has_values else 1
    if Hooks.gofish_bonus in prepared.implemented:
        for seat in range(len(points)):
            points[seat] += prepared.hooks.gofish_bonus(table, seat) or 0
    if Hooks.gofish_teams in prepared.implemented:
        by_team: Counter[int] = Counter()
        for team, own in zip(table.teams, points, strict=True):
            by_team[team] += own
        points = [by_team[team] for team in table.teams]
    return tuple(points)


def find(draft: Draft, table: Table) -> End | None:
    """Return why the game is over, if it is."""
    if draft.left:
        playing = _playing(table, range(table.players))
        if len(playing) == 1 or _teams(table, playing) == 1 < len(set(table.teams)):
            return End("others-left", named=playing)
    if draft.notes and (held := draft.recall(_HELD_END)):
        return End("rule", *held)

    end, named = _standard_end(draft), list[int]()
    for name, rule in draft.prepared.dispatch.each(Hooks.gofish_ending):
        answer = rule.gofish_ending(table)
        if answer is True:
            end = end or End("rule", name)
        elif answer:  # a rule that names the winners is the better reason
            end = end if named else End("rule", name)
            named += answer
    return end and End(end.reason, end.rule, tuple(named))


def _standard_end(draft: Draft) -> End | None:
    if not draft.pond and not any(draft.hands):
        return End("no-cards")
    if draft.deck.has_leftovers and not draft.rules.find_book(draft.in_play()):
        return End("no-books")
    return None


def is_held_back(draft: Draft, table: Table, end: End) -> bool:
    """Return whether a rule still has a decision to put. Any other decision is dropped."""
    dispatch = draft.prepared.dispatch
    holders = dispatch.implementers[Hooks.gofish_before_end]
    if end.reason == "others-left" or not holders:
        return False
    draft.decisions = tuple(d for d in draft.decisions if dispatch.owners[type(d)] in holders)
    if not draft.decisions:
        draft.hooks.gofish_before_end(table)
        draft.decisions = tuple(d for d in draft.decisions if d.player not in draft.left)
    if draft.decisions and end.reason == "rule":
        draft.remember(_HELD_END, (end.rule, end.named), None)
    return bool(draft.decisions)


def finish(draft: Draft, table: Table, end: End) -> State:
    """Pick the winners, and return the last state."""
    winners = _with_partners(table, end.named)
    winners = winners or _with_partners(table, draft.hooks.gofish_winners(table) or ())
    draft.scores = scores(draft, table)
    if not winners:
        playing = _playing(table, range(table.players))
        best = max(draft.scores[seat] for seat in playing)
        winners = tuple(seat for seat in playing if draft.scores[seat] == best)
    for _, rule in draft.prepared.dispatch.each(Hooks.gofish_tie_break):
        if _teams(table, winners) > 1:
            winners = _with_partners(table, rule.gofish_tie_break(table, winners) or winners)
            draft.scores = scores(draft, table)
    draft.decisions = ()
    draft.public.append(events.Ended(winners, draft.scores, end.reason, end.rule))
    return draft.freeze(None, (), winners)


def _playing(table: Table, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat not in table.left)


def _teams(table: Table, seats: Iterable[int]) -> int:
    return len({table.teams[seat] for seat in seats})


def _with_partners(table: Table, seats: Iterable[int]) -> tuple[int, ...]:
    """Return the seats that are still playing in the teams of these seats."""
    teams = {table.teams[seat] for seat in seats}
    return _playing(table, (seat for seat, team in enumerate(table.teams) if team in teams))
