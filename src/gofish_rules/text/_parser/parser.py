"""From what people type to an action.

Text is read against the whole deck and table, and only then against what is legal. So a slip of
the finger gets an error, never some other move that happens to be allowed.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from gofish_rules._core.legality import checked_action, require_turn
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action, Ask, Leave
from gofish_rules._values.errors import IllegalAction, printable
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
Words = tuple[str, ...]


class Unclear(IllegalAction):
    """A line that isn't played, though it may have been meant as a move.

    Attributes:
        guesses: The legal actions that it may have been meant as.
    """

    guesses: Sequence[Action] = ()


class Parser:
    """Reads what one seat types."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        aliases: Mapping[int, Sequence[str]],
        say: Callable[[Action], str],
    ) -> None:
        self._vocabulary, self._words, self._say = vocabulary, vocabulary.words, say
        self._lexicon = Lexicon(vocabulary, aliases)

    def parse(self, text: str, view: View, chat: bool) -> Action:
        """Return the one legal action, or interrupt, that the text can mean."""
        spelt = {action: self._say(action) for action in view.legal_actions}
        if not isinstance(text, str) or len(text) > MAX_LINE:
            raise self._unreadable(text, next(iter(spelt.values()), ""), "chatter")

        meanings = [action for action in spelt if spelt[action] == text.strip()]
        if not meanings:
            tokens = tokens_of(_without_command_mark(text if chat else self._without_prefix(text)))
            line = TypedLine(tokens, view, self._lexicon, chat)
            if not (chat and has_markup(text)):
                meanings = self._meanings(text, tokens, line, spelt, view, chat)
            if not meanings:
                raise self._why_unread(text, tokens, line, spelt, view, chat)

        if any(type(a) is not Leave and a not in view.interrupts for a in meanings):
            require_turn(view)
        if len(meanings) > 1:
            raise self._unclear("ambiguous", "ambiguous", meanings, view)
        return checked_action(view, meanings[0])

    def _without_prefix(self, text: str) -> str:
        """Drop the time and the typist's name from before a line."""
        text = re.sub(r"^\s*\[\d+(:\d+)+\]", "", text)
        if (seat := self._vocabulary.seat) is not None:
            name = re.escape(self._vocabulary.people.name(seat))
            text = re.sub(rf"(?i)^\s*({name}:|<{name}>:?|\[{name}\]:?)", "", text)
        return text

    def _meanings(
        self,
        text: str,
        tokens: list[Token],
        line: TypedLine,
        spelt: dict[Action, str],
        view: View,
        chat: bool,
    ) -> list[Action]:
        typed = tuple(token.text for token in tokens)
        others = {action: said for action, said in spelt.items() if type(action) is not Ask}
        if has_any(text, QUESTION_MARKS):  # "challenge?" wonders whether to
            others = {action: said for action, said in others.items() if "?" in said}
        offered = [action for action in view.interrupts if type(action) is not Leave]
        interrupts = [action for action in offered if self._is_interrupt(text, action)]
        if named := self._named_in_full(typed, others) + interrupts:
            return named

        asks: list[Action] = [*line.asks()]
        if _is_ask_command(text):  # it works in every language, whose patterns lack the word
            asks = asks or [*TypedLine(tokens[1:], view, self._lexicon, chat).asks()]
        elif asks and chat and not line.is_plain():
            asks = []
        if not asks:  # a table may word an ask in a way that its patterns don't know
            asks = [a for a in spelt if type(a) is Ask and words_of(spelt[a]) == typed]
        abridged = [action for action, said in others.items() if _abridges(typed, words_of(said))]
        if chat:
            abridged = []
        if not any(isinstance(action, Ask) for action in spelt):
            asks = [] if abridged else asks[:1]  # none is legal, and one is enough to say why
        if asks or abridged or view.seat is None or line.is_only_a_name():
            return [*asks, *abridged]
        leave = Leave(view.seat)  # only a line that can mean nothing else is taken for this
        return [leave] if self._is_interrupt(text, leave) else []

    def _named_in_full(self, typed: Words, spelt: dict[Action, str]) -> list[Action]:
        """Find the plugins' actions that a line spells out, perhaps with an "I" or a "please"."""
        plain = typed
        for courtesy in map(words_of, self._words["typed.courtesy"].split("|")):
            if plain[: len(courtesy)] == courtesy:
                plain = plain[len(courtesy) :]
            if courtesy and plain[-len(courtesy) :] == courtesy:
                plain = plain[: -len(courtesy)]
        phrases = {
            action: [words_of(phrase) for phrase in (said, *self._also_typed(action))]
            for action, said in spelt.items()
        }
        as_typed = [action for action in spelt if typed and typed in phrases[action]]
        return as_typed or [action for action in spelt if plain and plain in phrases[action]]

    def _is_interrupt(self, text: str, action: Action) -> bool:
        """Whether a line is an interrupt's phrase and nothing else. Any line may be chat."""
        phrases = {as_command(phrase) for phrase in (self._say(action), *self._also_typed(action))}
        typed = as_command(text)
        if type(action) is Leave:
            return typed in phrases
        return typed.strip("¡! ") in {phrase.strip("¡! ") for phrase in phrases} - {""}

    def _also_typed(self, action: Action) -> list[str]:
        key = "typed.leave" if type(action) is Leave else f"typed.plugin.{action.kind}"
        return [phrase for phrase in self._words.get(key, "").split("|") if phrase]

    def _why_unread(
        self,
        text: str,
        tokens: list[Token],
        line: TypedLine,
        spelt: dict[Action, str],
        view: View,
        chat: bool,
    ) -> IllegalAction:
        """Refuse a line with a question about what it may have meant, or else with an example."""
        if not chat and (begun := self._begun(tokens, view)):
            return self._unreadable(text, begun, "mistyped")
        if not chat and self._is_not_on_offer(tokens, line, view):
            message = printable(self._vocabulary.phrase("error.not-now"))
            return IllegalAction("unreadable", message, reason="mistyped")
        if guesses := line.near_asks():
            return self._unclear("unreadable", "mistyped", guesses, view)
        reason = "chatter" if guesses is None and not _is_ask_command(text) else "mistyped"
        return self._unreadable(text, next(iter(spelt.values()), ""), reason)

    def _unreadable(self, text: object, example: str, reason: str) -> IllegalAction:
        key = "typed.unreadable" if example else "typed.idle"
        message = self._vocabulary.phrase(key, text=self._vocabulary.quoted(text), example=example)
        return IllegalAction("unreadable", printable(message), reason=reason)

    def _begun(self, tokens: list[Token], view: View) -> str | None:
        """Return the phrase of a plugin's action on offer that begins as the line does."""
        for action in (*view.legal_actions, *view.interrupts):
            if tokens and type(action) not in (Ask, Leave):
                said = self._say(action)
                if words_of(said)[:1] == (tokens[0].text,):
                    return said.rstrip(".!")
        return None

    def _is_not_on_offer(self, tokens: list[Token], line: TypedLine, view: View) -> bool:
        """Whether a line is the phrase of a plugin's action, apart from its cards and players."""
        typed = [tokens[place].text for place in line.unexplained()]
        for kind in view.rules.types:
            if issubclass(kind, Action) and kind not in (Ask, Leave):
                template = self._words.get(f"plugin.{kind.kind}", kind.words or "")
                if typed and tuple(typed) == words_of(re.sub(r"\{.*?\}", " ", template)):
                    return True
        return False

    def _unclear(self, code: str, reason: str, meanings: Sequence[Action], view: View) -> Unclear:
        """Ask whether the one meaning is right, or which of several."""
        choices = [self._say(action) for action in meanings[:_MAX_CHOICES]]
        if len(meanings) > _MAX_CHOICES:
            choices[-1] += " (...)"
        if len(meanings) == 1:
            message = self._vocabulary.phrase("typed.question", action=choices[0])
        else:
            message = self._vocabulary.phrase("typed.ambiguous", choices="; ".join(choices))
        error = Unclear(code, printable(message), reason=reason)
        error.guesses = [a for a in (*view.legal_actions, *view.interrupts) if a in meanings]
        return error


def _is_ask_command(text: str) -> bool:
    return bool(re.match(r"(?i)\s*[/!]ask\b", text))


def _without_command_mark(text: str) -> str:
    return re.sub(r"^\s*[/!$\\](?=\w)", "", without_bot_name(text))


def _abridges(typed: Words, phrase: Words) -> bool:
    """Whether a line is a phrase's first word, and any of its others in order."""
    rest = iter(phrase)
    return bool(typed) and typed[:1] == phrase[:1] and all(word in rest for word in typed)
