"""Narrate one game between two bots, then play a short match."""

import random

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules.arena import match
from gofish_rules.text import Narrator

rules = gf.house_rules("casual")
state = gf.new_game(2, rules, seed=7)
players, rng = [bots.create("listener"), bots.create("forgetful")], random.Random(1)
narrator = Narrator(state.view(None), names=["Listener", "Forgetful"])

print(*map(narrator.say, state.view(None).latest))
while not state.is_over:
    view = state.view(state.to_act)
    state = gf.apply(state, players[view.seat].choose(view, rng))
    print(*map(narrator.say, state.view(None).latest))

print("\nOne game is mostly luck, so here is a match.\n")
print(match(["listener", "forgetful"], rules, games=400, seed=1))
