"""A bot in a match: in this process, or in a subprocess where it can be timed and stopped.

The subprocess is a new interpreter, so that it holds no copy of the seed, the cards or the command
line. It is sent the bot and the rules, and then a generator and views for each game. It answers in
JSON, so that the match unpickles nothing that a bot could write.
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
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from typing import IO, Any, Self, TypeVar

import attrs

from gofish_rules import Action, GoFishError, Rules, View
from gofish_rules._catalog.bots import BotFactory
from gofish_rules._core.bot import IllegalChoice, ask_bot
from gofish_rules._values.errors import describe_error, printable, traceback_line
from gofish_rules.arena import _pickling
from gofish_rules.arena._workers import END_SECONDS, POLL_SECONDS

T = TypeVar("T")


@attrs.define
class Forfeit(Exception):
    """A bot has lost the game by its own fault."""

    reason: str
    traceback: str = ""


def forfeit_for_raising(error: BaseException) -> Forfeit:
    """Return the forfeit of a bot that raised an error."""
    what, place = describe_error(error)[:300], printable(traceback_line(error))
    return Forfeit(f"it raised {what} (in {place})", "".join(traceback.format_exception(error)))


def _or_forfeit(call: Callable[..., T], *arguments: object) -> T:
    try:
        return call(*arguments)
    except IllegalChoice as error:
        raise Forfeit(f"it {error.account}") from None
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise forfeit_for_raising(error) from None


class LocalBot:
    """Plays one bot's games in this process, one after another. Each method may raise `Forfeit`."""

    def __init__(self, factory: BotFactory) -> None:
        self._factory = factory

    def new_game(self, rng: Random) -> None:
        self._bot, self._rng = _or_forfeit(self._factory.create), rng

    def choose(self, view: View) -> Action:
        return _or_forfeit(ask_bot, self._bot, view, self._rng)


START_SECONDS = 20.0
"""Under a time limit, how long a bot's import may take, and its constructor."""
_GRACE_SECONDS = 0.25
"""The subprocess times the choice itself. This allows for sending the view and the answer."""


class IsolatedBot:
    """Does as a `LocalBot` does. After a fault of its subprocess, the next game starts another."""

    def __init__(self, factory: BotFactory, rules: Rules, time_limit: float | None) -> None:
        self._pickled, self._limit = _pickling.dumps((factory, rules)), time_limit or math.inf
        self._process: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        """Let the subprocess end as a program does, unless the match is being stopped."""
        try:
            if self._process and not error:
                self._send("end", None)
                self._wait(END_SECONDS)
        finally:
            self.kill()

    def check(self) -> None:
        """Load the bot in a subprocess that plays no game, and so must run no exit handler."""
        try:
            self.start()
        finally:
            self.kill()

    def start(self) -> None:
        """Start the subprocess and load the bot, unless that is done."""
        if self._process:
            return
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,
        )
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        reading = self._process.stdout, self._answers
        threading.Thread(target=_read_lines, args=reading, daemon=True).start()
        try:
            self._prepare("load", self._pickled)
        except Forfeit:
            self.kill()
            raise

    def new_game(self, rng: Random) -> None:
        self.start()
        self._prepare("new_game", rng)
        # One pickler serves the whole game, so that it sends each event only once.
        self._data = io.BytesIO()
        self._pickler = _pickling.pickler_class()(self._data)

    def choose(self, view: View) -> Action:
        self._data.seek(0)
        self._data.truncate()
        # The subprocess has the rules already, and building them again would cost the bot time.
        self._pickler.dump(attrs.evolve(view, rules=None))  # type: ignore[arg-type]
        late = Forfeit(f"it went over the time limit of {self._limit:g} s for a choice")
        answer = self._ask("choose", self._data.getvalue(), self._limit + _GRACE_SECONDS, late)
        if answer["seconds"] > self._limit:
            raise late
        return (*view.legal_actions, *view.interrupts)[int(answer["place"])]

    def kill(self) -> None:
        """End the subprocess at once, with any processes that it began. No exit handler runs."""
        if process := self._process:
            self._process = None
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()

    def _wait(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def _prepare(self, step: str, value: object) -> None:
        seconds = START_SECONDS + self._limit
        self._ask(step, value, seconds, Forfeit(f"it took more than {seconds:g} s to start"))

    def _send(self, step: str, value: object) -> None:
        with suppress(OSError):  # it has died, which the lack of an answer will show
            pickle.dump((step, value), self._process.stdin)
            self._process.stdin.flush()

    def _ask(self, step: str, value: object, seconds: float, late: Forfeit) -> Any:
        self._send(step, value)
        process, line = self._process, None
        # Count the waits, not the clock, so that Ctrl-Z on this process costs the bot no time.
        while line is None and seconds > 0:
            with suppress(Empty):
                line = self._answers.get(timeout=min(seconds, POLL_SECONDS))
            seconds -= POLL_SECONDS
        if not line:
            self._wait(0 if line is None else 1)  # for its own exit status
            self.kill()
            raise late if line is None else Forfeit(f"its process {_ending(process.returncode)}")
        answer = json.loads(line)
        if "reason" in answer:
            raise Forfeit(printable(answer["reason"]), answer["traceback"])
        return answer


def _read_lines(stream: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(b"")


def _ending(status: int) -> str:
    if -status in tuple(signal.Signals):
        return f"was killed by {signal.Signals(-status).name}"
    return f"ended with exit status {status}"


def serve() -> None:
    """Answer an `IsolatedBot`, in its subprocess. What the bot prints goes to standard error."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: SimpleQueue[tuple[str, Any]] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    server = _Server()
    for step, value in iter(requests.get, ("end", None)):
        try:
            answer = getattr(server, step)(value) or {}
        except BaseException as error:
            lost = error if isinstance(error, Forfeit) else forfeit_for_raising(error)
            answer = {"reason": lost.reason, "traceback": lost.traceback}
        print(json.dumps(answer), file=outgoing, flush=True)


def _listen(stream: IO[bytes], requests: SimpleQueue[tuple[str, Any]]) -> None:
    """Pass requests on. If the match's process ends, end this one, even in mid-choice."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(stream))
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


class _Server:
    def load(self, data: bytes) -> None:
        try:
            factory, self._rules = _pickling.loads(data)
            factory.check()
        except GoFishError as error:
            raise Forfeit(str(error)) from error
        self._bot = LocalBot(factory)

    def new_game(self, rng: Random) -> None:
        self._data = io.BytesIO()
        self._views = pickle.Unpickler(self._data)
        self._bot.new_game(rng)

    def choose(self, data: bytes) -> dict[str, Any]:
        self._data.seek(0)
        self._data.write(data)
        self._data.seek(0)
        view = attrs.evolve(self._views.load(), rules=self._rules)
        start = time.perf_counter()
        action = self._bot.choose(view)
        seconds = time.perf_counter() - start
        return {"place": (*view.legal_actions, *view.interrupts).index(action), "seconds": seconds}
