"""What the ranks, suits and cards of one deck are called."""

from collections import Counter
from collections.abc import Mapping

from gofish_rules import Card, Rules
from gofish_rules._values.cards import RANKS, SUIT_SYMBOLS, SUITS
from gofish_rules.text._grammar import Fill, by_ending, dotted, first_key, gender_of, is_word
from gofish_rules.text._languages import ENGLISH

_STYLES = ("custom", "title", "code", "member")


class CardNames:
    """Names for a deck, in any case that the table has."""

    def __init__(self, rules: Rules, words: Mapping[str, str], fill: Fill) -> None:
        self._words, self._fill = words, fill
        cards = {card for card in rules.deck if card.rank != "Joker"}
        self._has_usual_ranks = _has_usual_ranks(cards, words)
        suits = {card.suit for card in cards}
        on_usual_ranks = {card.suit for card in cards if card.rank in RANKS}
        self._has_usual_suits = suits <= {*SUITS} or (
            self._has_usual_ranks and on_usual_ranks >= {*SUITS}
        )
        self._names_every_suit = all(f"suit.{suit}" in words for suit in suits)
        if self._has_usual_suits:  # the extra cards are then named as a custom deck's are
            cards = {card for card in cards if card.suit not in SUITS}
        ranks, suits = {card.rank for card in cards}, {card.suit for card in cards}
        self._has_own_members = len(cards) < len(ranks) * len(suits)
        names = [self.suit(suit).lower() for suit in suits]
        self._suits_are_nouns = all(self._is_listed("suits.nouns", name) for name in names)
        self._suits_are_titles = any(self._is_listed("suits.titles", name) for name in names)
        plurals = {rank: self._plural(rank, "") for rank in rules.ranks}
        uses = Counter(plurals.values())
        singulars = {self.rank(rank).casefold(): rank for rank in rules.ranks}
        # These are said by their names in quotes, since a plural would be another card's too.
        self._alike = {
            rank
            for rank, plural in plurals.items()
            if uses[plural] > 1 or singulars.get(plural.casefold(), rank) != rank
        }
        self._plurals = plurals

    def is_named(self, rank: str) -> bool:
        """Whether the table's entries for a rank are meant for this deck."""
        if self._has_usual_ranks or rank not in (*RANKS, "Joker"):
            return True
        return rank == "Joker" and "language" in self._words

    def is_suit_named(self, suit: str) -> bool:
        """Whether the table's entries for a suit are meant for this deck."""
        return self._has_usual_suits or self._names_every_suit or suit not in SUITS

    def rank(self, rank: str, case: str = "") -> str:
        """Return a rank's name, in the singular."""
        words = self._words
        name = rank
        if self.is_named(rank):
            if case and f"rank.{rank}.{case}" in words:
                return words[f"rank.{rank}.{case}"]
            name = words.get(f"rank.{rank}", rank)
        if case and is_word(name):
            return by_ending(words, self._fill, "rank", name, case) or name
        return name

    def ranks(self, rank: str, case: str = "") -> str:
        """Return the plural of a rank, or the name of any other group of cards."""
        if rank in self._alike:
            return f'"{rank}"'
        if rank in self._plurals:
            return self._plural(rank, case) if case else self._plurals[rank]
        key = first_key(self._words, dotted("ranks", str(rank), case), f"ranks.{rank}")
        is_reworded = self._words.get(key) != ENGLISH.get(key) and key in self._words
        return self._fill(key, name=rank) if is_reworded else str(rank)

    def plural_of(self, name: str) -> str:
        """Return the plural of any word."""
        return (
            self._irregular(name)
            or by_ending(self._words, self._fill, "plural", name)
            or self._fill("plural", name=name)
        )

    def suit(self, suit: str, case: str = "", gender: str = "") -> str:
        """Return a suit's name, agreeing with a rank of that gender."""
        if not self.is_suit_named(suit):
            return suit
        if (name := self._suit_entry(suit, case, gender)) is not None:
            return name
        if (
            suit.istitle() and f"suit.{suit.lower()}" not in self._words
        ):  # a deck's "Red" stays as typed
            agreeing = self._suit_entry(suit.lower(), case, gender)  # "Rojo" agrees as "rojo" does
            return agreeing.title() if agreeing else suit
        return suit

    def _suit_entry(self, suit: str, case: str, gender: str) -> str | None:
        forms = (dotted(case, gender), case, gender, "")
        return self._words.get(first_key(self._words, *(dotted("suit", suit, f) for f in forms)))

    def gender(self, rank: str) -> str:
        """Return a rank's gender, or nothing in a language without genders."""
        if self.is_named(rank) and f"gender.{rank}" in self._words:
            return self._words[f"gender.{rank}"]
        if not self.is_named(rank):
            return self._words.get("gender.-", "")
        name = self.rank(rank)
        for noun in name, name.lower(), name.lower().partition(" ")[0]:  # "Ballena azul"
            if f"gender.{noun}" in self._words:
                break
        return gender_of(self._words, self._fill, noun)

    def card(self, card: Card, case: str = "") -> str:
        """Return a card's name."""
        style = self._style(card)
        return self._fill(
            first_key(self._words, dotted(style, case), style),
            card=card,
            rank=self.rank(card.rank, case),
            suit=self.suit(card.suit, case, self.gender(card.rank)),
        )

    def short(self, card: Card) -> str:
        """Return a card as briefly as the language allows, such as `D♥` for the queen of hearts."""
        if card.suit in SUITS and card.rank in RANKS and self._has_usual_suits:
            letter = self._words.get(f"letter.{card.rank}") if self.is_named(card.rank) else None
            return (letter or card.rank) + SUIT_SYMBOLS[card.suit][0]
        return self.card(card)

    def _style(self, card: Card) -> str:
        """Return the key of the entry that suits a card."""
        words = self._words
        if f"card.{card.rank}" in words and card.rank not in _STYLES:
            return f"card.{card.rank}"
        if self._has_usual_suits and card.suit in SUITS:
            return "card"
        if "card.code" in words and _is_code(self.rank(card.rank), self.suit(card.suit)):
            return "card.code"
        if "card.member" in words and self._has_own_members:
            return "card.member"
        if self._suits_are_nouns:
            return "card"
        is_title = card.suit.istitle() and len(card.suit) > 1
        if "suits.titles" in words:
            is_title = self._suits_are_titles
        return "card.title" if is_title else "card.custom"

    def _is_listed(self, key: str, name: str) -> bool:
        """Whether an entry lists a name, or an ending of it such as `-s`."""
        listed = self._words.get(key, "").split("|")
        return name in listed or any(one[:1] == "-" and name.endswith(one[1:]) for one in listed)

    def _plural(self, rank: str, case: str) -> str:
        words, fill, name = self._words, self._fill, self.rank(rank)
        # Where Q is only a letter, the translated plural of "queen" doesn't apply.
        has_own = self.is_named(rank) or words.get(f"rank.{rank}") == ENGLISH[f"rank.{rank}"]
        if case and has_own and f"ranks.{rank}.{case}" in words:
            return fill(f"ranks.{rank}.{case}", name=name)
        if case and is_word(name) and (form := by_ending(words, fill, "plural", name, case)):
            return form
        key = f"ranks.{rank}"
        if has_own and key in words and (name == rank or words[key] != ENGLISH.get(key)):
            return fill(key, name=name)
        if "plural.label" in words and not is_word(name):
            return fill("plural.label", name=name)
        if name.isalpha() and not is_word(name):  # a name of one or two letters takes no ending
            return self._irregular(name) or f'"{name}"'
        return self.plural_of(name)

    def _irregular(self, name: str) -> str | None:
        """Find a plural by a name's last word: "Field Mouse" has that of `ranks.mouse`."""
        start, space, last = name.rpartition(" ")
        key = f"ranks.{last.lower()}"
        if key not in self._words or len(last) < 2:
            return None
        plural = self._fill(key, name=last)
        if last[0].isupper():
            plural = plural.upper() if last.isupper() else plural.capitalize()
        return start + space + plural


def _has_usual_ranks(cards: set[Card], words: Mapping[str, str]) -> bool:
    """Whether A, J, Q and K are ace, jack, queen and king, and not letters."""
    others = {card.rank for card in cards if f"rank.{card.rank}" not in words} - {*RANKS}
    standard = {card.rank for card in cards if card.rank in RANKS and card.suit in SUITS}
    if not others or standard == {*RANKS}:
        return True
    return bool(standard) and not any(len(rank) == 1 or rank.isdecimal() for rank in others)


def _is_code(rank: str, suit: str) -> bool:
    """Whether a card is a letter and a number, as in Quartett."""
    return any(
        len(letter) == 1 and letter.isalpha() and number.isdecimal()
        for letter, number in ((rank, suit), (suit, rank))
    )
