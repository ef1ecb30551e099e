"""A Bot API that refuses what Telegram refuses, and an event loop that skips its waits."""

import asyncio
import json
import math
import re
import selectors
from contextlib import suppress
from typing import NamedTuple

from telegram.request import BaseRequest

BOT = {"id": 999, "is_bot": True, "first_name": "Fish", "username": "fish_bot"}


class SkippingSelector(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += (timeout or 0) + 1e-6  # or a wait for a rounding error would never end
        return super().select(0)


class SkippingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.skipper = SkippingSelector()
        super().__init__(self.skipper)

    def time(self):
        return self.skipper.now


class Sent(NamedTuple):
    chat: int
    text: str
    buttons: dict  # the callback data, by label
    topic: int | None
    at: float


class Refusal(Exception):
    """A status, a description, and any parameters of the response."""


def units(text):
    return len(text.encode("utf-16-le")) // 2


def entity(text, part, kind, **fields):
    offset = units(text[: text.index(part)])
    return {"type": kind, "offset": offset, "length": units(part), **fields}


def chat_of(chat):
    if chat > 0:
        return {"id": chat, "type": "private"}
    return {"id": chat, "type": "supergroup", "title": f"Group {str(chat)[-1]}"}


class FakeTelegram(BaseRequest):
    read_timeout = None

    def __init__(self):
        self.privacy_mode = False
        self.opened, self.blocked = set(), set()  # private chats
        self.sent, self.refused, self.updates, self.unanswered = [], [], [], set()
        self.last_id, self.has_updates = 0, asyncio.Event()

    async def initialize(self):
        pass

    async def shutdown(self):
        pass

    def write(self, user, chat, text, *entities, kind="message", **fields):
        """Send a person's message, with the entities that Telegram itself finds in it."""
        if chat > 0:
            self.opened.add(chat)
        elif self.privacy_mode and not re.match(r"/\w+@fish_bot\b", text):
            return  # as when another bot has spoken since this one did
        for found in re.finditer(r"(?<!\S)(/\w+(@\w+)?|@\w+)", text):
            entities += (
                entity(text, found[0], "bot_command" if found[1][0] == "/" else "mention"),
            )
        message = self.message(chat, text=text, entities=entities, **fields)
        self.add_update(kind, message | {"from": user})

    def press(self, user, sent, label):
        topic = {"is_topic_message": True, "message_thread_id": sent.topic} if sent.topic else {}
        query = {"id": str(self.last_id), "from": user, "chat_instance": "1"}
        query |= {"data": sent.buttons[label], "message": self.message(sent.chat, **topic)}
        self.unanswered.add(query["id"])
        self.add_update("callback_query", query)

    def to(self, chat):
        return [sent for sent in self.sent if sent.chat == chat]

    def text(self, chat):
        return "\n".join(sent.text for sent in self.to(chat))

    def message(self, chat, **fields):
        return {"message_id": 1, "date": 1, "chat": chat_of(chat), **fields}

    def add_update(self, kind, content):
        self.last_id += 1
        self.updates.append({"update_id": self.last_id, kind: content})
        self.has_updates.set()

    async def do_request(self, url, method, request_data=None, **timeouts):
        name = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", url.rpartition("/")[2])
        await asyncio.sleep(0.05)
        try:
            result = await getattr(self, name)(**request_data.parameters)
        except Refusal as refusal:
            status, description, *parameters = refusal.args
            self.refused.append(status)
            body = {"ok": False, "description": description, "parameters": dict(*parameters)}
            return status, json.dumps(body).encode()
        return 200, json.dumps({"ok": True, "result": result}).encode()

    async def get_me(self):
        return BOT | {"can_read_all_group_messages": not self.privacy_mode}

    async def delete_webhook(self):
        return True

    async def get_updates(self, offset=0, timeout=0, allowed_updates=None):
        self.updates = [update for update in self.updates if update["update_id"] >= offset]
        if not self.updates:
            self.has_updates.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.has_updates.wait(), timeout)
        return self.updates

    async def get_chat(self, chat_id):
        gifts = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription")
        accepted = dict.fromkeys((*gifts, "gifts_from_channels"), False)
        required = {"accent_color_id": 0, "max_reaction_count": 1, "accepted_gift_types": accepted}
        return chat_of(int(chat_id)) | required

    async def answer_callback_query(self, callback_query_id):
        self.unanswered.remove(callback_query_id)
        return True

    async def send_message(
        self, chat_id, text, link_preview_options=None, reply_markup=None, message_thread_id=None
    ):
        """It has no `parse_mode`, so a message with one is never delivered."""
        chat, now = int(chat_id), asyncio.get_running_loop().time()
        rows = reply_markup["inline_keyboard"] if reply_markup else []
        buttons = {key["text"]: key["callback_data"] for row in rows for key in row}
        recent = [sent.at for sent in self.to(chat) if sent.at > now - 60]
        if chat in self.blocked:
            raise Refusal(403, "Forbidden: bot was blocked by the user")
        if chat > 0 and chat not in self.opened:
            raise Refusal(400, "Bad Request: chat not found")
        if not text.strip() or units(text) > 4096:
            raise Refusal(400, "Bad Request: message is empty or too long")
        if not all(1 <= len(data.encode()) <= 64 for data in buttons.values()):
            raise Refusal(400, "Bad Request: BUTTON_DATA_INVALID")
        if chat < 0 and len(recent) >= 20:
            wait = math.ceil(recent[0] + 60 - now)
            raise Refusal(429, "Too Many Requests", {"retry_after": wait})
        self.sent.append(Sent(chat, text, buttons, message_thread_id, now))
        return self.message(chat, text=text)
