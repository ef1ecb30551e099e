"""Who sits where in `gofish play`, and the bots' moves."""

from collections.abc import Sequence
from random import Random

from gofish_rules import Action, Bot, Catalog, PluginError, RulesError, State
from gofish_rules._catalog.bots import BotFactory, checked_bots, find_bot
from gofish_rules._catalog.specs import file_and_member
from gofish_rules._core.bot import IllegalChoice, ask_bot
from gofish_rules._core.chance import numbers
from gofish_rules._core.state import seed_of
from gofish_rules._values.errors import safe_repr

_HUMAN = "human"


class Players:
    """A person in seat 0, and a bot or another person in each other seat.

    Attributes:
        people: The seats that people play.
        bot_names: Each bot as it was named, with any options, by seat.
    """

    def __init__(self, opponents: Sequence[str], catalog: Catalog, *, may_import: bool) -> None:
        self.people = [0]
        self.bot_names: dict[int, str] = {}
        for seat, name in enumerate(opponents, 1):
            if _is_person(name, catalog):
                self.people.append(seat)
            else:
                self.bot_names[seat] = name
        self._factories = {
            seat: _factory(name, catalog, may_import) for seat, name in self.bot_names.items()
        }
        self._bots: dict[int, Bot] = {}
        self.restart_bots()

    def restart_bots(self) -> None:
        """Make the bots afresh, so that they remember no move that has been taken back."""
        self._bots = {seat: factory.create() for seat, factory in self._factories.items()}

    def renamed(self, names: Sequence[str], given: Sequence[str]) -> list[str]:
        """Return a name for each seat: those `given` for the people in order, or else `names`."""
        if len(given) > len(self.people):
            raise RulesError(
                f"There are {len(given)} names, but people play only {len(self.people)} of the "
                f"seats. Add the player {_HUMAN} for each other person."
            )
        by_seat = dict(enumerate(names))
        for seat, name in zip(self.people, given, strict=False):
            if name:
                by_seat[seat] = name
        return [by_seat.get(seat, "") for seat in range(len(self.people) + len(self.bot_names))]

    def bot_move(self, state: State, seat: int) -> Action:
        """Return a bot's choice, or raise a `PluginError` that names the bot."""
        # The generator is the same after a resume, so saving changes nothing. It comes through
        # a hash, so a bot can't read the game's seed out of it.
        (bot_seed,) = numbers(seed_of(state), f"play:{state.move}", 1)
        try:
            return ask_bot(self._bots[seat], state.view(seat), Random(bot_seed))
        except IllegalChoice as error:
            raise PluginError(f"{self.bot_names[seat]!r} {error.account}") from None
        except Exception as error:
            raise PluginError(f"{self.bot_names[seat]!r} raised {safe_repr(error)}.") from error


def _factory(name: str, catalog: Catalog, may_import: bool) -> BotFactory:
    """Return what makes a bot. Only the command line may name a file to import, never a save."""
    if file_and_member(name) and not may_import:
        raise RulesError(
            f"The save's bot {safe_repr(name)} is in a file, and a save can't run code. "
            "Name the opponents again on the command line."
        )
    if file_and_member(name):
        return checked_bots([name], catalog)[0]
    return find_bot(name, catalog)


def _is_person(name: str, catalog: Catalog) -> bool:
    """Whether the name is `human`, and no plugin has a bot of that name."""
    if name.casefold() != _HUMAN:
        return False
    return not any(entry.kind == "bot" and entry.name == _HUMAN for entry in catalog.entries)
