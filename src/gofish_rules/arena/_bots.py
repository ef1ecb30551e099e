"""Running a match's bot, in this process or in one of its own, and what makes it forfeit.

A bot's process is a new interpreter, not a fork, so that it holds no copy of the seed or the
cards. It is sent the bot and the rules, and then a generator and views for each game. A request is
a letter and a pickle. The answer is JSON, so the match unpickles nothing that a bot could write.
"""

import faulthandler
import io
import json
import math
import os
import pickle
import time
import traceback
from random import Random
from typing import Any

from gofish_rules._catalog.bots import BotFactory
from gofish_rules._core.bot import IllegalChoice, ask_bot
from gofish_rules._core.rules import Rules
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action
from gofish_rules._values.errors import GoFishError, describe_error, printable, where
from gofish_rules.arena._pickling import pickle_with_files, pickler_class
from gofish_rules.arena._process import Process, ProcessDied, stop

START_SECONDS = 20.0
"""Under a time limit, how long a bot's import may take, and its constructor."""
_GRACE_SECONDS = 0.25
"""The bot's process times the choice itself. This allows for sending the view and the answer."""
_LOAD, _NEW_GAME, _CHOOSE = b"L", b"N", b"C"
_GARBLED = "its process sent something that is no answer"


class Forfeit(Exception):
    """A bot has lost the game by its own fault."""

    def __init__(self, reason: str, traceback: str = "") -> None:
        super().__init__(reason, traceback)
        self.reason = reason
        self.traceback = traceback


def forfeit_for_raising(error: BaseException) -> Forfeit:
    """Return the forfeit of a bot that raised an error."""
    try:
        account = "".join(traceback.format_exception(error))
    except BaseException:
        account = ""
    what, place = describe_error(error)[:300], printable(where(error))
    return Forfeit(f"it raised {what} (in {place})", account)


def _forfeit_for_lateness(time_limit: float) -> Forfeit:
    return Forfeit(f"it went over the time limit of {time_limit:g} s for a choice")


class LocalBot:
    """Plays one bot's games in this process, one after another. Each method may raise `Forfeit`.

    Args:
        hears_ctrl_c: Whether a `KeyboardInterrupt` is the user's. If not, it is the bot's fault.
    """

    def __init__(self, factory: BotFactory, hears_ctrl_c: bool) -> None:
        self._factory, self._hears_ctrl_c = factory, hears_ctrl_c

    def new_game(self, rng: Random) -> None:
        """Make a new bot."""
        try:
            self._bot, self._rng = self._factory.create(), rng
        except BaseException as error:
            raise self._blame(error) from None

    def choose(self, view: View) -> Action:
        """Return the bot's move, which is legal."""
        try:
            return ask_bot(self._bot, view, self._rng)
        except IllegalChoice as error:
            raise Forfeit(f"it {error.account}") from None
        except BaseException as error:
            raise self._blame(error) from None

    def _blame(self, error: BaseException) -> BaseException:
        if isinstance(error, KeyboardInterrupt) and self._hears_ctrl_c:
            return error
        return forfeit_for_raising(error)


