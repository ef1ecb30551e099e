"""`Rules`: the standard game with any house rules, checked once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, ClassVar, Self, TypeVar

import attrs

from gofish_rules._core.cache import Cache, new_cache
from gofish_rules._core.deck import Deck, deck_for
from gofish_rules._core.guard import HookCall, Tracer
from gofish_rules._core.hookspecs import HOOKS, Hooks
from gofish_rules._core.plugins import Plugins, plugins_for
from gofish_rules._core.rules_text import Line, numbered, rules_text
from gofish_rules._core.variant import Variant
from gofish_rules._shipped import is_shipped
from gofish_rules._values.actions import Ask
from gofish_rules._values.cards import Card
from gofish_rules._values.data import Tagged, is_whole, to_json
from gofish_rules._values.errors import RulesError, safe_repr, suggestion

T = TypeVar("T")


@attrs.frozen(eq=False, repr=False)
class Prepared:
    """What the engine works out once for a `Rules` value, by asking the set-up hooks.

    Attributes:
        deals: Each seat's number of cards, for each number of players.
        teams: Each seat's team, for each number of players.
    """

    plugins: Plugins
    deck: Deck
    cache: Cache
    deals: Mapping[int, tuple[int, ...]]
    teams: Mapping[int, tuple[int, ...]]


def _prepare(variants: Sequence[Variant], trace: Tracer | None) -> Prepared:
    plugins = plugins_for(variants, trace)
    hooks, deck = plugins.hooks, deck_for(plugins)
    deals, teams = {}, {}
    for players in range(2, (hooks.gofish_max_players() or 6) + 1):
        standard_deal = [7 if players <= 3 else 5] * players
        deals[players] = tuple(hooks.gofish_deal(players, len(deck.cards)) or standard_deal)
        teams[players] = tuple(hooks.gofish_teams(players) or range(players))
    return Prepared(
        plugins, deck, new_cache(deck.ranks), MappingProxyType(deals), MappingProxyType(teams)
    )


@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Rules:
    """The standard game, changed by any number of house rules, given in any order.

    Building one takes a few milliseconds, so keep it for many games.

    Args:
        variants: The house rules. To give them by name, use `house_rules`.
        trace: Gets a `HookCall` after each call of a rule's hook, as `trace=print` shows. It is
            no part of the value: it isn't compared, saved or pickled.

    Attributes:
        variants: The house rules in force, with those that they include, sorted by name.
        unproven: The card-counting assumptions that they make false; see `gofish_unproven`.

    Raises:
        RuleConflict: If two of the rules contradict each other.
        RulesError: If no game could be played under them.
        PluginError: If one of them is broken.
    """

    variants: tuple[Variant, ...]
    unproven: frozenset[str] = attrs.field(eq=False)
    _prepared: Prepared = attrs.field(eq=False)
    _move_class: ClassVar[Any] = None  # `_compat` sets it, to play as an earlier release did

    def __init__(
        self, *variants: Variant, trace: Callable[[HookCall], object] | None = None
    ) -> None:
        if trace is not None and not callable(trace):
            raise RulesError(f"trace must be a function, such as print, not {safe_repr(trace)}.")
        prepared = _prepare(variants, trace)
        unproven = frozenset(prepared.plugins.hooks.gofish_unproven() or ())
        self.__attrs_init__(prepared.plugins.variants, unproven, prepared)
        for name, rule in prepared.plugins.each(Hooks.gofish_refuse_rules):
            if reason := rule.gofish_refuse_rules(self):
                raise _refused(name, "doesn't fit these rules", reason)

    @property
    def deck(self) -> tuple[Card, ...]:
        """Every card, in deck order: by rank, then by suit."""
        return self._prepared.deck.cards

    @property
    def ranks(self) -> tuple[str, ...]:
        """The ranks, in deck order."""
        return self._prepared.deck.ranks

    @property
    def groups(self) -> tuple[str, ...]:
        """The groups, in deck order. They are the ranks, unless a house rule says otherwise."""
        return tuple(self._prepared.deck.book_sizes)

    @property
    def types(self) -> tuple[type, ...]:
        """The types of action, event and decision that the house rules add."""
        return tuple(self._prepared.plugins.owners)

    @property
    def removes_leftovers(self) -> bool:
        """Whether a card leaves its hand once too few of its group remain to make a book."""
        return self._prepared.deck.removes_leftovers

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players that `new_game` accepts."""
        return tuple(players for players in self._prepared.deals if not why_no_deal(self, players))

    def hand_sizes(self, players: int) -> tuple[int, ...]:
        """Return how many cards each seat is dealt.

        Raises:
            RulesError: If `new_game` would refuse that many.
        """
        if error := why_no_deal(self, players):
            raise error
        return self._prepared.deals[players]

    def group(self, card: Card) -> str:
        """Return what a card makes books with: its rank, unless a house rule says otherwise.

        Raises:
            RulesError: If the deck has no such card.
        """
        return _look_up(self._prepared.deck.groups, card, "card")

    def book_size(self, group: str) -> int:
        """Return how many cards make a book. For a wild rank, that is more than the deck has.

        Raises:
            RulesError: If the deck has no such group.
        """
        return _look_up(self._prepared.deck.book_sizes, group, "rank or group")

    def book_value(self, group: str) -> int:
        """Return what a book scores.

        Raises:
            RulesError: If the deck has no such group.
        """
        return _look_up(self._prepared.deck.book_values, group, "rank or group")

    def is_wild(self, card: Card) -> bool:
        """Return whether a card is wild, and so can't be asked for; see `gofish_wild_cards`."""
        return card.rank in self._prepared.deck.wild_ranks

    def find_book(self, cards: Iterable[Card]) -> tuple[Card, ...] | None:
        """Return the first book that a hand of these cards would hold, or `None`.

        Args:
            cards: Cards of the deck, in any order.

        Raises:
            RulesError: If the deck has no such card.
        """
        deck = self._prepared.deck
        hand = tuple(sorted(cards, key=lambda card: _look_up(deck.order, card, "card")))
        if groups := deck.full_groups(hand):
            return deck.of_group(hand, groups[0])[: deck.book_sizes[groups[0]]]
        mixed = self._prepared.plugins.hooks.gofish_mixed_books(self, hand)
        return deck.sort(next(iter(mixed.values()))) if mixed else None

    def shows_catch(self, ask: Ask, card: Card) -> bool:
        """Return whether a fished card would be shown to everyone, as a lucky fish is.

        Args:
            ask: The ask that missed.
            card: The card that was then drawn.
        """
        return bool(self._prepared.plugins.hooks.gofish_shows_catch(ask, card))

    def implementers(self, hook: str) -> tuple[str, ...]:
        """Return the names of the house rules that implement a hook.

        Args:
            hook: Its name, such as `gofish_wants`.

        Raises:
            RulesError: If there is no such hook.
        """
        if not isinstance(hook, str) or hook not in HOOKS:
            near = suggestion(str(hook), HOOKS)
            raise RulesError(f"There is no hook called {safe_repr(hook)}.{near}")
        return self._prepared.plugins.implementers[HOOKS[hook]]

    def describe(self) -> str:
        """Return the rules in force as numbered lines of plain English."""
        return numbered(line.text for line in lines_of(self))

    def to_dict(self) -> dict[str, Any]:
        """Return the rules as plain data for `json.dumps`, which `rules_from_dict` reads.

        Returns:
            The `house_rules`, each with its options, and what they make: the `deck`, the `ranks`,
            the `groups` with their book sizes, the `wild_cards` and the `player_counts`.
        """
        cards = dict.fromkeys(self.deck)
        return {
            "house_rules": house_rules_data(self),
            "deck": to_json(self.deck),
            "ranks": to_json(self.ranks),
            "groups": _groups_data(self),
            "wild_cards": [to_json(card) for card in cards if self.is_wild(card)],
            "player_counts": list(self.player_counts),
        }

    def __str__(self) -> str:
        return ", ".join(map(str, self.variants)) or "standard"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.variants))})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.variants

    def __deepcopy__(self, memo: object) -> Self:
        return self


