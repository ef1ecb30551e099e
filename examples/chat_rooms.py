"""Go Fish in chat rooms, for any service: joining, a turn clock, takeovers and rematches.

A front end calls `Rooms.hear` for each line, `click` for each of a game's buttons and `tick` about
once a second, and sends the posts that they return. By then the change is in the database, and
nothing is kept anywhere else.
"""

import hashlib
import json
import logging
import time
from dataclasses import dataclass, field
from typing import NamedTuple

import attrs

import gofish_rules as gf
from gofish_rules.host import Choice, Game, Player

RULES = gf.house_rules("casual")
MAX_PEOPLE = 6
MAX_MISSES = 2  # moves missed in a row before a bot takes the seat
TURN_SECONDS = 90
LOBBY_SECONDS = 600
JOIN, START = Choice("Join", "/join"), Choice("Start", "/start")
REMATCH = Choice("Rematch", "/rematch")
AWAY = "A bot has your seat. To take it back, type /join."


class Post(NamedTuple):
    """Text for one person alone, or for the room if `to` is `None`.

    A button in the room has a command as its token, for `hear`. A person's is for `click`.
    """

    room: str
    to: Player | None
    text: str
    choices: tuple[Choice, ...] = ()


@dataclass
class Room:
    id: str
    game: Game | None = None
    deadline: float | None = None  # of the move, or else of the lobby
    version: int | None = None  # of the game, when the clock started
    lobby: list = field(default_factory=list)  # the players who have joined the next game
    people: list = field(default_factory=list)  # whose each seat is, even while a bot plays it
    misses: list = field(default_factory=list)  # by seat
    tokens: dict = field(default_factory=dict)  # the game's tokens, by the keys on the buttons
    posts: list = field(default_factory=list)

    @property
    def is_playing(self):
        return bool(self.game) and not self.game.state.is_over and not self.game.is_stuck

    @property
    def is_same_table(self):
        """Whether those who have joined are just the people of the last game."""
        return bool(self.game) and {player.id for player in self.lobby} == set(self.people)

    @property
    def playing(self):
        """The ids of the people who are still in a game here."""
        if not self.is_playing:
            return []
        left = self.game.state.left
        return [person for seat, person in enumerate(self.people) if seat not in left]

    def is_away(self, player):
        """Whether a bot is playing this person's seat."""
        return player.id in self.playing and all(p.id != player.id for p in self.game.players)

    def say(self, text, *choices, to=None):
        self.posts.append(Post(self.id, to, text, choices))

    def shorten(self, choice):
        """Return a button with a key of 12 characters, which leaves space for the room's id."""
        key = hashlib.sha256(choice.token.encode()).hexdigest()[:12]
        self.tokens[key] = choice.token
        return Choice(choice.label, key)


