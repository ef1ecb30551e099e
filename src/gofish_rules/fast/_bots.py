"""The forgetful bot and the listener, compiled. Each returns a packed ask."""

from gofish_rules.bots._memory import PATIENCE
from gofish_rules.fast._layout import (
    ANY_RANK,
    EVERYONE,
    RANKS,
    Game,
    any_of,
    below,
    compiled,
    inlined,
    member_of,
    pack,
    size_of,
    targets,
)


@inlined
def forgetful(game: Game, seat: int) -> int:
    if game.everyone:
        target = EVERYONE
    elif game.players == 2:
        target = 1 - seat
    else:
        target = any_of(game, targets(game, seat))
    return pack(target, any_of(game, game.ranks[seat & 7]))


@inlined
def is_stalled(game: Game) -> bool:
    return bool(game.asks_since_book > PATIENCE * game.players and game.asks % 3 == 0)


@compiled
def listener(game: Game, seat: int) -> int:
    """Pick one of the best asks.

    Each target gets three masks in one number: the ranks that it may be asked for, those of them
    that it isn't known to lack, and those that it is known to hold.
    """
    seat &= 7
    mine, span, askable = game.ranks[seat], game.spans[seat], targets(game, seat)
    any_known = any_hopeful = 0
    for target in range(game.players):
        asked = mine & -(askable >> target & 1)
        recalled = asked if span < 0 else asked & _recalled(game, target, span)
        known, hopeful = game.holds[target] & recalled, asked & ~(game.lacks[target] & recalled)
        if game.everyone and not game.ranks[target]:
            known = hopeful = 0
        game.options[target] = asked | hopeful << 16 | known << 32
        any_known, any_hopeful = any_known | known, any_hopeful | hopeful
    shift = 16 * ((any_known != 0) + (any_hopeful != 0))  # picks the best of the three masks
    choices = (mine | any_hopeful << 16 | any_known << 32) >> shift & ANY_RANK
    choices = _most_held(game, seat, choices)
    if game.everyone:
        return pack(EVERYONE, any_of(game, choices))

    options = 0
    for target in range(game.players):
        game.options[target] = game.options[target] >> shift & choices
        options += size_of(game.options[target])
    # Find the nth option without a branch.
    nth, chosen, passed = below(game, options), 0, 0
    for target in range(game.players - 1):
        passed += size_of(game.options[target])
        chosen += passed <= nth
    for target in range(game.players - 1):
        nth -= size_of(game.options[target]) * (target < chosen)
    return pack(chosen, member_of(game.options[chosen & 7], nth))


@inlined
def _most_held(game: Game, seat: int, ranks: int) -> int:
    """Return those of the ranks that the seat has most cards of. A count is at most 3."""
    odd, several = _lowest_bits(game.hands[seat]), _lowest_bits(game.hands[seat] >> 1)
    ranks = ranks & several if ranks & several else ranks
    return ranks & odd if ranks & odd else ranks


@inlined
def _lowest_bits(hand: int) -> int:
    """Gather the lowest of each rank's four bits into a mask of ranks."""
    bits = hand & 0x1111111111111
    bits = (bits | bits >> 3) & 0x03030303030303
    bits = (bits | bits >> 6) & 0x000F000F000F000F
    bits = (bits | bits >> 12) & 0x000000FF000000FF
    return (bits | bits >> 24) & ANY_RANK


@compiled
def _recalled(game: Game, seat: int, span: int) -> int:
    recalled = 0
    for rank in range(RANKS):
        recalled |= (game.learnt[seat, rank] > game.asks - span) << rank
    return recalled
