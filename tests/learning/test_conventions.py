"""What Gymnasium's own tools expect of an environment."""

import gymnasium
import numpy as np
import pytest
from helpers import python, rules_of

from gofish_rules import pettingzoo
from gofish_rules.fast import vector_env
from gofish_rules.learning import gym_env

pytestmark = pytest.mark.xdist_group("kernel")
ID = "gofish_rules/GoFish-v0"


def test_a_spec_survives_json_with_its_rules_as_text():
    text = gymnasium.make(ID, rules="casual").spec.to_json()
    env = gymnasium.make(gymnasium.envs.registration.EnvSpec.from_json(text))
    env.reset(seed=1)
    assert env.unwrapped.game().rules == rules_of("casual")


def test_the_other_environments_take_rules_as_text():
    envs, env = vector_env(1, rules="kids"), pettingzoo.raw_env(2, "kids")
    envs.reset(seed=1)
    env.reset(seed=1)
    assert envs.game(0).rules == env.view("player_0").rules == rules_of("kids")


@pytest.mark.parametrize(
    ("options", "is_fast"),
    [({"rules": "kids"}, True), ({"rules": "quick"}, False), ({"strict": True}, False)],
)
def test_make_vec_finds_the_kernel_and_still_plays_what_that_lacks(options, is_fast):
    envs = gymnasium.make_vec(ID, 3, **options)
    assert isinstance(envs, gymnasium.vector.SyncVectorEnv) != is_fast
    assert len(envs.step(envs.reset(seed=1)[0]["action_mask"].argmax(axis=1))[1]) == 3


@pytest.mark.parametrize("make", [gym_env, lambda: vector_env(2)])
def test_a_generator_that_is_set_after_a_reset_decides_the_next_deals(make):
    seen = []
    for seed in 1, 2:
        env = make()
        env.reset(seed=seed)
        env.np_random = np.random.default_rng(5)
        seen.append([env.reset()[0]["observation"].tolist() for _ in range(2)])
    assert seen[0] == seen[1]
    assert seen[0][0] != seen[0][1]


def test_without_the_jit_the_kernel_imports_and_refuses_to_play():
    script = "from gofish_rules.fast import simulate; print('imported'); simulate(['random'] * 2)"
    done = python("-c", script, env={"NUMBA_DISABLE_JIT": "1"})
    assert (done.stdout, "RulesError: The fast kernel runs only" in done.stderr) == (
        "imported\n",
        True,
    )


def test_make_vec_takes_a_limit_on_an_episodes_steps():
    envs = gymnasium.make_vec(ID, 2, max_episode_steps=3)
    seen, _ = envs.reset(seed=1)
    cuts = []
    for _ in range(3):
        seen, _, _, truncated, _ = envs.step(seen["action_mask"].argmax(axis=1))
        cuts.append(truncated.tolist())
    assert cuts == [[False, False], [False, False], [True, True]]


def test_make_collects_the_renderings_in_a_list():
    env = gymnasium.make(ID, render_mode="ansi_list")
    seen, _ = env.reset(seed=1)
    env.step(seen["action_mask"].argmax())
    assert [type(frame) for frame in env.render()] == [str, str]
