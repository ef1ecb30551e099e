"""Scores, and the end of a game: when it comes, and who has won."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import attrs

from gofish_rules._core.draft import Draft
from gofish_rules._core.hookspecs import Hooks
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
    if prepared.has_bonus:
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
    if draft.left and _only_one_side_remains(table):
        return End("others-left", named=_playing(table, range(table.players)))
    if draft.notes and (held := draft.recall(_HELD_END)):
        return End("rule", *held)

    if Hooks.gofish_ending not in draft.implemented:
        return _standard_end(draft)

    ended_by: list[str] = []
    named_by: list[str] = []
    named: tuple[int, ...] = ()
    for name, rule in draft.prepared.dispatch.each(Hooks.gofish_ending):
        answer = rule.gofish_ending(table)
        if answer is True:
            ended_by.append(name)
        elif answer and (seats := _playing(table, answer)):
            named_by.append(name)
            named += seats
    if named:
        return End("rule", named_by[0], named)
    return _standard_end(draft) or (End("rule", ended_by[0]) if ended_by else None)


def _only_one_side_remains(table: Table) -> bool:
    playing = _playing(table, range(table.players))
    had_rivals = len(set(table.teams)) > 1
    return len(playing) == 1 or (had_rivals and _teams(table, playing) == 1)


def _standard_end(draft: Draft) -> End | None:
    if not draft.pond and not any(draft.hands):
        return End("no-cards")
    if draft.deck.has_leftovers and not draft.rules.find_book(draft.in_play()):
        return End("no-books")
    return None


def call_last_decisions(draft: Draft, table: Table) -> None:
    """Let the rules put decisions, unless some of theirs are still open."""
    _drop_other_decisions(draft)
    if not draft.decisions:
        draft.hooks.gofish_before_end(table)


def is_held_back(draft: Draft, end: End) -> bool:
    """Return whether a decision must still be taken before this end."""
    _drop_other_decisions(draft)
    if draft.decisions and end.reason == "rule":
        draft.remember(_HELD_END, (end.rule, end.named), None)
    return bool(draft.decisions)


def _drop_other_decisions(draft: Draft) -> None:
    """Keep only the decisions of the rules that may hold the end back."""
    dispatch = draft.prepared.dispatch
    holders = dispatch.implementers[Hooks.gofish_before_end]
    draft.decisions = tuple(d for d in draft.decisions if dispatch.owners[type(d)] in holders)


def finish(draft: Draft, table: Table, end: End) -> State:
    """Pick the winners, and return the last state."""
    winners = _with_partners(table, end.named)
    playing = _playing(table, range(table.players))
    if not winners and (picked := draft.hooks.gofish_winners(table)):
        winners = _with_partners(table, picked) or playing  # it may have picked only leavers
    if not winners:
        points = scores(draft, table)
        best = max(points[seat] for seat in playing)
        winners = tuple(seat for seat in playing if points[seat] == best)
    for _, rule in draft.prepared.dispatch.each(Hooks.gofish_tie_break):
        if _teams(table, winners) > 1:
            winners = _with_partners(table, rule.gofish_tie_break(table, winners) or winners)
    draft.scores, draft.decisions = scores(draft, table), ()
    draft.public.append(events.Ended(winners, draft.scores, end.reason, end.rule))
    if draft.prepared.old_timing:
        return freeze_as_first_release(draft, table, None, winners)
    return draft.freeze(None, (), winners)


def freeze_as_first_release(
    draft: Draft, table: Table, to_act: int | None, winners: tuple[int, ...]
) -> State:
    """Copy the piles and only then score, as 0.1.0 did. What `gofish_bonus` moves is lost."""
    before = draft.freeze(to_act, (), winners)
    draft.scores = scores(draft, table)
    return attrs.evolve(
        draft.freeze(to_act, (), winners),
        hands=before.hands,
        pond=before.pond,
        books=before.books,
        out_of_play=before.out_of_play,
    )


def _playing(table: Table, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat not in table.left)


def _teams(table: Table, seats: Iterable[int]) -> int:
    return len({table.teams[seat] for seat in seats})


def _with_partners(table: Table, seats: Iterable[int]) -> tuple[int, ...]:
    """Return the seats that are still playing in the teams of these seats."""
    teams = {table.teams[seat] for seat in seats}
    return _playing(table, (seat for seat, team in enumerate(table.teams) if team in teams))
