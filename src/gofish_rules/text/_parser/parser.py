"""From what people type to an action.

Text is read against the whole deck and table, and only then against what is legal. So a slip of
the finger gets an error, never some other move that happens to be allowed.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from gofish_rules._core.legality import checked_action, require_turn
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action, Ask, Leave
from gofish_rules._values.errors import IllegalAction, printable
from gofish_rules.text._parser.asks import TypedLine
from gofish_rules.text._parser.lexicon import Lexicon, lexicon_for
from gofish_rules.text._parser.mistakes import Mistake, UnreadLine
from gofish_rules.text._parser.tokens import (
    EXCLAMATION_MARKS,
    FULL_STOPS,
    QUESTION_MARKS,
    Token,
    fold,
    has_any,
    tokens_of,
    words_of,
)
from gofish_rules.text._tables import ENGLISH
from gofish_rules.text._vocabulary import Vocabulary

_MAX_LENGTH = 500
_MAX_CHOICES = 5
Words = tuple[str, ...]


class Parser:
    """Reads what one seat types."""

    def __init__(
        self,
        view: View,
        vocabulary: Vocabulary,
        aliases: Mapping[int, Sequence[str]],
        say: Callable[[Action], str],
    ) -> None:
        self._first_view, self._vocabulary, self._aliases = view, vocabulary, aliases
        self._words, self._say = vocabulary.words, say

    @cached_property
    def _lexicon(self) -> Lexicon:
        return lexicon_for(self._first_view, self._vocabulary, self._aliases)

    def parse(self, text: str, view: View, chat: bool) -> Action:
        """Return the one legal action, or interrupt, that the text can mean."""
        chat = chat and isinstance(text, str) and not re.match(r"\s*/\w", text)  # /ask bob k
        spelt = {action: self._say(action) for action in view.legal_actions}
        if not isinstance(text, str) or len(text) > _MAX_LENGTH:
            raise self._unreadable(text, spelt, view, [], chat)

        meanings = [action for action in spelt if spelt[action] == text.strip()]
        if not meanings:
            tokens = tokens_of(self._without_prefix(text))
            line = TypedLine(tokens, view, self._lexicon, self._words)
            meanings = self._meanings(text, tokens, line, spelt, view, chat)
            if not meanings:
                raise self._unreadable(text, spelt, view, tokens, chat)

        if any(type(a) is not Leave and a not in view.interrupts for a in meanings):
            require_turn(view)
        if len(meanings) > 1:
            raise self._ambiguous(meanings)
        return checked_action(view, meanings[0])

    def command(self, text: str) -> str | None:
        """Return the name of the `typed.command.*` entry that a line is, if any."""
        if name := self._commands.get(_as_command(text)):
            return name
        bare = _as_command(text).strip(f"{QUESTION_MARKS}{EXCLAMATION_MARKS}{FULL_STOPS} ")
        name = self._commands.get(bare)
        for courtesy in map(fold, self._words["typed.courtesy"].split("|")):
            plain = bare.removeprefix(f"{courtesy} ").removesuffix(f" {courtesy}").rstrip(",")
            name = name or self._commands.get(plain)
        # Leaving can't be taken back, and "quit?" only wonders whether to.
        if name == "leave" or (name in ("quit", "undo") and has_any(text, QUESTION_MARKS)):
            return None
        return name

    @cached_property
    def _commands(self) -> dict[str, str]:
        """The name of the command that each folded phrase stands for."""
        commands: dict[str, str] = {}
        for key, entry in (*self._words.items(), *ENGLISH.items()):
            if key.startswith("typed.command."):
                for phrase in entry.split("|"):
                    commands.setdefault(fold(phrase), key.removeprefix("typed.command."))
        return commands

    def _without_prefix(self, text: str) -> str:
        """Drop what chat puts before a message: the typist's name, or the mark of a command."""
        text = re.sub(r"^\s*\[\d+(:\d+)+\]", "", text)  # the time
        if (seat := self._vocabulary.seat) is not None:
            name = re.escape(self._vocabulary.people.name(seat))
            text = re.sub(rf"(?i)^\s*({name}:|<{name}>:?|\[{name}\]:?)", "", text)
        return re.sub(r"^\s*[/!$\\](?=\w)", "", _without_bot_name(text))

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

        asks: list[Action] = [] if chat and line.is_short_form() else [*line.asks()]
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
        phrases = {_as_command(phrase) for phrase in (self._say(action), *self._also_typed(action))}
        typed = _as_command(text)
        if type(action) is Leave:
            return typed in phrases
        return typed.strip("¡! ") in {phrase.strip("¡! ") for phrase in phrases} - {""}

    def _also_typed(self, action: Action) -> list[str]:
        key = "typed.leave" if type(action) is Leave else f"typed.plugin.{action.kind}"
        return [phrase for phrase in self._words.get(key, "").split("|") if phrase]

    def _unreadable(
        self, text: object, spelt: dict[Action, str], view: View, tokens: list[Token], chat: bool
    ) -> IllegalAction:
        """Refuse a line, with an example of what it may have been meant for."""
        vocabulary = self._vocabulary
        unread = UnreadLine(tokens, view, self._lexicon, vocabulary)
        mistake, fitting = unread.mistake(chat), unread.line.example()
        example = spelt[fitting] if fitting else next(iter(spelt.values()), "")
        if not chat and (begun := self._begun(tokens, view)):
            example, mistake = begun, Mistake(is_attempt=True)
        elif not chat and self._is_not_on_offer(tokens, unread.line, view):
            message = printable(vocabulary.phrase("error.not-now"))
            return IllegalAction("unreadable", message, reason="mistyped")

        key = "typed.unreadable" if example else "typed.idle"
        sentences = [vocabulary.phrase(key, text=vocabulary.quoted(text), example=example)]
        may_ask = any(isinstance(action, Ask) for action in spelt)
        if may_ask and mistake.key and mistake.key in self._words:
            sentences.append(vocabulary.phrase(mistake.key, text=vocabulary.quoted(mistake.word)))
        if may_ask and mistake.meant and "unclear.misspelt" in self._words:
            sentences.append(vocabulary.phrase("unclear.misspelt", rank=mistake.meant))
        reason = "mistyped" if mistake.is_attempt else "chatter"
        return IllegalAction("unreadable", printable(" ".join(sentences)), reason=reason)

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

    def _ambiguous(self, meanings: list[Action]) -> IllegalAction:
        choices = [self._say(action) for action in meanings[:_MAX_CHOICES]]
        if len(meanings) > _MAX_CHOICES:
            choices[-1] += " (...)"
        message = self._vocabulary.phrase("typed.ambiguous", choices="; ".join(choices))
        return IllegalAction("ambiguous", printable(message))


def _without_bot_name(text: str) -> str:
    """Turn a command for one bot in a group, such as `/hint@fish_bot`, into the plain one."""
    return re.sub(r"^\s*(/\w+)@\w+", r"\1", text)


def _as_command(text: str) -> str:
    """Fold a line, without its chat prefix and full stop. Other punctuation stays, and counts."""
    text = fold(" ".join(_without_bot_name(text).split()))
    if text.startswith(("/", "!")):
        text = text[1:]
    if text.endswith(tuple(FULL_STOPS)):
        text = text[:-1]
    return text


def _abridges(typed: Words, phrase: Words) -> bool:
    """Whether a line is a phrase's first word, and any of its others in order."""
    rest = iter(phrase)
    return bool(typed) and typed[:1] == phrase[:1] and all(word in rest for word in typed)
