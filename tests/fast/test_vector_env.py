"""The vector environment is held to the engine, and to Gymnasium's contract."""

import copy
import pickle
from functools import partial
from itertools import product

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from helpers import EIGHT, rules_of

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules.arena import match
from gofish_rules.fast import vector_env
from gofish_rules.learning import gym_env, policy_bot
from gofish_rules.learning._encoding import Encoding
from gofish_rules.learning._observer import Observer

pytestmark = pytest.mark.xdist_group("kernel")  # so that one process compiles it
CASUAL = rules_of("casual")
KINDS = ["basic", "odds"]


def any_legal(seen, rng):
    return (rng.random(seen["action_mask"].shape) * seen["action_mask"]).argmax(axis=1)


def by_checksum(seen):
    """Choose by the whole numbers of the observation, so that any difference shows."""
    mask, entries = seen["action_mask"], np.floor(seen["observation"]).astype(int)
    checksum = entries @ np.arange(entries.shape[1])
    return (mask.cumsum(axis=1) > (checksum % mask.sum(axis=1))[:, None]).argmax(axis=1)


def run(envs, steps, seed=1):
    rng, results = np.random.default_rng(1), [envs.reset(seed=seed)]
    for _ in range(steps):
        results.append(envs.step(any_legal(results[-1][0], rng)))
    return results


def check_one_game(envs, rules, kind, seed):
    """Play a game, replay it through `apply`, and compare what the agent got at each step."""
    rng, (seen, info) = np.random.default_rng(seed), envs.reset(seed=seed)
    seat, steps, actions, ended = int(info["seat"][0]), [(seen, 0, False, False)], [], False
    while not ended:
        actions.append(any_legal(seen, rng))
        seen, reward, terminated, truncated, _ = envs.step(actions[-1])
        steps.append((seen, reward[0], terminated[0], truncated[0]))
        ended = terminated[0] or truncated[0]

    *before, last = gf.replay(envs.game(0))
    states = [*(state for state in before if state.to_act == seat), last]
    encoding = Encoding(rules, len(last.hands), kind)
    observer, paid = Observer(encoding), 0
    asked = [encoding.number(ask) for ask in last.actions if ask.player == seat]
    assert asked == [action[0] for action in actions]
    for state, (seen, reward, terminated, truncated) in zip(states, steps, strict=True):
        expected = observer.observe(state.view(seat))
        assert np.abs(seen["observation"][0] - expected["observation"]).max() < 1e-6
        assert seen["action_mask"][0].tolist() == expected["action_mask"].tolist()
        assert (terminated, truncated) == (state.is_over, state is last and not state.is_over)
        books = 0 if state is states[0] else state.scores[seat]
        due, paid = 0.25 * (books - paid), books
        if state.is_over:
            due += (seat in state.winners) / len(state.winners) - 1 / len(state.hands)
        assert abs(reward - due) < 1e-12


@pytest.mark.parametrize(("names", "kind"), list(product(EIGHT, KINDS)))
def test_observations_masks_and_rewards_are_the_engines_at_every_step(names, kind):
    rivals = ["listener", by_checksum, "expert", "random", "listener:memory=3"]
    deals = "standard", "hand-size:cards=1", "hand-size:cards=all"
    for seed, (players, deal) in enumerate(product(range(2, 7), deals)):
        rules = rules_of(*names, deal)
        options = {"observation": kind, "book_reward": 0.25, "max_moves": 150}
        check_one_game(vector_env(1, rivals[: players - 1], rules, **options), rules, kind, seed)


