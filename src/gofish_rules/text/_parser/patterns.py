"""The patterns of the table's `typed.*` entries, and the matching of a line against them.

A pattern is words with `|` between alternatives. `(a|b)` is a group, `[a]` is optional, and
`<name>` is a player, a card or another entry. `,` stands for any punctuation or either end of
the line, `?` and `!` require that mark later in the line, and `*` is any words or none.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from gofish_rules import PluginError
from gofish_rules._values.actions import Target
from gofish_rules._values.errors import safe_repr
from gofish_rules.text._parser.tokens import EXCLAMATION_MARKS, QUESTION_MARKS, Token, words_of

SLOTS = (
    "player",
    "owner",
    "seat",
    "seat-not-count",
    "rank",
    "ranks",
    "letter",
    "suit",
    "card",
    "code",
)
"""The parts of a pattern that the game fills, and not the table."""
_MARKS = {"?": QUESTION_MARKS, "!": EXCLAMATION_MARKS}


class Reading(NamedTuple):
    """What some words say about an ask."""

    target: Target | None = None
    rank: str | None = None
    suit: str | None = None


_NOTHING = Reading()

Match = tuple[int, Reading]
"""Where some words end, and what they say."""


class Part(NamedTuple):
    """`<name>` in a pattern."""

    name: str


Pattern = tuple[tuple["str | Part | Pattern", ...], ...]
"""Alternatives, each a sequence of words, marks, parts and groups."""


@lru_cache(maxsize=512)
def read_pattern(text: str) -> Pattern:
    """Turn a pattern's text into a tree.

    Raises:
        ValueError: If its brackets don't match.
    """
    pieces = iter(re.findall(r"<[\w-]+>|[()\[\]|,?!*]|[^\s()\[\]|,?!*<]+|<", text))
    return _read_group(pieces, closer=None)


def _read_group(pieces: Iterator[str], closer: str | None) -> Pattern:
    alternatives: list[list[str | Part | Pattern]] = [[]]
    for piece in pieces:
        if piece == closer:
            break
        if piece in ")]<":
            raise ValueError(f"it has a stray {piece!r}")
        if piece == "|":
            alternatives.append([])
        elif piece == "(":
            alternatives[-1].append(_read_group(pieces, ")"))
        elif piece == "[":
            alternatives[-1].append((*_read_group(pieces, "]"), ()))
        elif piece.startswith("<"):
            alternatives[-1].append(Part(piece[1:-1]))
        else:
            alternatives[-1] += [piece] if piece in ",?!*" else words_of(piece)
    else:
        if closer:
            raise ValueError(f"it lacks a {closer!r}")
    return tuple(tuple(sequence) for sequence in alternatives if sequence)


def parts_of(pattern: Pattern) -> Iterator[str]:
    """Yield the name of each `<part>` in a pattern."""
    return (item.name for item in _items(pattern) if isinstance(item, Part))


def words_of_patterns(words: Mapping[str, str]) -> set[str]:
    """Return every word that the table's patterns for an ask have."""
    keys = [key for key in words if key.startswith("typed.part.")]
    keys += ["typed.ask", "typed.request", "typed.named", "typed.filler", "typed.doubt"]
    items = (item for key in keys for item in _items(pattern_for(words, key)))
    return {item for item in items if isinstance(item, str)}


def _items(pattern: Pattern) -> Iterator[str | Part]:
    for sequence in pattern:
        for item in sequence:
            if isinstance(item, str | Part):
                yield item
            else:
                yield from _items(item)


def pattern_for(words: Mapping[str, str], key: str) -> Pattern:
    """Return the pattern that the table has for a key."""
    try:
        return read_pattern(words[key])
    except (KeyError, ValueError) as error:
        problem = "there is no such entry" if isinstance(error, KeyError) else error
        raise PluginError(f"The words for {safe_repr(key)} can't be used: {problem}.") from error


def key_of(part: str) -> str:
    """Return the key of the entry that `<part>` stands for."""
    return f"typed.{part}" if part in ("request", "filler") else f"typed.part.{part}"