class IsolatedBot:
    """Does as a `LocalBot` does, in a process of its own.

    Attributes:
        process: That process, if one is running. After a fault, the next game starts another.
    """

    def __init__(self, factory: BotFactory, rules: Rules, time_limit: float | None) -> None:
        self._pickled = pickle_with_files((factory, rules), shares_main=False)
        self._time_limit = time_limit
        self.process: Process | None = None

        class ViewWriter(pickler_class(self._pickled.by_value)):  # type: ignore[misc]
            def persistent_id(self, item: object) -> str | None:
                return "rules" if item is rules else None

        self._writer_class = ViewWriter

    def start(self) -> None:
        """Start the process and load the bot, unless that is done."""
        if self.process is None:
            self.process = Process(_BotServer, method=None)
            try:
                self._prepare(_LOAD, (self._pickled, self._time_limit))
            except Forfeit:
                self.close()
                raise

    def new_game(self, rng: Random) -> None:
        """Make a new bot."""
        self.start()
        self._prepare(_NEW_GAME, rng)
        self._data = io.BytesIO()
        self._views = self._writer_class(self._data)  # one for the game, so an event is sent once

    def choose(self, view: View) -> Action:
        """Return the bot's move, which is legal."""
        self._data.seek(0)
        self._data.truncate()
        self._views.dump(view)
        limit = self._time_limit or math.inf
        late = _forfeit_for_lateness(limit)
        answer = self._ask(_CHOOSE + self._data.getvalue(), limit + _GRACE_SECONDS, late)
        try:
            if "action" in answer:
                return view.legal_actions[int(answer["action"])]
            return view.interrupts[int(answer["interrupt"])]
        except (LookupError, TypeError, ValueError, OverflowError):
            raise self._killed_for(Forfeit(_GARBLED)) from None

    def close(self) -> None:
        """Kill the process."""
        process, self.process = self.process, None
        stop([process] if process else [], 0)

    def _prepare(self, kind: bytes, value: object) -> None:
        seconds = START_SECONDS + (self._time_limit or math.inf)
        late = Forfeit(f"it took more than {seconds:g} s to start")
        self._ask(kind + pickle.dumps(value), seconds, late)

    def _ask(self, request: bytes, timeout: float, late: Forfeit) -> dict[str, Any]:
        assert self.process
        try:
            answer = dict(json.loads(self.process.ask(request, timeout)))
        except TimeoutError:
            raise self._killed_for(late) from None
        except ProcessDied as death:
            raise self._killed_for(Forfeit(f"its process {death.how}")) from None
        except (TypeError, ValueError, RecursionError):
            raise self._killed_for(Forfeit(_GARBLED)) from None
        if "reason" in answer:
            raise Forfeit(printable(str(answer["reason"])), str(answer.get("traceback", "")))
        return answer

    def _killed_for(self, forfeit: Forfeit) -> Forfeit:
        self.close()
        return forfeit


class _BotServer:
    """Answers an `IsolatedBot`, in its process."""

    def __init__(self) -> None:
        self._nowhere = os.open(os.devnull, os.O_WRONLY)

    def answer(self, request: bytes) -> bytes:
        steps = {_LOAD: self._load, _NEW_GAME: self._new_game, _CHOOSE: self._choose}
        try:
            answer = steps[request[:1]](request[1:])
        except BaseException as error:
            forfeit = error if isinstance(error, Forfeit) else forfeit_for_raising(error)
            answer = {"reason": forfeit.reason, "traceback": forfeit.traceback}
        faulthandler.cancel_dump_traceback_later()
        return json.dumps(answer).encode()

    def close(self) -> None:
        os.close(self._nowhere)

    def _load(self, data: bytes) -> dict[str, Any]:
        pickled, self._time_limit = pickle.loads(data)
        self._die_after(START_SECONDS)
        try:
            factory, self._rules = pickled.load()
            factory.check()
        except GoFishError as error:
            raise Forfeit(str(error)) from error
        except BaseException as error:
            raise Forfeit(describe_error(error)) from error
        self._bot = LocalBot(factory, hears_ctrl_c=False)
        return {}

    def _new_game(self, data: bytes) -> dict[str, Any]:
        self._data = io.BytesIO()
        self._views = _ViewReader(self._data, self._rules)
        self._die_after(START_SECONDS)
        self._bot.new_game(pickle.loads(data))
        return {}

    def _choose(self, data: bytes) -> dict[str, Any]:
        self._data.seek(0)
        self._data.write(data)
        self._data.seek(0)
        view = self._views.load()
        self._die_after(0)
        start = time.perf_counter()
        action = self._bot.choose(view)
        if self._time_limit and time.perf_counter() - start > self._time_limit:
            raise _forfeit_for_lateness(self._time_limit)
        if action in view.legal_actions:
            return {"action": view.legal_actions.index(action)}
        return {"interrupt": view.interrupts.index(action)}

    def _die_after(self, seconds: float) -> None:
        """Set a timer that needs no GIL, in case the bot is stuck and the match is killed."""
        if self._time_limit:
            wait = seconds + self._time_limit + 2
            faulthandler.dump_traceback_later(wait, exit=True, file=self._nowhere)


class _ViewReader(pickle.Unpickler):
    """Reads one game's views. It remembers the events so far, and has the rules already."""

    def __init__(self, data: io.BytesIO, rules: Rules) -> None:
        super().__init__(data)
        self._rules = rules

    def persistent_load(self, _: object) -> Rules:
        return self._rules
