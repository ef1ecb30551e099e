from random import Random

from gofish_rules.plugin import Action, IllegalAction, View


def any_action(view: View) -> list[Action]:
    """Return every legal action, or refuse a view that has none."""
    if view.is_over:
        raise IllegalAction("game-over", "The game is over.")
    if not view.legal_actions:
        raise IllegalAction("not-your-turn", f"It isn't the turn of seat {view.seat}.")
    return list(view.legal_actions)


class Forgetful:
    """Remembers nothing, and picks any legal action."""

    name = "forgetful"
    aliases = ("random",)

    def choose(self, view: View, rng: Random) -> Action:
        return rng.choice(any_action(view))
