"""Players and steps that the tests of the host share."""

import json

import gofish_rules as gf
from gofish_rules.host import Game, Player

ANN, BEN = Player("Ann", id=1), Player("Ben", id="b", language="de")
OTTER = Player("Otter", bot="listener")


def texts(game, to):
    return [message.text for message in game.messages() if message.to == to]


def reloaded(game, catalog=None):
    return Game.from_dict(json.loads(json.dumps(game.to_dict())), catalog)


class Stubborn:
    name = "stubborn"

    def choose(self, view, rng):
        return gf.Ask(view.seat, (view.seat + 1) % 3, "QKJ"[view.seat])


def click_through(game, sender, choices, pick):
    """Press the button that `pick` picks, and then narrower ones, until a move is made."""
    while not game.click(sender, pick(choices).token):
        choices = game.messages()[-1].choices
