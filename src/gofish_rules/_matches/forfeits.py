"""What a bot can do wrong, put into words whatever it raised or returned."""

import traceback

from gofish_rules._core.legality import checked_action
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action
from gofish_rules._values.errors import IllegalAction, printable, safe_repr, where


class Forfeit(Exception):
    """A bot has lost the game by its own fault."""

    def __init__(self, reason: str, traceback: str = "") -> None:
        super().__init__(reason, traceback)
        self.reason = reason
        self.traceback = traceback


def named(error: BaseException) -> str:
    """Return an exception's type and text, even if its `__str__` is broken."""
    try:
        text = str(error)
    except BaseException:
        text = "<no text>"
    return printable(f"{type(error).__name__}: {text}"[:300])


def for_raising(error: BaseException) -> Forfeit:
    """Return the forfeit of a bot that raised this."""
    try:
        account = "".join(traceback.format_exception(error))
    except BaseException:
        account = ""
    return Forfeit(f"it raised {named(error)} (in {printable(where(error))})", account)


def for_lateness(time_limit: float) -> Forfeit:
    """Return the forfeit of a bot that was too slow."""
    return Forfeit(f"it went over the time limit of {time_limit:g} s for a choice")


def legal_choice(view: View, choice: object) -> Action:
    """Return the action that a bot chose for its own seat, or raise `Forfeit`."""
    try:
        return checked_action(view, choice)
    except IllegalAction as verdict:
        reason = f"it chose {safe_repr(choice)}. {verdict}"
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # from the methods of what it returned
        raise for_raising(error) from None
    raise Forfeit(reason)
