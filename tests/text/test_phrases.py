"""Typed lines with their right readings: (target, rank, suit), or None where no move is played."""

import pytest
from typed_lines import Table

FOUR = Table(
    ["Dee", "Bob", "Alice", "Sam"], ["A 2 3 4 7 8 10 J Q K", "5 6 7", "8 9 K", "5 Q 8"], []
)
TWO = Table(["Dee", "Bob"], ["A 2 3 7 8 K", "5 6 7"], [])
EXACT = Table(["Dee", "Bob"], ["10C QC 4D", "5 6 7"], ["exact-card"])
NAMES = Table(["Dee", "May", "José", "Mary Jones"], ["7 K", "5 6 7", "8 9 K", "5 Q 8"], [])
ANIMALS = Table(
    ["Dee", "Bob"],
    ["butterfly puppy wolf mouse sheep bunny goose fox", "fox"],
    [
        "custom-deck:ranks=butterfly/puppy/wolf/mouse/sheep/bunny/goose/fox,suits=red/blue/green/gold"
    ],
)
FRENCH_FAMILIES = Table(
    ["Dee", "Bob"],
    [["Pêcheur-fille", "Cœur de lion-fille", "Maçon-fille"], ["Pêcheur-père"]],
    ["exact-card", "custom-deck:ranks=Pêcheur/Cœur de lion/Maçon,suits=père/mère/fils/fille"],
)

LINES = [
    (FOUR, "/ask bob 7", (1, "7")),
    (FOUR, "does Alice have any kings?", (2, "K")),
    (FOUR, "bob 7s pls", (1, "7")),
    (FOUR, "I'll ask Sam for queens", (3, "Q")),
    (FOUR, "Bob, do you have any more sevens?", (1, "7")),
    (FOUR, "alice kings 🐟", (2, "K")),
    (FOUR, "Sam, give me all your 8's", (3, "8")),
    (FOUR, "I want Bob's sevens", (1, "7")),
    (FOUR, "gimme your aces bob", (1, "A")),
    (FOUR, "how about jacks, Sam?", (3, "J")),
    (FOUR, "¡Bob, kings!", (1, "K")),
    (FOUR, "Alice, do you have a 2?", (2, "2")),
    (FOUR, "ask 2 for aces", (1, "A")),
    (FOUR, "2 q", (1, "Q")),
    (FOUR, "give me 2 kings", None),
    (FOUR, "do you have 3 sevens", None),
    (FOUR, "I have 4 kings", None),
    (FOUR, "hey Bob, can I have a", None),
    (FOUR, "bob has no 7s", None),
    (FOUR, "bob any 7s or 8s", None),
    (FOUR, "Bob, do you have a heart?", None),
    (FOUR, "2 3", None),
    (FOUR, "hi bob", None),
    (TWO, "do you have a 2?", (1, "2")),
    (TWO, "give me all your kings", (1, "K")),
    (TWO, "a", (1, "A")),
    (TWO, "k", (1, "K")),
    (TWO, "I got a 7!", None),
    (TWO, "I have a king", None),
    (EXACT, "H10", (1, "10", "H")),
    (EXACT, "HT", (1, "10", "H")),
    (EXACT, "♥10", (1, "10", "H")),
    (EXACT, "10♡", (1, "10", "H")),
    (EXACT, "10❤️", (1, "10", "H")),
    (EXACT, "0H", (1, "10", "H")),
    (EXACT, "🂺", (1, "10", "H")),
    (EXACT, "TH", (1, "10", "H")),
    (NAMES, "May, do you have any kings?", (1, "K")),
    (NAMES, "jose 7", (2, "7")),
    (NAMES, "mary 7", (3, "7")),
    (NAMES, "José, may I have your 7s", (2, "7")),
    (ANIMALS, "butterflies", (1, "butterfly")),
    (ANIMALS, "any puppies?", (1, "puppy")),
    (ANIMALS, "mice", (1, "mouse")),
    (FRENCH_FAMILIES, "pecheur pere", (1, "Pêcheur", "père")),
    (FRENCH_FAMILIES, "coeur de lion fils", (1, "Cœur de lion", "fils")),
]


@pytest.mark.parametrize(("table", "line", "reading"), LINES)
def test_a_line_has_its_right_reading(table, line, reading):
    assert table.read(line) == reading
