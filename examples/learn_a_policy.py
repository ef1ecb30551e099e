"""Learn to beat the listener in the vector environment, with NumPy alone, and prove it in a match.

One small network scores each rank, and is trained by REINFORCE.

    python examples/learn_a_policy.py [ROUNDS [TEST_GAMES]]
"""

import os
import sys
from functools import partial

os.environ.setdefault("OMP_NUM_THREADS", "1")  # threads only slow down matrices this small

import numpy as np

import gofish_rules as gf
from gofish_rules.arena import match
from gofish_rules.fast import vector_env
from gofish_rules.learning import policy_bot

RULES, OBSERVATION = gf.house_rules("casual"), "basic"
GAMES, RANKS, INPUTS, HIDDEN = 1024, 13, 11, 16


def inputs_of(seen):
    """Return the game and rank of each legal ask, and a row of the network's inputs for it."""
    games, ranks = np.nonzero(seen["action_mask"][:, RANKS:])
    observation = seen["observation"]
    grid = observation[:, : 2 * RANKS * 4].reshape(-1, 2, RANKS, 4)
    mine, theirs = grid[games, 0, ranks], grid[games, 1, ranks]
    pond = observation[games, -1:]
    rows = np.hstack([mine, theirs, pond / 20, pond == 0, np.ones_like(pond)], dtype=np.float32)
    rows[:, 5] /= 4  # the cards drawn since they had none, which runs larger than the rest
    return games, ranks, rows


def scores_of(weights, seen):
    """Return a score for each rank in each game, and what the gradient needs."""
    games, ranks, rows = inputs_of(seen)
    hidden = np.maximum(rows @ weights[:-1], 0)
    scores = np.full((len(seen["observation"]), RANKS), -1e9, np.float32)
    scores[games, ranks] = hidden @ weights[-1]
    return scores, (games, ranks, rows, hidden)


def best_asks(weights, seen):
    """The trained policy: ask the other player for the rank that scores best."""
    return RANKS + scores_of(weights, seen)[0].argmax(axis=1)


def play_round(envs, weights, rng):
    """Play one game in each environment, drawing asks from a softmax of the scores."""
    seen, _ = envs.reset()
    playing, steps = np.ones(GAMES, bool), []
    while playing.any():
        scores, (games, ranks, rows, hidden) = scores_of(weights, seen)
        chosen = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        slopes = (ranks == chosen[games]) - chances[games, ranks]  # of the log-probability
        before = seen["observation"]
        seen, rewards, terminated, truncated, _ = envs.step(RANKS + chosen)
        steps.append((before, playing, rewards * playing, games, rows, hidden, slopes))
        playing = playing & ~terminated & ~truncated
    return steps


def gradient_of(steps, weights):
    """Return the direction in which the weights earn more."""
    observations, playing, rewards = (np.array([step[n] for step in steps]) for n in range(3))
    to_come = rewards[::-1].cumsum(axis=0)[::-1]
    # An ask is judged against what its position was worth, by a straight-line fit.
    known = observations[playing]
    ridge = known.T @ known + 10 * np.eye(known.shape[1], dtype=np.float32)
    worth = np.linalg.solve(ridge, to_come[playing].astype(np.float32) @ known)
    advantages = ((to_come - observations @ worth) * playing).astype(np.float32)

    gradient = np.zeros_like(weights)
    for advantage, (*_, games, rows, hidden, slopes) in zip(advantages, steps, strict=True):
        pulls = slopes * advantage[games]
        gradient[:-1] += (rows.T * pulls) @ (hidden > 0) * weights[-1]
        gradient[-1] += pulls @ hidden
    return gradient


def train(rounds):
    envs = vector_env(GAMES, ["listener"], RULES, observation=OBSERVATION, book_reward=0.2)
    envs.reset(seed=1000)
    rng = np.random.default_rng(1)
    weights = rng.normal(0, 0.3, (INPUTS + 1, HIDDEN)).astype(np.float32)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for done in range(1, rounds + 1):
        steps = play_round(envs, weights, rng)
        gradient = gradient_of(steps, weights)
        mean += 0.1 * (gradient - mean)  # Adam, with a rate that falls to nothing
        square += 0.01 * (gradient**2 - square)
        rate = 0.05 * (1 - (done - 1) / rounds)
        weights += rate * mean / (np.sqrt(square / (1 - 0.99**done)) + 1e-9)
        if done % 50 == 0:
            reward = sum(step[2] for step in steps).mean()
            print(f"After {done * GAMES:,} games, a game earns {reward:.2f}", flush=True)
    return weights


def main(rounds=300, test_games=100_000):
    learnt = policy_bot(partial(best_asks, train(rounds)), OBSERVATION, name="learnt")
    result = match([learnt, "listener"], RULES, games=test_games, seed="test", fast=True)
    print(result)
    return learnt, result


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
