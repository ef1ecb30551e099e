"""One person's game against bots. This is all the Go Fish that the server has to know."""

import random
from dataclasses import dataclass, replace
from typing import Any

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules.text import Narrator

ME = 0
OPPONENTS = ("Otter", "Heron", "Puffin", "Turtle", "Seal")
BOTS = ("forgetful", "listener", "expert")
SWITCHES = ("lucky-fish", "pairs", "ask-everyone")
MAX_NAME = 20
MAX_MOVES = 2000  # stubborn players can miss for ever


def rules_with(switches: object) -> gf.Rules:
    """Return the casual game, with exactly these of the three switches on."""
    if not isinstance(switches, list) or not all(name in SWITCHES for name in switches):
        raise gf.RulesError(f"rules must be a list from {', '.join(SWITCHES)}.")
    fixed = [rule for rule in gf.house_rules("casual").variants if rule.name not in SWITCHES]
    return gf.house_rules(*fixed, *switches)


@dataclass(frozen=True)
class Game:
    state: gf.State
    names: list[str]
    bot: str

    @classmethod
    def deal(cls, form: dict[str, Any]) -> "Game":
        name, opponents, bot = form.get("name", ""), form.get("opponents"), form.get("bot")
        if not isinstance(name, str) or len(name) > MAX_NAME:
            raise gf.RulesError(f"name must be text, up to {MAX_NAME} characters.")
        if type(opponents) is not int or not 1 <= opponents <= len(OPPONENTS):
            raise gf.RulesError(f"opponents must be a whole number from 1 to {len(OPPONENTS)}.")
        if bot not in BOTS:
            raise gf.RulesError(f"bot must be one of {', '.join(BOTS)}.")
        state = gf.new_game(1 + opponents, rules_with(form.get("rules")))
        return cls(state, [name.strip() or "You", *OPPONENTS[:opponents]], bot)

    @property
    def view(self) -> gf.View:
        return self.state.view(ME)

    def after_my_move(self, data: dict[str, Any]) -> "Game":
        action = gf.action_from_dict(data, self.view)
        return replace(self, state=gf.apply(self.state, action))

    def after_bot_move(self, move: int) -> "Game":
        if move != self.state.move or self.state.to_act in (ME, None):
            raise gf.IllegalAction("stale-move", "No bot is waiting to make that move.")
        if move >= MAX_MOVES:
            raise gf.RulesError(
                f"This game is stuck, and stops unfinished after {MAX_MOVES} moves."
            )
        action = bots.create(self.bot).choose(self.state.view(self.state.to_act), random.Random())
        return replace(self, state=gf.apply(self.state, action))

    def hint(self) -> dict[str, Any]:
        hint = bots.hint(self.view, self.names)
        return {"action": hint.action.to_dict(), "text": hint.text}

    def for_browser(self) -> dict[str, Any]:
        """Return what the page shows. It is made from the player's view alone."""
        view = self.view
        narrator, data = Narrator(view, self.names), view.to_dict()
        for key in ("events", "latest", "legal_actions"):
            for item, thing in zip(data[key], getattr(view, key), strict=True):
                item["text"] = narrator.say(thing)
        return data | {
            "names": [narrator.name(seat) for seat in range(len(self.names))],
            "bot": self.bot,
            "ranks": view.rules.ranks,
            "how_to_play": view.rules.describe(),
        }
