"""Reading a typed line as a house rule's own action.

An action's template is cut into words and fields. The line must have them in that order, though it
may leave some out, and it may spell a card, a rank, a suit or a player in any way that an ask may.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from gofish_rules import Action, Card, View
from gofish_rules.text._parser.asks import TypedLine
from gofish_rules.text._parser.patterns import Reading
from gofish_rules.text._parser.tokens import Token, words_of
from gofish_rules.text._vocabulary import Vocabulary

_FORMAT_OF_EACH = {"cards": "card", "seats": "whom"}


class Fit(IntEnum):
    """How much of an action a line has."""

    NONE = 0
    PART = 1  # the first word, and any others
    ENOUGH = 2  # the opening words, and every field
    ALL = 3


class Term(NamedTuple):
    """A word of a template, or a field: its words as they are said, and what they name."""

    words: tuple[str, ...]
    is_field: bool = False
    reading: Reading | None = None


def terms_of(template: str, fields: Mapping[str, Any], vocabulary: Vocabulary) -> Iterator[Term]:
    """Split a template into words and fields. Without `fields`, stop at the first field."""
    for literal, name, spec, _ in vocabulary.parse(template):
        yield from (Term((word,)) for word in words_of(literal))
        if name is None or spec is None:
            continue
        if not fields:
            return
        kind, dot, case = spec.partition(".")
        value, _ = vocabulary.get_field(name, (), fields)
        if kind in _FORMAT_OF_EACH:
            each = f"{{item:{_FORMAT_OF_EACH[kind]}{dot}{case}}}"
            for item in value:
                yield from terms_of(each, {"item": item}, vocabulary)
            continue
        words = words_of(vocabulary.fill(f"{{{name}:{spec}}}", name, fields))
        if reading := _reading_of(value, kind):
            yield Term(words, True, reading)
        else:
            yield from (Term((word,), is_field="|" not in spec) for word in words)


def _reading_of(value: Any, kind: str) -> Reading | None:
    if isinstance(value, Card):
        return Reading(None, value.rank, value.suit)
    if kind in ("Who", "who", "whom", "whose"):
        return Reading(target=value)
    if kind in ("rank", "ranks") and isinstance(value, str):
        return Reading(rank=value)
    return Reading(suit=value) if kind == "suit" and isinstance(value, str) else None


class OwnActions:
    """The house rules' actions that are on offer, and how a line fits each."""

    def __init__(
        self,
        tokens: list[Token],
        line: TypedLine,
        view: View,
        vocabulary: Vocabulary,
        template_of: Callable[[Action], tuple[str, str, dict[str, Any]]],
    ) -> None:
        self._words, self._vocabulary = tuple(token.text for token in tokens), vocabulary
        self._types = [kind for kind in view.rules.types if issubclass(kind, Action)]
        self._wordings: list[tuple[Action, list[Term]]] = []
        self._fits: list[tuple[Action, Fit]] = []
        if not self._types:
            return
        joining = words_of(vocabulary.phrase("list", first="", last=""))
        self._named = line.fields()
        self._needless = line.needless() | {n for n, w in enumerate(self._words) if w in joining}
        for action in dict.fromkeys((*view.legal_actions, *view.interrupts)):
            if type(action) in self._types:
                template, _, fields = template_of(action)
                first_word = self._opening_of(template)[:1]
                if not first_word or self._opens_as(first_word):  # skip most of a long list
                    self._wordings.append((action, list(terms_of(template, fields, vocabulary))))
                for other in vocabulary.words.get(f"typed.plugin.{action.kind}", "").split("|"):
                    self._wordings.append((action, [Term((word,)) for word in words_of(other)]))
        self._fits = [(action, self._fit(terms)) for action, terms in self._wordings]

    def fitting(self, least: Fit) -> list[Action]:
        """List the actions that the line fits best, if it fits them that well."""
        best = max([least, *(fit for _, fit in self._fits)])
        return list(dict.fromkeys(action for action, fit in self._fits if fit == best))

    def begun(self, *, fully: bool) -> list[Action]:
        """List the actions with whose opening words the line begins: all, or at least the first."""
        return [
            action
            for action, terms in self._wordings
            if self._opens_as(_opening(terms)[: None if fully else 1])
        ]

    def is_not_on_offer(self) -> bool:
        """Whether the line begins as an action of a type that this seat can't take now."""
        words = self._vocabulary.words
        templates = [words.get(f"plugin.{kind.kind}", kind.words) for kind in self._types]
        return any(self._opens_as(self._opening_of(template)) for template in templates)

    def _opening_of(self, template: str) -> list[Term]:
        return list(terms_of(template, {}, self._vocabulary))

    def _opens_as(self, terms: Sequence[Term]) -> bool:
        opening = tuple(term.words[0] for term in terms)
        first_needed = min(set(range(len(self._words) + 1)) - self._needless)
        starts = range(first_needed + 1)
        return bool(opening) and any(self._words[n : n + len(opening)] == opening for n in starts)

    def _fit(self, terms: Sequence[Term]) -> Fit:
        """Return how much of an action the line has, or `NONE` if it has other words too."""
        words, opening = self._words, len(_opening(terms))

        @cache
        def best(place: int, index: int) -> Fit:
            if place == len(words) and index == len(terms):
                return Fit.ALL
            fits = [best(place + 1, index)] if place in self._needless else []
            if index < len(terms):
                term = terms[index]
                if words[place : place + len(term.words)] == term.words:
                    fits.append(best(place + len(term.words), index + 1))
                for end, reading in self._named[place] if place < len(self._named) else ():
                    if term.reading and (fit := _how_well(reading, term.reading)):
                        fits.append(min(fit, best(end, index + 1)))
                if index:
                    # A phrase that begins with a field needs all of its words to be told from talk.
                    is_needed = term.is_field or index < opening or not opening
                    fits.append(min(Fit.PART if is_needed else Fit.ENOUGH, best(place, index + 1)))
            return max(fits, default=Fit.NONE)

        return best(0, 0) if terms and words else Fit.NONE


def _opening(terms: Sequence[Term]) -> list[Term]:
    return list(takewhile(lambda term: not term.is_field, terms))


def _how_well(typed: Reading, meant: Reading) -> Fit:
    """Compare what some words name with a field. A rank or a suit alone is part of a card."""
    if typed == meant:
        return Fit.ALL
    is_part = all(one in (None, other) for one, other in zip(typed, meant, strict=True))
    return Fit.PART if is_part else Fit.NONE
