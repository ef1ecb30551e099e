"""Train one of the expert's networks by policy gradient, on the compiled kernel.

    python tools/tune_expert.py duel-fours --steps 1200

Each step plays a batch of deals, several times each, against a pool: the listener, a listener
with a short memory, the forgetful bot, three simple card counters, and the network itself. Asks
are drawn from a softmax of the scores, and the weights move towards the plays of a deal that
went better than the others. The result replaces that network in bots/_expert.json.

The deals come from keys of this script's own, so no match's seed repeats them.
"""

import argparse
import json
import re
from pathlib import Path

import numba
import numpy as np

import gofish_rules as gf
from gofish_rules.bots import Listener
from gofish_rules.bots import _expert as expert
from gofish_rules.fast import _bots, _expert, _game, _rules, _setup
from gofish_rules.fast._game import FORGETFUL, HIDDEN, INPUTS, LISTENER, RANK_INPUTS, TABLE_INPUTS

WEIGHTS = Path(expert.__file__).with_name("_expert.json")
ASK, TARGET = TABLE_INPUTS + RANK_INPUTS, INPUTS - 4  # where those inputs begin
HIT, BOOK, EXPECTED = ASK, ASK + 1, ASK + 4
NEEDS_ONE, NEEDS_TWO, TOLD = TABLE_INPUTS, TABLE_INPUTS + 1, TABLE_INPUTS + 2

SELF, SHORT_MEMORY, BY_CHANCE, BY_COUNT, BY_BOOK = range(2, 7)
POOL = {
    LISTENER: 0.40,
    FORGETFUL: 0.25,
    SELF: 0.12,
    SHORT_MEMORY: 0.05,
    BY_CHANCE: 0.04,
    BY_COUNT: 0.07,
    BY_BOOK: 0.07,
}
PLAYS_A_DEAL = 6
BOOK_REWARD = 0.12  # beside 1 for a win: books are a steadier signal


@numba.njit(error_model="numpy")
def rival_ask(game, seat, kind, network):
    if kind == FORGETFUL or _bots.is_stalled(game):
        return _bots.forgetful(game, seat)
    if kind in (LISTENER, SHORT_MEMORY):
        game.spans[seat] = -1 if kind == LISTENER else 3 * game.players
        return _bots.listener(game, seat)
    options = _expert.describe_asks(game, seat)
    if kind == SELF:
        _expert.rate_asks(game, network, options)
    for option in range(options * (kind != SELF)):
        x = game.inputs
        held = 2 * x[option, NEEDS_ONE] + x[option, NEEDS_TWO]
        hit, book, cards = x[option, HIT], x[option, BOOK], 2 * x[option, EXPECTED]
        if kind == BY_CHANCE:
            game.ratings[option] = hit
        elif kind == BY_COUNT:
            game.ratings[option] = held + cards
        else:
            game.ratings[option] = held + cards + 2 * (hit + book) + x[option, TOLD]
    return _expert.best_rated(game, options)


@numba.njit(error_model="numpy", fastmath=True)
def learner_ask(game, seat, network, slope):
    """Draw an ask from the softmax, and add the gradient of its log-probability to `slope`."""
    options = _expert.describe_asks(game, seat)
    if options == 1:
        return game.options[0]
    _expert.rate_asks(game, network, options)
    odds = np.exp(game.ratings[:options] - game.ratings[:options].max())
    odds /= odds.sum()
    chosen = min(options - 1, np.searchsorted(np.cumsum(odds), _game.below(game, 2**30) / 2**30))
    pulls = np.empty(HIDDEN)
    for option in range(options):
        pull = (option == chosen) - odds[option]
        if abs(pull) > 1e-3:
            for unit in range(HIDDEN):
                pulls[unit] = pull * network[INPUTS + 1, unit] * (game.hidden[option, unit] > 0)
                slope[INPUTS, unit] += pulls[unit]
            for index in range(INPUTS):
                for unit in range(HIDDEN):
                    slope[index, unit] += pulls[unit] * game.inputs[option, index]
    return game.options[chosen]


