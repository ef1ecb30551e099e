"""One person's game against bots, which the library's host runs."""

import gofish_rules as gf
from gofish_rules import host

ME = 0
NO_NAME = "You"
MAX_MOVES = 2000  # each request replays the save, so it mustn't grow for ever
MOVES_AT_ONCE = 50


class Stuck(gf.RulesError):
    """The game has reached the move cap."""


class Game(host.Game):
    def __init__(self, state: gf.State, names: list[str], bot: str, catalog: gf.Catalog) -> None:
        players = [host.Player(names[ME], id=ME), *(host.Player(n, bot=bot) for n in names[1:])]
        super().__init__(players, state=state, catalog=catalog)
        self.names, self.bot = names, bot

    @property
    def view(self) -> gf.View:
        return self.state.view(ME)

    def my_action_at(self, move: int) -> gf.Action | None:
        """Return the action with this move number, if there is one and it was the player's."""
        if 0 <= move < self.state.move and self.state.actions[move].player == ME:
            return self.state.actions[move]
        return None

    def play_bots_from(self, move: int, *, skip: bool) -> None:
        """Play that one move, or with `skip` as many as one request should take."""
        if move != self.state.move or self.state.to_act in (ME, None):
            raise gf.IllegalAction("stale-move", "No bot is waiting to make that move.")
        if move >= MAX_MOVES:
            raise Stuck(f"This game is stuck, and stops unfinished after {MAX_MOVES} moves.")
        self.play_bots(limit=min(1 + MOVES_AT_ONCE, MAX_MOVES - move) if skip else 1)
