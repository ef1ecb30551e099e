"""Measure this library beside OpenSpiel's go_fish, in one run and on one core: `make bench`.

Each figure is the best of several rounds of CPU time, taken in turn with the one that it is
compared to. To take only some, name them: `python tools/bench.py steps_a_second`.
"""

import gc
import json
import os
import platform
import subprocess
import sys
import time
import tracemalloc
from functools import partial
from random import Random

import numpy as np
import pyspiel
from open_spiel.python import rl_environment

import gofish_rules as gf
from gofish_rules import bots, pettingzoo
from gofish_rules.arena import match
from gofish_rules.fast import simulate, vector_env
from gofish_rules.host import Game, Player
from gofish_rules.learning import policy_bot
from gofish_rules.variants import CustomDeck

CASUAL = gf.house_rules("casual")
KINDS = "basic", "odds"
ROUNDS = 7


def seconds(*works):
    """Return the least CPU time that each piece of work took."""

    def timed(work):
        start = time.process_time()
        work()
        return time.process_time() - start

    return [
        min(times) for times in zip(*([*map(timed, works)] for _ in range(ROUNDS)), strict=True)
    ]


def engine(players, games, rules=CASUAL):
    rng, moves = Random(1), 0
    for seed in range(games):
        state = gf.new_game(players, rules, seed=seed)
        while not state.is_over:
            state = gf.apply(state, rng.choice(state.legal_actions))
        moves += state.move
    return moves


def peer_from_python(players, games):
    game, rng = pyspiel.load_game("go_fish", {"players": players}), Random(1)
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes())  # noqa: B905 (strict is slower)
                state.apply_action(rng.choices(outcomes, chances)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))


def peer_in_cpp(players, games):
    game = pyspiel.load_game("go_fish", {"players": players})
    seated = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(players)]
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), seated, seed)


def kernel(players, games):
    simulate(["forgetful"] * players, CASUAL, games=games, seed=1, jobs=1)


def games_a_second():
    print(f"{'Random games a second':32}{'ours':>10}{'OpenSpiel':>11}{'ratio':>8}")
    for label, *rivals in [
        ("engine, v Python loop", (engine, 400), (peer_from_python, 1500)),
        ("kernel, v C++ bots", (kernel, 300_000), (peer_in_cpp, 8000)),
    ]:
        for players in (2, 4):
            times = seconds(*(partial(play, players, games) for play, games in rivals))
            ours, theirs = (games / took for (_, games), took in zip(rivals, times, strict=True))
            print(f"  {players} players, {label:21}{ours:8,.0f}{theirs:11,.0f}{ours / theirs:8.2f}")


def peer_environment(steps):
    env, rng = rl_environment.Environment("go_fish", players=2), Random(1)
    step = env.reset()
    for _ in range(steps):
        if step.last():
            step = env.reset()
        seen = step.observations
        step = env.step([rng.choice(seen["legal_actions"][seen["current_player"]])])


def in_pettingzoo(observation, steps):
    env, rng = pettingzoo.env(2, CASUAL, observation=observation), Random(1)
    env.reset(seed=1)
    while steps > 0:
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(seen["action_mask"].nonzero()[0]))
                steps -= 1
                if not steps:
                    return
        env.reset()


