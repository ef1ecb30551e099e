import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from chat_rooms import AWAY, LOBBY_SECONDS, TURN_SECONDS, Room, Rooms
from helpers import ROOT, python

from gofish_rules.host import Choice, Player

ANN, BEN, CY = Player("Ann", id=101), Player("Ben", id=102), Player("Cy", id=103)
GROUP, OTHER_GROUP = -(2**52) + 5, -1002  # an id has up to 52 bits
SECRET = re.compile("you (are dealt|hold|draw)|your hand", re.IGNORECASE)
TERMINAL = ROOT / "examples/chat_bot.py"


class Service:
    """Rooms on a clock that the test moves. Each use of `rooms` is a restart."""

    def __init__(self, database):
        self.database, self.time = database, 0

    @property
    def rooms(self):
        return Rooms(self.database, seed=7, now=lambda: self.time)

    def game(self, room=GROUP):
        return self.rooms.load(room).game

    def say(self, player, line, room=GROUP):
        return text_of(self.rooms.hear(room, player, line))

    def wait(self, seconds=TURN_SECONDS):
        self.time += seconds
        return text_of(self.rooms.tick())

    def start(self, *players, room=GROUP):
        for player in players:
            self.say(player, "/join", room)
        return self.say(players[0], "/start", room)

    def move(self):
        """Press a button for whoever is to act."""
        game = self.game()
        player = game.players[game.state.to_act]
        key = self.rooms.catch_up(GROUP, player)[-1].choices[0].token
        return text_of(self.rooms.click(GROUP, player, key))

    def walk_away(self, room=GROUP):
        for _ in range(20):
            self.wait()
        assert self.game(room).state.is_over


def text_of(posts):
    return "\n".join(post.text for post in posts)


@pytest.fixture
def chat():
    with closing(sqlite3.connect(":memory:")) as database:
        yield Service(database)


# The rooms


def test_ids_may_be_integers(chat):
    chat.start(ANN, BEN)
    assert "Ann asks Ben for jacks." in chat.say(ANN, "ben, any jacks?")
    assert [player.id for player in chat.game().players] == [101, 102, None]


def test_nobody_is_seated_by_another_persons_line(chat):
    chat.say(BEN, "hello")
    chat.say(ANN, "/play ben")
    assert "/join" in chat.say(BEN, "/start")
    assert chat.game() is None
    chat.say(ANN, "/start")
    assert [player.name for player in chat.game().players] == ["Ann", "Otter"]


def test_a_mistyped_name_and_then_leaving_does_not_lock_the_room(chat):
    chat.say(ANN, "/play bne")
    chat.say(ANN, "/leave")
    assert "A game of 2 players begins." in chat.start(BEN)
    assert chat.game().players[0] == BEN


def test_a_game_that_everyone_walks_away_from_ends(chat):
    chat.start(ANN, BEN)
    assert "under way" in chat.say(CY, "/join")
    chat.walk_away()
    assert "begins" in chat.start(CY)


def test_a_lobby_that_nobody_starts_closes(chat):
    chat.say(ANN, "/join")
    assert chat.wait(LOBBY_SECONDS - 1) == ""
    assert "it is off" in chat.wait(1)
    assert "In the next game: Ben." in chat.say(BEN, "/join")


def test_a_full_lobby_is_dealt_at_once(chat):
    shown = [chat.say(Player("Ann", id=n), "/join") for n in (0, 0, 1, 2, 3, 4, 5)]
    assert ["A game of 6 players begins." in text for text in shown] == [False] * 6 + [True]


def test_a_damaged_game_does_not_lock_its_room_or_stop_the_clock(chat):
    chat.start(ANN)
    chat.start(BEN, room=OTHER_GROUP)
    chat.database.execute("UPDATE games SET game = '{}' WHERE room = ?", [GROUP])
    assert "Ben ran out of time" in chat.wait()
    assert "begins" in chat.start(ANN)


def test_a_move_restarts_the_clock_and_talk_does_not(chat):
    chat.start(ANN, BEN)
    assert chat.wait(TURN_SECONDS - 1) == ""
    chat.say(ANN, "ben, any jacks?")
    assert chat.wait(TURN_SECONDS - 1) == ""
    chat.say(ANN, "/hint")
    chat.say(ANN, "/join")
    assert "Ann ran out of time" in chat.wait(1)


def test_a_long_outage_costs_one_move(chat):
    chat.start(ANN, BEN)
    assert chat.wait(100 * TURN_SECONDS).count("so a bot makes that move") == 1
    assert chat.wait(1) == ""


def miss_anns_move(chat):
    while chat.game().state.to_act != 0:
        chat.move()
    return chat.wait()


