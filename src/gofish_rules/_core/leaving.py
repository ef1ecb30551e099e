"""A player who leaves the game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gofish_rules._values import events

if TYPE_CHECKING:
    from gofish_rules._core.turn import Turn


def leave(turn: Turn, seat: int) -> None:
    """Take a seat out of the game."""
    draft = turn.draft
    draft.left = tuple(sorted([*draft.left, seat]))
    draft.log_public(events.Left(seat))
    if seat == draft.turn or any(decision.player == seat for decision in draft.decisions):
        draft.decisions = ()
    turn.hooks.gofish_leave(turn.table, seat)
    keep_out(turn)


def keep_out(turn: Turn) -> bool:
    """Take the turn, decisions and cards from those who have left, whatever a rule gave them.

    Returns:
        Whether any cards moved.
    """
    draft = turn.draft
    draft.decisions = tuple(d for d in draft.decisions if d.player not in draft.left)
    while draft.turn in draft.left:
        draft.pass_turn((draft.turn + 1) % len(draft.hands))
    holders = [seat for seat in draft.left if draft.hands[seat]]
    for seat in holders:
        turn.put_back(seat, draft.hands[seat], face_up=False)
        draft.shuffle_pond()
    return bool(holders)
