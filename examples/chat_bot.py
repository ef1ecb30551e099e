"""Go Fish in chat rooms, with private hands and games that survive a restart.

The terminal stands in for the chat service. Type who speaks, and what they say:

    ann: /play ben          deals for Ann, Ben and a bot, in the room #lobby
    ann: ben, any kings?
    ben: /hint
    #pond cy: /play         another room, with a game of its own
"""

import argparse
import json
import re
import sqlite3
import sys

import gofish_rules as gf
from gofish_rules.host import Game, Player


class ChatBot:
    """Keeps nothing between two lines but the database.

    `send(room, user, text)` delivers a message: to that user alone, or with `None` to the room.
    """

    def __init__(self, database, send, seed=None):
        self.database, self.send, self.seed = database, send, seed
        database.execute("CREATE TABLE IF NOT EXISTS games (room TEXT PRIMARY KEY, game TEXT)")

    def on_line(self, room, user, line):
        game = self.load(room)
        if start := re.fullmatch(r"/play(?:@\w+)?(\s.*)?", line.strip()):
            if game and not game.state.is_over and not game.is_stuck:
                self.send(room, user, "This room already has a game. Type /leave to give up.")
                return
            try:
                game = self.deal([user, *(start[1] or "").lower().split()])
            except gf.RulesError as error:
                self.send(room, user, str(error))
                return
        elif game:
            game.hear(user, line)
        else:
            return
        game.play_bots()
        messages = game.messages()
        self.store(room, game)  # before anyone hears of a move
        for message in messages:
            self.send(room, message.to and message.to.id, message.text)

    def deal(self, users):
        players = [Player(user.title(), id=user) for user in users]
        players.append(Player("Otter", bot="listener"))
        return Game(players, gf.house_rules("casual"), seed=self.seed, secrets_only=True)

    def load(self, room):
        row = self.database.execute("SELECT game FROM games WHERE room = ?", [room]).fetchone()
        return row and Game.from_dict(json.loads(row[0]))

    def store(self, room, game):
        with self.database:
            data = json.dumps(game.to_dict())
            self.database.execute("REPLACE INTO games VALUES (?, ?)", [room, data])


# A chat service takes the place of `show` and of the loop in `main`. Its handler for a new message
# calls `bot.on_line(channel_id, user_id, text)`, and `send` calls:
#
#               to the room                           to one user
#   Discord     channel.send(text)                    user.send(text)
#   Telegram    bot.send_message(channel_id, text)    bot.send_message(user_id, text)


def show(room, user, text):
    print(f"#{room} (only {user} sees this) {text}" if user else f"#{room} {text}", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Go Fish in a make-believe chat.")
    parser.add_argument("--database", default="chat.sqlite", help="where the games are kept")
    parser.add_argument("--seed", help="repeats the deals")
    args = parser.parse_args()
    bot = ChatBot(sqlite3.connect(args.database), show, args.seed)
    print("Type lines such as 'ann: /play ben', and then 'ann: ben, any kings?'.")
    for line in sys.stdin:
        if said := re.fullmatch(r"(?:#(\w+) +)?(\w+): *(.*)", line.strip()):
            bot.on_line(said[1] or "lobby", said[2].lower(), said[3])
        elif line.strip():
            print("Start with who speaks, as in 'ann: hello'.")


if __name__ == "__main__":
    main()
