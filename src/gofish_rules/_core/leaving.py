"""A player who leaves the game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gofish_rules._values import events

if TYPE_CHECKING:
    from gofish_rules._core.move import Turn


def leave(move: Turn, seat: int) -> None:
    """Take a seat out of the game."""
    move.left = tuple(sorted([*move.left, seat]))
    move.public.append(events.Left(seat))
    if seat == move.turn or any(decision.player == seat for decision in move.decisions):
        move.decisions = ()
    move.hooks.gofish_leave(move.table, seat)
    keep_out(move)


def keep_out(move: Turn) -> bool:
    """Take the turn, decisions and cards from those who have left, whatever a rule gave them.

    Returns:
        Whether any cards moved.
    """
    move.decisions = tuple(d for d in move.decisions if d.player not in move.left)
    while move.turn in move.left:
        move.pass_turn((move.turn + 1) % len(move.hands))
    holders = [seat for seat in move.left if move.hands[seat]]
    for seat in holders:
        move.put_back(seat, move.hands[seat], secret=True)
        move.shuffle_pond()
    return bool(holders)
