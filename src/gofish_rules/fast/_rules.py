"""Go Fish, compiled. The engine defines the rules, and tests hold this to it move by move."""

import numpy as np

from gofish_rules.fast import _bots as bots
from gofish_rules.fast import _watch as watch
from gofish_rules.fast._compile import EntryPoint
from gofish_rules.fast._expert import expert
from gofish_rules.fast._game import (
    ANY_RANK,
    CARDS,
    EVERYONE,
    FORGETFUL,
    LISTENER,
    RANKS,
    Array,
    Game,
    below,
    compiled,
    inlined,
    start_stream,
)


@inlined
def choose(game: Game, seat: int) -> int:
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
    for card in range(CARDS):
        game.deck[card] = card >> 2
    for last in range(CARDS - 1, 0, -1):
        other = below(game, last + 1)
        game.deck[last], game.deck[other] = game.deck[other], game.deck[last]
    game.drawn = game.asks = game.holders = 0
    for rank in range(RANKS):
        game.booked[rank] = 0
    if game.listening:
        watch.begin(game)
    for seat in range(game.players):
        game.ranks[seat] = game.scores[seat] = 0
        for rank in range(16):
            game.counts[seat, rank] = 0
        most = 0
        for _ in range(game.hand_sizes[seat]):
            most = max(most, _gain(game, seat, _top_card(game), 1))
        for rank in range(RANKS * (most >= game.book_size)):
            _lay_books(game, seat, rank, False)
    return _next_to_act(game, 0)


@inlined
def play(game: Game, seat: int, ask: int) -> int:
    """Play a packed ask. Return the seat to act, or -1 if the game is over."""
    target, rank = ask >> 4, ask & 15
    game.asks += 1
    if game.listening:
        watch.asked(game, seat, target, rank)
    if target == EVERYONE:
        got = 0
        for other in range(game.players):
            if other != seat:
                got += _hand_over(game, other, seat, rank)
    else:
        got = _hand_over(game, target, seat, rank)

    again, fished = got > 0, got == 0 and game.drawn < CARDS
    if fished:
        card = _top_card(game)
        again = game.lucky & (card == rank)
        if game.listening:
            watch.drew(game, seat, 1 << rank if again else ANY_RANK & ~(game.lucky << rank))
        got, rank = 1, card
    if _gain(game, seat, rank, got) >= game.book_size:
        _lay_books(game, seat, rank, fished)
    return _next_to_act(game, seat if again else _after(game, seat))


@inlined
def _after(game: Game, seat: int) -> int:
    return 0 if seat + 1 == game.players else seat + 1


@inlined
def _top_card(game: Game) -> int:
    game.drawn += 1
    return np.int64(game.deck[game.drawn - 1])  # type: ignore[return-value]


@inlined
def _gain(game: Game, seat: int, rank: int, count: int) -> int:
    """Add cards to a hand that then has the rank, and return how many of it there are."""
    game.counts[seat, rank] += count
    game.ranks[seat] |= 1 << rank
    game.holders |= 1 << seat
    return int(game.counts[seat, rank])


@inlined
def _drop_rank(game: Game, seat: int, rank: int) -> None:
    game.counts[seat, rank] = 0
    game.ranks[seat] &= ~(1 << rank)
    game.holders &= ~((game.ranks[seat] == 0) << seat)


@inlined
def _hand_over(game: Game, seat: int, asker: int, rank: int) -> int:
    count = np.int64(game.counts[seat, rank])
    _drop_rank(game, seat, rank)
    if game.listening:
        watch.answered(game, seat, asker, rank, count)  # type: ignore[arg-type]
    return count  # type: ignore[return-value]


@inlined
def _lay_books(game: Game, seat: int, rank: int, fished: bool) -> None:
    while game.counts[seat, rank] >= game.book_size:
        game.counts[seat, rank] -= game.book_size
        game.booked[rank] += game.book_size
        game.scores[seat] += 1
        if game.listening:
            watch.booked(game, seat, rank, fished)
    if game.counts[seat, rank] == 0:
        _drop_rank(game, seat, rank)


@inlined
def _next_to_act(game: Game, seat: int) -> int:
    """Refill or skip, from this seat on."""
    if game.ranks[seat] == 0:
        if game.drawn < CARDS:
            _gain(game, seat, _top_card(game), 1)
            if game.listening:
                watch.drew(game, seat, ANY_RANK)
        elif game.holders == 0:
            seat = -1
        else:
            while game.ranks[seat] == 0:
                seat = _after(game, seat)
    return seat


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

    `games` has two records: the first lists the bots, and the second is played on.
    `record` gets as many of each game's packed asks as it has columns.
    """
    listed, game = games[0], games[1]
    for row in range(len(asks)):
        for seat in range(game.players):
            game.bots[seat] = listed.bots[orders[row, seat]]
            game.spans[seat] = listed.spans[orders[row, seat]]
        start_stream(game, keys[0], deals[row])
        seat = deal(game)
        start_stream(game, keys[1], first + row)
        while seat >= 0 and game.asks < max_moves:
            ask = choose(game, seat)
            if game.asks < record.shape[1]:
                record[row, game.asks] = ask
            seat = play(game, seat, ask)
        for seat in range(game.players):
            scores[row, seat] = game.scores[seat]
        asks[row] = game.asks
