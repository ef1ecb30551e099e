"""From rules and bots to the kernel's records and arrays, or a refusal."""

from collections.abc import Sequence

import numpy as np

from gofish_rules._core.bot import Bot
from gofish_rules._core.rules import Rules
from gofish_rules._values.errors import RulesError
from gofish_rules.bots._expert import Expert
from gofish_rules.bots._forgetful import Forgetful
from gofish_rules.bots._listener import Listener
from gofish_rules.bots._network import network_name, networks
from gofish_rules.fast._game import EXPERT, FORGETFUL, GAME, LISTENER, POLICY, Array
from gofish_rules.variants import AskEveryone, HandSize, LuckyFish, Pairs

_MOST_BYTES = 16 * 10**9
_CODES: dict[type, int] = {Forgetful: FORGETFUL, Listener: LISTENER, Expert: EXPERT}


def seatings(bots: Sequence[Bot | None], rules: Rules) -> Array:
    """Return an array of one record, with the nth bot in seat n. `None` stands for a policy."""
    for variant in rules.variants:
        if type(variant) not in (LuckyFish, Pairs, AskEveryone, HandSize):
            raise RulesError(
                f"The fast kernel doesn't cover the house rule {variant.name!r}, only lucky-fish, "
                "pairs, ask-everyone and hand-size. The ordinary arena plays any rules."
            )
    for bot in bots:
        if bot is not None and type(bot) not in _CODES:
            raise RulesError(
                f"The fast kernel doesn't cover the bot {type(bot).__name__}, only forgetful, "
                "listener, expert and, in a match, a policy_bot. "
                "The ordinary arena plays any bot."
            )
    players, book_size = len(bots), rules.book_size("A")
    hand_sizes = rules.hand_sizes(players)
    codes = [POLICY if bot is None else _CODES[type(bot)] for bot in bots]
    spans = [getattr(bot, "memory", None) for bot in bots]
    games = np.zeros(1, GAME)
    games["players"], games["book_size"] = players, book_size
    games["lucky"] = LuckyFish() in rules.variants
    games["everyone"] = AskEveryone() in rules.variants
    games["hand_sizes"][:, :players] = hand_sizes
    games["listening"], games["counting"] = set(codes) != {FORGETFUL}, EXPERT in codes
    if EXPERT in codes:
        name = network_name(players, book_size, AskEveryone() in rules.variants)
        games["network"] = networks()[name].rows()
    games["bots"][:, :players] = codes
    games["spans"][:, :players] = [-1 if span is None else min(span, 2**31 - 1) for span in spans]
    return games


def require_room(games: int, bytes_each: int, advice: str) -> None:
    """Refuse to make arrays that are larger than the limit."""
    if (size := games * bytes_each) > _MOST_BYTES:
        raise RulesError(
            f"{games:,} games need {size / 1e9:,.1f} GB of memory, and the limit is "
            f"{_MOST_BYTES / 1e9:.0f} GB. {advice}"
        )
