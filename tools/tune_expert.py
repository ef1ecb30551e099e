"""Train one of the expert's networks by policy gradient, on the compiled kernel.

    python tools/tune_expert.py duel-fours

That runs the network's recipe from random weights, and replaces it in bots/_expert.json.

Each step plays a batch of deals, several times each, against rivals from a pool. Asks are drawn
from a softmax of the scores, and the weights move towards the plays of a deal that went better
than the others. The deals come from keys of this script's own, so no match's seed repeats them.
"""

import argparse
import json
import re
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np

import gofish_rules as gf
from gofish_rules.bots import Listener, _inputs, _network
from gofish_rules.fast import _bots, _expert, _game, _rules, _setup
from gofish_rules.fast._expert import BIAS, OUTPUT
from gofish_rules.fast._game import HIDDEN, INPUTS

HIT = _inputs.INPUTS.index("chance_of_hit")
BOOK = _inputs.INPUTS.index("chance_of_book")
EXPECTED = _inputs.INPUTS.index("expected_cards")
NEEDS_ONE = _inputs.INPUTS.index("needs_one")
NEEDS_TWO = _inputs.INPUTS.index("needs_two")
TOLD = _inputs.INPUTS.index("is_told")

PLAYS_A_DEAL = 6
BOOK_REWARD = 0.12  # beside 1 for a win: books are a steadier signal

# The rivals. SHORT_MEMORY is a listener, COLLECTOR is examples/custom_bot.py, and each BY_... is
# a simple card counter.
LISTENER, FORGETFUL, COLLECTOR, SELF, SHORT_MEMORY, BY_CHANCE, BY_COUNT, BY_BOOK = range(8)

# How often each rival is met. A network learns the game in the first pool, and ends in a wide one.
FIRST_POOL = {
    LISTENER: 40, FORGETFUL: 25, SELF: 12, SHORT_MEMORY: 5, BY_CHANCE: 4, BY_COUNT: 7, BY_BOOK: 7,
}  # fmt: skip
WIDE_POOL = {
    LISTENER: 32, FORGETFUL: 8, COLLECTOR: 42, SELF: 8,
    SHORT_MEMORY: 2, BY_CHANCE: 2, BY_COUNT: 2, BY_BOOK: 4,
}  # fmt: skip


class Stage(NamedTuple):
    """One run of training, on the games that are named as a network is."""

    games: str
    pool: dict
    steps: int
    seed: int
    deals: int = 1000
    rate: float = 0.012


TABLE_BASICS = [
    Stage("table-fours", FIRST_POOL, steps=1200, seed=3),
    Stage("table-fours", FIRST_POOL, steps=1000, seed=4, deals=1500, rate=0.01),
]
RECIPES = {
    "duel-fours": [
        Stage("duel-fours", FIRST_POOL, steps=1200, seed=3),
        Stage("duel-fours", FIRST_POOL | {FORGETFUL: 70}, steps=700, seed=4, rate=0.01),
        Stage("duel-fours", WIDE_POOL, steps=500, seed=5),
    ],
    "table-fours": [
        *TABLE_BASICS,
        Stage("table-fours", WIDE_POOL | {LISTENER: 36, COLLECTOR: 38}, steps=600, seed=5),
    ],
    "everyone-fours": [
        *TABLE_BASICS,
        Stage("everyone-fours", FIRST_POOL, steps=350, seed=3, rate=0.03),
        Stage("everyone-fours", WIDE_POOL, steps=200, seed=5),
    ],
    "duel-pairs": [
        Stage("duel-pairs", FIRST_POOL, steps=500, seed=3),
        Stage("duel-pairs", WIDE_POOL, steps=200, seed=5),
    ],
    "table-pairs": [
        Stage("table-pairs", FIRST_POOL, steps=600, seed=3),
        Stage("table-pairs", WIDE_POOL, steps=200, seed=5),
    ],
}


@numba.njit(error_model="numpy")
def rival_ask(game, seat, rival, network):
    if rival == FORGETFUL or _bots.is_stalled(game):
        return _bots.forgetful(game, seat)
    if rival in (LISTENER, SHORT_MEMORY):
        game.spans[seat] = -1 if rival == LISTENER else 3 * game.players
        return _bots.listener(game, seat)
    options = _expert.describe_asks(game, seat)
    if rival == SELF:
        _expert.rate_asks(game, network, options)
        return _expert.best_rated(game, options)
    inputs = game.inputs
    for option in range(options):
        held = game.counts[seat, game.options[option] & 15]
        hit, book, cards = inputs[option, HIT], inputs[option, BOOK], 2 * inputs[option, EXPECTED]
        if rival == COLLECTOR:
            game.ratings[option] = held + cards if cards > 0 else 0.0
        elif rival == BY_CHANCE:
            game.ratings[option] = hit
        elif rival == BY_COUNT:
            game.ratings[option] = held + cards
        else:
            game.ratings[option] = held + cards + 2 * (hit + book) + inputs[option, TOLD]
    return _expert.best_rated(game, options)


