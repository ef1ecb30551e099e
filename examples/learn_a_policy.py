"""Learn to beat the forgetful bot in the PettingZoo environment, with NumPy alone.

The policy is linear in a few features of each ask, and is trained by REINFORCE.

    python examples/learn_a_policy.py [TRAINING_GAMES [TEST_GAMES]]
"""

import random
import sys

import numpy as np

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules.pettingzoo import env

PLAYERS, RANKS, BATCH = 3, 13, 20
NAMES = ("I hold", "they know I hold", "at least", "at most", "chance", "asked last")


def features(observation):
    """Return a row for each action: what is known of my cards of that rank, and the target's."""
    grid = observation[: PLAYERS * RANKS * 4].reshape(PLAYERS, RANKS, 4)
    mine = np.broadcast_to(grid[0, :, :2], (PLAYERS, RANKS, 2))
    return np.concatenate([mine, grid], axis=2).reshape(PLAYERS * RANKS, len(NAMES))


def play(game, weights, seed):
    """Play one game. Return the learner's reward, and the gradient of its log-probability."""
    game.reset(seed=seed)
    learner, rng, rival = f"player_{seed % PLAYERS}", random.Random(seed), bots.Forgetful()
    gradient = np.zeros_like(weights)
    for agent in game.agent_iter():
        if game.terminations[agent] or game.truncations[agent]:
            return game.rewards[learner], gradient
        if agent == learner:
            seen = game.observe(agent)
            legal = np.flatnonzero(seen["action_mask"])
            rows = features(seen["observation"])[legal]
            odds = np.exp(rows @ weights - (rows @ weights).max())
            (chosen,) = rng.choices(range(len(legal)), odds)
            gradient += rows[chosen] - odds @ rows / odds.sum()
            game.step(legal[chosen])
        else:
            game.step(game.unwrapped.encode(rival.choose(game.unwrapped.view(agent), rng)))
    raise AssertionError("every game is terminated or truncated")


def main(training_games=1500, test_games=1000):
    game, weights = env(PLAYERS, gf.house_rules("casual")), np.zeros(len(NAMES))
    for first in range(0, training_games, BATCH):
        games = [play(game, weights, seed) for seed in range(first, first + BATCH)]
        rewards, gradients = map(np.array, zip(*games, strict=True))
        weights += 0.5 * (rewards - rewards.mean()) @ gradients / BATCH
    for name, weight in zip(NAMES, weights, strict=True):
        print(f"{weight:+6.2f}  {name}")

    new_deals = range(10**6, 10**6 + test_games)
    shares = np.array([play(game, weights, seed)[0] for seed in new_deals]) + 1 / PLAYERS
    margin = 1.96 * shares.std(ddof=1) / np.sqrt(test_games)
    print(f"Win share against two forgetful bots: {shares.mean():.1%} ± {margin:.1%} (par 33.3%)")
    return shares.mean(), margin


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
