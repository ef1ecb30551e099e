"""The questions that the engine asks of house rules."""

# mypy: disable-error-code="empty-body"
from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from gofish_rules._core.variant import Variant, hookspec

if TYPE_CHECKING:
    from collections.abc import Iterable

    from gofish_rules._core.table import Table
    from gofish_rules._core.view import View
    from gofish_rules._values.actions import Action, Ask, Decision, Target
    from gofish_rules._values.cards import Card
    from gofish_rules._values.errors import IllegalAction
    from gofish_rules._values.events import Event, Moved


class Hooks:
    """Every hook that a `Variant` can implement.

    An implementation takes any of the listed parameters, by name. A hook has one owner, and
    returning `None` leaves the standard answer in place, unless it says that it is shared.
    """

    # Setting up

    @hookspec
    def gofish_deck(self) -> Iterable[Card] | None:
        """Which cards make the deck? Ranks and suits sort in the order they first appear."""

    @hookspec
    def gofish_extra_cards(self) -> Iterable[Card] | None:
        """Which cards are added to the deck? Shared: all are added."""

    @hookspec
    def gofish_group(self, card: Card) -> str | None:
        """Which group does this card make books with? The standard group is its rank."""

    @hookspec
    def gofish_book_size(self, group: str) -> int | None:
        """How many cards make a book? The standard is how many different cards the group has.

        It must divide the group's cards evenly: books of three need three or six of a rank.
        """

    @hookspec
    def gofish_book_value(self, group: str) -> int | None:
        """What does a book of this group score? The standard is 1."""

    @hookspec
    def gofish_max_players(self) -> int | None:
        """How many can play? The standard is 6, and the most is 32."""

    @hookspec
    def gofish_deal(self, players: int, deck_size: int) -> Iterable[int] | None:
        """How many cards is each seat dealt?"""

    @hookspec
    def gofish_teams(self, players: int) -> Iterable[int] | None:
        """Which team is each seat in? Seats with one number share their score and their win."""

    @hookspec
    def gofish_refuse_deal(self, hand_sizes: tuple[int, ...], pond_size: int) -> str | None:
        """Why can't a game start from this deal or position? Shared: any reason refuses it."""

    @hookspec
    def gofish_conflict(self, other: Variant) -> str | None:
        """Why can't this rule be played with `other`? Shared: any reason is a `RuleConflict`."""

    @hookspec
    def gofish_types(self) -> Iterable[type[Action | Event | Decision]] | None:
        """Which kinds of action, event and decision does this rule add? Shared."""

    @hookspec
    def gofish_unproven(self) -> Iterable[Literal["asks", "refusals", "hand-overs"]] | None:
        """Which of the usual deductions does this rule spoil? Shared: any rule can spoil one.

        `asks`: an asker holds the rank, and doesn't hold every copy of an exact card.
        `refusals`: a player who refuses has none.
        `hand-overs`: a player who hands over a rank keeps none of it.
        """

    # Legal actions. These see the actor's view alone, with its `legal_actions` still empty.

    @hookspec
    def gofish_targets(self, view: View) -> Iterable[Target] | None:
        """Whom may this seat ask?"""

    @hookspec
    def gofish_wants(self, view: View) -> Iterable[str | Card] | None:
        """What may this seat ask for? A string is a rank, and a `Card` is that exact card."""

    @hookspec
    def gofish_actions(self, view: View) -> Iterable[Action] | None:
        """Which of this rule's own actions may the seat take on its turn? Shared."""

    @hookspec
    def gofish_choices(self, view: View, decision: Decision) -> Iterable[Action]:
        """Which actions answer this decision? Asked of the rule that listed its type."""

    @hookspec
    def gofish_objection(self, view: View, action: Action) -> IllegalAction | None:
        """Why is this action forbidden? Shared: any objection takes it off the legal list.

        It also explains the refusal of an action that was never on the list. A rule must not
        object to an action that it offers itself.
        """

    # Playing

    @hookspec
    def gofish_perform(self, table: Table, action: Action) -> None:
        """Carry out an action. Asked of the rule that listed its type.

        The turn stays where it is, unless this calls `table.pass_turn` or `table.conclude`.
        """

    @hookspec
    def gofish_answer(self, table: Table, ask: Ask) -> None:
        """Get an ask answered, in place of the standard `table.answer` and `table.conclude`."""

    @hookspec
    def gofish_hand_over(
        self, table: Table, ask: Ask, cards: tuple[Card, ...]
    ) -> Iterable[Card] | None:
        """Which of the matching `cards` does an asked player hand over? At least one."""

    @hookspec
    def gofish_fish(self, table: Table, ask: Ask) -> None:
        """Draw for an ask that missed, in place of `table.draw(ask.player)`.

        Whatever the asker gains here is their catch.
        """

    @hookspec
    def gofish_shows_catch(self, ask: Ask, card: Card) -> bool | None:
        """Is this fished card shown to everyone? The standard is no."""

    @hookspec
    def gofish_lays_book(self, table: Table, seat: int, cards: tuple[Card, ...]) -> bool | None:
        """Does this book go down now? If not, the question is put again at every later step."""

    @hookspec
    def gofish_again_after_hit(self, table: Table, ask: Ask) -> bool | None:
        """Does the asker keep the turn after getting cards? The standard is yes."""

    @hookspec
    def gofish_again_after_miss(
        self, table: Table, ask: Ask, drawn: tuple[Card, ...]
    ) -> bool | None:
        """Does the asker keep the turn after fishing? The standard is no."""

    @hookspec
    def gofish_next_player(self, table: Table, ask: Ask) -> int | None:
        """Who moves when this ask ends the turn? The standard is the next seat."""

    @hookspec
    def gofish_refill_size(self, table: Table, seat: int) -> int | None:
        """How many cards does a seat draw that is to move and has none? The standard is 1."""

    @hookspec
    def gofish_witnesses(self, table: Table, event: Moved) -> Iterable[int] | None:
        """Which seats see the faces in this deal, draw, hand-over or put-back?

        A seat that gains or loses the cards always does. The standard is that hand-overs are
        face up and the rest face down. Spectators see the faces if every seat is named.
        """

    @hookspec
    def gofish_react(self, table: Table, event: Event) -> None:
        """React to an event, hidden cards included, once books are laid. Shared, in name order."""

    # Ending

    @hookspec
    def gofish_ending(self, table: Table) -> bool | Iterable[int] | None:
        """Is the game over? Return `True`, or the winning seats. Shared: any rule can end it."""

    @hookspec
    def gofish_bonus(self, table: Table, seat: int) -> int | None:
        """How many points does this seat have besides its books? Shared: they add up."""

    @hookspec
    def gofish_winners(self, table: Table) -> Iterable[int] | None:
        """Who has won, when no ending named them? The standard is all with the top score."""
