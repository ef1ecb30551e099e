"""Running a match's bot, and what makes it forfeit."""

import traceback
from random import Random

from gofish_rules._catalog.bots import BotFactory
from gofish_rules._core.bot import IllegalChoice, ask_bot
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action
from gofish_rules._values.errors import describe_error, printable, where


class Forfeit(Exception):
    """A bot has lost the game by its own fault."""

    def __init__(self, reason: str, traceback: str = "") -> None:
        super().__init__(reason, traceback)
        self.reason = reason
        self.traceback = traceback


def forfeit_for_raising(error: BaseException) -> Forfeit:
    """Return the forfeit of a bot that raised an error."""
    what, place = describe_error(error)[:300], printable(where(error))
    return Forfeit(f"it raised {what} (in {place})", "".join(traceback.format_exception(error)))


class LocalBot:
    """Plays one bot's games in this process, one after another. Each method may raise `Forfeit`."""

    def __init__(self, factory: BotFactory) -> None:
        self._factory = factory

    def new_game(self, rng: Random) -> None:
        """Make a new bot."""
        try:
            self._bot, self._rng = self._factory.create(), rng
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise forfeit_for_raising(error) from None

    def choose(self, view: View) -> Action:
        """Return the bot's move, which is legal."""
        try:
            return ask_bot(self._bot, view, self._rng)
        except IllegalChoice as error:
            raise Forfeit(f"it {error.account}") from None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise forfeit_for_raising(error) from None
