"""Ways to set up, play and read a game that many tests share."""

import os
import subprocess
import sys
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import attrs
import pytest

import gofish_rules as gf
from gofish_rules import text, variants

ROOT = Path(__file__).parent.parent
THREE = ("lucky-fish", "pairs", "ask-everyone")
EIGHT = [names for size in range(4) for names in combinations(THREE, size)]
SHIPPED = [getattr(variants, name).name for name in variants.__all__]
PRESETS = [entry.name for entry in gf.Catalog(installed=False).entries if entry.kind == "preset"]

rules_of = cache(gf.house_rules)


def at(hands, pond="", *rules, **options):
    """Return a position, with the hands written as "7 9 | 7 K"."""
    return gf.position(hands.split("|"), pond, rules=gf.house_rules(*rules), **options)


def ask(state, target, rank, suit=None):
    return gf.apply(state, gf.Ask(state.to_act, target, rank, suit))


def ranks(cards):
    return " ".join(card.rank for card in cards)


def hands(state):
    return " | ".join(ranks(hand) or "-" for hand in state.hands)


def refusal(state, action):
    """Return the error for an action, having checked that apply and the view agree on it."""
    with pytest.raises(gf.IllegalAction) as caught:
        gf.apply(state, action)
    foreseen = state.view(state.to_act).why_illegal(action)
    assert (foreseen.code, str(foreseen)) == (caught.value.code, str(caught.value))
    return caught.value


def random_game(rules, players=None, seed=0, moves=20_000):
    """Return every state of a game of random play."""
    players = players or rules.player_counts[seed % len(rules.player_counts)]
    states, rng = [gf.new_game(players, rules, seed=seed)], Random(seed)
    while not states[-1].is_over and len(states) <= moves:
        states.append(gf.apply(states[-1], rng.choice(states[-1].legal_actions)))
    return states


def stalled(moves):
    """Return a game in which three stubborn players have missed this many times."""
    state = at("Q Q Q K | K K K J | J J J Q")
    for move in range(moves):
        state = ask(state, (move + 1) % 3, "QKJ"[move % 3])
    return state


def rule(name="mine", **members):
    """Return a house rule made of these members. Those named gofish_... are hooks."""
    members = {k: gf.hookimpl(v) if k.startswith("gofish_") else v for k, v in members.items()}
    return attrs.frozen(type("Mine", (gf.Variant,), {"name": name, **members}))()


def python(*args, env=None, **options):
    options = {"capture_output": True, "text": True, "timeout": 300} | options
    return subprocess.run(
        [sys.executable, *map(str, args)], env=os.environ | (env or {}), **options
    )


def gofish(*args, **options):
    return python("-m", "gofish_rules", *args, **options)


def error_of(*names):
    """Return why no game can be dealt under these rules, if none can."""
    try:
        rules = gf.house_rules(*names)
        rules.hand_sizes(min(rules.player_counts, default=2))
    except gf.RulesError as error:
        return error
    return None


def said(error, language):
    return text.Narrator(gf.new_game(2).view(None), words=text.language(language)).say(error)
