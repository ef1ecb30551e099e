"""The kernel's `Odds`: bounds and chances for the hands that one seat can't see."""

from gofish_rules.fast._game import CARDS, EVERYONE, MEMBER, RANKS, SIZE, Game, compiled
from gofish_rules.fast._watch import full_ranks
from gofish_rules.knowledge._odds import FITTING_PASSES


@compiled
def fit(game: Game, viewer: int) -> None:
    """Narrow the other seats' slots, and weigh each rank so that they use up the unseen cards."""
    for rank in range(RANKS):
        game.free[rank] = 4 - game.booked[rank] - game.counts[viewer, rank]
    for seat in range(game.players):
        full = full_ranks(game, seat)
        for index in range(game.sizes[seat] * (seat != viewer)):
            slot = game.slots[seat, index]
            slot = game.narrowed[seat, index] = slot if SIZE[slot] == 1 else slot & ~full
            game.free[MEMBER[slot, 0]] -= SIZE[slot] == 1
    live = 0
    for rank in range(RANKS):
        game.weights[rank] = game.free[rank]
        live |= (game.free[rank] > 0) << rank

    game.rows[0], game.times[0], rows = live, CARDS - game.drawn, 1
    for seat in range(game.players):
        for index in range(game.sizes[seat] * (seat != viewer)):
            if SIZE[game.narrowed[seat, index]] > 1:
                game.narrowed[seat, index] &= live
                if game.narrowed[seat, index] != game.rows[rows - 1]:
                    game.rows[rows], game.times[rows] = game.narrowed[seat, index], 0
                    rows += 1
                game.times[rows - 1] += 1
    for _ in range(FITTING_PASSES * (live > 0)):
        for rank in range(RANKS):
            game.demand[rank] = 0.0
        for row in range(rows):
            pull = game.times[row] / _weight(game, game.rows[row])
            for rank in range(RANKS):
                game.demand[rank] += pull * (game.rows[row] >> rank & 1)
        for rank in range(RANKS):
            game.weights[rank] = game.free[rank] / game.demand[rank] if game.demand[rank] else 1.0
    for seat in range(game.players):
        for index in range(game.sizes[seat] * (seat != viewer)):
            if SIZE[game.narrowed[seat, index]] > 1:
                game.totals[seat, index] = _weight(game, game.narrowed[seat, index])


@compiled
def _weight(game: Game, mask: int) -> float:
    total = 0.0
    for rank in range(RANKS):
        total += game.weights[rank] * (mask >> rank & 1)
    return total


@compiled
def work_out(game: Game, viewer: int, rank: int) -> None:
    """Fill in each seat's holding of one rank, and that of `EVERYONE`."""
    unseen, bit = 4 - game.booked[rank] - game.counts[viewer, rank], 1 << rank
    game.placed[EVERYONE], game.expected[EVERYONE], game.in_no_slot[EVERYONE] = 0, 0.0, 1.0
    for seat in range(game.players):
        placed, possible, extra, in_no_slot = 0, 0, 0.0, 1.0
        for index in range(game.sizes[seat] * (seat != viewer)):
            slot = game.narrowed[seat, index]
            if slot == bit:
                placed += 1
            elif slot & bit:
                share = game.weights[rank] / game.totals[seat, index]
                possible, extra, in_no_slot = possible + 1, extra + share, in_no_slot * (1 - share)
        game.placed[seat], game.at_most[seat] = placed, placed + possible
        game.expected[seat], game.in_no_slot[seat] = placed + extra, in_no_slot
        game.placed[EVERYONE] += placed
        game.expected[EVERYONE] += placed + extra
        game.in_no_slot[EVERYONE] *= in_no_slot
    game.loose = unseen - game.placed[EVERYONE]
    room, in_hands = 0, unseen - (CARDS - game.drawn)
    for seat in range(game.players):
        most = min(game.at_most[seat], game.placed[seat] + game.loose, game.book_size - 1)
        game.at_most[seat], room = most, room + most
    for seat in range(game.players):
        _bound(game, seat, in_hands - (room - game.at_most[seat]))
    game.at_most[EVERYONE] = min(room, unseen)
    _bound(game, EVERYONE, in_hands)


@compiled
def _bound(game: Game, seat: int, by_counting: int) -> None:
    game.at_least[seat] = max(game.placed[seat], by_counting)
    game.expected[seat] = min(max(game.expected[seat], game.at_least[seat]), game.at_most[seat])


@compiled
def chance(game: Game, seat: int, count: int) -> float:
    """Return the chance that a seat holds `count` or more of the rank last worked out."""
    if count <= game.at_least[seat]:
        return 1.0
    if count > game.at_most[seat]:
        return 0.0
    extra, needed = game.expected[seat] - game.placed[seat], count - game.placed[seat]
    estimate: float = extra
    if needed > 1 or game.at_most[seat] > count:
        each, ways, estimate = min(1.0, extra / game.loose), 1.0, 1.0
        for n in range(needed):
            estimate -= ways * each**n * (1 - each) ** (game.loose - n)
            ways *= (game.loose - n) / (n + 1)
        if needed == 1:
            estimate = max(estimate, 1 - game.in_no_slot[seat])
    return min(max(estimate, 0.001), 0.999)