_standard_rules = cache(Rules)


def rules_or_standard(rules: object) -> Rules:
    """Check a `rules` argument."""
    if rules is None:
        return _standard_rules()
    if not isinstance(rules, Rules):
        raise RulesError(
            f"rules must be a Rules value, such as house_rules('kids'), not {safe_repr(rules)}."
        )
    return rules


def to_game_json(value: object, rules: Rules) -> Any:
    """Return a frozen value as plain data, with each `type` as it is in a game of these rules."""
    return to_json(value, rules._prepared.plugins.tags)


def types_by_tag(rules: Rules) -> Mapping[str, type[Tagged]]:
    """Return every class of action, event and decision in a game of these rules."""
    return rules._prepared.plugins.types


def lines_of(rules: Rules) -> list[Line]:
    """Return the rules text, line by line."""
    return rules_text(rules._prepared.plugins, rules._prepared.deck, rules.player_counts)


def why_no_table(rules: Rules, players: object) -> str | None:
    """Say why the rules don't allow this number of players, if they don't."""
    deals = rules._prepared.deals
    if not is_whole(players) or players not in deals:
        return f"These rules are for 2 to {max(deals)} players, not {safe_repr(players)}."
    return None


def why_no_deal(rules: Rules, players: int) -> RulesError | None:
    """Say why a game can't be dealt to this many players, if it can't."""
    if problem := why_no_table(rules, players):
        return RulesError(problem)
    sizes, cards = rules._prepared.deals[players], len(rules.deck)
    if sum(sizes) > cards:
        each = f" with {sizes[0]} cards each" if len(set(sizes)) == 1 else ""
        return RulesError(
            f"{players} players{each} need {sum(sizes)} cards; the deck has {cards}.",
            reason="too-few-cards",
            details={"players": players, "count": sum(sizes), "size": cards},
        )
    return why_no_start(rules, sizes, cards - sum(sizes))