@numba.njit(error_model="numpy")
def play_batch(tables, picks, rivals, key, network):
    """Return the gradient of the reward, and each deal's mean win share."""
    gradient, shares = np.zeros_like(network), np.zeros(len(picks))
    for deal in range(len(picks)):
        game = tables[picks[deal]]
        learner = deal % game.players
        slopes, rewards = np.zeros((PLAYS_A_DEAL, *network.shape)), np.zeros(PLAYS_A_DEAL)
        for play in range(PLAYS_A_DEAL):
            _game.start_stream(game, key, deal)
            seat = _rules.deal(game)
            _game.start_stream(game, ~key, deal * PLAYS_A_DEAL + play)
            while seat >= 0:
                if seat == learner:
                    ask = learner_ask(game, seat, network, slopes[play])
                else:
                    ask = rival_ask(game, seat, rivals[deal, seat], network)
                seat = _rules.play(game, seat, ask)
            scores = game.scores[: game.players]
            share = (scores[learner] == scores.max()) / (scores == scores.max()).sum()
            rewards[play] = share + BOOK_REWARD * scores[learner]
            shares[deal] += share / PLAYS_A_DEAL
        for play in range(PLAYS_A_DEAL):
            gradient += (rewards[play] - rewards.mean()) * slopes[play]
    return gradient / len(picks), shares


def tables_for(name):
    """Return the games that a network is trained on, each as often as it should come up."""
    size, books = name.split("-")
    seats = [2] if size == "duel" else [3, 3, 4, 4, 4, 4, 4, 4, 5, 6]
    others = [["casual"]] * 5 + [[], ["lucky-fish"]]
    others += [["ask-everyone"], ["casual", "ask-everyone"]] * (size == "table")
    if size == "everyone":
        others = [["ask-everyone"], ["ask-everyone"], ["casual", "ask-everyone"]]
    pairs = ["pairs"] * (books == "pairs")
    rule_sets = [gf.house_rules(*names, *pairs) for names in others]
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
    network[INPUTS] = -0.3 * network[:INPUTS].sum(axis=0)  # so each is open about half the time
    network[INPUTS + 1] = np.resize([2, -2], HIDDEN)
    network[:, 0] = 0
    network[[HIT, BOOK, EXPECTED, NEEDS_ONE, NEEDS_TWO, TOLD], 0] = 1, 0.5, 0.5, 0.5, 0.25, 0.25
    network[INPUTS:, 0] = 50, 4
    return network


def train(name, network, steps, deals, rate, forgetful, rng):
    shares_of_pool = np.array([*(POOL | {FORGETFUL: forgetful}).values()])
    tables = tables_for(name)
    mean, square, recent = np.zeros_like(network), np.zeros_like(network), []
    for step in range(1, steps + 1):
        rivals = rng.choice(
            list(POOL), (deals, _game.SEATS), p=shares_of_pool / shares_of_pool.sum()
        )
        alike = rng.random(deals) < 0.7
        rivals[alike] = rivals[alike, :1]
        picks, key = rng.integers(len(tables), size=deals), rng.integers(2**64, dtype=np.uint64)
        gradient, shares = play_batch(tables, picks, rivals, key, network)
        mean += 0.1 * (gradient - mean)  # Adam, with a rate that falls to nothing
        square += 0.01 * (gradient**2 - square)
        pace = rate * min(1.0, step / 20, 2 * (1 - step / (steps + 1)))
        network += pace * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-9)
        recent.append([shares[alike & (rivals[:, 0] == kind)].mean() for kind in list(POOL)[:3]])
        if step % 100 == 0:
            listener, forgetful, itself = np.mean(recent[-100:], 0)
            print(f"{step}: {listener=:.3f} {forgetful=:.3f} {itself=:.3f}", flush=True)
    return network


def store(name, network):
    parts = np.split(network.round(4), [TABLE_INPUTS, ASK, TARGET, INPUTS, INPUTS + 1])
    names = "table", "rank", "ask", "target", "bias", "out"
    stored = json.loads(WEIGHTS.read_text()) if WEIGHTS.exists() else {}
    stored[name] = {key: part.squeeze().tolist() for key, part in zip(names, parts, strict=True)}
    text = json.dumps(dict(sorted(stored.items())), indent=1)
    WEIGHTS.write_text(re.sub(r"\s+(?=[-\d])|(?<=\d)\s+(?=\])", "", text) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("network", choices=expert.networks())
    parser.add_argument("--steps", type=int, default=1200)
    parser.add_argument("--deals", type=int, default=1000, help="deals in each step")
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument("--forgetful", type=float, default=POOL[FORGETFUL], help="its weight")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the stored weights")
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    start = _setup.as_matrix(expert.networks()[args.network]) if args.resume else first_network(rng)
    network = np.ascontiguousarray(start)
    store(
        args.network,
        train(args.network, network, args.steps, args.deals, args.rate, args.forgetful, rng),
    )


if __name__ == "__main__":
    main()
