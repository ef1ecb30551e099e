"""The kernel's `Odds`: bounds and chances for the hands that one seat can't see."""

import numpy as np

from gofish_rules.fast._layout import (
    CARDS,
    EVERYONE,
    RANKS,
    Game,
    compiled,
    count_of,
    inlined,
    member_of,
    size_of,
)
from gofish_rules.fast._memory import full_ranks
from gofish_rules.knowledge._odds import FITTING_PASSES

_BITS = (np.arange(128)[:, None] >> np.arange(8) & 1).astype(np.float64)


@compiled
def fit(game: Game, viewer: int) -> None:
    """Share out the cards that the viewer can't see among the other seats' slots and the pond."""
    live = _narrow(game, viewer)
    _weigh(game, viewer, live)
    for seat in range(game.players):
        _count_slots(game, seat, game.sizes[seat] * (seat != viewer))


@compiled
def _narrow(game: Game, viewer: int) -> int:
    """Narrow the slots, and count the cards that none is known to hold. Return their ranks."""
    for rank in range(RANKS):
        held = game.counts[viewer & 7, rank] = count_of(game.hands[viewer & 7], rank)
        game.free[rank] = 4 - game.booked[rank] - held
    for seat in range(game.players):
        if seat != viewer:
            full = full_ranks(game, seat)
            for index in range(game.sizes[seat]):
                slot = game.slots[seat, index]
                slot &= ~(full * (size_of(slot) > 1))
                game.narrowed[seat, index] = slot
                game.free[_lowest(slot)] -= size_of(slot) == 1
    live = 0
    for rank in range(RANKS):
        live |= (game.free[rank] > 0) << rank
    return live


@compiled
def _weigh(game: Game, viewer: int, live: int) -> None:
    """Weigh each rank so that the open slots and the pond use up its free cards."""
    game.rows[0], game.times[0], last = live, CARDS - game.drawn, 0
    for seat in range(game.players):
        for index in range(game.sizes[seat] * (seat != viewer)):
            slot = game.narrowed[seat, index]
            if size_of(slot) > 1:
                slot = game.narrowed[seat, index] = slot & live
                is_new = slot != game.rows[last]
                game.times[last + 1] = 0
                last = last + is_new & 63
                game.rows[last] = slot
                game.times[last] += 1
    for rank in range(RANKS):
        game.weights[rank] = game.free[rank]
    for _ in range(FITTING_PASSES * (live > 0)):
        for rank in range(RANKS):
            game.demand[rank] = 0.0
        for row in range(last + 1):
            mask = game.rows[row]
            pull = game.times[row] / _weight(game, mask)
            for rank in range(RANKS):
                game.demand[rank] += pull * _has(mask, rank)
        for rank in range(RANKS):
            demand = game.demand[rank]
            game.weights[rank] = game.free[rank] / (demand + (demand == 0))


@compiled
def _count_slots(game: Game, seat: int, size: int) -> None:
    seat &= 7
    for rank in range(RANKS):
        game.sure[seat, rank] = 0
        game.possible[seat, rank], game.extra[seat, rank], game.in_none[seat, rank] = 0, 0.0, 1.0
    for index in range(size):
        slot = game.narrowed[seat, index]
        if size_of(slot) == 1:
            game.sure[seat, _lowest(slot)] += 1
        elif slot:
            scale = 1 / _weight(game, slot)
            for rank in range(RANKS):
                share = game.weights[rank] * _has(slot, rank) * scale
                game.possible[seat, rank] += slot >> rank & 1
                game.extra[seat, rank] += share
                game.in_none[seat, rank] *= 1 - share


@inlined
def _lowest(mask: int) -> int:
    """Return the lowest rank in a mask, or 0 if it is empty."""
    return int(member_of(mask, 0) * (mask != 0))


@inlined
def _has(mask: int, rank: int) -> float:
    """Return 1.0 if the mask has the rank, and otherwise 0.0."""
    return float(_BITS[mask & 127, rank] if rank < 7 else _BITS[mask >> 7 & 127, rank - 7])


@inlined
def _weight(game: Game, mask: int) -> float:
    low = high = 0.0  # two sums are quicker than one twice as long
    for rank in range(7):
        low += game.weights[rank] * _has(mask, rank)
    for rank in range(7, RANKS):
        high += game.weights[rank] * _has(mask, rank)
    return low + high


@compiled
def work_out(game: Game, viewer: int, rank: int) -> None:
    """Fill in each seat's holding of one rank, and that of `EVERYONE`."""
    rank &= 15
    unseen = 4 - game.booked[rank] - game.counts[viewer & 7, rank]
    all_placed, all_expected, in_no_hand = 0, 0.0, 1.0
    for seat in range(game.players):
        placed, in_none = game.sure[seat, rank], game.in_none[seat, rank]
        expected = placed + game.extra[seat, rank]
        game.placed[seat], game.at_most[seat] = placed, placed + game.possible[seat, rank]
        game.expected[seat], game.in_no_slot[seat] = expected, in_none
        all_placed, all_expected = all_placed + placed, all_expected + expected
        in_no_hand *= in_none
    game.placed[EVERYONE], game.expected[EVERYONE] = all_placed, all_expected
    game.in_no_slot[EVERYONE] = in_no_hand
    game.loose = unseen - game.placed[EVERYONE]
    room, in_hands = 0, unseen - (CARDS - game.drawn)
    for seat in range(game.players):
        most = min(game.at_most[seat], game.placed[seat] + game.loose, game.book_size - 1)
        game.at_most[seat], room = most, room + most
    for seat in range(game.players):
        _bound(game, seat, in_hands - (room - game.at_most[seat]))
    game.at_most[EVERYONE] = min(room, unseen)
    _bound(game, EVERYONE, in_hands)


@inlined
def _bound(game: Game, seat: int, by_counting: int) -> None:
    least = game.at_least[seat] = max(game.placed[seat], by_counting)
    game.expected[seat] = min(max(game.expected[seat], float(least)), float(game.at_most[seat]))


@compiled
def chance(game: Game, seat: int, count: int) -> float:
    """Return the chance that a seat holds `count` or more of the rank last worked out."""
    seat &= 7
    if count <= game.at_least[seat]:
        return 1.0
    if count > game.at_most[seat]:
        return 0.0
    extra, needed = game.expected[seat] - game.placed[seat], count - game.placed[seat]
    estimate: float = extra
    if needed > 1 or game.at_most[seat] > count:
        each, ways, estimate = min(1.0, extra / game.loose), 1.0, 1.0
        for fewer in range(needed):
            estimate -= ways * _power(1 - each, game.loose - fewer)
            ways *= each * (game.loose - fewer) / (fewer + 1)
        if needed == 1:
            estimate = max(estimate, 1 - game.in_no_slot[seat])
    return min(max(estimate, 0.001), 0.999)


@inlined
def _power(base: float, exponent: int) -> float:
    """Return a power from 0 to 4, with no branch."""
    square = base * base
    odd, two, four = exponent & 1, exponent >> 1 & 1, exponent >> 2
    return (odd * base + (1 - odd)) * (two * square + four * square * square + (1 - two - four))
