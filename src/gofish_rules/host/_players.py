"""Who sits at the table, and the moves of those that are bots."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import copy

import attrs

from gofish_rules import Action, Bot, Catalog, PluginError, RulesError, State, bots, text
from gofish_rules._catalog.bots import BotFactory, bot_named, find_bot
from gofish_rules._core.bot import IllegalChoice, ask_bot, bot_rng
from gofish_rules._core.state import seed_of
from gofish_rules._values.errors import safe_repr, suggestion
from gofish_rules.text._languages import base_of

_MAX_NAME = 100
_STAND_IN = BotFactory(bots.Listener.name, bots.Listener)
"""Moves for a person who is late."""


def _as_aliases(aliases: Iterable[str]) -> tuple[str, ...]:
    if not isinstance(aliases, list | tuple) or not all(isinstance(a, str) for a in aliases):
        raise RulesError(f"aliases must be a list of names, not {safe_repr(aliases)}.")
    return tuple(aliases)


@attrs.frozen
class Player:
    """A person, who has an `id`, or a bot.

    Attributes:
        name: What the others call them, in up to 100 characters. An empty name gives "Player 1"
            for seat 0, and so on.
        id: Text or a whole number, by which `Game.hear` knows a person. 7 and "7" are two people.
        bot: A bot's name with any options, such as `listener:memory=3`, or a bot's class.
        language: The code of a person's language, such as "de"; by default, the game's.
        aliases: Other names that people may type for this player, such as a chat mention.

    Raises:
        RulesError: Unless there is just one of `id` and `bot`, or if a name is too long or the
            language is unknown.
    """

    name: str
    id: str | int | None = None
    bot: str | Callable[[], Bot] | None = None
    language: str | None = None
    aliases: tuple[str, ...] = attrs.field(default=(), converter=_as_aliases)

    def __attrs_post_init__(self) -> None:
        name = safe_repr(self.name)
        if not isinstance(self.name, str):
            raise RulesError(f"A player's name is text, not {name}.")
        for called in (self.name, *self.aliases):
            if len(called) > _MAX_NAME:
                raise RulesError(
                    f"A name has up to {_MAX_NAME} characters, "
                    f"and {safe_repr(called)} has {len(called):,}."
                )
        if (self.id is None) == (self.bot is None):
            raise RulesError(f"The player {name} needs either an id, for a person, or a bot.")
        if isinstance(self.id, bool) or not isinstance(self.id, str | int | None):
            raise RulesError(f"{name}'s id is text or a whole number, not {safe_repr(self.id)}.")
        if self.language is not None:
            require_language(self.language)


def with_saved_names(player: Player, name: str, aliases: tuple[str, ...] = ()) -> Player:
    """Return a player under the names that a save has, which may be past the limit."""
    renamed = copy(player)
    object.__setattr__(renamed, "name", name)
    object.__setattr__(renamed, "aliases", aliases)
    return renamed


def require_language(code: object) -> None:
    """Refuse all but a shipped language's code. A save holds it, so it may not name a file."""
    known = text.languages()
    if not isinstance(code, str) or base_of(code) not in known or "." in code:
        raise RulesError(
            f"There is no language {safe_repr(code)}.{suggestion(str(code), known)} "
            f"Choose from {', '.join(known)}."
        )


def checked_players(players: Sequence[Player]) -> tuple[Player, ...]:
    """Return the players by seat, or refuse them."""
    if not isinstance(players, Sequence) or not all(isinstance(p, Player) for p in players):
        raise RulesError(f"players must be a list of Player, not {safe_repr(players)}.")
    for id_, count in Counter(player.id for player in players).items():
        if id_ is not None and count > 1:
            raise RulesError(f"Two players have the id {safe_repr(id_)}.")
    return tuple(players)


def factory_for(bot: str | Callable[[], Bot], catalog: Catalog | None) -> BotFactory:
    """Find a bot and check it. Text is only ever a name in the catalog, and never a file."""
    if isinstance(bot, str):
        factory = attrs.evolve(bot_named(bot, catalog), name=bot)
    else:
        factory = find_bot(bot, catalog)
    factory.check()
    return factory


class Bots:
    """The bots of one game.

    Attributes:
        factories: What makes the bot of each seat that has one.
    """

    def __init__(self, players: Sequence[Player], catalog: Catalog | None) -> None:
        self._catalog = catalog
        self.factories: dict[int, BotFactory] = {}
        self._seated: dict[int, Bot] = {}
        for seat, player in enumerate(players):
            self.seat(seat, player)

    def seat(self, seat: int, player: Player) -> None:
        """Note who plays a seat from now on."""
        if player.bot is None:
            self.factories.pop(seat, None)
        else:
            self.factories[seat] = factory_for(player.bot, self._catalog)
        self._seated.pop(seat, None)

    def choose(self, state: State, seat: int, name: str) -> Action:
        """Return a bot's move for any seat, or raise a `PluginError` that names the bot."""
        factory = self.factories.get(seat, _STAND_IN)
        rng = bot_rng(seed_of(state), f"play:{state.move}", words=1)  # the same after a reload
        player = safe_repr(name or seat)
        culprit = f"The move for {player} failed: the bot {safe_repr(factory.name)}"
        try:
            bot = self._seated.pop(seat) if seat in self._seated else factory.create()
            action = ask_bot(bot, state.view(seat), rng)
        except IllegalChoice as error:
            raise PluginError(f"{culprit} {error.account}") from None
        except Exception as error:
            raise PluginError(f"{culprit} raised {safe_repr(error)}.") from error
        self._seated[seat] = bot  # a bot that failed isn't kept, so it is made again
        return action

    def forget(self) -> None:
        """Make the bots afresh, so that they remember no move that has been taken back."""
        self._seated.clear()
