"""Games on disk, one save each."""

import re
import secrets
from pathlib import Path

import gofish_rules as gf
from web_table.game import Game
from web_table.lobby import bot_specs


class NoSuchGame(LookupError):
    pass


class Store:
    def __init__(self, folder: Path, catalog: gf.Catalog) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._catalog = catalog

    def add(self, game: Game) -> str:
        """Save a new game, and return its id: 128 random bits, and the only key to it."""
        game_id = secrets.token_hex(16)
        self.put(game_id, game)
        return game_id

    def put(self, game_id: str, game: Game) -> None:
        gf.save(game.state, self._path(game_id), meta={"names": game.names, "bot": game.bot})

    def get(self, game_id: str) -> Game:
        try:
            text = self._path(game_id).read_bytes()
        except FileNotFoundError:
            raise NoSuchGame from None
        state, meta = gf.loads(text, catalog=self._catalog), gf.loads_meta(text)
        names, bot = meta.get("names"), meta.get("bot")
        if not _are_names(names, len(state.hands)) or bot not in bot_specs(self._catalog).values():
            raise gf.LoadError("The save wasn't made by this table, or its bot isn't installed.")
        return Game(state, names, bot, self._catalog)

    def saved_at(self, game_id: str) -> float:
        """Return when a game was dealt or last moved in, as a Unix time."""
        return self._path(game_id).stat().st_mtime

    def _path(self, game_id: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{32}", game_id):
            raise NoSuchGame
        return self._folder / f"{game_id}.json"


def _are_names(names: object, players: int) -> bool:
    if not isinstance(names, list) or len(names) != players:
        return False
    return all(isinstance(name, str) for name in names)