@pytest.mark.parametrize(("kind", "max_moves"), [("basic", 2000), ("odds", 200), ("basic", 2)])
def test_it_steps_as_gymnasiums_own_vector_of_engine_environments_does(kind, max_moves):
    other_kind = policy_bot(by_checksum, "odds" if kind == "basic" else "basic")
    given = {"observation": kind, "book_reward": 0.5, "max_moves": max_moves}
    rivals, rules = [by_checksum, other_kind], rules_of("kids")
    ours = vector_env(3, rivals, rules, **given)
    theirs = SyncVectorEnv([partial(gym_env, rivals, rules, **given)] * 3)
    assert isinstance(ours, VectorEnv)
    assert ours.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    for space in "observation", "action", "single_observation", "single_action":
        assert getattr(ours, f"{space}_space") == getattr(theirs, f"{space}_space")
    results = run(ours, 60, seed=7)
    assert data_equivalence(results, run(theirs, 60, seed=7))
    assert all(result[0] in ours.observation_space for result in results)
    assert any(result[2].any() or result[3].any() for result in results[1:])

    for seeds, mask in (None, [True, False, True]), ([5, None, 2], [True] * 3):
        both = [e.reset(seed=seeds, options={"reset_mask": np.array(mask)}) for e in (ours, theirs)]
        assert data_equivalence(both[0][0], both[1][0])


def test_the_shipped_opponents_choose_as_the_python_bots_would():
    rivals = ["listener:memory=4", "expert"]
    envs = vector_env(3, rivals, CASUAL, observation="basic")
    seats = run(envs, 12)[-1][-1]["seat"]
    for number, agent in enumerate(seats):
        game, python = envs.game(number), [None, *map(bots.create, rivals)]
        for state, ask in zip(gf.replay(game), game.actions, strict=False):
            if ask.player != agent:
                assert ask in python[(ask.player - agent) % 3].favourites(state.view(ask.player))


def test_the_agents_seat_rotates_over_the_deals_of_a_match():
    envs = vector_env(3, ["random"] * 2, CASUAL)
    assert envs.reset(seed=30)[1]["seat"].tolist() == [0, 1, 2]
    assert envs.reset()[1]["seat"].tolist() == [1, 2, 0]
    played = match(["random"] * 3, CASUAL, games=6, seed=32, fast=True, jobs=1)
    assert next(gf.replay(envs.game(2))).hands == next(gf.replay(played.game(3))).hands


def test_a_seed_decides_the_games_and_no_seed_gives_new_ones():
    first, second = vector_env(4), vector_env(4)
    assert data_equivalence(run(first, 50), run(second, 50), exact=True)
    assert not data_equivalence(vector_env(4).reset()[0], vector_env(4).reset()[0])


def test_a_copy_goes_on_as_the_original_does():
    envs = vector_env(4, ["expert"])
    actions = by_checksum(envs.reset(seed=1)[0])
    copies = copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))
    expected = envs.step(actions)
    assert all(data_equivalence(one.step(actions), expected) for one in copies)


def test_gymnasiums_wrappers_count_its_episodes():
    envs = RecordEpisodeStatistics(vector_env(8, observation="basic"))
    run(envs, 100)
    assert len(envs.return_queue) >= 16
    assert set(envs.return_queue) == {-0.5, 0.5}


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda a: np.where(np.arange(4) >= 2, 0, a), "In game 2, the agent chose 0, which is mas"),
        (lambda a: [a[0], 26, *a[2:]], "In game 1, .* actions are 0 to 25"),
        (lambda a: [*a[:3], -1], "In game 3, .* actions are 0 to 25"),
        (lambda a: np.full(4, 2**64 - 1, np.uint64), "In game 0, the agent chose 1844"),
        (lambda a: [a[0], 2**70, *a[2:]], "In game 1"),
        (lambda a: a[:3], r"Game 3 has no action.*\(4,\).*\(3,\)"),
        (lambda a: [*a, 0], "The last game is 3"),
        (lambda a: a[:, None], r"Game 0 .*\(4, 1\)"),
        (lambda a: [a[0], [1, 2], *a[2:]], "In game 1"),
        (lambda a: None, "Game 0 .*None"),
        (lambda a: a.astype(float), "In game 0, .*float64"),
        (lambda a: a > 0, "In game 0, .*bool"),
        (lambda a: [*a[:2], None, "7"], "In game 2, the agent gave None"),
    ],
)
def test_a_bad_action_names_the_first_game_at_fault_and_moves_none(spoil, words):
    envs, untouched = vector_env(4), vector_env(4)
    actions = by_checksum(envs.reset(seed=1)[0])
    untouched.reset(seed=1)
    with pytest.raises(gf.IllegalAction, match=words):
        envs.step(spoil(actions))
    assert data_equivalence(envs.step(actions.astype(np.int8)), untouched.step(list(actions)))


