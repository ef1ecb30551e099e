"""The observations, the Gymnasium environment, and policies as bots."""

import pickle
from random import Random

import attrs
import gymnasium
import numpy as np
import pytest
from gofish_bluff import Bluff
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers import PRESETS, SHIPPED, ask, at, random_game, rule, rules_of

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules.arena import match
from gofish_rules.knowledge import Knowledge
from gofish_rules.learning import gym_env, policy_bot
from gofish_rules.learning._encoding import Encoding
from gofish_rules.learning._observer import Observer

KINDS = ["basic", "odds"]


def first_legal(seen):
    return seen["action_mask"].argmax(axis=1)


def entries(state, seat, offset, rank):
    """Return the four entries of a seat's basic observation for one offset and rank."""
    seen = Observer(Encoding(state.rules, len(state.hands), "basic")).observe(state.view(seat))
    start = 4 * (offset * 13 + state.rules.ranks.index(rank))
    return seen["observation"][start : start + 4].tolist()


def test_basic_has_what_was_heard():
    state = at("7 7 9 | 7 K Q Q", "Q 9 K 7 9 9 K K Q")
    assert entries(state, 1, 1, "7") == [0, 3, 0, 0]  # nothing is known of three cards
    state = ask(state, 1, "7")
    assert entries(state, 1, 1, "7") == [2, 3, 0, 1]  # one to ask with, and the one handed over
    assert entries(state, 0, 0, "7")[:2] == [3, 2]
    assert entries(state, 0, 1, "7") == [0, 0, 1, 0]
    state = ask(ask(state, 1, "9"), 0, "K")
    assert entries(state, 0, 1, "7") == [0, 1, 0, 0]  # the card that seat 1 drew might be a 7
    assert entries(state, 0, 1, "K") == [1, 4, 0, 1]


@pytest.mark.parametrize("name", SHIPPED + PRESETS)
def test_observations_tell_the_truth_under_every_rule(name):
    rules = rules_of(name)
    states = random_game(rules, 4, moves=60)
    basic, odds = (Encoding(rules, 4, kind) for kind in KINDS)
    observers = Observer(basic), Observer(odds)
    for state in states[:: len(states) // 4]:
        view = state.view(0)
        heard, known = (
            observer.observe(view)["observation"][: 4 * basic.actions].reshape(4, -1, 4)
            for observer in observers
        )
        held = np.array([basic.count(hand) for hand in state.hands])
        assert (heard[0, :, 0] == held[0]).all()
        assert (heard[1:, :, 0] <= held[1:]).all()
        assert not (heard[1:, :, 2] * held[1:]).any()
        know = Knowledge(view)
        assert known[0, :, 1].tolist() == [know.told(rank) for rank, _ in odds.wants]
        expected = np.array([know.by_seat(*want) for want in odds.wants]).swapaxes(0, 1)
        assert np.allclose(known[1:, :, :3], expected[1:])
    assert data_equivalence(observers[0].observe(view), Observer(basic).observe(view))


def test_each_entry_has_tight_bounds():
    for kind, other in ("odds", [4, 4, 1, 1]), ("basic", [4, 52, 1, 1]):
        box = gym_env(observation=kind).observation_space["observation"]
        assert not box.low.any()
        assert box.high.tolist() == [4, 4, 4, 1] * 13 + other * 13 + [52, 13, 1, 1] * 2 + [52]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["casual", "authors", "teams"])
def test_gymnasiums_checker_passes(name, kind):
    options = {"opponents": ["listener"] * 3, "rules": rules_of(name), "observation": kind}
    check_env(gymnasium.make("gofish_rules/GoFish-v0", **options).unwrapped)


def play(env, seed):
    """Play a game at random, and return each step's results."""
    steps, rng = [(env.reset(seed=seed)[0], 0.0, False, False, {})], Random(seed)
    while not steps[-1][2] and not steps[-1][3]:
        assert env.action_masks().dtype == bool
        assert (env.action_masks() == steps[-1][0]["action_mask"]).all()
        steps.append(env.step(rng.choice(np.flatnonzero(env.action_masks()))))
    return steps