class Matcher:
    """Finds every way in which patterns fit one line.

    Args:
        tokens: The line.
        words: The table.
        found: For each slot and place in the line, what the game has there.
        decoration: The places of tokens that may be passed over, such as emoji.
        names: The places of tokens that are certainly a name, and so no word of a pattern.
    """

    def __init__(
        self,
        tokens: list[Token],
        words: Mapping[str, str],
        found: Mapping[tuple[str, int], list[Match]],
        decoration: set[int],
        names: set[int],
    ) -> None:
        self._tokens, self._words, self._found, self._decoration = tokens, words, found, decoration
        self._spellings = [
            set() if place in names else _unstretched(token.text)
            for place, token in enumerate(tokens)
        ]
        self._known: dict[tuple[str, int], list[Match]] = {}
        # Filler can stand anywhere, so note for each place where the next word that counts can be.
        self._starts = {place: [place] for place in range(len(tokens) + 1)}
        self._next_words = [{*",?!*", *spellings} for spellings in (*self._spellings, ())]
        filler = pattern_for(words, "typed.filler")
        ends = [[end for end, _ in self._group(filler, place)] for place in range(len(tokens))]
        for place in reversed(range(len(tokens))):
            onward = [*ends[place], place + 1] if place in decoration else ends[place]
            self._starts[place] = sorted({place, *(s for end in onward for s in self._starts[end])})
            self._next_words[place].update(*(self._next_words[end] for end in onward))
        self._known.clear()

    def readings(self, key: str, start: int = 0) -> list[Reading]:
        """Return the readings for which an entry covers the line, from a place to its end."""
        last = len(self._tokens)
        whole = (reading for end, reading in self.matches(key, start) if last in self._starts[end])
        return list(dict.fromkeys(whole))

    def ends(self, key: str, start: int) -> list[int]:
        """List where the words can end that fit an entry from a place on."""
        return [end for end, _ in self.matches(key, start)]

    def occurs(self, key: str, first: int, last: int) -> bool:
        """Whether an entry fits some words between two places."""
        return any(end <= last for place in range(first, last) for end in self.ends(key, place))

    def matches(self, key: str, place: int) -> list[Match]:
        """List each way in which an entry fits from a place on."""
        if (key, place) not in self._known:
            self._known[key, place] = []  # an entry that begins with itself must not loop
            self._known[key, place] = self._group(pattern_for(self._words, key), place)
        return self._known[key, place]

    def _group(self, pattern: Pattern, place: int) -> list[Match]:
        matches: list[Match] = []
        possible = self._next_words[place]
        for sequence in pattern:
            if sequence and type(sequence[0]) is str and sequence[0] not in possible:
                continue  # most alternatives fail here, so this is much quicker than matching them
            reached = self._item(sequence[0], place) if sequence else [(place, _NOTHING)]
            for item in sequence[1:]:
                if not reached:
                    break
                reached = self._step(reached, item)
            matches += reached
        return list(dict.fromkeys(matches))

    def _step(self, reached: list[Match], item: str | Part | Pattern) -> list[Match]:
        onward: dict[Match, None] = {}
        for place, so_far in reached:
            for end, reading in self._item(item, place):
                if (both := _joined(so_far, reading)) is not None:
                    onward[end, both] = None
        return list(onward)

    def _item(self, item: str | Part | Pattern, place: int) -> list[Match]:
        starts, last = self._starts[place], len(self._tokens)
        if isinstance(item, Part):
            if item.name not in SLOTS:
                return self.matches(key_of(item.name), place)
            return [match for start in starts for match in self._found.get((item.name, start), ())]
        if not isinstance(item, str):
            return self._group(item, place)
        if item in _MARKS:
            return [(place, _NOTHING)] if self._has_mark(_MARKS[item], place) else []
        if item == "*":
            return [(end, _NOTHING) for end in range(place, last + 1)]
        if item == ",":
            return [(start, _NOTHING) for start in starts if self._is_pause(start)]
        return [(s + 1, _NOTHING) for s in starts if s < last and item in self._spellings[s]]

    def _has_mark(self, marks: str, place: int) -> bool:
        """Whether a mark follows `place`. In "Really? Bob got a 7", the "?" comes too early."""
        onward = "".join(token.text + token.after for token in self._tokens[max(place - 1, 0) :])
        opening = "".join(token.before for token in self._tokens)
        return any(mark in onward or (mark in "¿¡" and mark in opening) for mark in marks)

    def _is_pause(self, place: int) -> bool:
        if place in (0, len(self._tokens)) or place in self._decoration:
            return True
        return bool(self._tokens[place].before)


def _joined(first: Reading, second: Reading) -> Reading | None:
    """Put two readings together, unless they disagree."""
    if second is _NOTHING:
        return first
    pairs = list(zip(first, second, strict=True))
    if any(a is not None and b is not None and a != b for a, b in pairs):
        return None
    return Reading._make(b if a is None else a for a, b in pairs)


def _unstretched(word: str) -> set[str]:
    """Return what a word such as "pleeease" or "hmmm" may be."""
    if not word.isalpha():
        return {word}
    return {word, re.sub(r"(.)\1{2,}", r"\1", word), re.sub(r"(.)\1{2,}", r"\1\1", word)}
