"""Go Fish, compiled. The engine defines the rules, and tests hold this to it move by move."""

import numpy as np

from gofish_rules.fast import _bots as bots
from gofish_rules.fast import _memory as memory
from gofish_rules.fast._compile import EntryPoint
from gofish_rules.fast._expert import expert
from gofish_rules.fast._layout import (
    ANY_RANK,
    CARDS,
    EVERYONE,
    FORGETFUL,
    LISTENER,
    RANKS,
    Array,
    Game,
    compiled,
    count_of,
    inlined,
    shuffle,
    start_stream,
)

_ONE_OF_EACH = int("1" * RANKS, 16)


@inlined
def choose(game: Game, seat: int) -> int:
    seat &= 7
    if game.bots[seat] == FORGETFUL or bots.is_stalled(game):
        ask = bots.forgetful(game, seat)
    elif game.bots[seat] == LISTENER:
        ask = bots.listener(game, seat)
    else:
        ask = expert(game, seat)
    return ask


@compiled
def deal(game: Game) -> int:
    """Shuffle, deal and lay books. Return the seat to act, or -1 if the game is over."""
    shuffle(game)
    game.drawn = game.asks = game.holders = 0
    for rank in range(RANKS):
        game.booked[rank] = 0
    if game.listening:
        memory.begin(game)
    for seat in range(game.players):
        hand = ranks = 0
        for place in range(game.drawn, game.drawn + game.hand_sizes[seat]):
            card = game.deck[place & 63] & 15
            hand, ranks = hand + (1 << 4 * card), ranks | 1 << card
        game.drawn += game.hand_sizes[seat]
        game.hands[seat], game.ranks[seat], game.scores[seat] = hand, ranks, 0
        game.holders |= (ranks != 0) << seat
        if hand & _ONE_OF_EACH * (8 - game.book_size):  # 4 finds fours, and 6 finds pairs too
            for rank in range(RANKS):
                _lay_books(game, seat, rank, False, game.listening)
    return _next_to_act(game, 0, game.listening)


@inlined
def play(game: Game, seat: int, ask: int) -> int:
    """Play a packed ask. Return the seat to act, or -1 if the game is over."""
    return _play(game, seat, ask, game.listening)


@compiled
def _play_two_at_random(one: Game, seat: int, other: Game, other_seat: int, cap: int) -> None:
    """Finish two games between forgetful bots, with no memory to update.

    Each ask depends on the one before, so interleaving two games keeps the processor busy.
    """
    while seat >= 0 and other_seat >= 0 and one.asks < cap:
        seat = _play(one, seat, bots.forgetful(one, seat), False)
        other_seat = _play(other, other_seat, bots.forgetful(other, other_seat), False)
    _play_at_random(one, seat, cap)
    _play_at_random(other, other_seat, cap)


@compiled
def _play_at_random(game: Game, seat: int, cap: int) -> None:
    while seat >= 0 and game.asks < cap:
        seat = _play(game, seat, bots.forgetful(game, seat), False)


@inlined
def _play(game: Game, seat: int, ask: int, listening: bool) -> int:
    """Answer an ask, fish, lay books and pass the turn.

    Hits are handled by arithmetic and not by a branch, since a mispredicted branch costs as much
    as the whole ask.
    """
    seat, target, rank = seat & 7, ask >> 4 & 7, ask & 15
    game.asks += 1
    if listening:
        memory.asked(game, seat, target, rank)
    if target == EVERYONE:
        got = 0
        for other in range(game.players):
            if other != seat:
                got += _hand_over(game, other, seat, rank, listening)
    else:
        got = _hand_over(game, target, seat, rank, listening)

    drawn = game.drawn
    card, fished = game.deck[drawn & 63] & 15, (got == 0) & (drawn < CARDS)
    game.drawn = drawn + fished
    again = (got > 0) | (fished & game.lucky & (card == rank))
    if listening and fished:
        memory.drew(game, seat, 1 << rank if again else ANY_RANK & ~(game.lucky << rank))
    rank ^= (rank ^ card) & -np.int64(fished)  # the card, if one was fished
    if _gain(game, seat, rank, got + fished) >= game.book_size:
        _lay_books(game, seat, rank, fished, listening)
    return _next_to_act(game, _to_the_left(game, seat, 1 - again), listening)


