"""Go Fish in chat rooms, with the terminal standing in for the chat service.

Type who speaks, and what they say:

    ann: /join              in the room #lobby
    ben: /join
    ann: /start             deals for Ann, Ben and a bot
    ann: ben, any kings?
    ben: /hint
    ann: /yes               answers a question, such as "Ask Ben for queens?"
    #pond cy: /join         another room, with a game of its own
"""

import argparse
import re
import sqlite3
import sys
import threading
import time
from contextlib import suppress

from chat_rooms import TURN_SECONDS, Rooms

from gofish_rules.host import Player


def show(posts):
    for post in posts:
        reader = f" (only {post.to.id} sees this)" if post.to else ""
        gap = "\n" if "\n" in post.text else " "  # a table's rows must line up
        print(f"#{post.room}{reader}{gap}{post.text}", flush=True)


def run_clock(rooms, lock):
    while True:
        time.sleep(min(1, rooms.turn_seconds))
        with lock:
            show(rooms.tick())


def main():
    parser = argparse.ArgumentParser(description="Go Fish in a make-believe chat.")
    parser.add_argument("--database", default="chat.sqlite", help="where the games are kept")
    parser.add_argument("--seed", help="repeats the deals")
    parser.add_argument("--turn-seconds", type=float, default=TURN_SECONDS, help="time for a move")
    args = parser.parse_args()
    database = sqlite3.connect(args.database, check_same_thread=False)
    rooms, lock = Rooms(database, args.seed, args.turn_seconds), threading.Lock()
    print(__doc__.partition("\n\n")[2], flush=True)
    threading.Thread(target=run_clock, args=[rooms, lock], daemon=True).start()
    with suppress(KeyboardInterrupt):
        for line in sys.stdin:
            if said := re.fullmatch(r"(?:#(\w+) +)?(\w+): *(.*)", line.strip()):
                player = Player(said[2].title()[:100], id=said[2].lower())
                with lock:
                    show(rooms.hear(said[1] or "lobby", player, said[3]))
            elif line.strip():
                print("Start with who speaks, as in 'ann: hello'.", flush=True)
    lock.acquire()  # so that the clock isn't cut off between storing a move and showing it


if __name__ == "__main__":
    main()
