"""Every way to name the players and cards of one game, and where a typed line does so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from gofish_rules._core.view import View
from gofish_rules._values.actions import EVERYONE
from gofish_rules._values.cards import SUIT_SYMBOLS, SUITS, Card, Notation
from gofish_rules.text._grammar import forms_under, is_word
from gofish_rules.text._parser.patterns import Match, Reading
from gofish_rules.text._parser.tokens import Token, fold, tokens_of, words_of
from gofish_rules.text._vocabulary import Vocabulary

Found = dict[tuple[str, int], list[Match]]

_CACHE_SIZE = 100
_cache: dict[object, "Lexicon"] = {}  # by all that a lexicon is made from
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})


class Lexicon:
    """The phrases that fill each slot of a pattern, such as `<player>` and `<ranks>`."""

    def __init__(
        self, view: View, vocabulary: Vocabulary, aliases: Mapping[int, Sequence[str]]
    ) -> None:
        self._vocabulary = vocabulary
        # By folded words and slot: each reading, with the spellings that give it.
        self._phrases: dict[tuple[str, ...], dict[str, dict[Reading, set[str]]]] = {}
        self._ordinary = {fold(word) for word in self._typed("ordinary")}
        self._name_cases = ("", *forms_under(vocabulary.words, "name."))
        self._rank_cases = ("", *forms_under(vocabulary.words, "rank.", "ranks.", "plural."))
        self._notation = Notation(view.rules.deck)
        self._add("player", Reading(EVERYONE), self._entries("everyone") + self._typed("everyone"))
        most_of_a_rank = max(Counter(card.rank for card in view.rules.deck).values())
        for seat in vocabulary.people.seats:
            self._add_player(seat, aliases.get(seat, ()))
            # "2 kings" may be a quantity, unless players are called by number. "5 kings" can't be.
            if not vocabulary.people.given[seat] or seat + 1 > most_of_a_rank:
                self._add("seat-not-count", Reading(seat), [str(seat + 1)])
        for rank in view.rules.ranks:
            self._add_rank(rank)
        self._add_suits(list(dict.fromkeys(view.rules.deck)))
        self._add_parts_of_names()
        self._longest = max(map(len, self._phrases))

    def find(self, tokens: list[Token], *, by_suit: bool) -> Found:
        """Find every phrase in a line. `by_suit` says whether asks name an exact card."""
        found: Found = defaultdict(list)
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + self._longest, len(tokens)) + 1):
                phrase = tokens[start:end]
                slots = self._phrases.get(tuple(token.text for token in phrase), {})
                for slot, readings in slots.items():
                    # José and Jose can both sit at the table, so a name as it is spelt comes first.
                    exact = [r for r, spelt in readings.items() if _spelling(phrase) in spelt]
                    found[slot, start] += [(end, reading) for reading in exact or readings]
            if tokens[start].typed.lower() in self._ordinary:  # "As" are aces, and "as" is a word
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
            if token.text not in self._ordinary or is_exclaimed:
                continue
            plurals = self._phrases.get((token.text,), {}).get("ranks", {})
            found["ranks", start] += [(start + 1, reading) for reading in plurals]
            card = self._notation.card(token.typed)
            if card and by_suit and token.text.startswith(fold(card.rank)):  # "ha" is a laugh
                found["code", start].append((start + 1, Reading(None, card.rank, card.suit)))
                if not plurals:
                    found["card", start] = found["code", start]
        return {place: matches for place, matches in found.items() if matches}

    def single_words(self) -> list[str]:
        """List the names of players and cards that are one word long, folded."""
        return [phrase[0] for phrase in self._phrases if len(phrase) == 1]

    def _code(self, token: Token, by_suit: bool) -> Card | None:
        card = self._notation.card(token.typed)
        if card and token.text in self._ordinary:  # "ah" and "Ha!" are seldom the ace of hearts
            is_exclaimed = "!" in token.after or (token.after and not token.typed.isupper())
            return card if by_suit and card.rank in token.typed and not is_exclaimed else None
        return card

    def _add(self, slot: str, reading: Reading, phrases: Iterable[str]) -> None:
        for phrase in phrases:
            for spelt in {phrase, phrase.translate(_UMLAUTS)}:
                if tokens := tokens_of(spelt):
                    slots = self._phrases.setdefault(tuple(token.text for token in tokens), {})
                    slots.setdefault(slot, {}).setdefault(reading, set()).add(_spelling(tokens))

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

    def _add_player(self, seat: int, aliases: Sequence[str]) -> None:
        vocabulary = self._vocabulary
        names = [*(vocabulary.people.name(seat, case) for case in self._name_cases), *aliases]
        numbered = ["player", *(key for key in vocabulary.words if key.startswith("player."))]
        for number in (seat + 1, *self._typed("numbers")[seat : seat + 1]):
            for key in (*numbered, "typed.player"):
                for form in vocabulary.phrase(key, number=number).split("|"):
                    if form != str(number):
                        names.append(form)
                    elif form.isdecimal():  # it may be a rank or a quantity, so it has its own slot
                        self._add("seat", Reading(seat), [form])
        self._add_names(seat, names)

    def _add_names(self, seat: int, names: list[str]) -> None:
        vocabulary = self._vocabulary
        self._add("player", Reading(seat), names)
        if "whose" in vocabulary.words:
            self._add("owner", Reading(seat), [vocabulary.phrase("whose", name=n) for n in names])

    def _add_parts_of_names(self) -> None:
        """Let "Mary" or "Jones" stand for Mary Jones, unless another player is called just that."""
        titles = {fold(title) for title in self._typed("titles")}
        whole = {phrase for phrase, slots in self._phrases.items() if "player" in slots}
        taken = set(self._phrases)
        for seat, name in enumerate(self._vocabulary.people.given):
            words = [token for token in tokens_of(name) if token.text not in titles]
            # A first name may be Jack, but Bob King isn't called by a word for a card.
            parts = [token for token in words[:1] if (token.text,) not in whole]
            parts += [token for token in words[1:][-1:] if (token.text,) not in taken]
            self._add_names(seat, [t.typed for t in parts if t.text.isalpha() and len(t.text) > 1])

    def _add_rank(self, rank: str) -> None:
        vocabulary, cards, cases = self._vocabulary, self._vocabulary.cards, self._rank_cases
        short = [rank]
        if cards.is_named(rank):
            short += [*self._typed(f"rank.{rank}"), vocabulary.words.get(f"letter.{rank}", rank)]
        elif rank.isdecimal():  # it is said as a number, but people may spell it out
            short += self._entries(f"rank.{rank}") + self._entries(f"ranks.{rank}")
        self._add("rank", Reading(rank=rank), self._filled("typed.rank", rank=cards.rank(rank)))
        for name in {*short, *(cards.rank(rank, case) for case in cases)}:
            is_ordinary = fold(name) in self._ordinary
            self._add("letter" if is_ordinary else "rank", Reading(rank=rank), [name])
        name = cards.rank(rank)
        if len(name) > 3 and vocabulary.phrase("plural", name=name[:-1]) == name:
            self._add("rank", Reading(rank=rank), [name[:-1]])  # "a planet", of the Planets
        plurals = {cards.ranks(rank, case) for case in cases}
        plurals |= {vocabulary.phrase("plural", name=name) for name in short}
        plurals |= {cards.plural_of(name) for name in short if is_word(name)}
        plurals |= {f"{name}s" for name in short if name.isdecimal() or len(name) == 1}
        if is_word(name) and f"ranks.{rank}" not in vocabulary.words:  # its plural is a guess
            plurals.update(self._filled("typed.ranks", rank=name))
        self._add("ranks", Reading(rank=rank), plurals)

    def _add_suits(self, deck: list[Card]) -> None:
        spellings = {suit: self._suit_names(suit) for suit in dict.fromkeys(c.suit for c in deck)}
        for suit, names in spellings.items():
            for name in names:
                slot = "letter" if fold(name) in self._ordinary else "suit"
                self._add(slot, Reading(suit=suit), [name])
        families, cards = Counter(card.suit for card in deck), self._vocabulary.cards
        for card in deck:
            reading = Reading(None, card.rank, card.suit)
            rank, suit = cards.rank(card.rank), cards.suit(card.suit)
            self._add("card", reading, self._filled("typed.card", rank=rank, suit=suit))
            if fold(card.suit) in self._ordinary:  # "1 a" is a card, but "a 1" is any of a rank
                self._add("card", reading, [f"{card.rank} {card.suit}"])
            elif families[card.suit] == 1 and card.suit not in SUITS and card.rank != "Joker":
                self._add("card", reading, spellings[card.suit])

    def _suit_names(self, suit: str) -> list[str]:
        if not self._vocabulary.cards.is_suit_named(suit):
            return [suit]
        names = [suit, *self._entries(f"suit.{suit}"), *self._typed(f"suit.{suit}")]
        names += self._entries(f"suit.{suit.lower()}") if suit.istitle() else []
        return [name for name in (*names, *SUIT_SYMBOLS.get(suit, "")) if words_of(name)]


def lexicon_for(
    view: View, vocabulary: Vocabulary, aliases: Mapping[int, Sequence[str]]
) -> Lexicon:
    """Return a lexicon from the cache, since a server makes new narrators for each request."""
    key = (
        view.rules.deck,
        view.seat,
        tuple(vocabulary.people.given),
        tuple((seat, *names) for seat, names in aliases.items()),
        tuple(vocabulary.words.items()),
    )
    if (lexicon := _cache.get(key)) is None:
        if len(_cache) >= _CACHE_SIZE:
            _cache.clear()
        lexicon = _cache[key] = Lexicon(view, vocabulary, aliases)
    return lexicon


def _spelling(tokens: list[Token]) -> str:
    return " ".join(token.typed for token in tokens).casefold()
