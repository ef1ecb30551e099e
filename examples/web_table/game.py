"""One person's game against bots. This is all the Go Fish that the server has to know."""

import random
from dataclasses import dataclass, replace
from typing import Any

import gofish_rules as gf
from gofish_rules import bots

ME = 0
NO_NAME = "You"
MAX_MOVES = 2000  # stubborn players can miss for ever
MOVES_AT_ONCE = 50


class Stuck(gf.RulesError):
    """The game has reached the move cap."""


@dataclass(frozen=True)
class Game:
    state: gf.State
    names: list[str]
    bot: str
    catalog: gf.Catalog

    @property
    def view(self) -> gf.View:
        return self.state.view(ME)

    @property
    def is_bots_turn(self) -> bool:
        return self.state.to_act not in (ME, None)

    def my_action_at(self, move: int) -> gf.Action | None:
        """Return the action with this move number, if there is one and it was the player's."""
        if 0 <= move < self.state.move and self.state.actions[move].player == ME:
            return self.state.actions[move]
        return None

    def after_my_move(self, data: dict[str, Any]) -> "Game":
        action = gf.action_from_dict(data, self.view)
        return replace(self, state=gf.apply(self.state, action))

    def after_bot_move(self, move: int) -> "Game":
        if move != self.state.move or not self.is_bots_turn:
            raise gf.IllegalAction("stale-move", "No bot is waiting to make that move.")
        if move >= MAX_MOVES:
            raise Stuck(f"This game is stuck, and stops unfinished after {MAX_MOVES} moves.")
        bot = bots.create(self.bot, catalog=self.catalog)
        action = bot.choose(self.state.view(self.state.to_act), random.Random())
        return replace(self, state=gf.apply(self.state, action))

    def after_more_bot_moves(self) -> "Game":
        """Play on until the player must decide, or for as long as one request should take."""
        game, last_move = self, min(self.state.move + MOVES_AT_ONCE, MAX_MOVES)
        while game.is_bots_turn and game.state.move < last_move:
            game = game.after_bot_move(game.state.move)
        return game