def why_no_start(rules: Rules, hand_sizes: tuple[int, ...], pond_size: int) -> RulesError | None:
    """Say why a house rule refuses to start from piles of these sizes, if one does."""
    for name, rule in rules._prepared.plugins.each(Hooks.gofish_refuse_deal):
        if reason := rule.gofish_refuse_deal(hand_sizes, pond_size):
            return _refused(name, "can't start this game", reason)
    return None


def _refused(rule: str, what: str, why: str) -> RulesError:
    details = {"about": rule, "why": why}
    return RulesError(f"{rule!r} {what}. {why}", reason="refused", details=details)


def house_rules_data(rules: Rules) -> list[dict[str, Any]]:
    """Return each house rule's name, revision and options as JSON data."""
    return [
        {
            "name": rule.name,
            "revision": rule.revision,
            "built_in": is_shipped(type(rule)),
            "options": to_json(rule),
        }
        for rule in rules.variants
    ]


def _groups_data(rules: Rules) -> list[dict[str, Any]]:
    members: dict[str, list[Any]] = {group: [] for group in rules.groups}
    for card in dict.fromkeys(rules.deck):
        members[rules.group(card)].append(to_json(card))
    return [
        {
            "name": to_json(group),
            "book_size": rules.book_size(group),
            "book_value": rules.book_value(group),
            "cards": cards,
        }
        for group, cards in members.items()
    ]


def _look_up(table: Mapping[Any, T], key: object, what: str) -> T:
    try:
        return table[key]
    except (KeyError, TypeError):
        raise RulesError(f"This deck has no {what} {safe_repr(key)}.") from None
