"""The questions that the engine asks of house rules, in the order of the rules text."""

# mypy: disable-error-code="empty-body"
from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING, Literal

from gofish_rules._core import declarations as merge
from gofish_rules._core import hook_checks
from gofish_rules._core.declarations import LAYING, LISTING, ONE_AT_A_TIME, ONE_RULE, hook
from gofish_rules._values.cards import MAX_DECK, MAX_PLAYERS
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
    *("draw", "give", "put_back", "remove", "lay_book", "shuffle_pond", "take_back"),
    *("refill", "give_book", "ask", "answer", "conclude", "pass_turn", "decide", "leave"),
)


class Hooks:
    """Every hook that a `Variant` can implement.

    An implementation takes any of the listed parameters, by name. Returning `None` leaves the
    standard answer in place. An answer of the wrong kind, or any exception, becomes a
    `PluginError` that names the rule and the hook. A `RulesError` stays one.

    A `table` is the game, with every hidden card. A `view` is what one seat may know. An `ask` is
    the one that is being played, and `players` is the number of seats.
    A hook that says why something is refused returns a sentence, which goes into the error.
    """

    __slots__ = ()

    # Setting up

    @hook(hook_checks.types, merge.join, is_set_up=True)
    def gofish_types(self) -> Iterable[type[Action | Event | Decision]] | None:
        """List the types of action, event and decision that this rule adds.

        Returns:
            Subclasses of `Action`, `Event` and `Decision`, each decorated with `@attrs.frozen`.
        """

    @hook(hook_checks.reason, ONE_AT_A_TIME, is_set_up=True, may_be_silent=True)
    def gofish_conflict(self, other: Variant) -> str | None:
        """Say why this rule can't be played with `other`, if it can't."""

    @hook(hook_checks.variants, merge.join, is_set_up=True)
    def gofish_includes(self) -> Iterable[Variant] | None:
        """List the other house rules that are in force whenever this one is.

        A rule that is also given by name keeps the options that it was given there.
        """

    @hook(hook_checks.names, merge.join, is_set_up=True)
    def gofish_requires(self) -> Iterable[str] | None:
        """List the names, such as `lucky-fish`, of the rules without which this one is refused."""

    @hook(hook_checks.reason, ONE_AT_A_TIME, is_set_up=True, may_be_silent=True)
    def gofish_refuse_rules(self, rules: Rules) -> str | None:
        """Say why this rule or its options don't fit the finished `rules`, if they don't."""

    @hook(hook_checks.assumptions, merge.join, is_set_up=True)
    def gofish_unproven(self) -> Iterable[Literal["asks", "refusals", "hand-overs"]] | None:
        """List the card-counting assumptions that this rule makes false.

        `asks`: an asker holds the rank, and doesn't hold every copy of an exact card.
        `refusals`: a player who refuses has none.
        `hand-overs`: a player who hands over a rank keeps none of it.
        """

    @hook(hook_checks.number(2, MAX_PLAYERS), ONE_RULE, is_set_up=True, line="rules.max-players")
    def gofish_max_players(self) -> int | None:
        """How many can play? The standard is 6, and the most is 32."""

    @hook(hook_checks.deck, ONE_RULE, is_set_up=True, line="rules.deck")
    def gofish_deck(self) -> Iterable[Card] | None:
        """Which cards make the deck? Ranks and suits sort in the order they first appear.

        Returns:
            Up to 2,000 cards. A card may be listed several times.
        """

    @hook(hook_checks.deck, merge.join, is_set_up=True, line="")
    def gofish_extra_cards(self) -> Iterable[Card] | None:
        """Which cards are added to the deck?"""

    @hook(hook_checks.deck, merge.join, is_set_up=True, line="")
    def gofish_wild_cards(self) -> Iterable[Card] | None:
        """Which wild cards are added to the deck? They need a rank of their own.

        They can't be asked for, they make no book alone, and a hand with nothing else counts as
        empty. Say which books they do make in `gofish_mixed_books`.
        """

    @hook(hook_checks.per_seat, ONE_RULE, is_set_up=True, line="")
    def gofish_teams(self, players: int) -> Iterable[int] | None:
        """Which team is each seat in? Seats with one number share their score and their win.

        Returns:
            A number for each seat.
        """

    @hook(hook_checks.per_seat, ONE_RULE, is_set_up=True, line="rules.deal")
    def gofish_deal(self, players: int, deck_size: int) -> Iterable[int] | None:
        """How many cards is each seat dealt? Return a number for each seat."""

    @hook(hook_checks.reason, ONE_AT_A_TIME, may_be_silent=True)
    def gofish_refuse_deal(self, hand_sizes: tuple[int, ...], pond_size: int) -> str | None:
        """Say why a game can't start from this deal or position, if it can't.

        Args:
            hand_sizes: How many cards each seat would hold.
            pond_size: How many cards the pond would have.
        """

    # Books

    @hook(hook_checks.name, ONE_RULE, is_set_up=True, line="")
    def gofish_group(self, card: Card) -> str | None:
        """Which group does this card make books with? The standard group is its rank."""

    @hook(hook_checks.number(1, MAX_DECK), ONE_RULE, is_set_up=True, line="rules.book-size")
    def gofish_book_size(self, group: str) -> int | None:
        """How many cards make a book? The standard is how many different cards the group has.

        If it doesn't divide the group, the game ends when no more books can be made.

        Args:
            group: A rank such as `"7"`, or a name from `gofish_group`. It is always text.
        """

    @hook(hook_checks.books, merge.unite, steps=(LAYING,), line="")
    def gofish_mixed_books(
        self, rules: Rules, cards: tuple[Card, ...]
    ) -> Mapping[str, Iterable[Card]] | None:
        """Which books that span groups do these cards hold? Return each one's cards by its name.

        It is asked of each hand, once its ordinary books are down. The first book is laid, and
        then it is asked again. A name that is a group scores as that group, and any other scores
        1. It is also asked of all the cards still in play, since the game ends when they hold no
        book of either kind.

        Args:
            cards: Some cards, in deck order.
        """

    @hook(hook_checks.yes_or_no, merge.any_true, is_set_up=True, steps=(LAYING,))
    def gofish_removes_leftovers(self) -> bool | None:
        """Does a card go out of play once too few of its group remain to make a book?

        It goes face up, from whichever hand holds or draws it. The standard is that it stays.
        """

    @hook(hook_checks.yes_or_no, merge.none_false, steps=(LAYING,), line="rules.lays-book")
    def gofish_lays_book(self, table: Table, seat: int, cards: tuple[Card, ...]) -> bool | None:
        """Does the book `cards` go down now? If not, it is asked again after every change."""

    # Legal actions. These see one seat's view. While a turn's actions are being listed, its
    # `legal_actions` are still empty.

    @hook(hook_checks.targets, ONE_RULE, steps=(LISTING,), line="rules.targets")
    def gofish_targets(self, view: View) -> Iterable[Target] | None:
        """Whom may this seat ask? Return a list of other seats, or `[EVERYONE]`."""

    @hook(hook_checks.wants, ONE_RULE, steps=(LISTING,), line="rules.wants")
    def gofish_wants(self, view: View) -> Iterable[str | Card] | None:
        """What may this seat ask for? List ranks as text, and exact cards as `Card`."""

    @hook(hook_checks.actions, merge.join, steps=(LISTING,), line="")
    def gofish_actions(self, view: View) -> Iterable[Action] | None:
        """Which of this rule's own actions may the seat take on its turn?"""

    @hook(hook_checks.actions, merge.join, line="")
    def gofish_interrupts(self, view: View) -> Iterable[Action] | None:
        """Which of this rule's own actions may the seat take unprompted, in or out of turn?

        They are listed in `view.interrupts`. An open decision stays open through one.
        """

    @hook(hook_checks.yes_or_no, merge.none_false)
    def gofish_may_leave(self, view: View) -> bool | None:
        """May this seat leave the game now? The standard is yes."""

    @hook(hook_checks.actions, ONE_AT_A_TIME)
    def gofish_choices(self, view: View, decision: Decision) -> Iterable[Action] | None:
        """Which of that seat's actions answer this decision? With none, it is dropped."""

    @hook(
        hook_checks.instance(IllegalAction, "an IllegalAction, or None"),
        ONE_AT_A_TIME,
        steps=(LISTING,),
    )
    def gofish_objection(self, view: View, action: Action) -> IllegalAction | None:
        """Return the error that forbids this action, if one does. That takes it off the legal list.

        It also explains the refusal of an action that was never on the list. A rule must not
        object to an action that it offers itself.

        Args:
            action: An ask, or an action of any rule. It is never a `Leave`.
        """

    # Playing

    @hook(hook_checks.nothing, ONE_AT_A_TIME)
    def gofish_perform(self, table: Table, action: Action) -> None:
        """Carry out one of this rule's own actions.

        The turn stays where it is, unless this calls `table.pass_turn` or `table.conclude`.
        """

    @hook(hook_checks.nothing, ONE_RULE, line="rules.answer")
    def gofish_answer(self, table: Table, ask: Ask) -> None:
        """Get an ask answered, in place of the standard `table.answer` and `table.conclude`.

        Call `table.conclude`, here or after a decision. Without it nobody fishes, the turn stays
        where it is, and every rule about those things, such as `lucky-fish`, is switched off.
        """

    @hook(hook_checks.hand_over, ONE_RULE, line="rules.hand-over")
    def gofish_hand_over(
        self, table: Table, ask: Ask, cards: tuple[Card, ...]
    ) -> Iterable[Card] | None:
        """Which of the `cards` that match the ask does an asked player hand over? At least one."""

    @hook(hook_checks.yes_or_no, ONE_RULE, line="rules.again-after-hit")
    def gofish_again_after_hit(self, table: Table, ask: Ask) -> bool | None:
        """Does the asker keep the turn after getting cards? The standard is yes."""

    @hook(hook_checks.catch, ONE_RULE, line="rules.fish")
    def gofish_fish(self, table: Table, ask: Ask) -> None:
        """Draw for an ask that missed, in place of `table.draw(ask.player)`.

        Whatever the asker gains here is their catch.
        """

    @hook(hook_checks.yes_or_no, ONE_RULE)
    def gofish_shows_catch(self, ask: Ask, card: Card) -> bool | None:
        """Is this fished card shown to everyone? The standard is no."""

    @hook(hook_checks.yes_or_no, ONE_RULE, line="rules.again-after-miss")
    def gofish_again_after_miss(
        self, table: Table, ask: Ask, drawn: tuple[Card, ...]
    ) -> bool | None:
        """Does the asker keep the turn after fishing? The standard is no.

        Args:
            drawn: What the asker fished, if anything.
        """

    @hook(hook_checks.seat, ONE_RULE, line="rules.next-player")
    def gofish_next_player(self, table: Table, ask: Ask) -> int | None:
        """Who moves when this ask ends the turn? The standard is the next seat.

        Returns:
            A seat. If that player has left, the next one moves.
        """

    @hook(hook_checks.number(0, 2**53), ONE_RULE, line="rules.refill-size")
    def gofish_refill_size(self, table: Table, seat: int) -> int | None:
        """How many cards does an empty hand draw? The standard is 1. With 0, the seat sits out."""

    @hook(hook_checks.yes_or_no, merge.any_true)
    def gofish_refills_now(self, table: Table, seat: int) -> bool | None:
        """Does this empty hand refill at once, out of turn? The standard is that it waits."""

    @hook(hook_checks.nothing, merge.call_all)
    def gofish_leave(self, table: Table, seat: int) -> None:
        """Move the cards of a seat that has just left. Any that it keeps go into the pond."""

    @hook(hook_checks.seats, ONE_RULE)
    def gofish_witnesses(self, table: Table, event: Moved) -> Iterable[int] | None:
        """Which seats see the faces in this deal, draw, hand-over or put-back?

        A seat that gains or loses the cards always does. The standard is that hand-overs are
        face up and the rest face down. Spectators see the faces if every seat is named.

        Args:
            event: The move, with its cards.
        """

    @hook(hook_checks.nothing, merge.call_all)
    def gofish_react(self, table: Table, event: Event) -> None:
        """React to an event, with every card face up, once books are laid. `Ended` isn't passed."""

    # Ending

    @hook(hook_checks.ending, ONE_AT_A_TIME, line="rules.ending")
    def gofish_ending(self, table: Table) -> bool | Iterable[int] | None:
        """Is the game over? Return `True`, or the winning seats.

        Returns:
            `True` to let the scores decide, or the winning seats. Otherwise play goes on. A seat
            that has left doesn't count.
        """

    @hook(hook_checks.nothing, merge.call_all, line="")
    def gofish_before_end(self, table: Table) -> None:
        """Hold the end back by calling `table.decide`, or do nothing to let the game end.

        It is asked again once those decisions are taken. A rule that implements this hook also
        has its open decisions taken before the end. Those of other rules are dropped.
        """

    @hook(hook_checks.number(), ONE_RULE, is_set_up=True, line="rules.book-value")
    def gofish_book_value(self, group: str) -> int | None:
        """What does a book of this group score? The standard is 1.

        Args:
            group: A rank such as `"7"`, or a name from `gofish_group`. It is always text.
        """

    @hook(hook_checks.number(), merge.add, line="", forbidden=_VERBS_OF_PLAY)
    def gofish_bonus(self, table: Table, seat: int) -> int | None:
        """How many points does this seat have besides its books? They may be negative."""

    @hook(hook_checks.seats, ONE_RULE, line="rules.winners", forbidden=("decide",))
    def gofish_winners(self, table: Table) -> Iterable[int] | None:
        """Who has won, when no ending named them? The standard is all with the top score.

        Returns:
            Some seats, whose partners win too, or `[]` if nobody wins. Pass over `table.left`: if
            only those are named, everyone else shares the win.
        """

    @hook(hook_checks.tied, ONE_AT_A_TIME, line="rules.tie-break", forbidden=("decide",))
    def gofish_tie_break(self, table: Table, seats: tuple[int, ...]) -> Iterable[int] | None:
        """Which of these tied `seats` win? It is asked however they came to be the winners.

        Returns:
            Some of `seats`. An empty list leaves the tie as it is.
        """

    # Words and advice. These never change a game.

    @hook(hook_checks.texts, ONE_AT_A_TIME)
    def gofish_lines(self) -> Mapping[str, str] | None:
        """Replace standard lines of the rules text. Name each by its hook, and use "" to drop it.

        The line of a hook that the rule implements is dropped without this.
        """

    @hook(hook_checks.texts, merge.unite, may_be_silent=True)
    def gofish_words(self, language: str) -> Mapping[str, str] | None:
        """Return this rule's own table of words for a `language`, such as `de`."""

    @hook(hook_checks.ratings, merge.add_by_key)
    def gofish_advice(self, view: View) -> Mapping[Action, float] | None:
        """How good are this seat's actions? Rate any of them, from -1 (bad) to 1 (good).

        The view has its `legal_actions`. An action that no rule rates counts as 0. The listener
        and the expert take a best-rated action, and use their own judgement among equals.
        """

    @hook(hook_checks.rewards, merge.average_by_key)
    def gofish_rewards(self, view: View) -> Mapping[Literal["book", "card"], float] | None:
        """What does this seat gain by laying a `book`, and by taking a `card` from another hand?

        The standard is 1 and 0. A rule that changes who wins should implement this, and return
        `{}` if collecting books is still the way to win. Otherwise the bots can't tell what to
        aim for, and go mostly by the chance of a hit.
        """


HOOKS = MappingProxyType(
    {name: method for name, method in vars(Hooks).items() if name.startswith("gofish_")}
)