@pytest.mark.parametrize("name", SHIPPED + PRESETS)
def test_a_game_pays_the_win_share_less_par_and_each_book(name):
    env = gym_env(
        ["random", bots.Forgetful, "random"], rules_of(name), observation="basic", book_reward=2
    )
    steps = play(env, seed=2)
    game, seat = env.game(), steps[-1][4]["seat"]
    share = (seat in game.winners) / len(game.winners)
    books = sum(book.owner == seat for book in game.books)
    assert sum(step[1] for step in steps) == pytest.approx(share - 1 / 4 + 2 * books)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_masked_action_moves_nothing_and_when_strict_raises():
    lenient, strict = gym_env(max_moves=2), gym_env(strict=True)
    seen, _ = lenient.reset(seed=0)
    again, reward, _, truncated, info = lenient.step(0)
    assert data_equivalence(again, seen)
    assert (reward, truncated, lenient.game().move) == (0, False, 0)
    assert lenient.step(0)[3]  # so that a policy that ignores the mask can't loop for ever
    strict.reset(seed=0)
    with pytest.raises(gf.IllegalAction) as caught:
        strict.step(0)
    assert str(caught.value) == info["error"]
    lenient.reset()
    for action in -1, 26, None, 1.5, [13]:
        with pytest.raises(gf.IllegalAction, match="Actions are 0 to 25"):
            lenient.step(action)


@attrs.frozen
class Shout(gf.Action):
    pass


def test_rules_with_interrupts_are_refused():
    shouting = rule(
        gofish_types=lambda self: [Shout],
        gofish_interrupts=lambda self, view: [Shout(view.seat)],
        gofish_perform=lambda self, table, action: None,
    )
    with pytest.raises(gf.RulesError, match="'mine' adds an action"):
        gym_env(rules=gf.Rules(shouting))


def test_an_opponent_may_leave_but_not_for_the_agent():
    class Quitter:
        def choose(self, view, rng):
            return gf.Leave(leaver)

    env, leaver = gym_env([Quitter, "random"], observation="basic"), 1
    play(env, seed=0)
    assert (env.game().left, env.game().is_over) == ((1,), True)
    leaver = 0
    with pytest.raises(gf.IllegalAction):
        play(env, seed=0)


def test_rules_with_other_actions_are_refused():
    with pytest.raises(gf.RulesError, match="'bluff' adds an action"):
        gym_env(rules=gf.Rules(Bluff()))


@pytest.mark.parametrize("kind", KINDS)
def test_a_policy_bot_sees_what_it_was_trained_on_even_if_it_joins_late(kind):
    env = gym_env(["random", "random"], rules_of("casual"), observation=kind)
    trained_on = [step[0] for step in play(env, seed=1)[5:-1]]
    seen = []

    def policy(batch):
        seen.append({key: rows[0] for key, rows in batch.items()})
        return first_legal(batch)

    bot = policy_bot(policy, kind)()
    for state in [state for state in gf.replay(env.game()) if state.to_act == 1][5:]:
        assert bot.choose(state.view(1), Random(1)) in state.legal_actions
    assert data_equivalence(seen, trained_on, exact=True)


def test_a_policy_bot_plays_matches_by_itself_and_from_a_file(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "from gofish_rules.learning import policy_bot\n"
        "Mine = policy_bot(lambda seen: seen['action_mask'].argmax(axis=1), 'basic')\n"
    )
    first = pickle.loads(pickle.dumps(policy_bot(np.ones, "odds", name="ones")))
    assert first.name == "ones"
    seated = [policy_bot(first_legal, "odds", name="first"), f"{file}:Mine", "listener"]
    result = match(seated, rules_of("casual"), games=3, seed=1, jobs=1, max_moves=100)
    assert result.standings[0].bot == "first"
    assert [row.forfeits for row in result.standings] == [0, 0, 0]


@pytest.mark.parametrize(
    ("policy", "words"), [(lambda seen: [0], "whole table"), (lambda seen: 13, "shape")]
)
def test_a_policy_bot_refuses_a_bad_action(policy, words):
    with pytest.raises(gf.IllegalAction, match=words):
        policy_bot(policy, "basic")().choose(gf.new_game(2, seed=1).view(0), Random(1))


def test_a_policy_bot_tells_a_leaver_that_they_have_left():
    view = gf.apply(gf.new_game(3, seed=1), gf.Leave(2)).view(2)
    with pytest.raises(gf.IllegalAction) as caught:
        policy_bot(print, "basic")().choose(view, None)
    assert caught.value.reason == "you-left"