def any_legal(masks, rng):
    """Give each legal action some random bits, and take the greatest in each game."""
    bits = rng.bit_generator.random_raw(masks.size // 4).view(np.uint16).reshape(masks.shape)
    return ((bits | 1) * masks.view(np.uint8)).argmax(axis=1)


def in_vector_env(envs, steps):
    """Count only the agent's asks: the step that deals a new game takes none."""
    rng, (seen, _) = np.random.default_rng(1), envs.reset(seed=1)
    while steps > 0:
        seen, _, terminated, truncated, _ = envs.step(any_legal(seen["action_mask"], rng))
        steps -= envs.num_envs - np.count_nonzero(terminated | truncated)


def steps_a_second():
    print(f"{'Steps of an agent a second':44}{'ours':>10}{'OpenSpiel':>11}{'ratio':>8}")
    basic, odds = (vector_env(1024, ["listener"], CASUAL, observation=kind) for kind in KINDS)
    paths = [
        ("vector_env of 1,024 v listener, basic", partial(in_vector_env, basic), 1_000_000),
        ("vector_env of 1,024 v listener, odds", partial(in_vector_env, odds), 200_000),
        ("PettingZoo, basic", partial(in_pettingzoo, "basic"), 5000),
        ("PettingZoo, odds", partial(in_pettingzoo, "odds"), 2000),
        ("rl_environment", peer_environment, 5000),
    ]
    times = seconds(*(partial(play, steps) for _, play, steps in paths))
    *rates, theirs = (steps / took for (*_, steps), took in zip(paths, times, strict=True))
    for (label, *_), ours in zip(paths, rates, strict=False):
        print(f"  {label:42}{ours:10,.0f}{theirs:11,.0f}{ours / theirs:8.2f}")


def policy_matches():
    first = policy_bot(lambda seen: seen["action_mask"].argmax(axis=1), "basic")
    paths = (True, 100_000), (False, 200)
    play = partial(match, [first, "listener"], CASUAL, seed=1, jobs=1)
    times = seconds(*(partial(play, games=games, fast=fast) for fast, games in paths))
    fast, slow = (games / took for (_, games), took in zip(paths, times, strict=True))
    print(f"A trivial policy v listener: {fast:,.0f} games a second on the kernel, ", end="")
    print(f"{slow:,.0f} on the engine (ratio {fast / slow:.0f})")


def slow_rules():
    names = "casual", "wild-jokers", "threes", "authors", "happy-families"
    works = [partial(engine, 4, 40, gf.house_rules(name)) for name in names]
    casual, *others = (took / work() for work, took in zip(works, seconds(*works), strict=True))
    for name, each in zip(names[1:], others, strict=True):
        print(f"A random move of four players under {name}: {each / casual:.1f} times casual's")


def pool():
    """Unlike the others, this uses two cores, and goes by the clock."""
    for games in 4, 5000:
        took = {1: [], 2: []}
        for jobs in [1, 2] * 3:
            start = time.perf_counter()
            match(["listener", "forgetful"], CASUAL, games=games, seed=1, jobs=jobs)
            took[jobs].append(time.perf_counter() - start)
        one, two = map(min, took.values())
        print(f"A match of {games:,} games: {one:.2f} s, or {two:.2f} s with two jobs")


def stubborn(state, moves):
    """Miss again and again, building the next player's view each time."""
    for _ in range(moves):
        seat = state.to_act
        state = gf.apply(state, gf.Ask(seat, (seat + 1) % 3, "QKJ"[seat]))
        state.view(state.to_act)
    return state


def growth():
    early = gf.position(["Q Q Q K", "K K K J", "J J J Q"])
    late = stubborn(early, 20_000)
    first, last = seconds(partial(stubborn, early, 1000), partial(stubborn, late, 1000))
    print(f"A checked move and its view: {first * 1e3:.1f} µs early in a stalled game, ", end="")
    print(f"{last * 1e3:.1f} µs at move 20,000 (ratio {last / first:.2f})")
    (load,) = seconds(partial(gf.loads, gf.dumps(late)))
    print(f"Loading that game: {load:.2f} s")
    for ranks, games in (13, 100), (52, 20), (130, 4), (500, 1):
        rules = gf.Rules(CustomDeck(tuple(f"r{number}" for number in range(ranks))))
        (took,) = seconds(partial(engine, 2, games, rules))
        print(f"A move with {4 * ranks:5,} cards: {took / engine(2, games, rules) * 1e6:5.1f} µs")


def memory():
    rng, kept = Random(1), []
    tracemalloc.start()
    for seed in range(300):
        kept.append(gf.new_game(4, CASUAL, seed=seed))
        while not kept[-1].is_over:
            kept.append(gf.apply(kept[-1], rng.choice(kept[-1].legal_actions)))
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    print(f"Memory, keeping every state of 4-player games: {size / len(kept):,.0f} bytes a state")


def first_move():
    script = """
import attrs, pluggy, time
start = time.perf_counter()
import gofish_rules as gf
state = gf.new_game(2, gf.house_rules("kids"))
gf.apply(state, state.legal_actions[0])
print(time.perf_counter() - start)
"""
    command = [sys.executable, "-c", script]
    compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed copy is
    took = min(float(subprocess.check_output(command, env=compiled)) for _ in range(ROUNDS))
    print(f"From import to a first move, beyond attrs and pluggy: {took * 1e3:.0f} ms")


def hosted_request():
    """Time a request at each of a person's turns in the middle third of some games."""
    for language, wording in ("en", "otter, any {}s?"), ("pl", "otter, masz jakieś {}?"):
        players = [Player("Ann", id=1, language=language), Player("Otter", bot="listener")]
        requests = []
        for seed in range(10):
            game, turns = Game(players, CASUAL, seed=seed), []
            while game.messages() and not game.state.is_over:
                view = game.state.view(0)
                line = wording.format(Random(view.move).choice(view.legal_actions).rank)
                turns.append((json.dumps(game.to_dict()), line))
                game.hear(1, line)
                game.play_bots()
            requests += turns[len(turns) // 3 : 2 * len(turns) // 3]

        def serve(requests=requests):
            for stored, line in requests:
                game = Game.from_dict(json.loads(stored))
                game.hear(1, line)
                game.play_bots()
                game.messages()
                json.dumps(game.to_dict())

        each = seconds(serve)[0] / len(requests)
        print(f"A stateless request to a host, player's language {language}: {each * 1e3:.1f} ms")


def hosted_memory():
    def game(number):
        players = [Player(f"Ann{number}", id=1), Player(f"Ben{number}", id=2)]
        hosted = Game([*players, Player("Otter", bot="listener")], CASUAL, seed=number)
        for sender in 1, 2:
            hosted.hear(sender, "otter, any kings?")
        hosted.play_bots()
        hosted.messages()
        return hosted

    kept = [game(0)]
    (took,) = seconds(lambda: [game(number) for number in range(50)])
    tracemalloc.start()
    kept += [game(number) for number in range(1, 21)]
    gc.collect()
    size = tracemalloc.get_traced_memory()[0] / 20
    tracemalloc.stop()
    print(f"A hosted game in which two people have typed: {size / 1e3:.0f} kB, ", end="")
    print(f"and {took / 50 * 1e3:.1f} ms to deal it and answer them")


def expert_time():
    for players in (2, 4, 6):
        rng, games = Random(1), []
        for seed in range(20):
            state, seated = (
                gf.new_game(players, CASUAL, seed=seed),
                [bots.Listener() for _ in range(6)],
            )
            while not state.is_over:
                state = gf.apply(state, seated[state.to_act].choose(state.view(state.to_act), rng))
            games.append([past.view(0) for past in gf.replay(state) if past.to_act == 0])

        def decide(games=games, rng=rng):
            for views in games:
                expert = bots.Expert()
                for view in views:
                    expert.choose(view, rng)

        each = seconds(decide)[0] / sum(map(len, games))
        print(f"A decision of the expert, {players} players: {each * 1e3:.2f} ms")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    measures = games_a_second, steps_a_second, policy_matches, slow_rules, pool, growth, memory
    for measure in *measures, first_move, hosted_request, hosted_memory, expert_time:
        if measure.__name__ in sys.argv or len(sys.argv) == 1:
            measure()
            print()
