"""Names for seats and cards, and templates filled with them."""

import string
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gofish_rules._core.view import View
from gofish_rules._values.actions import EVERYONE
from gofish_rules._values.cards import RANKS, SUITS, Card
from gofish_rules._values.errors import GoFishError, PluginError, RulesError, printable, safe_repr
from gofish_rules._values.plain import is_whole


class Vocabulary(string.Formatter):
    """A formatter whose format specifications, such as `{rank:ranks}`, speak Go Fish."""

    def __init__(self, view: View, names: Sequence[str], words: Mapping[str, str]) -> None:
        rules, seat = view.rules, view.seat
        self.words, self.seat = words, seat
        given = dict(enumerate(printable(" ".join(name.split())) for name in names))
        seats = range(len(view.hand_sizes))
        names = [given.get(n) or self.phrase("player", number=n + 1) for n in seats]
        taken = Counter(name.casefold() for name in (*names, words["everyone"]))
        if seat is not None and names[seat : seat + 1] != [words["Who.you"]]:
            taken[words["Who.you"].casefold()] += 1  # only the narrator's own seat is "You"
        self.names = [
            f"{name} ({number})" if taken[name.casefold()] > 1 else name
            for number, name in enumerate(names, 1)
        ]
        # In a deck of letters, J isn't a jack.
        self.usual_ranks = set(rules.ranks) <= {*RANKS, "Joker"}
        self.usual_suits = {card.suit for card in rules.deck if card.rank != "Joker"} <= {*SUITS}
        plurals = {rank: self._plural(rank) for rank in rules.ranks}
        uses = Counter(plurals.values())
        self.plurals = {r: p if uses[p] == 1 else f'"{r}"' for r, p in plurals.items()}

    def phrase(self, key: str, default: str = "", /, **fields: Any) -> str:
        """Fill in the template that the table has for a key."""
        template = self.words.get(key, default)
        try:
            return self.vformat(template, (), fields)
        except GoFishError:
            raise
        except Exception as error:
            raise PluginError(
                f"The words for {key!r}, {safe_repr(template)}, can't be filled in: "
                f"{safe_repr(error)}."
            ) from error

    def name(self, seat: int) -> str:
        if not is_whole(seat) or not 0 <= seat < len(self.names):
            raise RulesError(f"The seats are 0 to {len(self.names) - 1}, not {safe_repr(seat)}.")
        return self.names[seat]

    def rank(self, rank: str) -> str:
        return self.words.get(f"rank.{rank}", rank) if self.usual_ranks else rank

    def suit(self, suit: str) -> str:
        return self.words.get(f"suit.{suit}", suit) if self.usual_suits else suit

    def card(self, card: Card) -> str:
        own = "card.title" if card.suit.istitle() and len(card.suit) > 1 else "card.custom"
        keys = f"card.{card.rank}", "card" if self.usual_suits else own
        key = next(key for key in keys if key in self.words)
        return self.phrase(key, rank=self.rank(card.rank), suit=self.suit(card.suit))

    def listed(self, items: Iterable[str]) -> str:
        *first, last = list(items) or [""]
        return self.phrase("list", first=", ".join(first), last=last) if first else last

    def _plural(self, rank: str) -> str:
        name = self.rank(rank)
        keys = (f"ranks.{rank}", f"plural.-{name[-2:]}", f"plural.-{name[-1:]}", "plural")
        return self.phrase(next(key for key in keys if key in self.words), name=name)

    def _person(self, seat: Any, case: str) -> str:
        if seat == EVERYONE:
            return self.words["everyone"]
        if seat not in range(len(self.names)):  # a plugin's field that only looks like a seat
            return str(seat)
        if seat == self.seat:
            return self.words[f"{case}.you"]
        return self.phrase(case, "{name}", name=self.name(seat))

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "Who" | "who" | "whom" | "whose":
                return self._person(value, format_spec)
            case "seats":
                return self.listed(self._person(seat, "whom") for seat in value)
            case "rank":
                return self.rank(value)
            case "ranks":
                return self.plurals.get(value) or str(value)
            case "card":
                return self.card(value)
            case "cards":
                return self.listed(map(self.card, value))
            case "count":
                return self.phrase("count.one" if value == 1 else "count", count=value)
            case _ if "|" in format_spec:
                for_you, _, for_others = format_spec.partition("|")
                return for_you if value == self.seat else for_others
        return format(value, format_spec)
