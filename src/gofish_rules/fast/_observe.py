"""A seat's observation and action mask, compiled. Tests hold them to `learning._observer`."""

from gofish_rules.fast import _odds as odds
from gofish_rules.fast._game import CARDS, RANKS, Array, Game, compiled, inlined, targets

_PER_SEAT = 4 * RANKS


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
        allowed = ranks if offsets >> offset & 1 else 0
        for rank in range(RANKS):
            mask[offset * RANKS + rank] = allowed >> rank & 1


@compiled
def write_observation(game: Game, me: int, to_act: int, with_odds: bool, out: Array) -> None:
    for offset in range(game.players):
        seat, size = seat_at(game, me, offset), 0
        for rank in range(16):
            size += game.counts[seat, rank]
        start = offset * _PER_SEAT
        for rank in range(RANKS):
            at = start + 4 * rank
            if offset == 0:
                out[at], out[at + 1] = game.counts[seat, rank], game.shown[seat, rank]
                out[at + 2] = game.booked[rank]
            else:
                since = min(size, game.draws[seat] - game.lacked_at[seat, rank])
                out[at], out[at + 1] = game.shown[seat, rank], since
                out[at + 2] = (since | game.shown[seat, rank]) == 0
            out[at + 3] = 0
        if game.last_ask[seat] >= 0:
            out[start + 4 * game.last_ask[seat] + 3] = 1
        at = game.players * _PER_SEAT + 4 * offset
        out[at], out[at + 1] = size, game.scores[seat]
        out[at + 2], out[at + 3] = offset == 0, seat == to_act
    out[game.players * (_PER_SEAT + 4)] = CARDS - game.drawn
    if with_odds:
        _write_odds(game, me, out)


@compiled
def _write_odds(game: Game, me: int, out: Array) -> None:
    """Replace the entries in which `odds` differs from `basic`."""
    odds.fit(game, me)
    for rank in range(RANKS):
        told = 0
        for index in range(game.sizes[me]):
            told += game.slots[me, index] == 1 << rank
        out[4 * rank + 1] = told
        odds.work_out(game, me, rank)
        for offset in range(1, game.players):
            seat, at = seat_at(game, me, offset), offset * _PER_SEAT + 4 * rank
            out[at], out[at + 1] = game.at_least[seat], game.at_most[seat]
            out[at + 2] = odds.chance(game, seat, 1)
