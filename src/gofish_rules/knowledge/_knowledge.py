"""`Knowledge`: what one seat can work out."""

from gofish_rules import Card, RulesError, View
from gofish_rules._core.view import public_events
from gofish_rules._shipped import is_shipped
from gofish_rules._values.actions import Target
from gofish_rules._values.arguments import checked_index
from gofish_rules._values.errors import safe_repr
from gofish_rules.knowledge._kinds import Kinds
from gofish_rules.knowledge._odds import EXACTLY_NONE, Holding, Odds
from gofish_rules.knowledge._slots import Slots


class Knowledge:
    """What a view proves about every hand, and the chances that it leaves.

    A bound is never false, though it may not be the tightest. Chances assume nothing about how
    anyone plays.

    In each question, `seat` may be `EVERYONE`, for all the hands but the viewer's together. `suit`
    narrows it to one card, in games where asks name a card. A seat, rank or suit that the game
    lacks is a `RulesError`.

    Args:
        view: The view to reason from: a seat's or a spectator's.

    Raises:
        RulesError: If `view` isn't a view.
    """

    _view: View
    _slots: Slots
    _public_slots: Slots  # what everyone knows
    _odds: Odds | None
    _ranks_held: list[str]
    _holdings: dict[tuple[str, str | None], dict[Target, Holding]]

    def __init__(self, view: View) -> None:
        self._start(view)

    def update(self, view: View) -> None:
        """Move on to a later view, reading only the new events.

        Args:
            view: A later view by the same seat. Any other view starts afresh.

        Raises:
            RulesError: If `view` isn't a view.
        """
        news = view.since(self._view) if isinstance(view, View) else None
        if news is None:
            self._start(view)
        elif view is not self._view:
            if self._public_slots is not self._slots:
                self._public_slots.read(public_events(view, view.move - self._view.move))
            self._view, self._odds, self._holdings = view, None, {}
            self._slots.read(news)

    def at_least(self, seat: Target, rank: str, suit: str | None = None) -> int:
        """Return the fewest cards of a rank, or of that rank and `suit`, that a seat can hold."""
        return self._holding(seat, rank, suit).at_least

    def at_most(self, seat: Target, rank: str, suit: str | None = None) -> int:
        """Return the most cards of a rank, or of that rank and `suit`, that a seat can hold."""
        return self._holding(seat, rank, suit).at_most

    def expected(self, seat: Target, rank: str, suit: str | None = None) -> float:
        """Estimate how many cards of a rank, or of that rank and `suit`, a seat holds."""
        return self._holding(seat, rank, suit).expected

    def chance(self, seat: Target, rank: str, suit: str | None = None, *, count: int = 1) -> float:
        """Estimate the chance that a seat holds `count` or more cards of a rank and any `suit`.

        Only a proof makes it exactly 0 or 1.
        """
        return self._holding(seat, rank, suit).chance(count)

    def by_seat(self, rank: str, suit: str | None = None) -> list[tuple[int, int, float]]:
        """Return each seat's `at_least`, `at_most` and `chance`, for a rank and any `suit`.

        That is quicker than asking about each seat.
        """
        mask, answers = self._mask(rank, suit), []
        holdings = (self._odds or self._fit()).holdings(mask, with_everyone=False)
        for seat in range(len(self._view.hand_sizes)):
            if seat in holdings:
                holding = holdings[seat]
                answers.append((holding.at_least, holding.at_most, holding.chance(1)))
            else:
                held = self._held(rank, suit)
                answers.append((held, held, 1.0 if held else 0.0))
        return answers

    def told(self, rank: str) -> int:
        """Count the viewer's cards of a rank that the public events prove; 0 for a spectator."""
        if self._view.seat is None:
            return 0
        mask, hand = self._mask(rank, None), self._public_slots.hands[self._view.seat]
        if not self._kinds.by_card:
            return hand.count(mask)
        return len([slot for slot in hand if slot & mask == slot])

    def _start(self, view: View) -> None:
        if not isinstance(view, View):
            raise RulesError(
                f"Knowledge takes a view, such as state.view(0), not {safe_repr(view)}."
            )
        rules = view.rules
        by_card = bool(rules.implementers("gofish_wants")) or (
            bool(rules.implementers("gofish_group"))
            and any(rules.group(card) != card.rank for card in rules.deck)
        )
        self._view, self._odds, self._holdings = view, None, {}
        self._kinds = Kinds(rules, by_card)
        self._slots = self._public_slots = Slots(view, self._kinds)
        self._slots.read(view.events)
        # Under the shipped rules a seat's only secrets are its draws, which its slots ignore. A
        # plugin may tell it more, so what is public must then be tracked separately.
        if not all(is_shipped(type(variant)) for variant in rules.variants):
            self._public_slots = Slots(view, self._kinds)
            self._public_slots.read(public_events(view, view.move + 1))

    def _holding(self, seat: Target, rank: str, suit: str | None) -> Holding:
        try:
            holdings = self._holdings.get((rank, suit)) or self._work_out(rank, suit)
            return holdings[seat]
        except (KeyError, TypeError):
            self._mask(rank, suit)  # refuses a rank or suit that can't be looked up
            checked_index(seat, len(self._view.hand_sizes), "seats")
            raise

    def _work_out(self, rank: str, suit: str | None) -> dict[Target, Holding]:
        mask, seat = self._mask(rank, suit), self._view.seat
        holdings = self._holdings[rank, suit] = (self._odds or self._fit()).holdings(mask)
        if seat is not None:
            held = self._held(rank, suit)
            holdings[seat] = Holding(held, held, held, 1.0) if held else EXACTLY_NONE
        return holdings

    def _fit(self) -> Odds:
        self._odds = Odds(self._view, self._kinds, self._slots)
        self._ranks_held = [card.rank for card in self._view.hand]
        return self._odds

    def _held(self, rank: str, suit: str | None) -> int:
        if suit is None:
            return self._ranks_held.count(rank)
        return self._view.hand.count(Card(rank, suit))

    def _mask(self, rank: str, suit: str | None) -> int:
        if not isinstance(rank, str) or not (suit is None or isinstance(suit, str)):
            raise RulesError(f"Ranks and suits are text, like '7', not {safe_repr((rank, suit))}.")
        if mask := self._kinds.named(rank, suit):
            return mask
        if suit is not None and not self._kinds.by_card:
            raise RulesError("Asks name no suit under these rules, so suits aren't tracked.")
        raise RulesError(f"This deck has no {safe_repr(rank if suit is None else (rank, suit))}.")
