"""Trying each entrant once before any game, where its failure can do no harm."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing, nullcontext

import attrs

from gofish_rules._matches.bot_process import BotProcess
from gofish_rules._matches.entrants import Entrant
from gofish_rules._matches.forfeits import Forfeit
from gofish_rules._matches.processes import WorkerDied, processes
from gofish_rules._values.errors import GoFishError, PluginError
from gofish_rules.arena._settings import Settings


def require_sound(bots: Sequence[Entrant], settings: Settings) -> None:
    """Raise the error of the first entrant that can't play."""
    for index, bot in enumerate(bots):
        if bot not in bots[:index] and (error := error_of(bot, settings)):
            raise error


def error_of(bot: Entrant, settings: Settings) -> GoFishError | None:
    """Return why an entrant can't play. It is raised if the fault isn't the entrant's."""
    if not bot.is_shipped and settings.time_limit is not None:
        with closing(BotProcess(bot, settings.rules, settings.time_limit)) as process:
            try:
                process.start()
            except Forfeit as forfeit:
                return PluginError(f"{bot.name!r}: {forfeit.reason}")
        return None
    if not bot.is_shipped and settings.uses_processes([bot]):
        try:
            with processes(1, _Trial(bot), spawn=settings.in_worker, is_trial=True) as do:
                errors: list[GoFishError] = do("try")
            return errors[0] if errors else None
        except WorkerDied as death:
            return PluginError(f"{bot.name!r}: its process {death.how}")
    try:
        bot.check()
    except GoFishError as error:
        return error
    return None


@attrs.frozen
class _Trial:
    """A worker's job that makes one bot, so that this process needn't run the bot's file."""

    bot: Entrant

    def open(self) -> AbstractContextManager[Callable[[str], list[GoFishError]]]:
        return nullcontext(self._try)

    def _try(self, _: str) -> list[GoFishError]:
        try:
            self.bot.check()
        except GoFishError as error:
            return [error]
        return []