class Rooms:
    """Every room of one service. Use it from one thread at a time."""

    def __init__(self, database, seed=None, turn_seconds=TURN_SECONDS, now=time.time):
        self.database, self.seed, self.turn_seconds, self.now = database, seed, turn_seconds, now
        database.executescript("""
            CREATE TABLE IF NOT EXISTS games (room TEXT PRIMARY KEY, game TEXT);
            CREATE TABLE IF NOT EXISTS rooms (room TEXT PRIMARY KEY, deadline REAL, data TEXT);
            CREATE INDEX IF NOT EXISTS deadlines ON rooms (deadline);
        """)
        without_a_clock = "SELECT room FROM games EXCEPT SELECT room FROM rooms"
        for (room_id,) in database.execute(without_a_clock).fetchall():
            room = self.load(room_id)
            room.people = [p.id for p in room.game.players if not p.bot] if room.game else []
            room.misses = [0] * len(room.people)
            self.settle(room)

    def hear(self, room_id, player, line, at_prompt=False):
        """Take any line. `player` is whoever wrote it, and the only one whom it can seat."""
        command = line.lower().split()[0] if line.strip() else ""
        joins = command in ("/play", "/join", "/rematch")
        is_in_game = str(room_id) in self.rooms_of(player.id)
        if not (is_in_game or joins or command in ("/start", "/leave", "/help")):
            return []
        room = self.load(room_id)
        if is_in_game and room.is_playing:
            self.hear_in_game(room, player, line, joins, at_prompt)
        elif room.is_playing:
            room.say(f"{player.name}, a game is under way. You can /join the next one.")
        elif joins:
            self.join(room, player, is_rematch=command == "/rematch")
        elif command == "/help" or player.id not in [p.id for p in room.lobby]:
            room.say("To play Go Fish, /join. Anyone who has joined can /start or /leave.", JOIN)
        elif command == "/start":
            self.deal(room)
        elif command == "/leave":
            room.lobby = [p for p in room.lobby if p.id != player.id]
            room.say(f"{player.name} won't play after all.")
        return self.settle(room)

    def click(self, room_id, player, key):
        """Take a press of a button in a private post."""
        room = self.load(room_id)
        if not room.game:
            return []
        if room.is_away(player):
            room.say(AWAY, to=player)
        elif room.game.click(player.id, room.tokens.get(key)):
            room.misses[room.people.index(player.id)] = 0
        return self.settle(room)

    def tick(self):
        """Move for whoever is late, and close the lobbies that nobody has started."""
        posts, due = [], "SELECT room FROM rooms WHERE deadline <= ?"
        for (room_id,) in self.database.execute(due, [self.now()]).fetchall():
            room = self.load(room_id)
            if room.is_playing:
                posts += self.time_out(room)
            else:
                if room.lobby:
                    room.say("Nobody started the game, so it is off. To try again, /join.", JOIN)
                room.lobby = []
                posts += self.settle(room)
        return posts

    def catch_up(self, room_id, player):
        """Show a person their hand again, and their moves if they are to act."""
        room = self.load(room_id)
        if room.is_away(player):
            room.say(AWAY, to=player)
        elif player.id in room.playing:
            room.game.hear(player.id, "/table")
            if room.game.state.to_act == room.people.index(player.id):
                room.game.hear(player.id, "/moves")
        return self.settle(room)

    def rooms_of(self, person):
        """Return the ids of the rooms in whose games the person with this id is playing."""
        rows = self.database.execute("SELECT room, data FROM rooms WHERE deadline IS NOT NULL")
        return [room_id for room_id, data in rows if person in json.loads(data)["playing"]]

    def join(self, room, player, is_rematch):
        if player.id not in [p.id for p in room.lobby]:
            room.lobby.append(player)
            room.deadline = self.now() + LOBBY_SECONDS
            room.say("You have joined. Your cards will come here.", to=player)
        if len(room.lobby) == MAX_PEOPLE or (is_rematch and room.is_same_table):
            self.deal(room)
        else:
            names = ", ".join(p.name for p in room.lobby)
            room.say(f"In the next game: {names}. Others can /join. Then /start.", JOIN, START)

    def deal(self, room):
        if room.is_same_table:
            for player in room.lobby:  # a bot may have their seat
                room.game.replace(room.people.index(player.id), player)
            room.game = room.game.rematch(self.seed and f"{self.seed}-{room.version}")
        else:
            bots = [Player("Otter", bot="listener")] if len(room.lobby) < 3 else []
            room.game = Game(room.lobby + bots, RULES, seed=self.seed, secrets_only=True)
            room.people = [player.id for player in room.lobby]
        room.lobby, room.misses, room.version = [], [0] * len(room.people), None

    def hear_in_game(self, room, player, line, joins, at_prompt):
        game, seat = room.game, room.people.index(player.id)
        if joins and room.is_away(player):
            game.replace(seat, player)
            game.hear(player.id, "/table")
        elif joins:
            room.say("You are in this game. To give up, type /leave.", to=player)
        elif room.is_away(player) and (at_prompt or line.startswith("/")):
            room.say(AWAY, to=player)
        else:
            game.hear(player.id, line, at_prompt=at_prompt)
        if game.version != room.version:
            room.misses[seat] = 0

    def time_out(self, room):
        game, seat = room.game, room.game.state.to_act
        person = game.players[seat]
        if game.time_out(room.version):
            room.misses[seat] += 1
        if room.misses[seat] >= MAX_MISSES and room.is_playing:
            name = person.name[:90]
            aliases = [name, *person.aliases]
            game.replace(seat, Player(f"Robo-{name}", bot="listener", aliases=aliases))
        self.settle(room)
        if room.is_away(person):  # unless the bots have just finished the game
            room.say(AWAY, to=person)
        return room.posts

    def settle(self, room):
        """Let the bots move, set the clock and store the room. Only then return what to send."""
        if game := room.game:
            game.play_bots()
            has_changed = game.version != room.version
            if has_changed:
                room.version, room.tokens = game.version, {}
                room.deadline = self.now() + self.turn_seconds
            for message in game.messages():
                room.say(message.text, *map(room.shorten, message.choices), to=message.to)
            if has_changed and not room.is_playing:
                room.say("Play again? Type /rematch, or /join a new game.", REMATCH, JOIN)
        if not room.is_playing and not room.lobby:
            room.deadline = None
        self.store(room)
        return room.posts

    def load(self, room_id):
        room = Room(str(room_id))
        query = "SELECT deadline, data FROM rooms WHERE room = ?"
        if row := self.database.execute(query, [room.id]).fetchone():
            data = json.loads(row[1])
            room.deadline, room.version, room.tokens = row[0], data["version"], data["tokens"]
            room.people, room.misses = data["people"], data["misses"]
            room.lobby = [Player(**player) for player in data["lobby"]]
        query = "SELECT game FROM games WHERE room = ?"
        if row := self.database.execute(query, [room.id]).fetchone():
            try:
                room.game = Game.from_dict(json.loads(row[0]))
            except (gf.LoadError, ValueError) as error:
                logging.warning("The game in %s can't be opened, so it is over: %s", room.id, error)
        return room

    def store(self, room):
        kept = ("version", "tokens", "people", "misses", "playing")
        data = {name: getattr(room, name) for name in kept}
        data["lobby"] = [attrs.asdict(player) for player in room.lobby]
        with self.database:
            row = [room.id, room.deadline, json.dumps(data)]
            self.database.execute("REPLACE INTO rooms VALUES (?, ?, ?)", row)
            if room.game:
                row = [room.id, json.dumps(room.game.to_dict())]
                self.database.execute("REPLACE INTO games VALUES (?, ?)", row)
