"""A typed line as words, without letter case, accents or punctuation."""

import re
import unicodedata
from typing import NamedTuple

MAX_LINE = 500
"""How many characters a line may have."""

QUESTION_MARKS = "?¿؟‽❓❔"
EXCLAMATION_MARKS = "!¡‽❗❕"
FULL_STOPS = ".。।۔"  # noqa: RUF001

_APOSTROPHES = "'\u2018\u2019\u02bc`"
_UNSEEN = "\ufe0e\ufe0f\u20e3\u200b\u200c\u200d\u200e\u200f\ufeff"
_MEANINGFUL_PUNCTUATION = "#%&/\\"
_LETTERS = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i"}

# These hold punctuation, and yet each is one word.
_WHOLE = (
    r"<@[!&]?[\w|.-]+>"  # a chat mention
    r"|(?<!\w):[a-z][a-z0-9_+-]+:"  # an emoji's name, such as :fish:
    r"|\d+(?:[-\u2013:.]\d+)+"  # a score, a time or a fraction
    r"|(?<!\w)[Aa][♣♧♦♢♥♡❤♠♤]"  # an ace, where "a ♥" is any heart
    r"|~~"  # struck out
)
_EMOTICON = (
    r"(?<!\S)(?:[:;=]['-]?[()A-Za-z](?!\w)|[:;]3(?!\w)|<3+(?!\w)|\^_*\^|[xX]D+(?!\w)"
    r"|^(?:[8B]-?\)|D:)\s*$)"  # beside other words, these may be a rank or a name
)
# Quotation marks, brackets, and the marks for code or emphasis
_MARKUP = r"""["“”„«»`*~\[\]{}]|(?<!\w)_|_(?!\w)|^\W*['\u2018]"""


class Token(NamedTuple):
    """One word or symbol.

    Attributes:
        text: Its form for comparing: lower case, with no accent or apostrophe.
        typed: Its form as typed.
        before: The punctuation between it and the word before.
        after: The punctuation between it and the next word.
    """

    text: str
    typed: str
    before: str = ""
    after: str = ""


def fold(text: str) -> str:
    """Return the form in which words are compared: `Cœur` and `coeur` have the same."""
    if text.isascii():
        return text.lower().replace("'", "")
    letters = []
    for letter in unicodedata.normalize("NFKD", text.casefold()):
        if letter.isdecimal():
            letters.append(str(unicodedata.decimal(letter)))
        elif not "\u0300" <= letter <= "\u036f" and letter not in _APOSTROPHES:
            letters.append(_LETTERS.get(letter, letter))
    return "".join(letters)


def words_of(text: str) -> tuple[str, ...]:
    """Return the folded words of a text."""
    return tuple(token.text for token in tokens_of(text))


def tokens_of(text: str) -> list[Token]:
    """Split a line into words and symbols, and note the punctuation around each."""
    if text.isascii() and text.isalnum() and not text.lower().startswith("xd"):
        return [Token(text.lower(), text)]  # the usual name, which needs none of the work below
    words, gaps = [], [""]
    for number, part in enumerate(re.split(f"({_WHOLE})", _tidy(text))):
        for piece in [part] if number % 2 else _pieces(part):
            if _is_punctuation(piece):
                gaps[-1] += piece
            elif fold(piece):
                words.append(piece)
                gaps.append("")
    return [Token(fold(word), word, gaps[n], gaps[n + 1]) for n, word in enumerate(words)]


def has_any(text: str, marks: str) -> bool:
    """Whether the text has any of these marks, in their usual or their wide forms."""
    return any(mark in marks for mark in unicodedata.normalize("NFKC", text))


def has_markup(text: str) -> bool:
    """Whether a line has more than words, emoji and ordinary punctuation."""
    text = re.sub(r'"\w{1,2}"', "", text)  # a card with so short a name is said in quotes
    return bool(re.search(_MARKUP, re.sub(_EMOTICON, "", unicodedata.normalize("NFKC", text))))


def _tidy(text: str) -> str:
    text = text.replace("\u00b4", "'").replace("\U0001f51f", " 10 ")  # an accent; the emoji for 10
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(f"[{_UNSEEN}]", "", text)
    text = re.sub(_EMOTICON, " , ", text)
    text = re.sub(r"[-=]+>|→|(?<!~)~(?!~)", " , ", text)
    text = re.sub(r"(?<=[^\W\d])-(?=\w)|(?<=\w)-(?=[^\W\d])", " ", text)  # "as-tu" is two words
    return re.sub(f"[{_APOSTROPHES}]", "'", text)


def _pieces(text: str) -> list[str]:
    """Split text into runs of letters and digits, and single other characters."""
    pieces, word = [], ""
    for character in text + " ":
        if unicodedata.category(character)[0] in "LMN" or (character == "'" and word):
            word += character
            continue
        if word:
            pieces.append(word)
            word = ""
        if not character.isspace():
            pieces.append(character)
    return pieces


def _is_punctuation(piece: str) -> bool:
    if len(piece) > 1 or piece in _MEANINGFUL_PUNCTUATION:
        return False
    return unicodedata.category(piece)[0] == "P" or piece in QUESTION_MARKS + EXCLAMATION_MARKS
