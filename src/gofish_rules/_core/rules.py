"""`Rules`: the standard game with any house rules, checked once."""

from typing import Any

import attrs

from gofish_rules._core.deck import Deck
from gofish_rules._core.describe import describe
from gofish_rules._core.dispatch import Dispatch
from gofish_rules._core.variant import Variant
from gofish_rules._core.vetting import vet_variant
from gofish_rules._values.actions import Ask
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import RuleConflict, RulesError, safe_repr
from gofish_rules._values.plain import is_whole


@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Rules:
    """The standard game, changed by any number of variants, given in any order.

    Building one takes a few milliseconds, so keep it for many games.

    Attributes:
        variants: The house rules in force, sorted by name.
        unproven: The usual deductions that these rules spoil; see `gofish_unproven`.
    """

    variants: tuple[Variant, ...]
    _hooks: Dispatch = attrs.field(eq=False)
    _deck: Deck = attrs.field(eq=False)
    _deals: dict[int, tuple[int, ...]] = attrs.field(eq=False)
    _teams: dict[int, tuple[int, ...]] = attrs.field(eq=False)
    unproven: frozenset[str] = attrs.field(eq=False)

    def __init__(self, *variants: Variant) -> None:
        by_name: dict[str, Variant] = {}
        for variant in variants:
            vet_variant(variant)
            if by_name.setdefault(variant.name, variant) != variant:
                raise RuleConflict(
                    f"{variant.name!r} is given twice, and differently: "
                    f"{safe_repr(by_name[variant.name])} and {safe_repr(variant)}."
                )
        in_force = tuple(by_name[name] for name in sorted(by_name))
        hooks = Dispatch(in_force)
        deck = Deck(hooks)
        tables = range(2, hooks.max_players() + 1)
        self.__attrs_init__(
            in_force,
            hooks,
            deck,
            {players: hooks.deal(players, len(deck.cards)) for players in tables},
            {players: hooks.teams(players) for players in tables},
            frozenset(claim for unproven in hooks.unproven.values() for claim in unproven() or ()),
        )

    @property
    def deck(self) -> tuple[Card, ...]:
        """Every card, in deck order: by rank, then by suit."""
        return self._deck.cards

    @property
    def ranks(self) -> tuple[str, ...]:
        """The ranks, in deck order."""
        return tuple(self._deck.ranks)

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players that `new_game` accepts."""
        return tuple(players for players in self._deals if not self._why_no_deal(players))

    def hand_sizes(self, players: int) -> tuple[int, ...]:
        """Return how many cards each seat is dealt, or raise `RulesError` as `new_game` would."""
        if problem := self._why_no_deal(players):
            raise RulesError(problem)
        return self._deals[players]

    def group(self, card: Card) -> str:
        """Return what this card makes books with: its rank, unless a house rule says otherwise."""
        return _look_up(self._deck.groups, card, "card")  # type: ignore[no-any-return]

    def book_size(self, group: str) -> int:
        """Return how many cards of this rank or group make a book."""
        return int(_look_up(self._deck.book_sizes, group, "rank or group"))

    def book_value(self, group: str) -> int:
        """Return what a book of this rank or group scores."""
        return int(_look_up(self._deck.book_values, group, "rank or group"))

    @property
    def groups(self) -> tuple[str, ...]:
        """The groups, in deck order. They are the ranks, unless a house rule says otherwise."""
        return tuple(self._deck.book_sizes)

    @property
    def types(self) -> tuple[type, ...]:
        """The types of action, event and decision that the house rules add."""
        return tuple(self._hooks.owners)

    def implementers(self, hook: str) -> tuple[str, ...]:
        """Return the names of the house rules that implement a hook."""
        return self._hooks.implementers[hook]

    def shows_catch(self, ask: Ask, card: Card) -> bool:
        """Return whether a player who fished this card after this ask would have to show it."""
        return bool(self._hooks.shows_catch(ask, card))

    def describe(self) -> str:
        """Return the rules in force as numbered lines of plain text."""
        return describe(self.variants, self._hooks, self._deck, self.player_counts)

    def _why_no_table(self, players: object) -> str | None:
        if not is_whole(players) or players not in self._deals:
            return f"These rules are for 2 to {max(self._deals)} players, not {safe_repr(players)}."
        return None

    def _why_no_deal(self, players: int) -> str | None:
        if problem := self._why_no_table(players):
            return problem
        sizes, cards = self._deals[players], len(self.deck)
        if sum(sizes) > cards:
            each = f" with {sizes[0]} cards each" if len(set(sizes)) == 1 else ""
            return f"{players} players{each} need {sum(sizes)} cards; the deck has {cards}."
        return self._why_no_start(sizes, cards - sum(sizes))

    def _why_no_start(self, hand_sizes: tuple[int, ...], pond_size: int) -> str | None:
        for name, refuse_deal in self._hooks.refuse_deal.items():
            if reason := refuse_deal(hand_sizes, pond_size):
                return f"{name!r} can't start this game. {reason}"
        return None

    def __str__(self) -> str:
        return ", ".join(map(str, self.variants)) or "standard"

    def __repr__(self) -> str:
        return f"Rules({', '.join(map(repr, self.variants))})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, self.variants


def _look_up(table: dict[Any, Any], key: object, what: str) -> Any:
    try:
        return table[key]
    except (KeyError, TypeError):
        raise RulesError(f"This deck has no {what} {safe_repr(key)}.") from None
