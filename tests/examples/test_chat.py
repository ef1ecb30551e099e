import asyncio
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

import pytest
import telegram_bot
from chat_rooms import AWAY, LOBBY_SECONDS, TURN_SECONDS, Post, Room, Rooms
from fake_telegram import FakeTelegram, SkippingLoop, chat_of, entity
from helpers import ROOT, python
from telegram.ext import Application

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


# Telegram

ann = {"id": 101, "is_bot": False, "first_name": "Ann", "username": "ann_a"}
ben = {"id": 102, "is_bot": False, "first_name": "Ben", "username": "Big_B99"}
cy = {"id": 103, "is_bot": False, "first_name": "<b>*Cy_🐟"}


@pytest.fixture
def api():
    api = FakeTelegram()
    api.opened = {101, 102, 103}
    return api


@pytest.fixture
def run(chat, api, caplog):
    """Run a coroutine function against a new bot, which must lose no message and raise nothing."""

    @asynccontextmanager
    async def running():
        builder = Application.builder().token("999:fake").request(api).get_updates_request(api)
        bot = telegram_bot.TelegramBot(chat.rooms, builder)
        async with bot.app as app:
            await app.updater.start_polling()
            await app.start()
            try:
                yield bot
                await delivered()
            finally:
                await app.updater.stop()
                await app.stop()

    async def main(story):
        async with running() as bot:
            await story(bot)

    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        yield lambda story: runner.run(main(story))
    records = caplog.get_records("call")
    assert [r.getMessage() for r in records if not r.name.startswith("apscheduler")] == []
    assert (api.unanswered, 429 in api.refused) == (set(), False)


async def delivered():
    await asyncio.sleep(8)


async def start(api, *users, group=GROUP, **fields):
    for user in users:
        api.write(user, group, "/join@fish_bot", **fields)
    api.write(users[0], group, "/start@fish_bot", **fields)
    await delivered()


def assert_no_secret_in_the_group(api):
    assert "is dealt" in api.text(GROUP)
    assert not SECRET.search(api.text(GROUP))


def test_a_whole_game_by_buttons_with_a_restart_and_a_rematch(chat, api, run):
    rng = Random(1)

    async def play_until(move):
        while not (state := chat.game().state).is_over and state.move < move:
            user = (ann, ben)[state.to_act]
            prompt = api.to(user["id"])[-1]
            api.press(user, prompt, rng.choice(list(prompt.buttons)))
            await asyncio.sleep(1)  # faster than a group may be told

    @run
    async def before(bot):
        api.write(cy, GROUP, "/help")
        for user, label in (ann, "Join"), (ben, "Join"), (ben, "Start"):
            await delivered()
            api.press(user, api.to(GROUP)[-1], label)
        await delivered()
        await play_until(20)

    assert not chat.game().state.is_over

    @run
    async def after(bot):
        await play_until(1000)
        await delivered()
        assert api.text(GROUP).count(" asks ") == chat.game().state.move
        assert "with a score of" in api.to(GROUP)[-1].text
        for user in ann, ben:
            api.press(user, api.to(GROUP)[-1], "Rematch")

    assert api.text(GROUP).count("A game of 3 players begins.") == 2
    assert api.refused == []
    assert_no_secret_in_the_group(api)


def test_a_whole_game_by_typing_with_talk_around_it(chat, api, run):
    rng, users = Random(1), (ann, ben)
    talk = "lol", "my cat has 3 kings", "yes", "k", "/hint@other_bot", "who's for lunch at 2?"
    names = ("ann", "@ann_a"), ("Ben", "@big_b99"), ("otter",)
    forms = "{}, any {}s?", "/ask@fish_bot {} {}", "@fish_bot {} do you have a {}"
    words = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}

    @run
    async def story(bot):
        await start(api, *users)
        asks = []
        while not (state := chat.game().state).is_over:
            asks.append(ask := rng.choice(state.legal_actions))
            line = rng.choice(forms).format(
                rng.choice(names[ask.target]), words.get(ask.rank, ask.rank)
            )
            api.write(rng.choice([*users, cy]), GROUP, rng.choice(talk))
            api.write(cy, GROUP, line)
            api.write(users[ask.player], GROUP, line)
            await asyncio.sleep(1)
            assert chat.game().state.move > state.move, line
        assert [action for action in state.actions if action.player != 2] == asks

    assert "with a score of" in api.text(GROUP)
    assert api.to(cy["id"]) == []
    for user in users:
        _joined, *private = api.to(user["id"])
        assert [sent.text for sent in private if not SECRET.search(sent.text)] == []
    assert_no_secret_in_the_group(api)


def test_only_a_persons_own_new_words_for_this_bot_are_heard(chat, api, run):
    ask = "ben, any jacks?"

    @run
    async def story(bot):
        await start(api, ann, ben)
        sent = len(api.sent)
        api.write(ann, GROUP, "/ask@other_bot ben jacks")
        api.write(ann, GROUP, "/leave@fish_bot_two")
        api.write(ann, GROUP, ask, kind="edited_message")
        api.write(ann, GROUP, ask, forward_origin={"type": "user", "date": 1, "sender_user": cy})
        api.write(ann, GROUP, ask, via_bot=cy | {"is_bot": True})
        api.write(ann, GROUP, "/join", sender_chat=chat_of(GROUP))
        api.write(ann, GROUP, "ha", quote={"text": ask, "position": 0})
        for kind in "blockquote", "expandable_blockquote", "code", "pre", "strikethrough":
            api.write(ann, GROUP, ask, entity(ask, ask, kind))
        await delivered()
        assert len(api.sent) == sent
        api.write(ann, GROUP, ask, entity(ask, "ben", "bold"), entity(ask, "jacks", "spoiler"))

    assert chat.game().state.move == 1