@numba.njit(error_model="numpy", fastmath=True)
def learner_ask(game, seat, network, slope):
    """Draw an ask from the softmax, and add the gradient of its log-probability to `slope`."""
    options = _expert.describe_asks(game, seat)
    if options == 1:
        return game.options[0]
    _expert.rate_asks(game, network, options)
    best, total = game.ratings[0], 0.0
    for option in range(options):
        best = max(best, game.ratings[option])
    for option in range(options):
        game.ratings[option] = np.exp(game.ratings[option] - best)
        total += game.ratings[option]

    chosen, left = 0, total * _game.below(game, 2**30) / 2**30
    while chosen < options - 1 and left > game.ratings[chosen]:
        left -= game.ratings[chosen]
        chosen += 1

    for option in range(options):
        pull = (option == chosen) - game.ratings[option] / total
        if abs(pull) > 1e-3:
            for unit in range(HIDDEN):  # from here on, `hidden` holds each unit's share of the pull
                is_open = game.hidden[option, unit] > 0
                game.hidden[option, unit] = pull * network[OUTPUT, unit] if is_open else 0.0
                slope[BIAS, unit] += game.hidden[option, unit]
            for index in range(INPUTS):
                value = game.inputs[option, index]
                for unit in range(HIDDEN):
                    slope[index, unit] += value * game.hidden[option, unit]
    return game.options[chosen]


@numba.njit(error_model="numpy")
def play_game(game, key, deal, play, rivals, network, slope):
    """Play a deal once. Return the learner's share of the win, and its score."""
    learner = deal % game.players
    _game.start_stream(game, key, deal)
    seat = _rules.deal(game)
    _game.start_stream(game, ~key, deal * PLAYS_A_DEAL + play)
    while seat >= 0:
        if seat == learner:
            ask = learner_ask(game, seat, network, slope)
        else:
            ask = rival_ask(game, seat, rivals[seat], network)
        seat = _rules.play(game, seat, ask)
    score, tied = game.scores[learner], 0
    for seat in range(game.players):
        if game.scores[seat] > score:
            return 0.0, score
        tied += game.scores[seat] == score
    return 1 / tied, score


@numba.njit(error_model="numpy")
def play_batch(tables, picks, rivals, key, network, slopes, shares, scores):
    """Fill in the slope, win share and score of each play of each deal."""
    for deal in range(len(picks)):
        for play in range(PLAYS_A_DEAL):
            shares[deal, play], scores[deal, play] = play_game(
                tables[picks[deal]], key, deal, play, rivals[deal], network, slopes[deal, play]
            )


def gradient_of(tables, picks, rivals, key, network):
    """Return the gradient of the reward, and each deal's mean win share."""
    plays = len(picks), PLAYS_A_DEAL
    slopes, shares, scores = np.zeros(plays + network.shape), np.zeros(plays), np.zeros(plays)
    play_batch(tables, picks, rivals, key, network, slopes, shares, scores)
    rewards = shares + BOOK_REWARD * scores
    better_by = rewards - rewards.mean(axis=1, keepdims=True)
    return np.einsum("dp,dpiu->iu", better_by, slopes) / len(picks), shares.mean(axis=1)


def tables_for(games):
    """Return the games of a stage, each as often as it should come up."""
    size, books = games.split("-")
    seats = [2] if size == "duel" else [3, 3, 4, 4, 4, 4, 4, 4, 5, 6]
    if size == "everyone":
        rule_lists = [["ask-everyone"], ["ask-everyone"], ["casual", "ask-everyone"]]
    else:
        rule_lists = [["casual"]] * 5 + [[], ["lucky-fish"]]
    if size == "table":
        rule_lists += [["ask-everyone"], ["casual", "ask-everyone"]]
    if books == "pairs":
        rule_lists = [[*names, "pairs"] for names in rule_lists]
    rule_sets = [gf.house_rules(*names) for names in rule_lists]
    tables = np.concatenate(
        [_setup.seatings([Listener()] * n, rules)[:1] for n in seats for rules in rule_sets]
    ).astype(_game.GAME)
    tables["counting"] = True
    return tables


