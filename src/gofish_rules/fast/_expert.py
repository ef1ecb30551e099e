"""The expert, compiled. It fills in the inputs that `bots._inputs` names."""

from gofish_rules.bots._choices import TIE
from gofish_rules.bots._inputs import AskInputs, RankInputs, TableInputs, TargetInputs
from gofish_rules.fast import _odds as odds
from gofish_rules.fast._layout import (
    CARDS,
    EVERYONE,
    HIDDEN,
    INPUTS,
    MEMBER,
    SIZE,
    Array,
    Game,
    below,
    compiled,
    inlined,
    pack,
    targets,
)

# Where each part begins in a row of inputs. The table's part is first.
_RANK_START = len(TableInputs._fields)
_ASK_START = _RANK_START + len(RankInputs._fields)
_TARGET_START = _ASK_START + len(AskInputs._fields)
# The rows of a network that follow those of the inputs
BIAS, OUTPUT = INPUTS, INPUTS + 1


@compiled
def expert(game: Game, seat: int) -> int:
    options = describe_asks(game, seat)
    rate_asks(game, game.network, options)
    return best_rated(game, options)


@compiled
def best_rated(game: Game, options: int) -> int:
    """Return one of the best-rated asks, at random."""
    best = game.ratings[0]
    for option in range(options):
        best = max(best, game.ratings[option])
    tied = 0
    for option in range(options):
        if game.ratings[option] >= best - TIE:
            game.options[tied] = game.options[option]
            tied += 1
    return int(game.options[below(game, tied)])


@compiled
def rate_asks(game: Game, network: Array, options: int) -> None:
    """Fill in each described ask's hidden units and rating."""
    for unit in range(HIDDEN):
        game.hidden[0, unit] = network[BIAS, unit]
    _add_weighted(game, network, 0, 0, _RANK_START)  # the table's part, which the asks share
    for option in range(1, options):
        for unit in range(HIDDEN):
            game.hidden[option, unit] = game.hidden[0, unit]
    for option in range(options):
        _add_weighted(game, network, option, _RANK_START, INPUTS)
        rating = 0.0
        for unit in range(HIDDEN):
            rating += max(game.hidden[option, unit], 0.0) * network[OUTPUT, unit]
        game.ratings[option] = rating


@inlined
def _add_weighted(game: Game, network: Array, option: int, start: int, stop: int) -> None:
    for index in range(start, stop):
        value = game.inputs[option, index]
        if value != 0:
            for unit in range(HIDDEN):
                game.hidden[option, unit] += value * network[index, unit]


@compiled
def describe_asks(game: Game, seat: int) -> int:
    """List the asks that are worth weighing, each with its inputs, and count them."""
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
        of_rank = _of_rank(game, seat, rank, told)
        for nth in range(SIZE[askable]):
            target = MEMBER[askable, nth]
            whom = 1 - seat if game.players == 2 else target  # everyone is then the other
            if pond or game.at_most[target]:
                game.options[options] = pack(target, rank)
                _store(game, options, _RANK_START, of_rank)
                _store(game, options, _ASK_START, _of_ask(game, seat, whom, rank))
                _store(game, options, _TARGET_START, _of_target(game, seat, whom))
                options += 1
    of_table = _of_table(game, seat, sure_ranks, told_ranks)
    for option in range(options):
        _store(game, option, 0, of_table)
    return options


@inlined
def _store(game: Game, option: int, start: int, values: tuple[float, ...]) -> None:
    for index in range(len(values)):
        game.inputs[option, start + index] = values[index]


@compiled
def _of_table(game: Game, seat: int, sure_ranks: int, told_ranks: int) -> TableInputs:
    pond, others = CARDS - game.drawn, game.players - 1
    best_other_score = heard = 0
    for other in range(game.players):
        if other != seat:
            best_other_score = max(best_other_score, game.scores[other])
            heard += SIZE[game.holds[other]]
    careless = SIZE[game.careless & ~(1 << seat)]
    return TableInputs(
        pond_size=pond / 32,
        pond_is_empty=_flag(pond == 0),
        pond_is_nearly_empty=2 / (2 + pond),
        first_on_empty_pond=(1 if pond % game.players == 0 else -1) * 8 / (8 + pond),
        few_players=2 / game.players,
        hand_size=game.sizes[seat] / 10,
        lead=max(-1.0, min(1.0, (game.scores[seat] - best_other_score) / 4)),
        ranks_with_sure_hit=sure_ranks / 3,
        ranks_told=told_ranks / 5,
        catch_is_shown=_flag(game.lucky),
        careless_share=careless / others,
        anyone_careless=_flag(careless > 0),
        ranks_heard=heard / others / 4,
    )


@compiled
def _of_rank(game: Game, seat: int, rank: int, told: int) -> RankInputs:
    held = game.counts[seat, rank]
    needed, unseen = game.book_size - held, 4 - game.booked[rank] - held
    in_pond = max(0.0, unseen - game.expected[EVERYONE])
    return RankInputs(
        needs_one=_flag(needed == 1),
        needs_two=_flag(needed == 2),
        is_told=_flag(told > 0),
        cards_untold=(held - told) / 2,
        proved_in_hands=game.at_least[EVERYONE] / 2,
        expected_in_pond=in_pond / 2,
        chance_of_catch=min(1.0, 4 * in_pond / max(1, CARDS - game.drawn)),
        is_own_last_ask=_flag(game.last_ask[seat] == rank),
        needs_every_unseen=_flag(unseen == needed),
        chance_in_any_hand=odds.chance(game, EVERYONE, 1),
    )


@compiled
def _of_ask(game: Game, seat: int, target: int, rank: int) -> AskInputs:
    hit = odds.chance(game, target, 1)
    passed_up, is_last_ask, asks = 0.0, False, 0
    if target != EVERYONE:
        if 0 < hit < 1 and game.passed_up[target, rank] >= 0:
            drawn_since = game.draws[target] - game.passed_up[target, rank]
            passed_up = hit * max(0.0, 1 - drawn_since / game.sizes[target])
        is_last_ask = game.last_ask[target] == rank
        asks = game.repeats[target, rank]
    return AskInputs(
        chance_of_hit=hit,
        chance_of_book=odds.chance(game, target, game.book_size - game.counts[seat, rank]),
        is_sure_hit=_flag(hit == 1),
        is_sure_miss=_flag(hit == 0),
        expected_cards=game.expected[target] / 2,
        target_passed_it_up=passed_up,
        is_targets_last_ask=_flag(is_last_ask),
        targets_asks_for_it=min(3, asks) / 3,
    )


@compiled
def _of_target(game: Game, seat: int, target: int) -> TargetInputs:
    if target == EVERYONE:
        return TargetInputs(
            target_hand_size=0.0,
            target_nearness=0.0,
            target_is_everyone=1.0,
            target_is_careless=0.0,
        )
    return TargetInputs(
        target_hand_size=game.sizes[target] / 10,
        target_nearness=1 / ((target - seat) % game.players),
        target_is_everyone=0.0,
        target_is_careless=_flag(game.careless >> target & 1 == 1),
    )


@inlined
def _flag(condition: bool) -> float:
    return 1.0 if condition else 0.0
