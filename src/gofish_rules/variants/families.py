import attrs

from gofish_rules import Card, Variant, hookimpl
from gofish_rules.variants._decks import FAMILIES, checked_families


@attrs.frozen
class Families(Variant):
    """Play with families that each have members of their own. A book is a whole family.

    Attributes:
        members: For each family, its name and then its members.
    """

    name = "families"
    members: tuple[tuple[str, ...], ...] = attrs.field(default=FAMILIES, converter=checked_families)

    @hookimpl
    def gofish_deck(self) -> list[Card]:
        return [Card(family, member) for family, *members in self.members for member in members]

    def describe(self) -> str:
        listed = "; ".join(f"{family} ({', '.join(members)})" for family, *members in self.members)
        return f"Use a deck of families, each of which is a rank: {listed}."
