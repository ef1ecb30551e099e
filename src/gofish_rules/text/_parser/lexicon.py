"""Every way to name a game's cards and players, and where a typed line names them."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from gofish_rules import EVERYONE, Card
from gofish_rules._values.cards import RANKS, SUIT_SYMBOLS, SUITS, Notation
from gofish_rules.text._grammar import forms_under, is_word
from gofish_rules.text._parser.patterns import Match, Reading, words_of_patterns
from gofish_rules.text._parser.tokens import Token, fold, tokens_of, words_of
from gofish_rules.text._vocabulary import Vocabulary

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})


class Meaning(NamedTuple):
    """What a phrase says in one slot of a pattern, and how it is spelt there."""

    slot: str
    reading: Reading
    spelling: str


def spelling_of(tokens: Sequence[Token]) -> str:
    """Return some words with their accents and capitals."""
    return " ".join(token.typed for token in tokens)


class Phrases:
    """Some phrases that fill the slots of a pattern, such as `<player>` and `<ranks>`.

    Attributes:
        meanings: What each phrase may mean, by its folded words.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.meanings: dict[tuple[str, ...], list[Meaning]] = {}
        self._vocabulary = vocabulary

    def add(self, slot: str, reading: Reading, phrases: Iterable[str]) -> None:
        """Add some ways to say one thing."""
        for phrase in phrases:
            for spelt in dict.fromkeys((phrase, phrase.translate(_UMLAUTS))):
                if tokens := tokens_of(spelt):
                    known = self.meanings.setdefault(tuple(token.text for token in tokens), [])
                    if (meaning := Meaning(slot, reading, spelling_of(tokens))) not in known:
                        known.append(meaning)

    def add_player(self, seat: int, names: Sequence[str]) -> None:
        """Add a player's names, also as in "Bob's"."""
        self.add("player", Reading(seat), names)
        if "whose" in self._vocabulary.words:
            self.add(
                "owner", Reading(seat), [self._vocabulary.phrase("whose", name=n) for n in names]
            )


