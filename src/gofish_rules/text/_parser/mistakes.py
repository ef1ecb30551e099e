"""Why a line is no ask, and whether it was meant as one.

A line seems meant as an ask if it is a question about a rank, or if one small change would make
it an ask. That change only chooses the reply: it is never played.
"""

import difflib
from typing import NamedTuple

from gofish_rules._core.view import View
from gofish_rules.text._parser.asks import TypedLine
from gofish_rules.text._parser.lexicon import Lexicon
from gofish_rules.text._parser.patterns import pattern_for, words_in
from gofish_rules.text._parser.tokens import (
    EXCLAMATION_MARKS,
    QUESTION_MARKS,
    Token,
    has_any,
    tokens_of,
)
from gofish_rules.text._vocabulary import Vocabulary

_MAX_WORDS = 20
_LEAST_LIKENESS = 0.8  # "kigns" is that much like "kings", and "things" isn't


class Mistake(NamedTuple):
    """What is wrong with a line.

    Attributes:
        key: The `unclear.*` entry that says so, if any does.
        word: The word at fault, if there is one.
        is_attempt: Whether the line seems meant as an ask.
        meant: The rank of which that word seems a misspelling.
    """

    key: str | None = None
    word: str = ""
    is_attempt: bool = False
    meant: str | None = None


class UnreadLine:
    """A line that is no ask as it stands."""

    def __init__(
        self, tokens: list[Token], view: View, lexicon: Lexicon, vocabulary: Vocabulary
    ) -> None:
        self._tokens, self._view, self._lexicon = tokens, view, lexicon
        self._words = words = vocabulary.words
        self.line = self._read(tokens)
        self._some_rank = tokens_of(vocabulary.cards.ranks(view.rules.ranks[-1]))
        keys = [key for key in words if key.startswith("typed.part.")]
        keys += ["typed.ask", "typed.request", "typed.filler", "typed.doubt"]
        self._known = {word for key in keys for word in words_in(pattern_for(words, key))}
        self._unknown = [n for n in self.line.unexplained() if tokens[n].text not in self._known]

    def mistake(self, chat: bool) -> Mistake:
        """Return the line's first fault. In a chat, an attempt must also be plainly about cards."""
        mistake = self._first_fault()
        if chat and mistake.is_attempt:
            line = self._respelt() or self.line
            is_worded = line.is_ask() or line.names_cards_plainly()
            return mistake._replace(is_attempt=is_worded and not line.is_short_form())
        return mistake

    def _first_fault(self) -> Mistake:
        if not self._tokens or len(self._tokens) > _MAX_WORDS:
            return Mistake()
        if self._has_unknown_rank():
            word = self._tokens[self._unknown[0]].typed
            respelt = self._respelt()
            ranks = respelt.ranks() - self.line.ranks() if respelt else set()
            meant = ranks.pop() if len(ranks) == 1 else None
            return Mistake("unclear.unknown-rank", word, is_attempt=True, meant=meant)
        if not self.line.ranks():
            return self._without_rank()
        if self._lacks_question_mark():
            return Mistake("unclear.question-mark", is_attempt=True)
        line = self.line
        is_attempt = self._is_question() or line.begins_with_request() or bool(self._respelt())
        if (place := line.quantity()) is not None:
            is_short = len(self._tokens) == 2
            is_attempt = is_attempt or is_short or self._with(place, []).begins_with_request()
            return Mistake("unclear.quantity", is_attempt=is_attempt)
        if len(line.ranks()) > 1:
            return Mistake("unclear.several-ranks", is_attempt=is_attempt)
        if len(line.players()) > 1:
            return Mistake("unclear.several-players", is_attempt=is_attempt)
        if self._unknown:
            place = self._unknown[0]
            is_attempt = is_attempt or self._with(place, []).begins_with_request()
            return Mistake("unclear.word", self._tokens[place].typed, is_attempt)
        return Mistake("unclear.remark", is_attempt=is_attempt)

    def _has_unknown_rank(self) -> bool:
        """Whether the only unknown word stands where an ask has its rank."""
        if len(self._unknown) != 1:
            return False
        mended = self._with(self._unknown[0], self._some_rank)
        if self.line.ranks():  # the "as" of "as-tu" is a rank too
            return mended.is_ask() and mended.begins_with_request()
        return mended.begins_with_request() or bool(self._respelt())

    def _without_rank(self) -> Mistake:
        if self._unknown:
            return Mistake()
        finished = self._read([*self._tokens, *self._some_rank])
        is_attempt = len(self._tokens) > 1 and finished.begins_with_request()
        return Mistake("unclear.no-rank", is_attempt=is_attempt)

    def _is_question(self) -> bool:
        """Whether the line ends as a question, and names a player or has only the words of asks."""
        if not has_any(self._tokens[-1].after, QUESTION_MARKS) or self.line.is_remark():
            return False
        return bool(self.line.players()) or not self._unknown

    def _lacks_question_mark(self) -> bool:
        *first, last = self._tokens
        if has_any(last.after, QUESTION_MARKS + EXCLAMATION_MARKS):
            return False
        return self._read([*first, last._replace(after="?")]).is_ask()

    def _respelt(self) -> TypedLine | None:
        """Return the ask that the line would be, if its only unknown word is a misspelling."""
        if len(self._unknown) != 1:
            return None
        (place,) = self._unknown
        words = sorted({*self._known, *self._lexicon.single_words()})
        alike = difflib.get_close_matches(self._tokens[place].text, words, cutoff=_LEAST_LIKENESS)
        lines = (self._with(place, [Token(word, word)]) for word in alike)
        return next((line for line in lines if line.is_ask()), None)

    def _with(self, place: int, others: list[Token]) -> TypedLine:
        """Read the line with other words in one's place, and the same punctuation."""
        tokens, old = self._tokens, self._tokens[place]
        others = [token._replace(before=old.before, after=old.after) for token in others]
        return self._read([*tokens[:place], *others, *tokens[place + 1 :]])

    def _read(self, tokens: list[Token]) -> TypedLine:
        return TypedLine(tokens, self._view, self._lexicon, self._words)
