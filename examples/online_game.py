"""Go Fish over WebSockets, on this machine only. Run each line in a terminal of its own.

    python examples/online_game.py serve Ann Ben Otter      prints each seat's secret token
    python examples/online_game.py join TOKEN               type asks such as "ben 7", or "leave"
    python examples/online_game.py join TOKEN --bot expert
    python examples/online_game.py join                     watch

A client sends its token, or "" to watch, and then actions. The server sends {"names", "view"}
with the whole game so far, then {"view"} with what is new after each move, or else {"error"}.
"""

import argparse
import asyncio
import json
import random
import secrets
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from websockets import CloseCode, ConnectionClosed, InvalidMessage
from websockets.asyncio.server import broadcast, serve
from websockets.sync.client import connect

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules.host import Game, Player
from gofish_rules.text import Narrator

HOST = "127.0.0.1"


class Server:
    """Hosts the one true game, and sends each client only its own seat's view."""

    def __init__(self, names, rules, path):
        self.path = path
        self.seats = {}  # each connection's seat, or None for a spectator
        self.moved = asyncio.Event()
        if path.exists():
            state, self.meta = gf.load(path), gf.load_meta(path)
        else:
            state = gf.new_game(len(names), gf.house_rules(rules))
            self.meta = {"names": names, "tokens": [secrets.token_hex(16) for _ in names]}
            gf.save(state, path, meta=self.meta)
        self.game = Game([Player("", token) for token in self.meta["tokens"]], state=state)

    async def run(self, port, seconds):
        # Browsers send an Origin, so this keeps other people's web pages out.
        async with serve(self.talk_to, HOST, port, origins=[None], max_size=4096) as server:
            print(f"Serving {self.path} on port {server.sockets[0].getsockname()[1]}.")
            for name, token in zip(self.meta["names"], self.meta["tokens"], strict=True):
                print(f"{name}: {token}")
            await self.keep_time(seconds)
            await server.serve_forever()  # whoever comes back late still gets the result

    async def keep_time(self, seconds):
        """Let a bot move for a player who takes too long, unless all the players are away."""
        while not self.game.state.is_over and not self.game.is_stuck:
            self.moved.clear()
            version = self.game.version
            with suppress(TimeoutError):
                await asyncio.wait_for(self.moved.wait(), seconds)
            present = set(self.seats.values()) - {None, *self.game.state.left}
            if present and self.game.time_out(version):
                self.announce()

    async def talk_to(self, connection):
        with suppress(ConnectionClosed):
            token = await connection.recv(decode=False)
            seat = self.seat_with(token)
            if token and seat is None:
                await connection.close(CloseCode.POLICY_VIOLATION, "No seat has that token.")
                return
            self.seats[connection] = seat
            send(connection, names=self.meta["names"], view=self.game.state.view(seat).to_dict())
            try:
                async for message in connection:
                    self.hear(connection, message)
            finally:
                del self.seats[connection]

    def seat_with(self, token):
        for seat, secret in enumerate(self.meta["tokens"]):
            if secrets.compare_digest(token, secret.encode()):
                return seat
        return None

    def hear(self, connection, message):
        try:
            data = json.loads(message)
        except (ValueError, RecursionError):
            data = None  # refused below, like any other data that isn't an action
        try:
            self.game.play(gf.action_from_dict(data, self.game.state.view(self.seats[connection])))
        except gf.IllegalAction as error:
            send(connection, error=error.to_dict())
        else:
            self.announce()

    def announce(self):
        """Save the latest move, and only then tell the clients. They put it into words."""
        state = self.game.state
        gf.save(state, self.path, meta=self.meta)
        for connection, seat in self.seats.items():
            send(connection, view=state.view(seat).to_dict(since=state.move - 1))
        self.moved.set()


def send(connection, **message):
    """Send without waiting, so that a slow client holds nobody up."""
    broadcast([connection], json.dumps(message))


class Client:
    """A person, a bot or a spectator. It knows only what it has been sent."""

    def __init__(self, bot):
        self.bot = bots.create(bot) if bot else None
        self.connection = self.narrator = self.view = None

    def run(self, port, token):
        if token and not self.bot:
            threading.Thread(target=self.read_keyboard, daemon=True).start()
        while True:
            try:
                with connect(f"ws://{HOST}:{port}", proxy=None) as self.connection:
                    self.connection.send(token)
                    while True:
                        self.hear(json.loads(self.connection.recv()))
                        if self.view.is_over or self.view.seat in self.view.left:
                            return
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == CloseCode.POLICY_VIOLATION:
                    sys.exit(closed.rcvd.reason)
            except (OSError, InvalidMessage):
                pass
            print("No connection. Trying again...")
            time.sleep(1)

    def hear(self, message):
        if "error" in message:
            print(message["error"]["message"])
            return
        view = gf.view_from_dict(message["view"], earlier=self.view)
        if "names" in message:
            self.narrator = Narrator(view, message["names"])
        news = view.since(self.view) if self.view else None
        self.view = view
        print(*map(self.narrator.say, view.events if news is None else news))
        if view.legal_actions and self.bot:
            self.act(self.bot.choose(view, random.Random()), view)
        elif view.legal_actions:
            print(self.narrator.say(view), "Your move:")

    def read_keyboard(self):
        # Python can't exit while a thread is reading sys.stdin itself.
        with open(sys.stdin.fileno(), errors="replace", closefd=False) as keyboard:
            for line in keyboard:
                while not (view := self.view):
                    time.sleep(0.1)
                try:
                    action = self.narrator.parse(line.strip(), view)
                    if action == gf.Leave(view.seat):
                        print(self.narrator.phrase("host.leave"))
                        if self.narrator.command(keyboard.readline()) != "yes":
                            continue
                    self.act(action, view)
                except (gf.IllegalAction, ConnectionClosed) as error:
                    print(error)

    def act(self, action, view):
        self.connection.send(json.dumps(gf.action_to_dict(action, view)))


def main():
    parser = argparse.ArgumentParser(description="Serve or join a game of Go Fish.")
    commands = parser.add_subparsers(dest="command", required=True)
    serving, joining = commands.add_parser("serve"), commands.add_parser("join")
    serving.add_argument("names", nargs="*", help="the players of a new game")
    serving.add_argument("--rules", default="casual", help="the rules of a new game")
    serving.add_argument("--save", type=Path, default="online.json", help="resumed if it exists")
    serving.add_argument("--seconds", type=float, default=60, help="the time for each move")
    joining.add_argument("token", nargs="?", default="", help="leave it out to watch")
    joining.add_argument("--bot", help="a bot to play this seat")
    for command in serving, joining:
        command.add_argument("--port", type=int, default=8765)
    args = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    try:
        if args.command == "serve":
            asyncio.run(Server(args.names, args.rules, args.save).run(args.port, args.seconds))
        else:
            Client(args.bot).run(args.port, args.token)
    except (gf.GoFishError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
