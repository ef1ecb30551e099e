"""`Knowledge`: what one seat can work out."""

from gofish_rules._core.view import View
from gofish_rules._values.actions import EVERYONE, Target
from gofish_rules._values.errors import RulesError, safe_repr
from gofish_rules._values.plain import is_whole
from gofish_rules.knowledge._kinds import Kinds
from gofish_rules.knowledge._odds import Holding, Odds
from gofish_rules.knowledge._slots import Slots


class Knowledge:
    """What a view proves about every hand, and the chances that it leaves.

    A bound is never false, though it may not be the tightest. Chances assume nothing about how
    anyone plays. In each question `seat` may be `EVERYONE`, for all the other hands together,
    and a `suit` narrows it to one card, in games where asks name a card.
    """

    _view: View
    _slots: Slots
    _odds: Odds | None
    _answers: dict[tuple[Target, str, str | None], Holding]

    def __init__(self, view: View) -> None:
        self._start(view)

    def update(self, view: View) -> None:
        """Move on to a later view, reading only the new events. Any other view starts afresh."""
        news = view.since(self._view) if isinstance(view, View) else None
        if news is None:
            self._start(view)
        else:
            self._view, self._odds, self._answers = view, None, {}
            self._slots.read(news)

    def at_least(self, seat: Target, rank: str, suit: str | None = None) -> int:
        """Return how many cards of the rank that seat is proved to hold."""
        return self._holding(seat, rank, suit).at_least

    def at_most(self, seat: Target, rank: str, suit: str | None = None) -> int:
        """Return the most cards of the rank that seat can hold."""
        return self._holding(seat, rank, suit).at_most

    def expected(self, seat: Target, rank: str, suit: str | None = None) -> float:
        """Return how many cards of the rank that seat holds on average."""
        return self._holding(seat, rank, suit).expected

    def chance(self, seat: Target, rank: str, suit: str | None = None, *, count: int = 1) -> float:
        """Return the chance that the seat holds `count` or more. Only a proof gives 0 or 1."""
        return self._holding(seat, rank, suit).chance(count)

    def told(self, rank: str) -> int:
        """Return how many of the viewer's own cards of the rank the table has learnt of."""
        if self._view.seat is None:
            return 0
        mask = self._mask(rank, None)
        return sum([not slot & ~mask for slot in self._slots.hands[self._view.seat]])

    def _start(self, view: View) -> None:
        if not isinstance(view, View):
            raise RulesError(
                f"Knowledge takes a view, such as state.view(0), not {safe_repr(view)}."
            )
        rules = view.rules
        by_card = bool(rules.implementers("gofish_wants")) or any(
            rules.group(card) != card.rank for card in rules.deck
        )
        self._view = view
        self._kinds = Kinds(rules, by_card)
        self._slots = Slots(view, self._kinds)
        self._slots.read(view.events)
        self._odds, self._answers = None, {}

    def _mask(self, rank: str, suit: str | None) -> int:
        if suit is not None and not self._kinds.by_card:
            raise RulesError("Asks name no suit under these rules, so suits aren't tracked.")
        if not isinstance(rank, str) or not isinstance(suit, str | None):
            raise RulesError(f"Ranks and suits are text, like '7', not {safe_repr((rank, suit))}.")
        if not (mask := self._kinds.asked(rank, suit)):
            raise RulesError(
                f"This deck has no {safe_repr(rank if suit is None else (rank, suit))}."
            )
        return mask

    def _holding(self, seat: Target, rank: str, suit: str | None) -> Holding:
        question = seat, rank, suit
        try:
            known = self._answers.get(question)
        except TypeError:  # it can't be hashed, and will be refused
            known = None
        return known or self._answers.setdefault(question, self._work_out(seat, rank, suit))

    def _work_out(self, seat: Target, rank: str, suit: str | None) -> Holding:
        view, mask = self._view, self._mask(rank, suit)
        if seat != EVERYONE and not (is_whole(seat) and 0 <= seat < len(view.hand_sizes)):
            raise RulesError(
                f"The seats are 0 to {len(view.hand_sizes) - 1}, not {safe_repr(seat)}."
            )
        if seat == view.seat:
            held = sum(card.rank == rank and suit in (None, card.suit) for card in view.hand)
            return Holding(held, held, held, held, 0, 1.0)
        if self._odds is None:
            self._odds = Odds(view, self._kinds, self._slots)
        return self._odds.holdings(mask)[-1 if isinstance(seat, str) else seat]
