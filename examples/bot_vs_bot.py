"""Narrate one game between two bots, then play a short match."""

import gofish_rules as gf
from gofish_rules.arena import match
from gofish_rules.host import Game, Player

rules = gf.house_rules("casual")
players = [Player("Listener", bot="listener"), Player("Forgetful", bot="forgetful")]
game = Game(players, rules, seed=7)
game.play_bots()
for message in game.messages():
    print(message.text)

print("\nOne game is mostly luck, so here is a match.\n")
print(match(["listener", "forgetful"], rules, games=400, seed=1))
