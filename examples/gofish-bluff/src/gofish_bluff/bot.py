"""A bot that knows when to lie and when to challenge."""

from random import Random

from gofish_bluff.rule import Accept, Challenge, Deny, Doubt, Reply
from gofish_rules import Action, View
from gofish_rules.bots import Listener
from gofish_rules.knowledge import Knowledge


class Sceptic:
    """Asks as the listener does, lies unless it would be caught, and challenges likely lies."""

    name = "sceptic"

    def __init__(self) -> None:
        self._listener = Listener()

    def choose(self, view: View, rng: Random) -> Action:
        match view.decision:
            case Reply(me, ask):
                is_known = Knowledge(view).told(ask.rank) > 0
                return view.legal_actions[0] if is_known or rng.random() < 0.5 else Deny(me)
            case Doubt(me, ask):
                chance = Knowledge(view).chance(ask.target, ask.rank, ask.suit)
                return Challenge(me) if chance > 0.8 else Accept(me)
        return self._listener.choose(view, rng)
