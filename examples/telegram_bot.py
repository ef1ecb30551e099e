"""Go Fish in Telegram groups. It needs the `telegram` extra, and a token in TELEGRAM_TOKEN."""

import argparse
import logging
import os
import sqlite3
import time

from chat_rooms import TURN_SECONDS, Post, Rooms
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions
from telegram.constants import MessageLimit
from telegram.error import BadRequest, Forbidden, TelegramError
from telegram.ext import AIORateLimiter, Application, CallbackQueryHandler, MessageHandler, filters

from gofish_rules.host import Player

TICK_SECONDS = 1
GROUP_SECONDS = 3.1  # between two messages to a group, which may have 20 a minute
REMINDER_SECONDS = 60
MAX_TEXT = MessageLimit.MAX_TEXT_LENGTH // 2  # an emoji in a name may count as two characters
OWN_WORDS = filters.UpdateType.MESSAGE & filters.TEXT & ~filters.FORWARDED & ~filters.VIA_BOT
QUOTING = ("blockquote", "expandable_blockquote", "code", "pre", "strikethrough")


class TelegramBot:
    """Drives `rooms` from the application that `builder` builds."""

    def __init__(self, rooms, builder):
        # A rate of 20 in 60 seconds would allow 40 in the first minute, since it permits a burst.
        limiter = AIORateLimiter(group_max_rate=1, group_time_period=GROUP_SECONDS, max_retries=5)
        self.rooms, self.app = rooms, builder.rate_limiter(limiter).build()
        self.bot, self.queues, self.titles, self.remind_at = self.app.bot, {}, {}, {}
        # An anonymous administrator or a channel isn't one person, and has no private chat.
        self.app.add_handler(MessageHandler(OWN_WORDS & ~filters.SenderChat.ALL, self.on_message))
        self.app.add_handler(CallbackQueryHandler(self.on_button))
        self.app.job_queue.run_repeating(self.on_tick, TICK_SECONDS)

    async def on_message(self, update, context):
        message, player = update.message, player_of(update.effective_user)
        if (line := line_of(message, self.bot.username)) is None:
            return
        if message.chat.type != "private":
            self.post(self.rooms.hear(room_of(message), player, line))
            return
        rooms = self.rooms.rooms_of(player.id)
        if not rooms:
            text = "Your cards will come here. To play, type /join in a group that I am in."
            self.post([Post("", player, text)])
        elif line.startswith("/start"):
            for room in rooms:
                self.post(self.rooms.catch_up(room, player))
        elif len(rooms) == 1:
            self.post(self.rooms.hear(rooms[0], player, line, at_prompt=True))
        else:
            text = "You are in several games, so press a button, or type that in the game's group."
            self.post([Post("", player, text)])

    async def on_button(self, update, context):
        query, player = update.callback_query, player_of(update.effective_user)
        if query.message.chat.type == "private":
            room, _, key = query.data.partition(" ")
            self.post(self.rooms.click(room, player, key))
        else:
            self.post(self.rooms.hear(room_of(query.message), player, query.data))
        self.app.create_task(query.answer())

    async def on_tick(self, context):
        self.post(self.rooms.tick())

    def post(self, posts):
        """Queue posts by chat, so that no chat waits for another. Those for a group are joined."""
        for post in posts:
            chat = post.to.id if post.to else post.room
            if chat not in self.queues:
                self.queues[chat] = []
                self.app.create_task(self.drain(chat))
            queue = self.queues[chat]
            if queue and not post.to:
                last = queue.pop()
                text, choices = f"{last.text}\n{post.text}", post.choices or last.choices
                post = Post(post.room, None, text, choices)
            queue.append(post)

    async def drain(self, chat):
        try:
            while self.queues[chat]:
                post = self.queues[chat].pop(0)
                try:
                    await (self.send_to_person(post) if post.to else self.send_to_group(post))
                except TelegramError as error:
                    logging.warning("A message to %s is lost: %s", chat, error)
        finally:
            del self.queues[chat]

    async def send_to_group(self, post):
        text, (chat, _, topic) = post.text, post.room.partition(":")
        if post.choices and not self.bot.bot.can_read_all_group_messages:
            text += f"\nI may not see plain talk here, so ask with /ask{self.bot.name} NAME RANK."
        buttons = [(choice.label, choice.token) for choice in post.choices]
        await self.send(chat, text, buttons, message_thread_id=int(topic) if topic else None)

    async def send_to_person(self, post):
        text, person, chat = post.text, post.to, post.room.partition(":")[0]
        if chat and len(self.rooms.rooms_of(person.id)) > 1:
            if chat not in self.titles:
                self.titles[chat] = (await self.bot.get_chat(chat)).title
            text = f"In {self.titles[chat]}:\n{text}"
        buttons = [(choice.label, f"{post.room} {choice.token}") for choice in post.choices]
        try:
            await self.send(person.id, text, buttons)
        except (Forbidden, BadRequest) as error:
            if isinstance(error, BadRequest) and "chat not found" not in error.message.lower():
                raise
            if chat and time.monotonic() >= self.remind_at.get((chat, person.id), 0):
                self.remind_at[chat, person.id] = time.monotonic() + REMINDER_SECONDS
                link = f"{self.bot.link}?start=cards"
                text = f"{person.name}, to get your cards, open {link} and press Start."
                self.post([Post(post.room, None, text)])

    async def send(self, chat, text, buttons, **options):
        options["link_preview_options"] = LinkPreviewOptions(is_disabled=True)
        while len(text) > MAX_TEXT:
            part = text[:MAX_TEXT].rpartition("\n")[0] or text[:MAX_TEXT]
            await self.bot.send_message(chat, part, **options)
            text = text.removeprefix(part).removeprefix("\n")
        keys = [InlineKeyboardButton(label, callback_data=data) for label, data in buttons]
        rows = [keys[n : n + 2] for n in range(0, len(keys), 2)]
        markup = InlineKeyboardMarkup(rows) if rows else None
        await self.bot.send_message(chat, text, reply_markup=markup, **options)