class CommonPhrases(Phrases):
    """The phrases that don't depend on the players' names: cards, and seats by number."""

    def __init__(self, vocabulary: Vocabulary, seats: int) -> None:
        super().__init__(vocabulary)
        rules, words = vocabulary.rules, vocabulary.words
        self.ordinary = {fold(word) for word in self._typed("ordinary")}
        self.links = {fold(word) for word in self._typed("links")}
        self.titles = {fold(title) for title in self._typed("titles")}
        self.other_words = words_of_patterns(words)
        self.name_cases = ("", *forms_under(words, "name."))
        self.most_of_a_rank = max(Counter(card.rank for card in rules.deck).values())
        self.notation = Notation(rules.deck)
        self._rank_cases = ("", *forms_under(words, "rank.", "ranks.", "plural."))
        self.add("player", Reading(EVERYONE), self._entries("everyone") + self._typed("everyone"))
        for seat in range(seats):
            self._add_seat(seat)
        for rank in rules.ranks:
            self._add_rank(rank)
        self._add_suits(list(dict.fromkeys(rules.deck)))
        self.longest = max(map(len, self.meanings))

    def _add_seat(self, seat: int) -> None:
        vocabulary, names = self._vocabulary, []
        numbered = ["player", *(key for key in vocabulary.words if key.startswith("player."))]
        for number in (seat + 1, *self._typed("numbers")[seat : seat + 1]):
            for key in (*numbered, "typed.player"):
                for form in vocabulary.phrase(key, number=number).split("|"):
                    if form != str(number):
                        names.append(form)
                    elif form.isdecimal():  # it may be a rank or a quantity, so it has its own slot
                        self.add("seat", Reading(seat), [form])
        self.add_player(seat, names)

    def _add_rank(self, rank: str) -> None:
        vocabulary, cards, cases = self._vocabulary, self._vocabulary.cards, self._rank_cases
        short = [rank]
        if cards.is_named(rank):
            short += [*self._typed(f"rank.{rank}"), vocabulary.words.get(f"letter.{rank}", rank)]
        elif rank.isdecimal():  # it is said as a number, but people may spell it out
            short += self._entries(f"rank.{rank}") + self._entries(f"ranks.{rank}")
        self.add("rank", Reading(rank=rank), self._filled("typed.rank", rank=cards.rank(rank)))
        for name in {*short, *(cards.rank(rank, case) for case in cases)}:
            is_ordinary = fold(name) in self.ordinary
            self.add("letter" if is_ordinary else "rank", Reading(rank=rank), [name])
        name = cards.rank(rank)
        if len(name) > 3 and vocabulary.phrase("plural", name=name[:-1]) == name:
            self.add("rank", Reading(rank=rank), [name[:-1]])  # "a planet", of the Planets
        plurals = {cards.ranks(rank, case) for case in cases}
        plurals |= {cards.plural_of(name) for name in short if is_word(name)}
        # A short name in lower case gets no ending, which might make a word of it: "as", "is".
        is_standard = rank in RANKS and cards.is_named(rank)
        for stem in (one for one in short if is_standard or len(one) > 2 or not one.islower()):
            plurals.add(vocabulary.phrase("plural", name=stem))
            plurals.update([f"{stem}s"] if stem.isdecimal() or len(stem) == 1 else [])
        if is_word(name) and f"ranks.{rank}" not in vocabulary.words:  # its plural is a guess
            plurals.update(self._filled("typed.ranks", rank=name))
        self.add("ranks", Reading(rank=rank), plurals)

    def _add_suits(self, deck: list[Card]) -> None:
        spellings = {suit: self._suit_names(suit) for suit in dict.fromkeys(c.suit for c in deck)}
        for suit, names in spellings.items():
            for name in names:
                slot = "letter" if fold(name) in self.ordinary else "suit"
                self.add(slot, Reading(suit=suit), [name])
        families, cards = Counter(card.suit for card in deck), self._vocabulary.cards
        for card in deck:
            reading = Reading(None, card.rank, card.suit)
            rank, suit = cards.rank(card.rank), cards.suit(card.suit)
            self.add("card", reading, self._filled("typed.card", rank=rank, suit=suit))
            if fold(card.suit) in self.ordinary:  # "1 a" is a card, but "a 1" is any of a rank
                self.add("card", reading, [f"{card.rank} {card.suit}"])
            elif families[card.suit] == 1 and card.suit not in SUITS and card.rank != "Joker":
                self.add("card", reading, spellings[card.suit])

    def _suit_names(self, suit: str) -> list[str]:
        if not self._vocabulary.cards.is_suit_named(suit):
            return [suit]
        names = [suit, *self._entries(f"suit.{suit}"), *self._typed(f"suit.{suit}")]
        names += self._entries(f"suit.{suit.lower()}") if suit.istitle() else []
        return [name for name in (*names, *SUIT_SYMBOLS.get(suit, "")) if words_of(name)]

    def _typed(self, key: str) -> list[str]:
        return [word for word in self._vocabulary.words.get(f"typed.{key}", "").split("|") if word]

    def _filled(self, key: str, **fields: str) -> list[str]:
        if key not in self._vocabulary.words:
            return []
        return self._vocabulary.phrase(key, **fields).split("|")

    def _entries(self, key: str) -> list[str]:
        """Return an entry and all its forms: `suit.red`, `suit.red.f` and so on."""
        words, prefix = self._vocabulary.words, f"{key}."
        return [words[other] for other in words if other == key or other.startswith(prefix)]


common_phrases = lru_cache(maxsize=32)(CommonPhrases)
"""They are slow to list and large, so games with the same rules and words share them."""


class Names(Phrases):
    """The names of one table's players."""

    def __init__(
        self, vocabulary: Vocabulary, aliases: Mapping[int, Sequence[str]], common: CommonPhrases
    ) -> None:
        super().__init__(vocabulary)
        people = vocabulary.people
        for seat in people.seats:
            names = dict.fromkeys(people.name(seat, case) for case in common.name_cases)
            self.add_player(seat, [*names, *aliases.get(seat, ())])
            # "2 kings" may be a quantity, unless players are called by number. "5 kings" can't be.
            if not people.given[seat] or seat + 1 > common.most_of_a_rank:
                self.add("seat-not-count", Reading(seat), [str(seat + 1)])
        self._add_parts_of_names(common)
        self.longest = max(map(len, self.meanings), default=0)

    def _add_parts_of_names(self, common: CommonPhrases) -> None:
        """Let "Mary" or "Jones" stand for Mary Jones, unless another player is called just that."""
        whole_names = dict(self.meanings)

        def slots_of(word: Token) -> set[str]:
            known = whole_names.get((word.text,), []) + common.meanings.get((word.text,), [])
            return {meaning.slot for meaning in known}

        for seat, name in enumerate(self._vocabulary.people.given):
            words = [token for token in tokens_of(name) if token.text not in common.titles]
            # A first name counts even if it names a card (Jack), but a last name doesn't (King).
            parts = [word for word in words[:1] if "player" not in slots_of(word)]
            parts += [word for word in words[1:][-1:] if not slots_of(word)]
            self.add_player(seat, [w.typed for w in parts if w.text.isalpha() and len(w.text) > 1])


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
        # In "got an A", the last word is a rank and no article, unless the line is all capitals.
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
            # Prefer the same accents (José, Jose), then a singular (is, I), then the same case.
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