def test_a_text_mention_names_a_player_and_names_stay_plain(api, run):
    @run
    async def story(bot):
        await start(api, ann, ben, cy)
        line = "@Fish_Bot 🐟🐟 my pal, any jacks?"
        api.write(ann, GROUP, line, entity(line, "🐟🐟 my pal", "text_mention", user=cy))

    assert "Ann asks <b>*Cy_🐟 for jacks." in api.text(GROUP)


@pytest.mark.parametrize("has_blocked", [False, True])
def test_a_person_without_a_private_chat_is_told_once_and_then_catches_up(api, run, has_blocked):
    api.opened.remove(101)
    api.blocked = {101} if has_blocked else set()

    @run
    async def story(bot):
        await start(api, ann, ben)
        assert api.text(GROUP).count("Ann, to get your cards, open https://t.me/fish_bot") == 1
        api.blocked.clear()
        api.write(ann, 101, "/start cards")
        await delivered()
        assert "Your hand: 5♠ | 7♠ | J♦ J♠ | Q♠" in api.text(101)
        api.press(ann, api.to(101)[-1], "Ask Ben for jacks")

    assert "Ann asks Ben for jacks." in api.text(GROUP)
    assert_no_secret_in_the_group(api)


def test_in_privacy_mode_the_group_is_told_how_to_ask(chat, api, run):
    api.privacy_mode = True

    @run
    async def story(bot):
        await start(api, ann, ben)
        assert "/ask@fish_bot NAME RANK" in api.text(GROUP)
        api.write(ann, GROUP, "/ask@fish_bot ben jacks")
        api.write(ann, 101, "otter j")

    assert [action.target for action in chat.game().state.actions] == [1, 2]


def test_a_private_button_finds_its_room_among_several(chat, api, run):
    topic = {"is_topic_message": True, "message_thread_id": 2**31 - 1}
    in_topic = f"{GROUP}:{2**31 - 1}"

    @run
    async def story(bot):
        await start(api, ann, ben, **topic)
        prompt = api.to(101)[-1]
        await start(api, ann, ben, group=OTHER_GROUP)
        assert api.to(101)[-1].text.startswith("In Group 2:\nYou hold")
        api.write(ann, 101, "ben, any jacks?")
        await delivered()
        assert "several games" in api.to(101)[-1].text
        api.press(ann, prompt, "Ask Ben for jacks")
        api.press(ann, prompt, "Ask Ben for jacks")

    assert api.to(101)[-1].text == "In Group 1:\nThat button is out of date."
    assert [chat.game(room).state.move for room in (in_topic, OTHER_GROUP)] == [1, 0]
    assert {sent.topic for sent in api.to(GROUP)} == {2**31 - 1}


def test_a_flood_keeps_to_the_groups_limit_and_holds_up_no_other_group(api, run):
    @run
    async def story(bot):
        for _ in range(140):
            api.write(cy, GROUP, "/help")
            await asyncio.sleep(0.5)
        api.write(ann, OTHER_GROUP, "/join")
        await asyncio.sleep(0.5)
        assert "In the next game: Ann." in api.text(OTHER_GROUP)

    assert api.text(GROUP).count("To play Go Fish") == 140
    assert api.refused == []


def test_a_long_text_is_split_with_its_buttons_last(api, run):
    lines = [f"{n} {'🐟' * 60}" for n in range(80)] + ["🐟" * 3000]

    @run
    async def story(bot):
        bot.post([Post(str(GROUP), None, "\n".join(lines), (Choice("Join", "/join"),))])

    *first, last = api.to(GROUP)
    assert api.text(GROUP).split("\n")[:80] == lines[:80]
    assert api.text(GROUP).count("🐟") == 80 * 60 + 3000
    assert (any(sent.buttons for sent in first), list(last.buttons)) == (False, ["Join"])


@pytest.mark.timeout(60)
def test_the_clock_runs_in_telegram_after_a_restart(chat, api, run, monkeypatch):
    run(lambda bot: start(api, ann, ben))
    chat.time += TURN_SECONDS
    monkeypatch.setattr(telegram_bot, "TICK_SECONDS", 0.05)

    @run
    async def story(bot):
        while not chat.game().state.move:  # the job queue keeps real time
            await delivered()

    assert api.text(GROUP).count("Ann ran out of time") == 1


def test_without_a_token_the_telegram_bot_says_where_to_put_one(monkeypatch, capsys):
    monkeypatch.delenv("TELEGRAM_TOKEN", raising=False)
    monkeypatch.setattr(sys, "argv", ["telegram_bot.py"])
    with pytest.raises(SystemExit, match="2"):
        telegram_bot.main()
    assert "Set TELEGRAM_TOKEN" in capsys.readouterr().err
