"""The questions that the engine asks of house rules, in the order of the rules text."""

# mypy: disable-error-code="empty-body"
from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING, Literal

from gofish_rules._core import answers
from gofish_rules._core.declaring import (
    ADDED,
    ADDED_BY_KEY,
    ALL_SHOWN,
    ANY_REASON,
    ANY_YES,
    AVERAGED_BY_KEY,
    IN_NAME_ORDER,
    JOINED,
    NARROWED,
    ONE_RULE,
    OWNER,
    UNITED,
    VETO,
    hook,
)
from gofish_rules._values.errors import IllegalAction

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from gofish_rules._core.rules import Rules
    from gofish_rules._core.table import Table
    from gofish_rules._core.variant import Variant
    from gofish_rules._core.view import View
    from gofish_rules._values.actions import Action, Ask, Decision, Target
    from gofish_rules._values.cards import Card
    from gofish_rules._values.events import Event, Moved

_VERBS_OF_PLAY = (
    *("draw", "give", "put_back", "remove", "lay_book", "shuffle_pond"),
    *("refill", "give_book", "answer", "conclude", "pass_turn", "decide"),
)


class Hooks:
    """Every hook that a `Variant` can implement.

    An implementation takes any of the listed parameters, by name. Returning `None` leaves the
    standard answer in place.
    """

    __slots__ = ()

    # Setting up

    @hook(answers.types, JOINED)
    def gofish_types(self) -> Iterable[type[Action | Event | Decision]] | None:
        """List the types of action, event and decision that this rule adds."""

    @hook(answers.reason, ANY_REASON)
    def gofish_conflict(self, other: Variant) -> str | None:
        """Say why this rule can't be played with `other`, if it can't."""

    @hook(answers.variants, JOINED)
    def gofish_includes(self) -> Iterable[Variant] | None:
        """List the other house rules that are in force whenever this one is.

        A rule that is also given by name keeps the options that it was given there.
        """

    @hook(answers.names, JOINED)
    def gofish_requires(self) -> Iterable[str] | None:
        """List the names of the house rules without which this one is refused."""

    @hook(answers.reason, ANY_REASON)
    def gofish_refuse_rules(self, rules: Rules) -> str | None:
        """Say why this rule or its options don't fit the finished `rules`, if they don't."""

    @hook(answers.assumptions, JOINED)
    def gofish_unproven(self) -> Iterable[Literal["asks", "refusals", "hand-overs"]] | None:
        """List the card-counting assumptions that this rule makes false.

        `asks`: an asker holds the rank, and doesn't hold every copy of an exact card.
        `refusals`: a player who refuses has none.
        `hand-overs`: a player who hands over a rank keeps none of it.
        """

    @hook(answers.number(2, answers.MAX_PLAYERS), ONE_RULE, line="{players} people can play.")
    def gofish_max_players(self) -> int | None:
        """How many can play? The standard is 6, and the most is 32."""

    @hook(answers.deck, ONE_RULE, line="Use a standard deck of 52 cards.")
    def gofish_deck(self) -> Iterable[Card] | None:
        """Which cards make the deck? Ranks and suits sort in the order they first appear."""

    @hook(answers.deck, JOINED, line="")
    def gofish_extra_cards(self) -> Iterable[Card] | None:
        """Which cards are added to the deck?"""

    @hook(answers.deck, JOINED, line="")
    def gofish_wild_cards(self) -> Iterable[Card] | None:
        """Which wild cards are added to the deck? They need a rank of their own.

        They can't be asked for, they make no book alone, and a hand with nothing else counts as
        empty. Say which books they do make in `gofish_mixed_books`.
        """

    @hook(answers.per_seat, ONE_RULE, line="")
    def gofish_teams(self, players: int) -> Iterable[int] | None:
        """Which team is each seat in? Seats with one number share their score and their win."""

    @hook(
        answers.per_seat,
        ONE_RULE,
        line="Deal seven cards each to two or three players, and five each to more. "
        "The rest, face down, is the pond.",
    )
    def gofish_deal(self, players: int, deck_size: int) -> Iterable[int] | None:
        """How many cards is each seat dealt?"""

    @hook(answers.reason, ANY_REASON)
    def gofish_refuse_deal(self, hand_sizes: tuple[int, ...], pond_size: int) -> str | None:
        """Say why a game can't start from this deal or position, if it can't."""

    # Books

    @hook(answers.name, ONE_RULE, line="")
    def gofish_group(self, card: Card) -> str | None:
        """Which group does this card make books with? The standard group is its rank."""

    @hook(
        answers.number(1, answers.MAX_DECK), ONE_RULE, line="A book is {size} cards of one {group}."
    )
    def gofish_book_size(self, group: str) -> int | None:
        """How many cards make a book? The standard is how many different cards the group has.

        If it doesn't divide the group, the game ends when no more books can be made.
        """

    @hook(answers.books, UNITED, line="")
    def gofish_mixed_books(
        self, rules: Rules, cards: tuple[Card, ...]
    ) -> Mapping[str, Iterable[Card]] | None:
        """Which books that span groups do these cards hold? Return each one's cards by its name.

        It is asked of each hand, once its ordinary books are down. The first book is laid, and
        then it is asked again. A name that is a group scores as that group, and any other scores
        1. It is also asked of all the cards still in play, since the game ends when they hold no
        book of either kind.
        """

    @hook(answers.yes_or_no, ANY_YES)
    def gofish_removes_leftovers(self) -> bool | None:
        """Does a card go out of play once too few of its group remain to make a book?

        It goes face up, from whichever hand holds or draws it. The standard is that it stays.
        """

    @hook(
        answers.yes_or_no,
        VETO,
        line="Lay a book face up as soon as you hold it, even from the deal.",
    )
    def gofish_lays_book(self, table: Table, seat: int, cards: tuple[Card, ...]) -> bool | None:
        """Does this book go down now? If not, the question is put again after every change."""

    # Legal actions. These see the actor's view alone, with its `legal_actions` still empty.

    @hook(
        answers.targets,
        ONE_RULE,
        line="On your turn, ask another player who has cards (or anyone, if nobody has).",
    )
    def gofish_targets(self, view: View) -> Iterable[Target] | None:
        """Whom may this seat ask?"""

    @hook(answers.wants, ONE_RULE, line="Ask for a rank that you hold.")
    def gofish_wants(self, view: View) -> Iterable[str | Card] | None:
        """What may this seat ask for? A string is a rank, and a `Card` is that exact card."""

    @hook(answers.actions, JOINED, line="")
    def gofish_actions(self, view: View) -> Iterable[Action] | None:
        """Which of this rule's own actions may the seat take on its turn?"""

    @hook(answers.actions, JOINED, line="")
    def gofish_interrupts(self, view: View) -> Iterable[Action] | None:
        """Which of this rule's own actions may the seat take unprompted, in or out of turn?

        They are listed in `view.interrupts`. An open decision stays open through one.
        """

    @hook(answers.yes_or_no, VETO)
    def gofish_may_leave(self, view: View) -> bool | None:
        """May this seat leave the game now? The standard is yes."""

    @hook(answers.choices, OWNER, needs_answer=True)
    def gofish_choices(self, view: View, decision: Decision) -> Iterable[Action]:
        """Which actions answer this decision?"""

    @hook(answers.instance(IllegalAction, "an IllegalAction, or None"), ANY_REASON)
    def gofish_objection(self, view: View, action: Action) -> IllegalAction | None:
        """Say why this action is forbidden, if it is. That takes it off the legal list.

        It also explains the refusal of an action that was never on the list. A rule must not
        object to an action that it offers itself.
        """

    # Playing

    @hook(answers.nothing, OWNER)
    def gofish_perform(self, table: Table, action: Action) -> None:
        """Carry out one of this rule's own actions.

        The turn stays where it is, unless this calls `table.pass_turn` or `table.conclude`.
        """

    @hook(answers.nothing, ONE_RULE, line="Answers must be true.")
    def gofish_answer(self, table: Table, ask: Ask) -> None:
        """Get an ask answered, in place of the standard `table.answer` and `table.conclude`."""

    @hook(answers.hand_over, ONE_RULE, line="A player who has what you ask for hands it all over.")
    def gofish_hand_over(
        self, table: Table, ask: Ask, cards: tuple[Card, ...]
    ) -> Iterable[Card] | None:
        """Which of the matching `cards` does an asked player hand over? At least one."""

    @hook(answers.yes_or_no, ONE_RULE, line="If you get cards that way, ask again.")
    def gofish_again_after_hit(self, table: Table, ask: Ask) -> bool | None:
        """Does the asker keep the turn after getting cards? The standard is yes."""

    @hook(
        answers.catch,
        ONE_RULE,
        line='If you get none, "Go fish!": draw the top card of the pond, if there is one.',
    )
    def gofish_fish(self, table: Table, ask: Ask) -> None:
        """Draw for an ask that missed, in place of `table.draw(ask.player)`.

        Whatever the asker gains here is their catch.
        """

    @hook(answers.yes_or_no, ONE_RULE)
    def gofish_shows_catch(self, ask: Ask, card: Card) -> bool | None:
        """Is this fished card shown to everyone? The standard is no."""

    @hook(
        answers.yes_or_no, ONE_RULE, line="Being told to go fish ends your turn, whatever you draw."
    )
    def gofish_again_after_miss(
        self, table: Table, ask: Ask, drawn: tuple[Card, ...]
    ) -> bool | None:
        """Does the asker keep the turn after fishing? The standard is no."""

    @hook(answers.seat, ONE_RULE, line="When your turn ends, the player on your left goes next.")
    def gofish_next_player(self, table: Table, ask: Ask) -> int | None:
        """Who moves when this ask ends the turn? The standard is the next seat."""

    @hook(
        answers.number(0, 2**53),
        ONE_RULE,
        line="If you are to ask and have no cards, draw one. If the pond is empty too, sit out.",
    )
    def gofish_refill_size(self, table: Table, seat: int) -> int | None:
        """How many cards does an empty hand draw? The standard is 1."""

    @hook(answers.yes_or_no, ANY_YES)
    def gofish_refills_now(self, table: Table, seat: int) -> bool | None:
        """Does this empty hand refill at once, out of turn? The standard is that it waits."""

    @hook(answers.nothing, IN_NAME_ORDER)
    def gofish_leave(self, table: Table, seat: int) -> None:
        """Move the cards of a seat that has just left. Any that it keeps go into the pond."""

    @hook(answers.seats, ONE_RULE)
    def gofish_witnesses(self, table: Table, event: Moved) -> Iterable[int] | None:
        """Which seats see the faces in this deal, draw, hand-over or put-back?

        A seat that gains or loses the cards always does. The standard is that hand-overs are
        face up and the rest face down. Spectators see the faces if every seat is named.
        """

    @hook(answers.nothing, IN_NAME_ORDER)
    def gofish_react(self, table: Table, event: Event) -> None:
        """React to an event, hidden cards included, once books are laid."""

    # Ending

    @hook(answers.ending, ANY_REASON, line="The game ends when no cards are left to play.")
    def gofish_ending(self, table: Table) -> bool | Iterable[int] | None:
        """Is the game over? Return `True`, or the winning seats."""

    @hook(answers.nothing, IN_NAME_ORDER, line="")
    def gofish_before_end(self, table: Table) -> None:
        """Hold the end back by calling `table.decide`, or do nothing to let the game end.

        It is asked again once those decisions are taken. A rule that implements this hook also
        has its open decisions taken before the end. Those of other rules are dropped.
        """

    @hook(answers.number(), ONE_RULE, line="Each book scores one point.")
    def gofish_book_value(self, group: str) -> int | None:
        """What does a book of this group score? The standard is 1."""

    @hook(answers.number(), ADDED, line="", forbidden=_VERBS_OF_PLAY)
    def gofish_bonus(self, table: Table, seat: int) -> int | None:
        """How many points does this seat have besides its books?"""

    @hook(answers.winners, ONE_RULE, line="The highest score wins.", forbidden=["decide"])
    def gofish_winners(self, table: Table) -> Iterable[int] | None:
        """Who has won, when no ending named them? The standard is all with the top score."""

    @hook(answers.tied, NARROWED, line="A tie is a shared win.", forbidden=["decide"])
    def gofish_tie_break(self, table: Table, seats: tuple[int, ...]) -> Iterable[int] | None:
        """Which of these tied `seats` win? It is asked however they came to be the winners."""

    # Words and advice. These never change a game.

    @hook(answers.texts, ALL_SHOWN)
    def gofish_lines(self) -> Mapping[str, str] | None:
        """Replace standard lines of the rules text. Name each by its hook, and use "" to drop it.

        The line of a hook that the rule implements is dropped without this.
        """

    @hook(answers.texts, UNITED)
    def gofish_words(self, language: str) -> Mapping[str, str] | None:
        """Return this rule's own table of words for a `language`, such as `de`."""

    @hook(answers.ratings, ADDED_BY_KEY)
    def gofish_advice(self, view: View) -> Mapping[Action, float] | None:
        """How good are this seat's actions? Rate any of them, from -1 (bad) to 1 (good).

        The view has its `legal_actions`. An action that no rule rates counts as 0. The shipped
        bots take a best-rated action, and use their own judgement among equals.
        """

    @hook(answers.rewards, AVERAGED_BY_KEY)
    def gofish_rewards(self, view: View) -> Mapping[Literal["book", "card"], float] | None:
        """What does this seat gain by laying a `book`, and by taking a `card` from another hand?

        The standard is 1 and 0. A rule that changes who wins should implement this, and return
        `{}` if collecting books is still the way to win. Otherwise the expert can't tell what to
        aim for, and plays as the listener does.
        """


HOOKS = MappingProxyType(
    {name: method for name, method in vars(Hooks).items() if name.startswith("gofish_")}
)
