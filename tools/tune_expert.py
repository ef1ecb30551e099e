"""Train one of the expert's networks by natural policy gradient, on the compiled kernel.

    python tools/tune_expert.py duel-fours

That trains the network from random weights, and replaces it in bots/_expert.json. It needs the
`fast` extra, and about four minutes of one core. `--measure GAMES` plays the shipped network
against each rival, and trains nothing.

There are five networks, each with 35 inputs and eight hidden units: `duel-fours` and `duel-pairs`
for two players, with books of three or more or of two; `table-fours` and `table-pairs` for more
players; and `everyone-fours` for more players who ask everyone. They train with the standard deck
and the three main house rules. The rivals are two listeners, the forgetful bot, a compiled copy of
examples/custom_bot.py, three simple card counters and the network itself.

To add an input, name it in bots/_inputs.py, work it out there and in fast/_expert.py, give it a row
of zeros in bots/_expert.json, and train again. A test holds the two bots to the same choices.

Each step plays a batch of deals, several times each, against rivals from a pool. Asks are drawn
from a softmax of the scores, and the weights move towards the plays of a deal that went better
than the others. The deals come from keys of this script's own, so no match's seed repeats them.
"""

import argparse
import json
import re
from pathlib import Path

import numba
import numpy as np

import gofish_rules as gf
from gofish_rules.bots import Listener, _inputs, _network
from gofish_rules.fast import _bots, _expert, _layout, _rules, _simulate
from gofish_rules.fast._expert import BIAS, OUTPUT
from gofish_rules.fast._layout import HIDDEN, INPUTS

HIT = _inputs.INPUTS.index("chance_of_hit")
BOOK = _inputs.INPUTS.index("chance_of_book")
EXPECTED = _inputs.INPUTS.index("expected_cards")
NEEDS_ONE = _inputs.INPUTS.index("needs_one")
NEEDS_TWO = _inputs.INPUTS.index("needs_two")
TOLD = _inputs.INPUTS.index("is_told")

PLAYS_A_DEAL = 6
BOOK_REWARD = 0.12  # beside 1 for a win: books are a steadier signal
DAMPING = 0.003  # holds back the weights that the games say little about

# The rivals. SHORT_MEMORY is a listener, COLLECTOR is examples/custom_bot.py, and each BY_... is
# a simple card counter.
LISTENER, FORGETFUL, COLLECTOR, SELF, SHORT_MEMORY, BY_CHANCE, BY_COUNT, BY_BOOK = range(8)
RIVALS = (
    "listener", "forgetful", "collector", "itself", "short-memory", "by-chance", "by-count",
    "by-book",
)  # fmt: skip

