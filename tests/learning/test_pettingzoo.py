import warnings
from functools import partial
from random import Random

import numpy as np
import pettingzoo
import pytest
from gofish_bluff import Bluff
from helpers import PRESETS, SHIPPED, rules_of

import gofish_rules as gf
from gofish_rules.knowledge import sample
from gofish_rules.pettingzoo import GoFishEnv, env, raw_env

with warnings.catch_warnings():  # PettingZoo's tests import its own deprecated modules
    warnings.simplefilter("ignore", DeprecationWarning)
    from pettingzoo.test import api_test, render_test, seed_test

# api_test gives this advice about every environment with an action mask but PettingZoo's own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each)")


@pytest.mark.parametrize("name", SHIPPED + PRESETS)
def test_the_api_test_passes(name):
    api_test(env(4, rules_of(name), max_moves=20), num_cycles=8)
    api_test(env(4, rules_of(name), max_moves=20, observation="basic", book_reward=1), num_cycles=8)


def test_the_api_test_passes_on_whole_games_with_no_wrapper():
    game = raw_env(3, rules_of("kids"), book_reward=0.5)
    assert type(game) is GoFishEnv
    api_test(game, num_cycles=200)


def test_pettingzoo_makes_it_by_name():
    game = pettingzoo.make("aec", "gofish_rules/go_fish-v0", players=3, observation="basic")
    assert (game.possible_agents[-1], str(game)) == ("player_2", "go_fish_v0")
    with pytest.raises(AttributeError, match="before reset"):
        game.last()
    with pytest.raises(AssertionError, match="reset"):
        game.step(13)


def test_the_seed_and_render_tests_pass():
    seed_test(partial(env, 3, rules_of("kids")), num_cycles=50)
    render_test(partial(env, players=3))


def play(game, seed=1):
    game.reset(seed=seed)
    rng, rewards = Random(seed), dict.fromkeys(game.agents, 0)
    for agent in game.agent_iter():
        seen, reward, terminated, truncated, _ = game.last()
        rewards[agent] += reward
        legal = np.flatnonzero(seen["action_mask"])
        if not terminated and not truncated:
            yield agent, seen
        game.step(None if terminated or truncated else rng.choice(legal))
    game.final = rewards, terminated, truncated


def test_the_mask_is_the_legal_actions_and_rewards_are_win_shares_less_par():
    game = env(3, rules_of("casual"))
    inner = game.unwrapped
    for agent, seen in play(game):
        numbers = np.flatnonzero(seen["action_mask"])
        assert seen["action_mask"].dtype == np.int8
        assert set(map(inner.decode, numbers)) == set(inner.view(agent).legal_actions)
        assert inner.encode(inner.decode(numbers[0])) == numbers[0]
    winners = inner.view(agent).winners
    rewards = {
        f"player_{s}": pytest.approx((s in winners) / len(winners) - 1 / 3) for s in range(3)
    }
    assert game.final == (rewards, True, False)


def test_the_move_cap_truncates():
    game = env(max_moves=5)
    assert len(list(play(game))) == 5
    assert game.final == ({"player_0": 0, "player_1": 0}, False, True)


def test_the_observation_is_laid_out_as_documented():
    game = env(3, rules_of("casual"))
    game.reset(seed=4)
    first = game.unwrapped.view("player_0").legal_actions[0]
    game.step(game.unwrapped.encode(first))
    view, seen = game.unwrapped.view("player_2"), game.observe("player_2")["observation"]
    grid, seats = seen[:156].reshape(3, 13, 4), seen[156:-1].reshape(3, 4)
    ranks = view.rules.ranks
    assert list(grid[0, :, 0]) == [sum(card.rank == r for card in view.hand) for r in ranks]
    at_least, _, chance, asked_last = grid[1, ranks.index(first.rank)]
    assert (at_least >= 1, chance, asked_last) == (True, 1, 1)
    assert list(seats[:, 0]) == [view.hand_sizes[seat] for seat in (2, 0, 1)]
    assert seen[-1] == view.pond_size


def test_each_book_is_paid_once_to_its_owner():
    plain, paying = (env(3, rules_of("kids"), book_reward=reward) for reward in (0, 2))
    list(play(plain)), list(play(paying))
    for agent, score in zip(
        plain.possible_agents, plain.unwrapped.view("player_0").scores, strict=True
    ):
        assert paying.final[0][agent] == pytest.approx(plain.final[0][agent] + 2 * score)


def test_the_state_has_every_hand():
    game = env(3, rules_of("casual"))
    for agent, _ in play(game):
        state, views = game.state(), [game.unwrapped.view(one) for one in game.possible_agents]
        assert state in game.state_space
        piles, seats = state[:65].reshape(5, 13), state[65:-1].reshape(3, 3)
        assert piles.sum(axis=0).tolist() == [4] * 13
        assert piles[3].sum() == state[-1] == views[0].pond_size
        for seat, view in enumerate(views):
            held = [card.rank for card in view.hand]
            assert piles[seat].tolist() == [held.count(rank) for rank in view.rules.ranks]
            assert seats[seat].tolist() == [len(held), view.scores[seat], agent.endswith(str(seat))]


@pytest.mark.parametrize("kind", ["basic", "odds"])
def test_an_observation_does_not_change_with_hidden_cards(kind):
    game = env(3, rules_of("casual"), observation=kind)
    inner = game.unwrapped
    for agent, seen in play(game):
        real, inner._state = inner._state, sample(inner.view(agent), Random(1))
        again = game.observe(agent)
        inner._state = real
        assert all(np.array_equal(seen[key], again[key]) for key in seen)


def test_bad_input_is_refused():
    game = env()
    game.reset(seed=1)
    for action in (0, -1, 26, None, 1.5):
        with pytest.raises(gf.IllegalAction):
            game.step(action)
    with pytest.raises(gf.RulesError, match="'bluff' adds an action"):
        env(2, gf.Rules(Bluff()))


def test_an_unknown_option_is_named():
    with pytest.raises(TypeError, match="'max_move'"):
        raw_env(max_move=3)