def first_network(rng):
    """Return small random weights, with one always-open unit that already likes hits and books.

    The output weights are never trained. Left free they grow, until each step is mostly noise.
    """
    network = rng.normal(0, 0.25, (INPUTS + 2, HIDDEN))
    network[BIAS] = -0.3 * network[:INPUTS].sum(axis=0)  # so each is open about half the time
    network[OUTPUT] = np.resize([2, -2], HIDDEN)
    network[:, 0] = 0
    network[[HIT, BOOK, EXPECTED, NEEDS_ONE, NEEDS_TWO, TOLD], 0] = 1, 0.5, 0.5, 0.5, 0.25, 0.25
    network[[BIAS, OUTPUT], 0] = 50, 4
    return network


def train(stage, network=None):
    """Return the weights that a stage leads to, from these or from random ones."""
    rng = np.random.default_rng(stage.seed)
    network = first_network(rng) if network is None else network.copy()
    tables, often = tables_for(stage.games), np.array(list(stage.pool.values()))
    mean, square = np.zeros_like(network), np.zeros_like(network)
    recent = {LISTENER: [], COLLECTOR: []}
    for step in range(1, stage.steps + 1):
        rivals = rng.choice(list(stage.pool), (stage.deals, _game.SEATS), p=often / often.sum())
        alike = rng.random(stage.deals) < 0.7
        rivals[alike] = rivals[alike, :1]
        picks = rng.integers(len(tables), size=stage.deals)
        key = rng.integers(2**64, dtype=np.uint64)
        gradient, shares = gradient_of(tables, picks, rivals, key, network)
        mean += 0.1 * (gradient - mean)  # Adam, with a rate that falls to nothing
        square += 0.01 * (gradient**2 - square)
        pace = stage.rate * min(1.0, step / 20, 2 * (1 - step / (stage.steps + 1)))
        network += pace * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-9)
        for rival, results in recent.items():
            results.extend(shares[alike & (rivals[:, 0] == rival)])
        if step % 100 == 0:
            report(stage, step, recent)
    return network.round(4)


def report(stage, step, recent):
    """Print the learner's win shares since the last report, and forget them."""
    line = f"{stage.games}, step {step} of {stage.steps}:"
    for name, results in ("listener", recent[LISTENER]), ("collector", recent[COLLECTOR]):
        if results:
            line += f" {np.mean(results):.1%} v {name}"
            results.clear()
    print(line, flush=True)


def store(name, network, path):
    """Write the shipped networks to a file, with this one replaced."""
    stored = json.loads(_network.WEIGHTS.read_text(encoding="utf-8"))
    stored[name] = {
        "inputs": dict(zip(_inputs.INPUTS, network[:INPUTS].tolist(), strict=True)),
        "bias": network[BIAS].tolist(),
        "output": network[OUTPUT].tolist(),
    }
    text = json.dumps(stored, indent=1)
    a_row_a_line = re.sub(r"\s+(?=[-\d])|(?<=\d)\s+(?=\])", "", text)
    path.write_text(a_row_a_line + "\n", encoding="utf-8")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument(
        "--resume", action="store_true", help="run only the last stage, from the shipped weights"
    )
    parser.add_argument("--steps", type=int, help="steps in each stage, in place of the recipe's")
    parser.add_argument("--deals", type=int, help="deals in each step, likewise")
    parser.add_argument("--rate", type=float, help="the learning rate, likewise")
    parser.add_argument("--seed", type=int, help="the seed, likewise")
    parser.add_argument("--forgetful", type=float, help="that rival's share of the pool, likewise")
    parser.add_argument("--output", type=Path, default=_network.WEIGHTS, help="the file to write")
    args = parser.parse_args(arguments)

    stages, network = RECIPES[args.network], None
    if args.resume:
        stages, network = stages[-1:], np.array(_network.networks()[args.network].rows())
    given = {name: getattr(args, name) for name in ("steps", "deals", "rate", "seed")}
    changes = {name: value for name, value in given.items() if value is not None}
    for stage in stages:
        if args.forgetful is not None:
            changes["pool"] = stage.pool | {FORGETFUL: 100 * args.forgetful}
        network = train(stage._replace(**changes), network)
    store(args.network, network, args.output)


if __name__ == "__main__":
    main()
