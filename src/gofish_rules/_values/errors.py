"""The library's errors, and helpers that keep their messages safe to print."""

import re
import reprlib
from collections.abc import Iterable, Mapping
from os.path import basename
from types import MappingProxyType
from typing import Any

from gofish_rules._values.cards import Card


class GoFishError(Exception):
    """The base of every error that the library raises."""


class IllegalAction(GoFishError):
    """An action was refused. `str(error)` is its `message`, which is safe to show the player.

    Attributes:
        code: A stable name for the kind of refusal, such as `bad-target`.
        reason: A finer name for the cause, such as `target-has-no-cards`; by default, the code.
        seat: The seat concerned, if any.
        rank: The rank concerned, if any.
        card: The card concerned, if any.
    """

    def __init__(
        self,
        code: str,
        message: str,
        *,
        reason: str | None = None,
        seat: int | None = None,
        rank: str | None = None,
        card: Card | None = None,
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.reason = reason or code
        self.seat = seat
        self.rank = rank
        self.card = card

    def to_dict(self) -> dict[str, Any]:
        """Return plain data for `json.dumps`: the attributes, and the text under `message`."""
        return {
            "code": self.code,
            "reason": self.reason,
            "message": str(self),
            "seat": self.seat,
            "rank": self.rank,
            "card": self.card and {"rank": self.card.rank, "suit": self.card.suit},
        }

    def __str__(self) -> str:
        return str(self.args[1])


class RulesError(GoFishError):
    """The game can't be set up as asked, or an argument other than an action is wrong.

    Attributes:
        reason: A name for the cause, such as `repeated-name`, if it is one that a player may meet
            on a settings screen. `Narrator.say` puts such an error in a player's words.
        details: The fields of those words, such as the `name` that was repeated.
    """

    reason: str = ""
    details: Mapping[str, Any] = MappingProxyType({})

    def __init__(self, *args: object, reason: str = "", details: Mapping[str, Any] = {}) -> None:
        super().__init__(*args)
        if reason:  # a subclass may have attributes of these names
            self.reason, self.details = reason, dict(details)


class RuleConflict(RulesError):
    """Two house rules contradict each other.

    Attributes:
        first: The name of one rule.
        second: The name of the other.
        why: What one of them says against the other in `gofish_conflict`, if it does.
        details: Under `about`, what they disagree on, such as `book_size`. `Narrator.say` says it.
    """

    def __init__(
        self, *args: object, first: str = "", second: str = "", why: str = "", about: str = ""
    ) -> None:
        super().__init__(*args, reason="conflict", details={"about": about, "why": why})
        self.why = why
        self.first = first
        self.second = second


class PluginError(GoFishError):
    """A plugin is broken. The message names it."""


class LoadError(GoFishError):
    """A save, or a view or rules from JSON, can't be read. The message names the cause."""


def with_message(error: RulesError, message: str) -> RulesError:
    """Return an error with the same reason, whose message says more."""
    return RulesError(message, reason=error.reason, details=error.details)


def reworded(error: IllegalAction, message: str) -> IllegalAction:
    """Return the same refusal with another message."""
    return IllegalAction(
        error.code, message, reason=error.reason, seat=error.seat, rank=error.rank, card=error.card
    )


# Control, format and private-use characters, surrogates, and separators other than the space.
# The list is fixed, where `str.isprintable` follows the Unicode version of each Python. It leaves
# out the two joiners, which Persian and emoji need.
_UNPRINTABLE = (
    "[\x00-\x1f\x7f-\xa0\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u1680\u180e"
    "\u2000-\u200b\u200e\u200f\u2028-\u202f\u205f-\u206f\u3000\ud800-\uf8ff\ufeff\ufff0-\ufffb"
    "\ufffe\uffff\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e00ff\U000f0000-\U0010ffff]"
)
# The flags of England, Scotland and Wales are spelt with format characters.
_FLAG = "\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f"


def printable(text: str) -> str:
    """Spell out control characters, so that the text can't steer a terminal."""
    if text.isascii() and text.isprintable():
        return text
    return re.sub(
        f"({_FLAG})|{_UNPRINTABLE}", lambda found: found[1] or ascii(found[0])[1:-1], text
    )


def safe_repr(value: object) -> str:
    """Quote an untrusted value for a message: short, printable, and never failing."""
    quoter = reprlib.Repr()
    quoter.maxstring = quoter.maxother = 80
    try:
        return printable(quoter.repr(value))
    except ValueError:  # an integer too long for Python to write
        return f"<{type(value).__name__}>"


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean 'x'?" for a near miss, and otherwise nothing."""
    import difflib  # slow to import, and needed only after a mistake

    close = difflib.get_close_matches(word[:100], sorted(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def traceback_line(error: BaseException) -> str:
    """Return the file and line at which an error was raised."""
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    return f"{basename(frame.tb_frame.f_code.co_filename)}, line {frame.tb_lineno}" if frame else ""


class MissingExtra(GoFishError, ImportError):
    """A feature's optional dependencies aren't installed."""


def missing_extra(feature: str, extra: str) -> MissingExtra:
    """Return the error that says how to install an extra."""
    return MissingExtra(
        f"{feature} needs the {extra!r} extra. In a clone of gofish-rules, "
        f'run: pip install ".[{extra}]". With a wheel, put its path in place of the dot.'
    )


def describe_error(error: BaseException) -> str:
    """Return an exception's type and text, even if its `__str__` is broken."""
    try:
        text = str(error)
    except BaseException:
        text = "<no text>"
    return printable(f"{type(error).__name__}: {text}")
