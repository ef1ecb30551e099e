"""The program that runs one bot in a process of its own.

It is sent the bot and the rules, and then a generator and views for each game: never a seed or a
state. A request is a letter, a length and a pickle. The answer is a line of JSON, so the match
unpickles nothing that a bot could have written.
"""

import faulthandler
import io
import json
import os
import pickle
import signal
import struct
import sys
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from gofish_rules._core.rules import Rules
from gofish_rules._matches.forfeits import Forfeit, for_lateness, for_raising, legal_choice, named
from gofish_rules._values.errors import GoFishError

HEADER = struct.Struct(">cQ")
LOAD, NEW_GAME, CHOOSE, END = b"L", b"N", b"C", b"E"
START_SECONDS = 20.0
"""Under a time limit, how long a bot's import may take, and its constructor."""


class _ViewReader(pickle.Unpickler):
    """Reads one game's views. It remembers the events so far, and has the rules already."""

    def __init__(self, data: io.BytesIO, rules: Rules) -> None:
        super().__init__(data)
        self._rules = rules

    def persistent_load(self, _: object) -> Rules:
        return self._rules


class _Session:
    """Answers the match's requests."""

    def __init__(self) -> None:
        self._nowhere = os.open(os.devnull, os.O_WRONLY)

    def answer(self, kind: bytes, data: bytes) -> dict[str, Any]:
        try:
            return {LOAD: self._load, NEW_GAME: self._new_game, CHOOSE: self._choose}[kind](data)
        except Forfeit as error:
            forfeit = error
        except BaseException as error:
            forfeit = for_raising(error)
        finally:
            faulthandler.cancel_dump_traceback_later()
        return {"reason": forfeit.reason, "traceback": forfeit.traceback}

    def _load(self, data: bytes) -> dict[str, Any]:
        parcel, self._time_limit = pickle.loads(data)
        self._die_after(START_SECONDS)
        try:
            self._entrant, self._rules = parcel.open()
            self._entrant.check()
        except GoFishError as error:
            raise Forfeit(str(error)) from error
        except BaseException as error:
            raise Forfeit(named(error)) from error
        return {}

    def _new_game(self, data: bytes) -> dict[str, Any]:
        self._rng, self._data = pickle.loads(data), io.BytesIO()
        self._views = _ViewReader(self._data, self._rules)
        self._die_after(START_SECONDS)
        self._bot = self._entrant.create()
        return {}

    def _choose(self, data: bytes) -> dict[str, Any]:
        self._data.seek(0)
        self._data.write(data)
        self._data.seek(0)
        view = self._views.load()
        self._die_after(0)
        start = time.perf_counter()
        choice = self._bot.choose(view, self._rng)
        if self._time_limit and time.perf_counter() - start > self._time_limit:
            raise for_lateness(self._time_limit)
        action = legal_choice(view, choice)
        if action in view.legal_actions:
            return {"action": view.legal_actions.index(action)}
        return {"interrupt": view.interrupts.index(action)}

    def _die_after(self, seconds: float) -> None:
        """Set a timer that needs no GIL, in case the bot is stuck and the match is killed."""
        if self._time_limit:
            wait = seconds + self._time_limit + 2
            faulthandler.dump_traceback_later(wait, exit=True, file=self._nowhere)


def _listen(pipe: IO[bytes], requests: SimpleQueue[tuple[bytes, bytes]]) -> None:
    """Pass on each request. When the match has gone, end this process and any that it began."""
    while len(header := pipe.read(HEADER.size)) == HEADER.size:
        kind, size = HEADER.unpack(header)
        requests.put((kind, pipe.read(size)))
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def main() -> None:
    """Answer requests from standard input. What the bot prints goes to standard error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the match reports Ctrl-C
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: SimpleQueue[tuple[bytes, bytes]] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    session = _Session()
    while (request := requests.get())[0] != END:
        answer = session.answer(*request)
        with suppress(Exception):  # the bot may have closed or replaced it
            sys.stderr.flush()
        with suppress(OSError):  # the match has gone, as the listening thread will find
            outgoing.write(json.dumps(answer).encode() + b"\n")
            outgoing.flush()


if __name__ == "__main__":
    main()