def player_of(user):
    aliases = [f"@{name}" for name in (user.id, user.username) if name]
    return Player(user.first_name, id=user.id, aliases=aliases)


def room_of(message):
    """Return a room's id. Each topic of a forum is a room."""
    if getattr(message, "is_topic_message", False):  # a deleted message has only its chat
        return f"{message.chat.id}:{message.message_thread_id}"
    return str(message.chat.id)


def line_of(message, bot_name):
    """Return a message as a plain line, or `None` if it quotes something or is for another bot."""
    units = message.text.encode("utf-16-le")  # entities count in UTF-16
    for entity in sorted(message.entities, key=lambda entity: entity.offset, reverse=True):
        before, _, name = message.parse_entity(entity).partition("@")
        is_to_me = name.lower() == bot_name.lower()
        if entity.type in QUOTING or (entity.type == "bot_command" and name and not is_to_me):
            return None
        if entity.type == "text_mention":
            plain = f"@{entity.user.id}"
        elif entity.type in ("bot_command", "mention") and is_to_me:
            plain = before
        else:
            continue
        start, end = 2 * entity.offset, 2 * (entity.offset + entity.length)
        units = units[:start] + plain.encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le").lstrip(" ,:")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", default="telegram.sqlite", help="where the games are kept")
    parser.add_argument("--turn-seconds", type=float, default=TURN_SECONDS, help="time for a move")
    args = parser.parse_args()
    if not (token := os.environ.get("TELEGRAM_TOKEN")):
        parser.error("Set TELEGRAM_TOKEN to the token that @BotFather gave you.")
    rooms = Rooms(sqlite3.connect(args.database), turn_seconds=args.turn_seconds)
    app = TelegramBot(rooms, Application.builder().token(token)).app
    app.run_polling(allowed_updates=["message", "callback_query"])


if __name__ == "__main__":
    main()
