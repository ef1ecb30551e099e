"""What a hosted game keeps in the `meta` of its save."""

from typing import Any, TypedDict

from gofish_rules import Catalog, LoadError, RulesError
from gofish_rules._catalog.bots import BotFactory, bot_named
from gofish_rules._json.reader import Reader
from gofish_rules._values.errors import safe_repr
from gofish_rules.host._messages import Reply
from gofish_rules.host._players import Player

KEY = "gofish-host"


class SavedPlayer(TypedDict):
    name: str
    id: str | int | None
    bot: str | None
    is_own_bot: bool  # a shipped bot of the same name must not take its place
    language: str | None
    aliases: tuple[str, ...]


class Saved(TypedDict):
    players: tuple[SavedPlayer, ...]
    language: str
    secrets_only: bool
    max_moves: int
    bot_moves: int
    next_move: int
    replies: tuple[Reply, ...]
    owes_prompt: bool


def saved_player(player: Player, factory: BotFactory | None) -> SavedPlayer:
    """Return a player as data, with any bot by its name."""
    return {
        "name": player.name,
        "id": player.id,
        "bot": factory.name if factory else None,
        "is_own_bot": factory is not None and not factory.is_shipped,
        "language": player.language,
        "aliases": player.aliases,
    }


def loaded_player(saved: SavedPlayer, catalog: Catalog | None) -> Player:
    """Return the player that was saved."""
    if saved["is_own_bot"] and not _has_own_bot(saved["bot"], catalog):
        raise LoadError(
            f"The save's bot {safe_repr(saved['bot'])} isn't a shipped one. Give its class that "
            "name, and pass catalog=gf.Catalog(TheClass)."
        )
    return Player(saved["name"], saved["id"], saved["bot"], saved["language"], saved["aliases"])


def _has_own_bot(name: str | None, catalog: Catalog | None) -> bool:
    try:
        return not bot_named(name, catalog).is_shipped
    except RulesError:
        return False


def read_meta(meta: dict[str, Any]) -> Saved:
    """Return the host's part of a save's `meta`, or refuse it."""
    if KEY not in meta:
        raise LoadError(
            "The save wasn't made by Game.to_dict, so it has no players. "
            "Open it with gf.loads, and seat them with Game(players, state=...)."
        )
    saved: Saved = Reader().read(meta[KEY], Saved, f"meta.{KEY}")
    seats = (None, *range(len(saved["players"])))
    if saved["next_move"] < 0 or any(reply.seat not in seats for reply in saved["replies"]):
        raise LoadError("The save is damaged: a message is for a seat or move that it lacks.")
    return saved
