"""The expert, compiled."""

from gofish_rules.bots._expert import TIE
from gofish_rules.fast import _odds as odds
from gofish_rules.fast._game import (
    CARDS,
    EVERYONE,
    HIDDEN,
    INPUTS,
    MEMBER,
    RANK_INPUTS,
    SIZE,
    TABLE_INPUTS,
    Array,
    Game,
    below,
    compiled,
    inlined,
    pack,
    targets,
)


@compiled
def expert(game: Game, seat: int) -> int:
    options = describe_asks(game, seat)
    rate_asks(game, game.network, options)
    return best_rated(game, options)


@compiled
def best_rated(game: Game, options: int) -> int:
    best, tied = game.ratings[:options].max() - TIE, 0
    for option in range(options):
        game.options[tied] = game.options[option]
        tied += game.ratings[option] >= best
    return int(game.options[below(game, tied)])


@compiled
def rate_asks(game: Game, network: Array, options: int) -> None:
    for option in range(options):
        for unit in range(HIDDEN):
            game.hidden[option, unit] = network[INPUTS, unit]
        for index in range(INPUTS):
            value = game.inputs[option, index]
            if value != 0:
                for unit in range(HIDDEN):
                    game.hidden[option, unit] += value * network[index, unit]
        rating = 0.0
        for unit in range(HIDDEN):
            rating += max(game.hidden[option, unit], 0.0) * network[INPUTS + 1, unit]
        game.ratings[option] = rating


@compiled
def describe_asks(game: Game, seat: int) -> int:
    """List the asks worth weighing, with the inputs of `bots._features`, and count them."""
    odds.fit(game, seat)
    mine, pond = game.ranks[seat], CARDS - game.drawn
    askable = 1 << EVERYONE if game.everyone else targets(game, seat)
    options = sure_ranks = told_ranks = 0
    for index in range(SIZE[mine]):
        rank, told = MEMBER[mine, index], 0
        for slot in range(game.sizes[seat]):
            told += game.slots[seat, slot] == 1 << rank
        odds.work_out(game, seat, rank)
        sure_ranks += game.at_least[EVERYONE] > 0
        told_ranks += told > 0
        for nth in range(SIZE[askable]):
            target = MEMBER[askable, nth]
            if pond or game.at_most[target]:
                game.options[options] = pack(target, rank)
                _store(game, options, TABLE_INPUTS, _of_rank(game, seat, rank, told))
                _store(game, options, TABLE_INPUTS + RANK_INPUTS, _of_ask(game, seat, target, rank))
                options += 1
    rival = heard = 0
    for other in range(game.players):
        rival = max(rival, game.scores[other] * (other != seat))
        heard += SIZE[game.holds[other]] * (other != seat)
    careless = SIZE[game.careless & ~(1 << seat)]
    of_table = (
        pond / 32,
        1.0 * (pond == 0),
        2 / (2 + pond),
        (1 if pond % game.players == 0 else -1) * 8 / (8 + pond),
        2 / game.players,
        game.sizes[seat] / 10,
        max(-1.0, min(1.0, (game.scores[seat] - rival) / 4)),
        sure_ranks / 3,
        told_ranks / 5,
        1.0 * game.lucky,
        careless / (game.players - 1),
        1.0 * (careless > 0),
        heard / (game.players - 1) / 4,
    )
    for option in range(options):
        _store(game, option, 0, of_table)
    return options


@inlined
def _store(game: Game, option: int, start: int, values: tuple[float, ...]) -> None:
    for index in range(len(values)):
        game.inputs[option, start + index] = values[index]


@compiled
def _of_rank(game: Game, seat: int, rank: int, told: int) -> tuple[float, ...]:
    held = game.counts[seat, rank]
    needed, unseen = game.book_size - held, 4 - game.booked[rank] - held
    in_pond = max(0.0, unseen - game.expected[EVERYONE])
    return (
        1.0 * (needed == 1),
        1.0 * (needed == 2),
        1.0 * (told > 0),
        (held - told) / 2,
        game.at_least[EVERYONE] / 2,
        in_pond / 2,
        min(1.0, 4 * in_pond / max(1, CARDS - game.drawn)),
        1.0 * (game.last_ask[seat] == rank),
        1.0 * (unseen == needed),
        odds.chance(game, EVERYONE, 1),
    )


@compiled
def _of_ask(game: Game, seat: int, target: int, rank: int) -> tuple[float, ...]:
    hit = odds.chance(game, target, 1)
    book = odds.chance(game, target, game.book_size - game.counts[seat, rank])
    about_cards = hit, book, 1.0 * (hit == 1), 1.0 * (hit == 0), game.expected[target] / 2
    if target == EVERYONE:
        return (*about_cards, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0)
    size, doubt = game.sizes[target], 0.0
    if hit < 1 and size and game.passed_up[target, rank] >= 0:
        doubt = hit * max(0.0, 1 - (game.draws[target] - game.passed_up[target, rank]) / size)
    return (
        *about_cards,
        doubt,
        1.0 * (game.last_ask[target] == rank),
        min(3, game.repeats[target, rank]) / 3,
        size / 10,
        1 / ((target - seat) % game.players),
        0.0,
        1.0 * (game.careless >> target & 1),
    )
