"""What the rules that bring a deck of their own share."""

import reprlib
from collections import Counter
from collections.abc import Iterable, Sequence
from unicodedata import category

from gofish_rules import Card, Rules, RulesError

_LONGEST = 100

FAMILIES = (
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


def checked_names(names: Sequence[str], rule: str, what: str) -> tuple[str, ...]:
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


def checked_families(families: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    """Return families, each a name and then its members, or refuse them."""
    if isinstance(families, dict):
        families = [
            [name, *checked_names(members, "families", "members")]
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
    names = checked_names([family[0] for family in families], "families", "families")
    return tuple(
        (name, *checked_names(family[1:], "families", "members"))
        for name, family in zip(names, families, strict=True)
    )


def one_short(rules: Rules, cards: Iterable[Card]) -> list[tuple[str, list[Card]]]:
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
