"""Where a typed line names players and cards."""

import difflib
from collections import defaultdict
from collections.abc import Mapping, Sequence

from gofish_rules._values.cards import Card
from gofish_rules.text._parser.patterns import Match, Reading
from gofish_rules.text._parser.phrases import Meaning, Names, common_phrases, spelling_of
from gofish_rules.text._parser.tokens import Token, fold
from gofish_rules.text._vocabulary import Vocabulary

Found = dict[tuple[str, int], list[Match]]
"""For each slot and place in a line, the phrases that begin there."""

_LEAST_LIKENESS = 0.8  # "kigns" is that much like "kings", and "things" isn't


class Lexicon:
    """The phrases of one table.

    Attributes:
        words: The table of words, which has the patterns.
    """

    def __init__(self, vocabulary: Vocabulary, aliases: Mapping[int, Sequence[str]]) -> None:
        self.words = vocabulary.words
        self._common = common_phrases(vocabulary.shared, len(vocabulary.people.seats))
        self._names = Names(vocabulary, aliases, self._common)

    def find(self, tokens: list[Token], *, by_suit: bool) -> Found:
        """Find every phrase in a line. `by_suit` says whether asks name an exact card."""
        found: Found = defaultdict(list)
        longest = max(self._common.longest, self._names.longest)
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + longest, len(tokens)) + 1):
                for meaning in self._meanings(tokens[start:end]):
                    if (end, meaning.reading) not in found[meaning.slot, start]:
                        found[meaning.slot, start].append((end, meaning.reading))
            # "As" are aces, and "as" is a word.
            if tokens[start].typed.lower() in self._common.ordinary:
                typed, plurals = tokens[start].typed, found["ranks", start]
                found["ranks", start] = [match for match in plurals if str(match[1].rank) in typed]
            # In French, "as" is any ace, and only "AS" is the ace of spades.
            is_a_rank = found.get(("rank", start)) and not tokens[start].typed.isupper()
            if not is_a_rank and (card := self._code(tokens[start], by_suit)):
                match = (start + 1, Reading(None, card.rank, card.suit))
                found["code", start].append(match)
                # "Any 7s?" is a plural, though "7S" and a bare "7s" are the seven of spades.
                if not found.get(("ranks", start)) or tokens[start].typed[-1].isupper():
                    found["card", start].append(match)
        # A capital at the end of a line that isn't all capitals is no article: "got an A", "for A".
        if tokens and tokens[-1].typed.isupper() and not all(t.typed.isupper() for t in tokens):
            last = len(tokens) - 1
            found["rank", last] += [m for m in found.get(("letter", last), ()) if m[1].rank]
        return dict(found)

    def ordinary_as_cards(self, tokens: list[Token], *, by_suit: bool) -> Found:
        """Find the cards that `find` takes for ordinary words: "ah" and "as", in lower case."""
        found: Found = defaultdict(list)
        for start, token in enumerate(tokens):
            is_exclaimed = token.after.strip("?") and not token.typed.isupper()
            if token.text not in self._common.ordinary or is_exclaimed:
                continue
            plurals = [m.reading for m in self._meanings([token]) if m.slot == "ranks"]
            found["ranks", start] += [(start + 1, reading) for reading in plurals]
            card = self._common.notation.card(token.typed)
            if card and by_suit and token.text.startswith(fold(card.rank)):  # "ha" is a laugh
                found["code", start].append((start + 1, Reading(None, card.rank, card.suit)))
                if not plurals:
                    found["card", start] = found["code", start]
        return {place: matches for place, matches in found.items() if matches}

    def _code(self, token: Token, by_suit: bool) -> Card | None:
        card = self._common.notation.card(token.typed)
        # "ah" and "Ha!" are seldom the ace of hearts.
        if card and token.text in self._common.ordinary:
            is_exclaimed = "!" in token.after or (token.after and not token.typed.isupper())
            return card if by_suit and card.rank in token.typed and not is_exclaimed else None
        return card

    def respellings(self, word: Token) -> list[Token]:
        """List the known words of which this one may be a misspelling, the likeliest first."""
        phrases = [*self._common.meanings, *self._names.meanings]
        known = {phrase[0] for phrase in phrases if len(phrase) == 1} | self._common.other_words
        alike = difflib.get_close_matches(word.text, known, cutoff=_LEAST_LIKENESS)
        return [word._replace(text=text, typed=text) for text in alike]

    def is_in_a_pattern(self, word: Token) -> bool:
        """Whether some pattern has this word."""
        return word.text in self._common.other_words

    def is_link(self, word: Token) -> bool:
        """Whether a word, such as "the" or "family", only joins or introduces names of cards."""
        return word.text in self._common.links

    def _meanings(self, phrase: list[Token]) -> list[Meaning]:
        """Return what a phrase means. Among names that look alike, the closest spelling wins."""
        folded, typed = tuple(token.text for token in phrase), spelling_of(phrase)
        meanings = self._common.meanings.get(folded, []) + self._names.meanings.get(folded, [])
        if len(meanings) < 2:
            return meanings

        def distance(meaning: Meaning) -> tuple[bool, ...]:
            # In order: José isn't Jose, "is" is no plural of I, and "a" isn't A.
            is_plural = meaning.slot == "ranks"
            return (
                meaning.spelling.casefold() != typed.casefold(),
                is_plural,
                meaning.spelling != typed,
            )

        closest: dict[str, tuple[tuple[bool, ...], Reading]] = {}
        for meaning in sorted(meanings, key=distance):
            closest.setdefault(_kind_of(meaning), (distance(meaning), meaning.reading))
        return [
            meaning
            for meaning in meanings
            if distance(meaning) == closest[_kind_of(meaning)][0]
            or meaning.reading == closest[_kind_of(meaning)][1]
        ]


def _kind_of(meaning: Meaning) -> str:
    """Return what a meaning competes with: all the ways to name a rank are one kind."""
    is_rank = meaning.reading.rank is not None and meaning.reading.suit is None
    return "rank" if is_rank else meaning.slot
