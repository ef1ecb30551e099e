"""The forgetful bot and the listener, compiled. Each returns a packed ask."""

from gofish_rules.bots._memory import PATIENCE
from gofish_rules.fast._game import (
    EVERYONE,
    MEMBER,
    RANKS,
    SIZE,
    Game,
    any_of,
    below,
    compiled,
    inlined,
    pack,
    targets,
)


@inlined
def forgetful(game: Game, seat: int) -> int:
    if game.everyone:
        target = EVERYONE
    else:
        target = 1 - seat if game.players == 2 else any_of(game, targets(game, seat))
    return pack(target, any_of(game, game.ranks[seat]))


@inlined
def is_stalled(game: Game) -> bool:
    return bool(game.asks_since_book > PATIENCE * game.players and game.asks % 3 == 0)


@compiled
def listener(game: Game, seat: int) -> int:
    mine, span, askable = game.ranks[seat], game.spans[seat], targets(game, seat)
    best = options = hopeful = known = 0
    for nth in range(SIZE[askable]):
        target = MEMBER[askable, nth]
        recalled = mine if span < 0 else _recalled(game, target, span)
        if not game.everyone:
            hopeful = known = 0
        if not game.everyone or game.ranks[target]:
            hopeful |= ~(game.lacks[target] & recalled)
            known |= game.holds[target] & recalled
        if game.everyone and nth < SIZE[askable] - 1:
            continue
        for index in range(SIZE[mine]):
            rank = MEMBER[mine, index]
            rating = 4 * ((hopeful >> rank & 1) + (known >> rank & 1)) + game.counts[seat, rank]
            if rating > best:
                best, options = rating, 0
            game.options[options] = pack(EVERYONE if game.everyone else target, rank)
            options += rating == best
    return int(game.options[below(game, options)])


@compiled
def _recalled(game: Game, seat: int, span: int) -> int:
    recalled = 0
    for rank in range(RANKS):
        recalled |= (game.learnt[seat, rank] > game.asks - span) << rank
    return recalled
