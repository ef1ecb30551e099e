"""The match's side of a bot that runs in a process of its own.

The process is a new interpreter, not a fork, so that it holds no copy of the seed or the cards.
"""

import io
import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from typing import Any

from gofish_rules._core.rules import Rules
from gofish_rules._core.view import View
from gofish_rules._matches import bot_main
from gofish_rules._matches.entrants import Entrant
from gofish_rules._matches.forfeits import Forfeit, for_lateness
from gofish_rules._matches.parcels import parcel_of, pickler_class
from gofish_rules._matches.workers import END_SECONDS, POLL_SECONDS, how_it_ended
from gofish_rules._values.actions import Action
from gofish_rules._values.errors import printable

_GRACE_SECONDS = 0.25
"""The bot's process times the choice itself. This allows for sending the view and the answer."""


class BotProcess:
    """Plays one entrant's games, one after another. Each method may raise `Forfeit`."""

    def __init__(self, entrant: Entrant, rules: Rules, time_limit: float | None) -> None:
        self._parcel = parcel_of((entrant, rules), shares_main=False)
        self._time_limit = time_limit
        self._child: _Child | None = None

        class ViewWriter(pickler_class(self._parcel.is_whole)):  # type: ignore[misc]
            def persistent_id(self, item: object) -> str | None:
                return "rules" if item is rules else None

        self._writer_class = ViewWriter

    def start(self) -> None:
        """Start the process and load the bot, unless that is done."""
        if self._child is None:
            self._child = _Child()
            try:
                self._prepare(bot_main.LOAD, (self._parcel, self._time_limit))
            except Forfeit:
                self.close()
                raise

    def new_game(self, rng: Random) -> None:
        """Make a new bot."""
        self.start()
        self._prepare(bot_main.NEW_GAME, rng)
        self._data = io.BytesIO()
        self._views = self._writer_class(self._data)  # one for the game, so an event is sent once

    def choose(self, view: View) -> Action:
        """Return the bot's choice."""
        self._data.seek(0)
        self._data.truncate()
        self._views.dump(view)
        limit = self._time_limit or math.inf
        answer = self._ask(bot_main.CHOOSE, self._data.getvalue(), limit + _GRACE_SECONDS)
        if answer is None:
            raise for_lateness(limit)
        try:
            if "action" in answer:
                return view.legal_actions[int(answer["action"])]
            return view.interrupts[int(answer["interrupt"])]
        except (LookupError, TypeError, ValueError, OverflowError):
            raise self._garbled() from None

    def finish(self) -> None:
        """Let the process end as a program does, with its exit handlers run."""
        if (
            self._child
            and self._child.ask(bot_main.HEADER.pack(bot_main.END, 0), END_SECONDS) == b""
        ):
            self._child.status()

    def close(self) -> None:
        """End the process. The next game would start another."""
        child, self._child = self._child, None
        if child:
            child.kill()

    def _prepare(self, kind: bytes, value: object) -> None:
        seconds = bot_main.START_SECONDS + (self._time_limit or math.inf)
        if self._ask(kind, pickle.dumps(value), seconds) is None:
            raise Forfeit(f"it took more than {seconds:g} s to start")

    def _ask(self, kind: bytes, data: bytes, seconds: float) -> dict[str, Any] | None:
        """Return the answer to a request, or end the process and return `None` if it is late."""
        assert self._child
        child = self._child
        line = child.ask(bot_main.HEADER.pack(kind, len(data)) + data, seconds)
        if line is None:
            self.close()
            return None
        if not line:
            status = child.status()
            self.close()
            raise Forfeit(f"its process {how_it_ended(status)}")
        try:
            answer = dict(json.loads(line))
        except (TypeError, ValueError, RecursionError):
            raise self._garbled() from None
        if "reason" in answer:
            raise Forfeit(printable(str(answer["reason"])), str(answer.get("traceback", "")))
        return answer

    def _garbled(self) -> Forfeit:
        self.close()
        return Forfeit("its process sent something that is no answer")


class _Child:
    """The process. A thread does the reading and writing, since either may block for ever."""

    def __init__(self) -> None:
        paths = os.pathsep.join(os.path.abspath(path) for path in sys.path)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", bot_main.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": paths},
            start_new_session=True,
        )
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self._thread.start()

    def ask(self, request: bytes, seconds: float) -> bytes | None:
        """Return the answer: empty if the process has ended, and `None` if it is late."""
        self._requests.put(request)
        while seconds > 0:
            start, wait = time.monotonic(), min(seconds, POLL_SECONDS)
            with suppress(Empty):
                return self._answers.get(timeout=wait)
            # Time in which this process was suspended isn't the bot's.
            seconds -= min(time.monotonic() - start, 2 * wait)
        return None

    def status(self) -> int | None:
        """Return the exit status of a process that has stopped answering."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        return self._process.returncode

    def kill(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)  # with any processes that it began
        self._process.kill()
        self._process.wait()
        self._requests.put(b"")
        self._thread.join(1)

    def _relay(self) -> None:
        to_bot, from_bot = self._process.stdin, self._process.stdout
        assert to_bot
        assert from_bot
        with suppress(OSError), to_bot, from_bot:
            while request := self._requests.get():
                to_bot.write(request)
                to_bot.flush()
                self._answers.put(from_bot.readline(10**7))
        self._answers.put(b"")
