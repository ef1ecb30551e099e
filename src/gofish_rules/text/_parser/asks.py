"""Reading a typed line as an ask.

The whole line must fit the table's patterns. A word that isn't accounted for makes it unreadable,
as that word may be "not", "said" or "kidding".
"""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from gofish_rules import EVERYONE, Ask, Card, View
from gofish_rules._values.cards import SUIT_SYMBOLS, SUITS
from gofish_rules.text._parser.lexicon import Found, Lexicon
from gofish_rules.text._parser.patterns import Match, Matcher, Reading
from gofish_rules.text._parser.tokens import (
    EXCLAMATION_MARKS,
    FULL_STOPS,
    QUESTION_MARKS,
    Token,
    has_any,
    words_of,
)

_CARD_SLOTS = ("rank", "ranks", "card", "code")
_MAX_WORDS = 40
# Emoji that say no or point at someone else's words, and symbols that name a card.
_NOT_DECORATION = "❌❎✖🚫⛔🙅👎🛑💬🗣🗨" + "".join(SUIT_SYMBOLS.values()).replace("❤", "")
_CARD_GLYPHS = range(0x1F0A1, 0x1F0E0)


class TypedLine:
    """A line, with the players and cards that it names.

    Args:
        chat: Whether people also talk where it was typed.
    """

    def __init__(self, tokens: list[Token], view: View, lexicon: Lexicon, chat: bool) -> None:
        self._tokens, self._view, self._lexicon = tokens[:_MAX_WORDS], view, lexicon
        self._chat, self._is_too_long = chat, len(tokens) > _MAX_WORDS
        self._legal = [action for action in view.legal_actions if isinstance(action, Ask)]
        self._by_suit = by_suit = any(ask.suit for ask in self._legal)
        self._found = lexicon.find(self._tokens, by_suit=by_suit)
        self._doubtful = lexicon.ordinary_as_cards(self._tokens, by_suit=by_suit)
        self._decoration = {n for n, token in enumerate(self._tokens) if self._is_decoration(n)}
        self._matcher = self._matcher_for(self._found)

    def asks(self) -> list[Ask]:
        """Return every ask that the line can mean, legal or not."""
        legal, deck = self._legal, self._view.rules.deck
        readings = [r for r in self._readings if not r.suit or Card(r.rank or "", r.suit) in deck]
        if not any(ask.suit for ask in legal):
            readings = [reading._replace(suit=None) for reading in readings]
        elif all(ask.suit for ask in legal):  # 7s is then the seven of spades
            vaguer = {reading._replace(suit=None) for reading in readings if reading.suit}
            readings = [reading for reading in readings if reading not in vaguer]

        # A name that ends the line is the target. An earlier one may be a word, as in "May I".
        words = [place for place in range(len(self._tokens)) if place not in self._decoration]
        last = {r.target for _, end, r in self._named("player") if end > max(words, default=0)}
        unaddressed = {r._replace(target=None) for r in readings if r.target in last}
        readings = [reading for reading in readings if reading not in unaddressed]

        asks: list[Ask] = []
        for target, rank, suit in readings:
            if rank is None:
                continue
            of_rank = [ask for ask in legal if ask.rank == rank and target in (None, ask.target)]
            fitting = [ask for ask in of_rank if ask.suit == suit]
            if not fitting and suit is None:
                fitting = of_rank
            if target is None:
                target = legal[0].target if legal else EVERYONE
            asks += fitting or [Ask(self._view.seat or 0, target, rank, suit)]
        return list(dict.fromkeys(asks))

    def is_plain(self) -> bool:
        """Whether the line plainly asks for a card. `bob 8` and `how about 7?` may be talk."""
        if self._is_short_form():
            return False
        if self._names_cards_plainly() or self._named("suit"):
            return True
        return self._matcher.occurs("typed.plain", 0, len(self._tokens))

    def near_asks(self) -> list[Ask] | None:
        """Return the legal asks that the line nearly says, or `None` if it seems to be talk.

        These are only ever put to the player as a question.
        """
        for line in self._corrections():
            if asks := line.asks():
                is_talk = self._chat and line._is_short_form()
            else:
                asks = line._asks_by_names()
                is_talk = not line._has_request() or (self._chat and not line.is_plain())
            if not is_talk:
                asks = [ask for ask in asks if ask in self._legal]
                is_worth_a_reply = asks or not self._chat or (self._legal and line.is_plain())
                return asks if is_worth_a_reply else None
        return None

    def fields(self) -> list[list[Match]]:
        """List, for each place, the cards, ranks, suits and players that are named there."""
        matcher = self._matcher_for(self._lexicon.find(self._tokens, by_suit=True))
        return [matcher.matches("typed.field", place) for place in range(len(self._tokens))]

    def needless(self) -> set[int]:
        """Return the places of emoji, and of words such as "please" and "the"."""
        places = {n for n, token in enumerate(self._tokens) if self._lexicon.is_link(token)}
        for start in range(len(self._tokens)):
            for key in "typed.filler", "typed.courtesy":
                places.update(range(start, max(self._matcher.ends(key, start), default=0)))
        return places | self._decoration

    def _unexplained(self) -> list[int]:
        """List the places of the words that are no player, card or decoration."""
        explained = set(self._decoration)
        for (_, start), matches in self._found.items():
            for end, _ in matches:
                explained.update(range(start, end))
        return [place for place in range(len(self._tokens)) if place not in explained]

    def is_only_a_name(self) -> bool:
        """Whether the line just calls a player, though the name may be Jack or King."""
        ends = [end for end, _ in self._found.get(("player", 0), ())]
        return len(self._tokens) in ends

    def _is_short_form(self) -> bool:
        """Whether the line is just a card and perhaps a player, as `k` and `bob 8` are."""
        if self._named("player") and self._names_cards_plainly():
            return False
        matcher = (
            self._matcher_for(self._found | self._doubtful) if self._doubtful else self._matcher
        )
        return bool(matcher.readings("typed.part.terse")) and not matcher.readings("typed.request")

    def _names_cards_plainly(self) -> bool:
        """Whether the line has a rank in the plural, or an exact card where the rules want one."""
        # In some languages a number is its own plural, and in French the "as" of "tu as" is one.
        numbers = words_of(self._lexicon.words["typed.numbers"])
        asked = {reading.rank for reading in self._readings}
        plurals = [
            self._tokens[start].text
            for start, _, reading in self._named("ranks")
            if not asked or reading.rank in asked
        ]
        if any(word not in numbers and not word.isdecimal() for word in plurals):
            return True
        return self._by_suit and bool(self._named("card", "code", "suit"))

    def _corrections(self) -> Iterator["TypedLine"]:
        """Yield the line as a question, with any one unknown word respelt in each likely way."""
        if not self._tokens or self._is_too_long:
            return
        tokens, lexicon = list(self._tokens), self._lexicon
        if not has_any(tokens[-1].after, QUESTION_MARKS + EXCLAMATION_MARKS):
            tokens[-1] = tokens[-1]._replace(after="?")
        unknown = [n for n in self._unexplained() if not lexicon.is_in_a_pattern(tokens[n])]
        if len(unknown) == 1:
            (place,) = unknown
            for word in lexicon.respellings(tokens[place]):
                respelt = [*tokens[:place], word, *tokens[place + 1 :]]
                yield TypedLine(respelt, self._view, lexicon, self._chat)
        yield TypedLine(tokens, self._view, lexicon, self._chat)

    def _has_request(self) -> bool:
        """Whether a request opens the line or follows punctuation, with no word such as "not"."""
        matcher, last = self._matcher, len(self._tokens)
        if not self._named(*_CARD_SLOTS) or matcher.readings("typed.remark"):
            return False
        for start in range(last):
            if (start == 0 or self._tokens[start].before) and (
                ends := matcher.ends("typed.request", start)
            ):
                is_doubted_before = matcher.occurs("typed.doubt", 0, start)
                return not is_doubted_before and not matcher.occurs("typed.doubt", max(ends), last)
        return False

    def _asks_by_names(self) -> list[Ask]:
        """Return the legal asks that fit the line's players and cards, whatever else it says."""
        # In "give me 2 kings", the plural is the rank.
        cards = [reading for _, _, reading in self._named("ranks") or self._named(*_CARD_SLOTS)]
        targets = {reading.target for _, _, reading in self._named("player", "owner")}
        suits = {reading.suit for _, _, reading in self._named("suit", "card")}
        return [
            ask
            for ask in self._legal
            if any(card.rank == ask.rank for card in cards)
            and (not targets or ask.target in targets)
            and (not suits or ask.suit is None or ask.suit in suits)
        ]

    @cached_property
    def _readings(self) -> list[Reading]:
        if self._is_too_long or self.is_only_a_name() or self._matcher.readings("typed.remark"):
            return []
        readings = self._matcher.readings("typed.ask")
        if not readings and not self._chat:
            readings = self._after_small_talk()
        return readings or self._with_doubtful_cards() or self._with_named_card()

    def _with_named_card(self) -> list[Reading]:
        """Read a card's two names in either order, together or apart, among any linking words."""
        links = {n for n, token in enumerate(self._tokens) if self._lexicon.is_link(token)}
        members = self._named("suit", "card", "code")
        members += [
            found for found in self._named("letter") if self._tokens[found[0]].typed.isupper()
        ]
        readings = []
        for start, end, member in members:
            if member.suit in (None, *SUITS):
                continue
            families = [(0, 0, member), *self._named("rank", "ranks")]
            for first, last, family in families:
                is_apart = last <= start or end <= first
                if is_apart and family.rank and member.rank in (None, family.rank):
                    card = Reading(None, family.rank, member.suit)
                    found = self._found | {("card", start): [(end, card)]}
                    matcher = self._matcher_for(found, links | set(range(first, last)))
                    both = matcher.readings("typed.ask") + matcher.readings("typed.named")
                    readings += [reading for reading in both if reading[1:] == card[1:]]
        return readings

    def _with_doubtful_cards(self) -> list[Reading]:
        """Take "ah" for a card, in a line that names its target or is worded as an ask."""
        if not self._doubtful:
            return []
        matcher = self._matcher_for(self._found | self._doubtful)
        if matcher.readings("typed.remark"):
            return []
        is_worded = matcher.readings("typed.request") or matcher.readings("typed.part.order")
        return [r for r in matcher.readings("typed.ask") if is_worded or r.target is not None]

    def _matcher_for(self, found: Found, skipped: Iterable[int] = ()) -> Matcher:
        words, decoration = self._lexicon.words, self._decoration.union(skipped)
        return Matcher(self._tokens, words, found, decoration, self._certain_names())

    def _after_small_talk(self) -> list[Reading]:
        """Read "What a game! Bob, any kings?": any words, and then a request to a named player.

        The words may not name a player or a card, nor be any that cast doubt on the request.
        """
        named = self._named("player", "owner", "suit", *_CARD_SLOTS)
        first_named = min((start for start, _, _ in named), default=0)
        for start in range(1, first_named + 1):
            gap = self._tokens[start].before
            if not any(mark in gap for mark in f"{FULL_STOPS}!?,;\u2013\u2014"):
                continue
            if any(mark in gap for mark in '"“”„«»:') or self._matcher.occurs(
                "typed.doubt", 0, start
            ):
                return []
            readings = self._matcher.readings("typed.request", start)
            if addressed := [reading for reading in readings if reading.target is not None]:
                return addressed
        return []

    def _named(self, *slots: str) -> list[tuple[int, int, Reading]]:
        """List the start, end and reading of each phrase that fills one of these slots."""
        return [
            (start, end, reading)
            for (slot, start), matches in self._found.items()
            for end, reading in matches
            if slot in slots
        ]

    def _certain_names(self) -> set[int]:
        """Find names set off by punctuation: in "May, any kings?", May is no verb."""
        places: set[int] = set()
        for start, end, reading in self._named("player"):
            first, last = self._tokens[start], self._tokens[end - 1]
            is_set_off = (start == 0 or first.before) and (end == len(self._tokens) or last.after)
            if (is_set_off or first.before.endswith("@")) and reading.target != self._view.seat:
                places.update(range(start, end))
        return places

    def _is_decoration(self, place: int) -> bool:
        """Whether a token is an emoji that says nothing about the ask."""
        text = self._tokens[place].text
        if text == "❤":  # it may always be skipped, though a pattern can still read it as a suit
            return True
        if any(self._found.get((slot, place)) for slot in ("player", "suit", *_CARD_SLOTS)):
            return False
        if len(text) > 1:
            return text.startswith(":") and text not in (":x:", ":no_entry:", ":thumbsdown:")
        if text in _NOT_DECORATION or text.isascii():
            return False
        is_card = ord(text) in _CARD_GLYPHS and text != "🃏"  # this one is an emoji too
        return unicodedata.category(text) in ("So", "Sk", "Cn") and not is_card
