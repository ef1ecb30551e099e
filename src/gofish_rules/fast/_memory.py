"""What the table learns from each event: the kernel's `Memory`, `Heard` and `Slots`.

They depend on public events alone, so one copy serves every bot.
"""

from gofish_rules.fast._layout import (
    ANY_RANK,
    EVERYONE,
    RANKS,
    Game,
    compiled,
    inlined,
    member_of,
    size_of,
)


@compiled
def begin(game: Game) -> None:
    game.asks_since_book = game.careless = 0
    for seat in range(game.players):
        game.holds[seat] = game.lacks[seat] = game.draws[seat] = 0
        game.last_ask[seat] = -1
        for rank in range(16):
            game.shown[seat, rank], game.lacked_at[seat, rank] = 0, -game.hand_sizes[seat]
        if game.counting:
            game.sizes[seat] = game.gained[seat] = game.hand_sizes[seat]
            for index in range(game.sizes[seat]):
                game.slots[seat, index] = ANY_RANK
            for rank in range(RANKS):
                game.repeats[seat, rank], game.passed_up[seat, rank] = 0, -1


@inlined
def asked(game: Game, seat: int, target: int, rank: int) -> None:
    if game.counting:
        _count_ask(game, seat, target, rank)
    game.asks_since_book += 1
    game.last_ask[seat] = rank
    game.shown[seat, rank] += game.shown[seat, rank] == 0
    game.holds[seat] |= 1 << rank
    game.lacks[seat] &= ~(1 << rank)
    game.learnt[seat, rank] = game.asks


@compiled
def _count_ask(game: Game, seat: int, target: int, rank: int) -> None:
    seat, target, rank = seat & 7, target & 7, rank & 15
    if game.players == 2:  # asking everyone is then asking the other
        target = 1 - seat
    if target != EVERYONE:
        game.careless |= (game.lacks[target] >> rank & 1) << seat
    known = known_there = 0
    for other in range(game.players):
        if other != seat:
            known |= game.holds[other]
            if target in (other, EVERYONE):
                known_there |= game.holds[other]
    if not known_there >> rank & 1:
        game.careless |= (known >> rank & 1) << seat
        for nth in range(size_of(known)):
            game.passed_up[seat, member_of(known, nth)] = game.draws[seat]
    game.repeats[seat, rank] += 1
    _identify(game, seat, rank)
    for other in range(game.players):
        if game.gained[other] or other == seat:
            full = full_ranks(game, other)
            if full:
                for index in range(game.sizes[other]):
                    slot = game.slots[other, index]
                    game.slots[other, index] = slot & ~(full * (size_of(slot) > 1))
            game.gained[other] = 0


@inlined
def answered(game: Game, seat: int, asker: int, rank: int, count: int) -> None:
    """`seat` handed over `count` cards, or with none refused."""
    game.holds[seat] &= ~(1 << rank)
    game.lacks[seat] |= 1 << rank
    game.learnt[seat, rank] = game.asks
    game.shown[seat, rank], game.lacked_at[seat, rank] = 0, game.draws[seat]
    game.shown[asker, rank] += count
    if game.counting:
        _count_answer(game, seat, asker, rank, count)


@compiled
def _count_answer(game: Game, seat: int, asker: int, rank: int, count: int) -> None:
    game.repeats[seat, rank] = 0
    _remove(game, seat, rank, count, True)
    for _ in range(count):
        _add(game, asker, 1 << rank)


@inlined
def drew(game: Game, seat: int, could_be: int) -> None:
    game.draws[seat] += 1
    game.lacks[seat] = game.asks_since_book = 0
    if size_of(could_be) == 1:
        game.shown[seat, size_of(could_be - 1)] += 1
    if game.counting:
        _add(game, seat, could_be)


@compiled
def booked(game: Game, seat: int, rank: int, from_pond: bool) -> None:
    game.holds[seat] &= ~(1 << rank)
    game.shown[seat, rank] = max(0, game.shown[seat, rank] - game.book_size)
    game.asks_since_book = 0
    if game.counting:
        game.repeats[seat, rank] = 0
        none_left = game.gained[seat] == 1
        if none_left and from_pond:
            game.slots[seat, game.sizes[seat] - 1] &= 1 << rank
        _remove(game, seat, rank, game.book_size, none_left)


@compiled
def full_ranks(game: Game, seat: int) -> int:
    """Return the ranks of which the seat is known to hold a book but for one card."""
    once = twice = thrice = 0
    for index in range(game.sizes[seat]):
        slot = game.slots[seat & 7, index]
        sure = slot * (size_of(slot) == 1)
        once, twice, thrice = once | sure, twice | once & sure, thrice | twice & sure
    return once if game.book_size == 2 else thrice


@compiled
def _add(game: Game, seat: int, slot: int) -> None:
    game.slots[seat, game.sizes[seat]] = slot
    game.sizes[seat] += 1
    game.gained[seat] += 1


@compiled
def _remove(game: Game, seat: int, rank: int, count: int, none_left: bool) -> None:
    seat &= 7
    for _ in range(count):
        for index in range(_identify(game, seat, rank) & 63, game.sizes[seat] - 1):
            game.slots[seat, index] = game.slots[seat, index + 1]
        game.sizes[seat] -= 1
    if none_left:
        for index in range(game.sizes[seat]):
            game.slots[seat, index] &= ~(1 << rank)


@compiled
def _identify(game: Game, seat: int, rank: int) -> int:
    """Put the rank in the narrowest slot that fits, widen the others, and return its index."""
    seat, best = seat & 7, 31 << 6
    for index in range(game.sizes[seat]):
        slot = game.slots[seat, index]
        best = min(best, (size_of(slot) + 16 * (~slot >> rank & 1)) << 6 | index)
    chosen = best & 63
    was = game.slots[seat, chosen]
    for index in range(game.sizes[seat]):
        game.slots[seat, index] |= was & -(game.slots[seat, index] >> rank & 1)
    game.slots[seat, chosen] = 1 << rank
    return chosen
