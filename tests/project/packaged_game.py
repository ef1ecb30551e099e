"""A game maker's program, which the tests package in several ways."""

import random
import sys

import gofish_rules as gf
from gofish_rules import bots, text

state = gf.new_game(2, gf.house_rules("kids"), seed=1)
state = gf.apply(state, bots.create("expert").choose(state.view(0), random.Random(1)))
print(ascii(bots.hint(state.view(state.to_act), ["Ola", "Jan"], text.language("pl")).text))
print(ascii(state.view(0)._repr_html_())[:20], state.view(0))
print(len(gf.lobby()) > 0, sorted(gf.json_schema()["$defs"]), gf.loads(gf.dumps(state)) == state)
for entry in gf.Catalog(installed=False).entries:
    if entry.kind != "bot":
        print(gf.house_rules(entry.name).describe())
for name in sys.argv[1:]:
    print(gf.house_rules(name))
