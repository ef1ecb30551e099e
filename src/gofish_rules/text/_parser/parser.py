"""From what people type to an action.

Text is read against the whole deck and table, and only then against what is legal. So a slip of
the finger gets an error, never some other move that happens to be allowed.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gofish_rules import Action, Ask, IllegalAction, Leave, View
from gofish_rules._core.legality import checked_action, require_turn
from gofish_rules._values.errors import printable
from gofish_rules.text._parser.actions import Fit, OwnActions
from gofish_rules.text._parser.asks import TypedLine
from gofish_rules.text._parser.commands import as_command, without_bot_name
from gofish_rules.text._parser.lexicon import Lexicon
from gofish_rules.text._parser.tokens import (
    MAX_LINE,
    QUESTION_MARKS,
    Token,
    has_any,
    has_markup,
    tokens_of,
    words_of,
)
from gofish_rules.text._vocabulary import Vocabulary

_MAX_CHOICES = 5


class Unclear(IllegalAction):
    """A line that isn't played, though it may have been meant as a move.

    Attributes:
        guesses: The legal actions that it may have been meant as.
    """

    guesses: Sequence[Action] = ()


class Parser:
    """Reads what one seat types.

    Args:
        template_of: Gives the template that says an action, its key and its fields.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        aliases: Mapping[int, Sequence[str]],
        template_of: Callable[[Action], tuple[str, str, dict[str, Any]]],
    ) -> None:
        self._vocabulary, self._words, self._template_of = vocabulary, vocabulary.words, template_of
        self._lexicon = Lexicon(vocabulary, aliases)

    def parse(self, text: str, view: View, chat: bool) -> Action:
        """Return the one legal action, or interrupt, that the text can mean."""
        if not isinstance(text, str) or len(text) > MAX_LINE:
            raise self._unreadable(text, view.legal_actions, "chatter")
        meanings = self._meanings(text, view, chat)
        if any(type(a) is not Leave and a not in view.interrupts for a in meanings):
            require_turn(view)
        if len(meanings) > 1:
            raise self._unclear("ambiguous", "ambiguous", meanings, view)
        return checked_action(view, meanings[0])

    def _meanings(self, text: str, view: View, chat: bool) -> list[Action]:
        """Return each action that the line means, legal or not, or say why it means none."""
        spelt = {action: self._say(action) for action in (*view.legal_actions, *view.interrupts)}
        if exact := [a for a in spelt if spelt[a] == text.strip() and type(a) is not Leave]:
            return exact
        tokens = tokens_of(_without_command_mark(text if chat else self._without_prefix(text)))
        line = TypedLine(tokens, view, self._lexicon, chat)
        others = OwnActions(tokens, line, view, self._vocabulary, self._template_of)
        if not (chat and has_markup(text)):
            # "Challenge?" is a question, and plays only if the action's own words are one.
            is_question = has_any(text, QUESTION_MARKS)
            meant = [a for a in spelt if not is_question or "?" in spelt[a]]
            if whole := [action for action in others.fitting(Fit.ENOUGH) if action in meant]:
                return whole
            asks = self._asks(text, tokens, line, spelt, view, chat)
            abridged = [] if chat else others.fitting(Fit.PART)
            abridged = [a for a in abridged if a in meant and a in view.legal_actions]
            if not any(isinstance(action, Ask) for action in spelt):
                asks = [] if abridged else asks[:1]  # none is legal, and one is enough to say why
            if asks or abridged:
                return [*asks, *abridged]
            if (
                view.seat is not None
                and not line.is_only_a_name()
                and self._is_leave(text, view.seat)
            ):
                return [Leave(view.seat)]

        if begun := others.begun(fully=chat):
            if guesses := others.fitting(Fit.PART):
                raise self._unclear("unreadable", "mistyped", guesses, view)
            raise self._unreadable(text, begun, "mistyped", "typed.not-a-move")
        if not chat and others.is_not_on_offer():
            message = printable(self._vocabulary.phrase("error.not-now"))
            raise IllegalAction("unreadable", message, reason="mistyped")
        if near := line.near_asks():
            raise self._unclear("unreadable", "mistyped", near, view)
        reason = "chatter" if near is None and not _is_ask_command(text) else "mistyped"
        raise self._unreadable(text, view.legal_actions, reason)

    def _without_prefix(self, text: str) -> str:
        """Drop the time and the typist's name from before a line."""
        text = re.sub(r"^\s*\[\d+(:\d+)+\]", "", text)
        if (seat := self._vocabulary.seat) is not None:
            name = re.escape(self._vocabulary.people.name(seat))
            text = re.sub(rf"(?i)^\s*({name}:|<{name}>:?|\[{name}\]:?)", "", text)
        return text

    def _asks(
        self,
        text: str,
        tokens: list[Token],
        line: TypedLine,
        spelt: dict[Action, str],
        view: View,
        chat: bool,
    ) -> list[Action]:
        asks = line.asks()
        if _is_ask_command(text):  # /ask works in every language, so try the line without it too
            asks = asks or TypedLine(tokens[1:], view, self._lexicon, chat).asks()
        elif asks and chat and not line.is_plain():
            asks = []
        # A table may word an ask in a way that its patterns don't know.
        typed = tuple(token.text for token in tokens)
        return [*asks] or [a for a in spelt if type(a) is Ask and words_of(spelt[a]) == typed]

    def _is_leave(self, text: str, seat: int) -> bool:
        phrases = self._say(Leave(seat)), *self._words["typed.leave"].split("|")
        return as_command(text) in set(map(as_command, phrases)) - {""}

    def _say(self, action: Action) -> str:
        return printable(self._vocabulary.fill(*self._template_of(action)))

    def _unreadable(
        self, text: object, examples: Sequence[Action], reason: str, key: str = "typed.unreadable"
    ) -> IllegalAction:
        example = self._say(examples[0]).rstrip(".!") if examples else ""
        fields = {"text": self._vocabulary.quoted(text), "example": example}
        message = self._vocabulary.phrase(key if example else "typed.idle", **fields)
        return IllegalAction("unreadable", printable(message), reason=reason)

    def _unclear(self, code: str, reason: str, meanings: Sequence[Action], view: View) -> Unclear:
        """Ask whether the one meaning is right, or which of several."""
        choices = [self._say(action) for action in meanings[:_MAX_CHOICES]]
        if len(meanings) > _MAX_CHOICES:
            choices[-1] += " (...)"
        if len(meanings) == 1:
            message = self._vocabulary.phrase("typed.question", action=choices[0].rstrip(".!? "))
        else:
            message = self._vocabulary.phrase("typed.ambiguous", choices="; ".join(choices))
        error = Unclear(code, printable(message), reason=reason)
        error.guesses = [a for a in (*view.legal_actions, *view.interrupts) if a in meanings]
        return error


def _is_ask_command(text: str) -> bool:
    return bool(re.match(r"(?i)\s*[/!]ask\b", text))


def _without_command_mark(text: str) -> str:
    return re.sub(r"^\s*[/!$\\](?=\w)", "", without_bot_name(text))
