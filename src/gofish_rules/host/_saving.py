"""What a hosted game keeps in the `meta` of its save."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NotRequired, TypedDict

from gofish_rules import Catalog, GoFishError, LoadError, RulesError
from gofish_rules._catalog.bots import BotFactory, bot_named
from gofish_rules._core.options import format_option, option_types
from gofish_rules._json.reader import reader_for
from gofish_rules._values.data import to_json
from gofish_rules._values.errors import safe_repr
from gofish_rules.host._messages import Outbox, Reply
from gofish_rules.host._players import Player, with_saved_names

KEY = "gofish-host"


class SavedPlayer(TypedDict):
    name: str
    id: str | int | None
    bot: str | None
    is_own_bot: bool  # a shipped bot of the same name must not take its place
    language: str | None
    aliases: tuple[str, ...]


class SavedOutbox(TypedDict):
    players: tuple[SavedPlayer, ...]
    next_move: int
    replies: tuple[Reply, ...]


class Saved(SavedOutbox):
    """The saves of release 0.3.0 lack the keys that aren't required."""

    language: str
    secrets_only: bool
    max_moves: int
    bot_moves: int
    owes_prompt: bool
    words: NotRequired[dict[str, str]]
    version_offset: NotRequired[int]
    questions: NotRequired[tuple[tuple[int, str], ...]]
    earlier: NotRequired[tuple[SavedOutbox, ...]]


def saved_outbox(outbox: Outbox, factories: Mapping[int, BotFactory]) -> SavedOutbox:
    """Return some players as data, with what they are still to be told.

    Args:
        factories: What makes each bot. One that will never play again needs none.
    """
    players = enumerate(outbox.narrators.players)
    return {
        "players": tuple(_saved_player(player, factories.get(seat)) for seat, player in players),
        "next_move": outbox.next_move,
        "replies": to_json(outbox.replies),
    }


def _saved_player(player: Player, factory: BotFactory | None) -> SavedPlayer:
    bot, is_own_bot = None if player.bot is None else "", False
    if factory:
        bot, found = (factory.name, factory) if isinstance(player.bot, str) else _as_text(factory)
        is_own_bot = not found.is_shipped
    return {
        "name": player.name,
        "id": player.id,
        "bot": bot,
        "is_own_bot": is_own_bot,
        "language": player.language,
        "aliases": player.aliases,
    }


def _as_text(bot: BotFactory) -> tuple[str, BotFactory]:
    """Return a name with options for this bot, and the factory that looking it up gives."""
    cls: Any = bot.factory
    options = {}
    if type(cls) is partial and not cls.args:
        cls, options = cls.func, cls.keywords
    with suppress(GoFishError):
        catalog, hints = Catalog(cls, installed=False), option_types(cls)
        spelt = [format_option(key, value, hints.get(key, Any)) for key, value in options.items()]
        text = f"{cls.name}:{','.join(spelt)}" if spelt else cls.name
        found = bot_named(text, catalog)
        if (found.factory, found.options) == (cls, options):
            return text, found
    raise RulesError(
        f"The bot {safe_repr(bot.name)} can't be saved, since a save holds only its name and "
        'options. Seat a class that has a name of its own (name = "my-bot"), or a partial of one '
        "whose options are keywords with numbers, text or tuples."
    )


def loaded_player(saved: SavedPlayer, catalog: Catalog | None) -> Player:
    """Return the player that was saved."""
    if saved["is_own_bot"] and not _has_own_bot(saved["bot"], catalog):
        raise LoadError(
            f"The save's bot {safe_repr(saved['bot'])} isn't a shipped one. Give its class that "
            "name, and pass catalog=gf.Catalog(TheClass)."
        )
    player = Player("", saved["id"], saved["bot"], saved["language"])
    return with_saved_names(player, saved["name"], saved["aliases"])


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
    saved: Saved = reader_for().read(meta[KEY], Saved, f"meta.{KEY}")
    for outbox in (*saved.get("earlier", ()), saved):
        seats = (None, *range(len(outbox["players"])))
        if outbox["next_move"] < 0 or any(reply.seat not in seats for reply in outbox["replies"]):
            raise LoadError("The save is damaged: a message is for a seat or move that it lacks.")
    return saved