POOL = {  # how often each rival is met
    LISTENER: 0.36,
    FORGETFUL: 0.10,
    COLLECTOR: 0.34,
    SELF: 0.10,
    SHORT_MEMORY: 0.02,
    BY_CHANCE: 0.02,
    BY_COUNT: 0.02,
    BY_BOOK: 0.04,
}
RECIPES = {  # each network's steps and pool
    "duel-fours": (300, POOL | {LISTENER: 0.52, COLLECTOR: 0.18}),
    "table-fours": (250, POOL),
    "everyone-fours": (120, POOL),
    "duel-pairs": (80, POOL),
    "table-pairs": (120, POOL),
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

    chosen, left = 0, total * _layout.below(game, 2**30) / 2**30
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
def play_game(game, key, deal, play, rivals, network, slope, is_learning):
    """Play a deal once. Return the network's share of the win, and its score."""
    learner = deal % game.players
    _layout.start_stream(game, key, deal)
    seat = _rules.deal(game)
    _layout.start_stream(game, ~key, deal * PLAYS_A_DEAL + play)
    while seat >= 0:
        if seat == learner and is_learning:
            ask = learner_ask(game, seat, network, slope)
        else:
            ask = rival_ask(game, seat, SELF if seat == learner else rivals[seat], network)
        seat = _rules.play(game, seat, ask)
    score, tied = game.scores[learner], 0
    for seat in range(game.players):
        if game.scores[seat] > score:
            return 0.0, score
        tied += game.scores[seat] == score
    return 1 / tied, score


@numba.njit(error_model="numpy")
def play_batch(tables, picks, rivals, key, network, is_learning, slopes, shares, scores):
    """Fill in the slope, win share and score of each play of each deal."""
    for deal in range(len(picks)):
        game = tables[picks[deal]]
        for play in range(shares.shape[1]):
            slope = slopes[deal, play] if is_learning else slopes[0, 0]
            shares[deal, play], scores[deal, play] = play_game(
                game, key, deal, play, rivals[deal], network, slope, is_learning
            )


def play_deals(tables, deals, pool, network, rng):
    """Play a batch. Return each play's slope, how much better it went than others, and its win."""
    often = np.array(list(pool.values()))
    rivals = rng.choice(list(pool), (deals, _layout.SEATS), p=often / often.sum())
    alike = rng.random(deals) < 0.7
    rivals[alike] = rivals[alike, :1]
    picks, key = rng.integers(len(tables), size=deals), rng.integers(2**64, dtype=np.uint64)

    plays = deals, PLAYS_A_DEAL
    slopes, shares, scores = np.zeros((*plays, BIAS + 1, HIDDEN)), np.zeros(plays), np.zeros(plays)
    play_batch(tables, picks, rivals, key, network, True, slopes, shares, scores)
    rewards = shares + BOOK_REWARD * scores
    better_by = rewards - rewards.mean(axis=1, keepdims=True)
    return slopes.reshape(better_by.size, -1), better_by.ravel(), shares.ravel()


def tables_for(name):
    """Return the games that a network is trained on, each as often as it should come up."""
    size, books = name.split("-")
    seats = [2] if size == "duel" else [3, 3, 4, 4, 4, 4, 4, 4, 5, 6]
    if size == "everyone":
        rule_lists = [["ask-everyone"], ["ask-everyone"], ["casual", "ask-everyone"]]
    else:
        rule_lists = [["casual"]] * 5 + [[], ["lucky-fish"]]
    if size == "table":
        rule_lists += [["ask-everyone"], ["casual", "ask-everyone"]]
    if books == "pairs":
        rule_lists = [[*names, "pairs"] for names in rule_lists]
    return np.concatenate([table_for(n, names) for n in seats for names in rule_lists])


def table_for(players, names):
    """Return the kernel's record of one game, as an array of one."""
    table = _simulate.game_record([Listener()] * players, gf.house_rules(*names))
    table["counting"] = True
    return table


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


def train(name, network, pool, steps, deals, rate, rng):
    """Improve a network, in place.

    The Fisher matrix says how much each change of the weights changes how games are played. Each
    step is the one that gains most reward for a set amount of that change, which is `rate` at
    first and falls to nothing.
    """
    tables, fisher, wins = tables_for(name), 0.0, []
    for step in range(1, steps + 1):
        slopes, better_by, shares = play_deals(tables, deals, pool, network, rng)
        gradient = better_by @ slopes / len(slopes)
        fisher += max(0.2, 1 / step) * (slopes.T @ slopes / len(slopes) - fisher)
        damping = DAMPING * fisher.diagonal().mean() * np.eye(len(fisher))
        direction = np.linalg.solve(fisher + damping, gradient)
        if change := np.sqrt(direction @ fisher @ direction):
            pace = rate * min(1.0, 2 * (1 - step / (steps + 1)))
            network[:OUTPUT] += (pace / change * direction).reshape(-1, HIDDEN)
        wins.append(shares.mean())
        if step % 20 == 0:
            print(f"step {step}: {np.mean(wins[-20:]):.1%} of wins against the pool", flush=True)


def measure(name, network, games):
    """Print how often the network wins against each rival, always making its best ask."""
    size, books = name.split("-")
    players = 2 if size == "duel" else 4
    preset = "kids" if books == "pairs" else "schoolyard" if size == "everyone" else "casual"
    table, picks, key = table_for(players, [preset]), np.zeros(games, np.int64), np.uint64(1)
    print(f"Win shares in {games:,} games of {preset}, with {players} players:")
    for rival, label in enumerate(RIVALS):
        rivals, slopes = np.full((games, _layout.SEATS), rival), np.zeros((1, 1, BIAS + 1, HIDDEN))
        shares, scores = np.zeros((games, 1)), np.zeros((games, 1))
        play_batch(table, picks, rivals, key, network, False, slopes, shares, scores)
        print(f"{shares.mean():6.1%} against {label}", flush=True)


def store(name, network, path):
    """Write the shipped networks to a file, with this one replaced."""
    stored = json.loads(_network.WEIGHTS.read_text(encoding="utf-8"))
    network = network.round(4)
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
    parser.add_argument("--steps", type=int, help="by default, as many as the shipped one had")
    parser.add_argument("--deals", type=int, default=1000, help="deals in each step")
    parser.add_argument("--rate", type=float, default=0.6, help="the size of each step")
    parser.add_argument("--forgetful", type=float, help="that rival's weight in the pool")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the shipped weights")
    parser.add_argument("--output", type=Path, default=_network.WEIGHTS, help="the file to write")
    parser.add_argument(
        "--measure", type=int, metavar="GAMES", help="train nothing, and play each rival instead"
    )
    args = parser.parse_args(arguments)

    name, rng = args.network, np.random.default_rng(args.seed)
    shipped = np.array(_network.networks()[name].rows())
    if args.measure:
        measure(name, shipped, args.measure)
        return
    network = shipped if args.resume else first_network(rng)
    steps, pool = RECIPES[name]
    if args.steps is not None:
        steps = args.steps
    if args.forgetful is not None:
        pool = pool | {FORGETFUL: args.forgetful}
    train(name, network, pool, steps, args.deals, args.rate, rng)
    store(name, network, args.output)


if __name__ == "__main__":
    main()