def test_changing_a_returned_mask_allows_nothing():
    envs = vector_env(2)
    envs.reset(seed=1)[0]["action_mask"][:] = 1
    with pytest.raises(gf.IllegalAction, match="masked"):
        envs.step([0, 0])


@pytest.mark.parametrize(
    ("fault", "error", "words"),
    [
        (lambda a: a * 0, gf.IllegalAction, "opponent 1 chose 0, which is masked"),
        (lambda a: a / 2, gf.IllegalAction, "opponent 1 gave"),
        (lambda a: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_an_opponents_failure_moves_no_game(fault, error, words):
    def rival(seen):
        return fault(by_checksum(seen)) if is_broken else by_checksum(seen)

    is_broken, options = False, {"observation": "basic", "max_moves": 6}
    envs, untouched = vector_env(16, [rival], **options), vector_env(16, [by_checksum], **options)
    seen, rng = envs.reset(seed=1)[0], np.random.default_rng(1)
    untouched.reset(seed=1)
    for _ in range(6):
        actions, is_broken = any_legal(seen, rng), True
        with pytest.raises(error, match=words):
            envs.step(actions)
        assert all(envs.game(number) == untouched.game(number) for number in range(16))
        is_broken = False
        seen, *rest = envs.step(actions)
        assert data_equivalence((seen, *rest), untouched.step(actions))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"rules": rules_of("jokers")}, "doesn't cover the house rule 'jokers'"),
        ({"opponents": [type("Sub", (bots.Listener,), {})]}, "doesn't cover the bot Sub"),
        ({"opponents": "listener"}, "list of opponents"),
        ({"opponents": []}, "players"),
        ({"opponents": ["random"] * 6}, "players"),
        ({"observation": "full"}, "'basic' or 'odds'"),
        ({"book_reward": float("nan")}, "finite"),
        ({"num_envs": 0}, "num_envs"),
        ({"num_envs": 10**12}, "GB of memory"),
    ],
)
def test_what_it_cannot_play_is_refused(given, words):
    with pytest.raises(gf.RulesError, match=words):
        vector_env(**{"num_envs": 2} | given)


def test_calls_out_of_order_and_bad_seeds_are_refused():
    envs = vector_env(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([13, 13])
    for seed in -1, "7", 1.5, [1], [1, "2"]:
        with pytest.raises(gf.RulesError, match="seed is a whole number"):
            envs.reset(seed=seed)
    with pytest.raises(gf.RulesError, match="reset_mask"):
        envs.reset(options={"reset_mask": np.ones(2)})


@pytest.mark.slow
def test_the_example_learns_and_its_policy_plays_a_match(capsys, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # the example sets it, and this puts it back
    import learn_a_policy as example

    learnt, result = example.main(rounds=15, test_games=10)
    assert "learnt" in capsys.readouterr().out
    assert [row.forfeits for row in result.standings] == [0, 0]

    def earnings(weights):
        envs = vector_env(example.GAMES, observation="basic", rules=CASUAL, book_reward=0.2)
        envs.reset(seed=10**6)
        return sum(step[2] for step in example.play_round(envs, weights, np.random.default_rng(1)))

    gains = earnings(*learnt.policy.args) - earnings(example.train(0))
    assert gains.mean() > 4 * gains.std() / np.sqrt(len(gains))
