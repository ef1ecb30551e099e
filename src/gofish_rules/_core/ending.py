"""The end of a game: when it comes, and who has won."""

from collections.abc import Iterable
from typing import NamedTuple

from gofish_rules._core.draft import Draft
from gofish_rules._core.hookspecs import Hooks
from gofish_rules._values import events

_HELD_END = "gofish.end"
"""The note that records a rule's ending while decisions wait, as they may undo its cause."""


class End(NamedTuple):
    """Why a game is over, the rule that said so if one did, and any winners that were named."""

    reason: events.EndReason
    rule: str | None = None
    named: tuple[int, ...] = ()


def find(draft: Draft) -> End | None:
    """Return why the game is over, if it is."""
    if draft.left and _only_one_side_remains(draft):
        return End("others-left", named=_playing(draft, range(len(draft.hands))))
    if draft.notes and (held := draft.recall(_HELD_END)):
        return End("rule", *held)

    if Hooks.gofish_ending not in draft.implemented:
        return _standard_end(draft)

    ended_by: list[str] = []
    named_by: list[str] = []
    named: tuple[int, ...] = ()
    for name, rule in draft.plugins.each(Hooks.gofish_ending):
        answer = rule.gofish_ending(draft.table)
        if answer is True:
            ended_by.append(name)
        elif answer and (seats := _playing(draft, answer)):
            named_by.append(name)
            named += seats
    if named:
        return End("rule", named_by[0], named)
    return _standard_end(draft) or (End("rule", ended_by[0]) if ended_by else None)


def _only_one_side_remains(draft: Draft) -> bool:
    playing = _playing(draft, range(len(draft.hands)))
    had_rivals = len(set(draft.teams)) > 1
    return len(playing) == 1 or (had_rivals and _teams(draft, playing) == 1)


def _standard_end(draft: Draft) -> End | None:
    if not draft.pond and not any(draft.hands):
        return End("no-cards")
    if draft.deck.has_leftovers:
        cards = draft.in_play()
        if not draft.deck.full_groups(cards) and not draft.rules.find_book(cards):
            return End("no-books")
    return None


def hold_back(draft: Draft, end: End) -> None:
    """Record a rule's ending, so that it still counts once the open decisions are taken."""
    if end.reason == "rule":
        draft.remember(_HELD_END, (end.rule, end.named), None)


def winners_of(draft: Draft, end: End) -> tuple[int, ...]:
    """Return the seats that have won."""
    winners = _with_partners(draft, end.named)
    playing = _playing(draft, range(len(draft.hands)))
    if not winners and (picked := draft.hooks.gofish_winners(draft.table)) is not None:
        if not picked:
            return ()
        winners = _with_partners(draft, picked) or playing  # it may have picked only leavers
    if not winners:
        points = draft.count_scores(draft.table)
        best = max(points[seat] for seat in playing)
        winners = tuple(seat for seat in playing if points[seat] == best)
    for _, rule in draft.plugins.each(Hooks.gofish_tie_break):
        if _teams(draft, winners) > 1:
            winners = _with_partners(draft, rule.gofish_tie_break(draft.table, winners) or winners)
    return winners


def _playing(draft: Draft, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat not in draft.left)


def _teams(draft: Draft, seats: Iterable[int]) -> int:
    return len({draft.teams[seat] for seat in seats})


def _with_partners(draft: Draft, seats: Iterable[int]) -> tuple[int, ...]:
    """Return the seats that are still playing in the teams of these seats."""
    teams = {draft.teams[seat] for seat in seats}
    return _playing(draft, (seat for seat, team in enumerate(draft.teams) if team in teams))