def test_a_bot_takes_over_after_two_misses_in_a_row_until_the_person_is_back(chat):
    chat.start(ANN, BEN)
    assert "takes over" not in miss_anns_move(chat)
    shown = miss_anns_move(chat)
    assert "Robo-Ann takes over from Ann." in shown
    assert shown.endswith(AWAY)
    assert (chat.say(ANN, "/hint"), chat.say(ANN, "back soon")) == (AWAY, "")
    assert "under way" in chat.say(CY, "/join")
    shown = chat.say(ANN, "/join")
    assert "Ann takes over from Robo-Ann." in shown
    assert "Your hand:" in shown
    assert "takes over" not in miss_anns_move(chat)


@pytest.mark.parametrize("by_button", [True, False])
def test_a_move_of_ones_own_forgives_a_miss(chat, by_button):
    chat.start(ANN)
    chat.wait()
    rank = chat.game().state.legal_actions[0].rank
    assert "Ann asks" in (chat.move() if by_button else chat.say(ANN, f"/ask otter {rank}"))
    assert "takes over" not in chat.wait()
    shown = chat.wait()
    assert "takes over" in shown
    assert AWAY not in shown  # the bots have finished the game


def test_a_typed_leave_needs_a_yes(chat):
    chat.start(ANN, BEN)
    assert "Give up your seat for good?" in chat.say(BEN, "/leave")
    assert chat.rooms.rooms_of(BEN.id) == [str(GROUP)]
    assert "Ben leaves the game." in chat.say(BEN, "/yes")
    assert chat.rooms.rooms_of(BEN.id) == []


def test_a_rematch_waits_for_everyone_and_gives_them_their_seats_back(chat):
    chat.start(ANN, BEN)
    chat.walk_away()
    version = chat.game().version
    assert "begins" not in chat.say(BEN, "/rematch")
    assert "It is Ben's turn." in chat.say(ANN, "/rematch")
    assert chat.game().players[:2] == (ANN, BEN)
    assert chat.game().version > version


def test_a_move_is_committed_before_it_is_told(chat):
    chat.start(ANN, BEN)
    assert "Ann asks Ben" in chat.say(ANN, "ben, any jacks?")
    chat.database.rollback()
    assert chat.game().state.move == 1


def test_the_longest_token_gets_a_short_key():
    room = Room("pond")
    key = room.shorten(Choice("Ask", "x" * 64)).token
    assert (len(key), room.tokens[key]) == (12, "x" * 64)


def test_a_database_with_only_games_opens_with_them_whole(chat):
    chat.database.executescript(Path(__file__).with_name("chat-0.3.sql").read_text())
    saves = dict(chat.database.execute("SELECT room, game FROM games"))
    assert set(saves) == {"lobby", "pond", "stuck"}
    for room, save in saves.items():
        now, then = chat.game(room).to_dict(), json.loads(save)
        for part in "rules", "seed", "start", "actions":
            assert now[part] == then[part]
        assert now["digest"]["position"] == then["digest"]["position"]
        assert then["meta"]["gofish-host"].items() <= now["meta"]["gofish-host"].items()
    assert "Ann asks Otter" in chat.say(Player("Ann", id="ann"), "otter, any jacks?", "lobby")
    chat.walk_away("stuck")  # its only person is a mistyped name
    assert "begins" in chat.start(Player("Dee", id="dee"), room="stuck")


# The terminal


def test_the_chat_bot_keeps_each_rooms_game_over_a_restart(tmp_path):
    def chat(*lines):
        options = "--seed", 7, "--database", tmp_path / "games.sqlite"
        return python(TERMINAL, *options, input="\n".join(lines), check=True).stdout

    lobby, pond = (
        ["ann: /play", "ben: /join", "ann: /start"],
        ["#pond cy: /play", "#pond cy: /start"],
    )
    shown = chat(*lobby, *pond, "dee: hello", "dee: /play")
    assert "#lobby (only ann sees this) You are dealt the five of spades" in shown
    assert "#pond A game of 2 players begins." in shown
    assert "#lobby Dee, a game is under way." in shown
    shown = chat("ann: ben, any jacks?")
    assert "#lobby Ann asks Ben for jacks." in shown
    assert ("begins" in shown, "\n#pond" in shown) == (False, False)


@pytest.mark.timeout(60)
def test_the_terminals_clock_runs_while_nobody_types(tmp_path):
    command = [sys.executable, TERMINAL, "--turn-seconds", "0.01"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as terminal:
        print("ann: /join\nann: /start", file=terminal.stdin, flush=True)
        assert any("Play again?" in line for line in terminal.stdout)
    assert terminal.returncode == 0
