"""What the players are called."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from gofish_rules import EVERYONE, View
from gofish_rules._values.arguments import checked_index
from gofish_rules._values.errors import printable
from gofish_rules.text._grammar import Fill, by_ending, dotted, first_key, gender_of, is_word


class People:
    """Each seat's name, distinct from the others, in any case that the table has."""

    def __init__(self, view: View, names: Sequence[str], words: Mapping[str, str], fill: Fill):
        self._words, self._fill, self._seat = words, fill, view.seat
        self.seats = range(len(view.hand_sizes))
        tidy = [printable(" ".join(name.split())) for name in names]
        self.given = [tidy[seat] if seat < len(tidy) else "" for seat in self.seats]
        plain = [self.given[seat] or fill("player", number=seat + 1) for seat in self.seats]
        taken = Counter(name.casefold() for name in (*plain, words["everyone"]))
        if view.seat is not None and plain[view.seat] != words["Who.you"]:
            taken[words["Who.you"].casefold()] += 1  # only the narrator's own seat is "You"
        self._names = [
            f"{name} ({number})" if taken[name.casefold()] > 1 else name
            for number, name in enumerate(plain, 1)
        ]

    def name(self, seat: int, case: str = "") -> str:
        """Return a seat's name in a grammatical case, unless that form is another player's too."""
        checked_index(seat, len(self.seats), "seats")
        if not case:
            return self._names[seat]
        forms = [self._inflected(other, case) for other in self.seats]
        return forms[seat] if forms.count(forms[seat]) == 1 else self._names[seat]

    def gender(self, seat: Any) -> str:
        """Return the gender that the table gives a seat's name."""
        if seat not in self.seats:
            return ""
        name = self.given[seat] or self._names[seat]
        if f"gender.{name}" not in self._words and f"gender.{name.title()}" in self._words:
            name = name.title()  # people in a chat often write their names in lower case
        return gender_of(self._words, self._fill, name)

    def mention(self, seat: Any, role: str, case: str = "") -> str:
        """Return a name, "you" or "everyone", in the role `Who`, `who`, `whom` or `whose`."""
        words = self._words
        if seat == EVERYONE:
            return words[first_key(words, dotted("everyone", case), "everyone")]
        if seat not in self.seats:  # a plugin's field that only looks like a seat
            return str(seat)
        if seat == self._seat:
            return words[first_key(words, dotted(role, case, "you"), f"{role}.you")]
        key = first_key(words, dotted(role, case), role)
        name = self.name(seat, case)
        if role == "Who" and " " in name and name.split()[0].islower():
            name = name[0].upper() + name[1:]  # "the barmaid", but not a handle such as "ann"
        return self._fill(key, name=name) if key in words else name

    def _inflected(self, seat: int, case: str) -> str:
        words, name = self._words, self._names[seat]
        if f"name.{name}.{case}" in words:
            return words[f"name.{name}.{case}"]
        if f"player.{case}" in words and name == self._fill("player", number=seat + 1):
            return self._fill(f"player.{case}", number=seat + 1)
        endings = words.get(f"inflected.{self.gender(seat)}", "").split("|")
        if is_word(name) and name.endswith(tuple(endings)):
            return by_ending(words, self._fill, "name", name, case) or name
        return name
