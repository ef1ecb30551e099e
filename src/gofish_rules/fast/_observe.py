"""A seat's observation and action mask, compiled. Tests hold them to `learning._observer`."""

import numpy as np

from gofish_rules.fast import _odds as odds
from gofish_rules.fast._layout import (
    CARDS,
    RANKS,
    Array,
    Game,
    compiled,
    count_of,
    inlined,
    member_of,
    size_of,
    targets,
)

_PER_SEAT = 4 * RANKS
_FLAG = np.array([0, 1], np.float32)  # a bool would be converted by a branch


@inlined
def seat_at(game: Game, seat: int, offset: int) -> int:
    """Return the seat that is `offset` places to the left."""
    return int(seat + offset - game.players if seat + offset >= game.players else seat + offset)


@inlined
def offsets_to_ask(game: Game, seat: int) -> int:
    """Return the offsets that a seat may ask, as a mask. Offset 0 asks everyone."""
    if game.everyone:
        return 1
    seats = targets(game, seat)
    return int((seats >> seat | seats << game.players - seat) & (1 << game.players) - 1)


@inlined
def write_mask(game: Game, offsets: int, ranks: int, mask: Array) -> None:
    for offset in range(game.players):
        allowed, start = ranks & -(offsets >> offset & 1), (offset & 7) * RANKS
        for rank in range(RANKS):
            mask[start + rank] = allowed >> rank & 1


@compiled
def write_observation(game: Game, me: int, to_act: int, with_odds: bool, out: Array) -> None:
    me, players = me & 7, game.players & 7
    hand = game.hands[me]
    for rank in range(RANKS):
        out[4 * rank], out[4 * rank + 1] = count_of(hand, rank), game.shown[me, rank]
        out[4 * rank + 2], out[4 * rank + 3] = game.booked[rank], 0
    for offset in range(players):
        seat, size, start = seat_at(game, me, offset) & 7, 0, (offset & 7) * _PER_SEAT
        for rank in range(RANKS):
            size += count_of(game.hands[seat], rank)
        if offset:
            draws = game.draws[seat]
            for rank in range(RANKS):
                shown, since = game.shown[seat, rank], min(size, draws - game.lacked_at[seat, rank])
                at = start + 4 * rank
                out[at], out[at + 1] = shown, since
                out[at + 2], out[at + 3] = _FLAG[np.int64(since | shown == 0)], 0
        last_ask = game.last_ask[seat]
        if last_ask >= 0:
            out[start + 4 * last_ask + 3] = 1
        at = players * _PER_SEAT + 4 * (offset & 7)
        out[at], out[at + 1] = size, game.scores[seat]
        out[at + 2], out[at + 3] = offset == 0, seat == to_act
    out[players * (_PER_SEAT + 4)] = CARDS - game.drawn
    if with_odds:
        _write_odds(game, me, out)


@compiled
def _write_odds(game: Game, me: int, out: Array) -> None:
    """Replace the entries in which `odds` differs from `basic`."""
    odds.fit(game, me)
    for rank in range(RANKS):
        out[4 * rank + 1] = 0
        odds.work_out(game, me, rank)
        for offset in range(1, game.players):
            seat, at = seat_at(game, me, offset) & 7, (offset & 7) * _PER_SEAT + 4 * rank
            out[at], out[at + 1] = game.at_least[seat], game.at_most[seat]
            out[at + 2] = odds.chance(game, seat, 1)
    for index in range(game.sizes[me]):
        slot = game.slots[me, index]
        out[4 * member_of(slot, 0) + 1] += size_of(slot) == 1