@inlined
def _to_the_left(game: Game, seat: int, places: int) -> int:
    """Return the same seat for 0 places, or the next for 1."""
    return int((seat + places) * (seat + places != game.players) & 7)


@inlined
def _top_card(game: Game) -> int:
    game.drawn += 1
    return int(game.deck[game.drawn - 1 & 63] & 15)


@inlined
def _gain(game: Game, seat: int, rank: int, count: int) -> int:
    """Add cards to a hand that then has the rank, and return how many of it there are."""
    hand = game.hands[seat] = game.hands[seat] + (count << 4 * rank)
    game.ranks[seat] |= 1 << rank
    return count_of(hand, rank)


@inlined
def _drop_rank(game: Game, seat: int, rank: int) -> None:
    left = game.ranks[seat] & ~(1 << rank)
    game.hands[seat] &= ~(15 << 4 * rank)
    game.ranks[seat] = left
    game.holders &= ~((left == 0) << seat)


@inlined
def _hand_over(game: Game, seat: int, asker: int, rank: int, listening: bool) -> int:
    count = count_of(game.hands[seat], rank)
    _drop_rank(game, seat, rank)
    if listening:
        memory.answered(game, seat, asker, rank, count)
    return count


@inlined
def _lay_books(game: Game, seat: int, rank: int, fished: bool, listening: bool) -> None:
    while count_of(game.hands[seat], rank) >= game.book_size:
        game.hands[seat] -= game.book_size << 4 * rank
        game.booked[rank] += game.book_size
        game.scores[seat] += 1
        if listening:
            memory.booked(game, seat, rank, fished)
    if count_of(game.hands[seat], rank) == 0:
        _drop_rank(game, seat, rank)


@inlined
def _next_to_act(game: Game, seat: int, listening: bool) -> int:
    """Refill or skip, from this seat on."""
    if game.ranks[seat] == 0:
        if game.drawn < CARDS:
            _gain(game, seat, _top_card(game), 1)
            game.holders |= 1 << seat
            if listening:
                memory.drew(game, seat, ANY_RANK)
        elif game.holders == 0:
            seat = -1
        else:
            while game.ranks[seat] == 0:
                seat = _to_the_left(game, seat, 1)
    return seat


@inlined
def _begin(game: Game, keys: Array, dealt: int, number: int) -> int:
    """Make a numbered deal, and seed the bots by the game's number. Return the seat to act."""
    start_stream(game, keys[0], dealt)
    seat = deal(game)
    start_stream(game, keys[1], number)
    return seat


@inlined
def _write_result(game: Game, row: int, scores: Array, asks: Array) -> None:
    for seat in range(game.players & 7):
        scores[row, seat] = game.scores[seat]
    asks[row] = game.asks


@EntryPoint
def play_games(
    games: Array,
    keys: Array,
    first: int,
    deals: Array,
    orders: Array,
    max_moves: int,
    scores: Array,
    asks: Array,
    record: Array,
) -> None:
    """Play the games numbered from `first`, one for each of `deals` and each row of `orders`.

    `games` has three records: the first lists the bots, and the others are played on.
    `record` gets as many of each game's packed asks as it has columns.
    """
    listed, game, second = games[0], games[1], games[2]
    if not listed.listening and not record.shape[1]:
        for row in range(0, len(asks), 2):
            next_row = min(row + 1, len(asks) - 1)  # an odd game out is played twice
            seat = _begin(game, keys, deals[row], first + row)
            second_seat = _begin(second, keys, deals[next_row], first + next_row)
            _play_two_at_random(game, seat, second, second_seat, max_moves)
            _write_result(game, row, scores, asks)
            _write_result(second, next_row, scores, asks)
        return
    for row in range(len(asks)):
        for seat in range(game.players & 7):
            game.bots[seat] = listed.bots[orders[row, seat]]
            game.spans[seat] = listed.spans[orders[row, seat]]
        seat = _begin(game, keys, deals[row], first + row)
        while seat >= 0 and game.asks < max_moves:
            ask = choose(game, seat)
            if game.asks < record.shape[1]:
                record[row, game.asks] = ask
            seat = play(game, seat, ask)
        _write_result(game, row, scores, asks)
