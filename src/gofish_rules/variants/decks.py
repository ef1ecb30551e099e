"""House rules that bring cards of their own."""

import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import category

import attrs

from gofish_rules import Card, Rules, RulesError, Variant, hookimpl, whole_number

_LONGEST = 100

_FAMILIES = (
    ("Birds", "Robin", "Wren", "Swan", "Owl"),
    ("Trees", "Oak", "Ash", "Elm", "Pine"),
    ("Fish", "Cod", "Trout", "Salmon", "Pike"),
    ("Flowers", "Rose", "Daisy", "Tulip", "Lily"),
    ("Insects", "Bee", "Ant", "Moth", "Wasp"),
    ("Fruits", "Apple", "Pear", "Plum", "Cherry"),
    ("Planets", "Mars", "Venus", "Saturn", "Jupiter"),
    ("Instruments", "Drum", "Flute", "Harp", "Violin"),
    ("Vehicles", "Bus", "Train", "Boat", "Tractor"),
    ("Tools", "Hammer", "Spade", "Drill", "Chisel"),
)


def _checked_names(names: Sequence[str], rule: str, what: str) -> tuple[str, ...]:
    """Return some names as plain text, or refuse them."""
    takes = f"{rule!r} takes its {what} as lists of printable names, of up to {_LONGEST} letters."
    if not isinstance(names, tuple | list):
        raise RulesError(takes, reason="names")
    names = [_cleaned(name) if isinstance(name, str) else name for name in names]
    for name in names:
        if not _is_name(name):
            message = f"{takes} It can't take {reprlib.repr(name)}."
            raise RulesError(message, reason="bad-name", details={"name": str(name)[:30]})
    needs = f"{rule!r} needs at least one of its {what}, each named once."
    if not names:
        raise RulesError(needs, reason="names")
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        message = f"{needs} It has {name!r} {times} times."
        raise RulesError(message, reason="repeated-name", details={"name": name})
    return tuple(names)


def _names(names: tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return _checked_names(names, "custom-deck", "ranks and suits")


def _families(families: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    """Return families, each a name and then its members, or refuse them."""
    if isinstance(families, dict):
        families = [
            [name, *_checked_names(members, "families", "members")]
            for name, members in families.items()
        ]
    if not isinstance(families, tuple | list) or not all(
        isinstance(family, tuple | list) and len(family) >= 3 for family in families
    ):
        raise RulesError(
            "'families' takes each family's name and then two members or more, "
            "as in families:members=Birds=Robin=Wren/Trees=Oak=Ash.",
            reason="small-family",
        )
    names = _checked_names([family[0] for family in families], "families", "families")
    return tuple(
        (name, *_checked_names(family[1:], "families", "members"))
        for name, family in zip(names, families, strict=True)
    )


def _one_short(rules: Rules, cards: Iterable[Card]) -> list[tuple[str, list[Card]]]:
    """Return each group, with its cards, that is one card short of a book."""
    groups: dict[str, list[Card]] = {}
    for card in cards:
        if not rules.is_wild(card):
            groups.setdefault(rules.group(card), []).append(card)
    return [(name, held) for name, held in groups.items() if len(held) == rules.book_size(name) - 1]


def _cleaned(name: str) -> str:
    """Take out what a spreadsheet or a web page adds unseen, such as a BOM or a no-break space."""
    letters = (" " if category(c) == "Zs" else c for c in name if c not in "\ufeff\u200b")
    return "".join(letters).strip()


def _is_name(name: object) -> bool:
    if not isinstance(name, str) or not 0 < len(name) <= _LONGEST:
        return False
    # Joiners are fine, and so is a character that is newer than this Python's Unicode.
    return all(c.isprintable() or c in "\u200c\u200d" or category(c) == "Cn" for c in name)


@attrs.frozen
class CustomDeck(Variant):
    """Play with any ranks and suits, and any number of packs.

    Attributes:
        ranks: The names of the ranks, in order.
        suits: The names of the suits, in order. A book has as many cards as there are suits.
        packs: How many copies of each card there are.
    """

    name = "custom-deck"
    ranks: tuple[str, ...] = attrs.field(
        default=("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"), converter=_names
    )
    suits: tuple[str, ...] = attrs.field(default=("C", "D", "H", "S"), converter=_names)
    packs: int = attrs.field(default=1, validator=whole_number(1))

    @hookimpl
    def gofish_deck(self) -> Iterator[Card]:
        return (Card(r, s) for _ in range(self.packs) for r in self.ranks for s in self.suits)

    def describe(self) -> str:
        packs = "a deck" if self.packs == 1 else f"{self.packs} decks, each"
        return (
            f"Use {packs} of {len(self.ranks) * len(self.suits)} cards: "
            f"the ranks {', '.join(self.ranks)} in the suits {', '.join(self.suits)}."
        )


@attrs.frozen
class Families(Variant):
    """Play with families that each have members of their own. A book is a whole family.

    Attributes:
        members: For each family, its name and then its members.
    """

    name = "families"
    members: tuple[tuple[str, ...], ...] = attrs.field(default=_FAMILIES, converter=_families)

    @hookimpl
    def gofish_deck(self) -> list[Card]:
        return [Card(family, member) for family, *members in self.members for member in members]

    def describe(self) -> str:
        listed = "; ".join(f"{family} ({', '.join(members)})" for family, *members in self.members)
        return f"Use a deck of families, each of which is a rank: {listed}."


@attrs.frozen
class Jokers(Variant):
    """Add two jokers, a red one and a black one."""

    name = "jokers"

    @hookimpl
    def gofish_extra_cards(self) -> list[Card]:
        return [Card("Joker", "red"), Card("Joker", "black")]


@attrs.frozen
class WildJokers(Variant):
    """Add two wild jokers. A joker completes a book that is one card short, at once."""

    name = "wild-jokers"

    @hookimpl
    def gofish_wild_cards(self) -> list[Card]:
        return [Card("Joker", "red"), Card("Joker", "black")]

    @hookimpl
    def gofish_mixed_books(self, rules: Rules, cards: tuple[Card, ...]) -> dict[str, list[Card]]:
        short = _one_short(rules, cards) if cards and rules.is_wild(cards[-1]) else []  # wilds last
        return {group: [*held, next(filter(rules.is_wild, cards))] for group, held in short}

    @hookimpl
    def gofish_removes_leftovers(self) -> bool:
        return True
