"""What an attentive player remembers of the asks, without counting cards."""

from collections import defaultdict

from gofish_rules import events
from gofish_rules.plugin import EVERYONE, Ask, Event, View

Want = tuple[str, str | None]

PATIENCE = 12
"""How many asks a seat, with no book and no draw, count as a stall."""


class Memory:
    """Who was heard to hold or lack what. Each fact keeps the number of the ask that taught it.

    Attributes:
        asks: How many asks there have been.
        asks_since_book: How many of those came after the last book or draw.
        last_ask: The rank that each seat asked for last.
        repeats: How often each seat has asked for each rank that it still holds.
        draws: How many cards each seat has drawn.
        careless: The seats that have asked someone known to lack the rank, or on a guess while
            another seat was known to hold it.
        passed_up: Each seat's count of draws when it last asked on a guess, while another seat
            was known to hold the rank. It probably lacked that rank then.
    """

    def __init__(self) -> None:
        self._view: View | None = None
        self._forget(0)

    def update(self, view: View) -> None:
        """Hear what is new since the last view, or everything if this isn't a later one."""
        news = view.since(self._view) if self._view else None
        if news is None:
            self._forget(len(view.hand_sizes))
            news = view.events
        self._view = view
        for event in news:
            self._hear(event, view.rules.unproven)

    def promise(self, ask: Ask, span: int | None = None) -> int:
        """Rate an ask by the last `span` asks: 1 a known holder, -1 known to lack it, else 0."""
        assert self._view is not None
        oldest = 0 if span is None else max(0, self.asks - span)
        sizes = self._view.hand_sizes
        if ask.target == EVERYONE:
            seats = [seat for seat, size in enumerate(sizes) if size and seat != ask.player]
        else:
            seats = [ask.target]
        hopeful = [s for s in seats if self._lacks[s].get((ask.rank, ask.suit), 0) <= oldest]
        if not hopeful:
            return -1
        return int(any(self._holds[seat].get(ask.rank, 0) > oldest for seat in hopeful))

    def ranks_heard(self, seat: int) -> int:
        """Return how many different ranks a seat is known to hold."""
        return len(self._holds[seat])

    def _forget(self, players: int) -> None:
        self.asks = self.asks_since_book = 0
        self.careless: set[int] = set()
        self.last_ask: dict[int, str] = {}
        self.draws = [0] * players
        self.repeats: list[dict[str, int]] = [defaultdict(int) for _ in range(players)]
        self.passed_up: list[dict[str, int]] = [{} for _ in range(players)]
        self._holds: list[dict[str, int]] = [{} for _ in range(players)]
        self._lacks: list[dict[Want, int]] = [{} for _ in range(players)]

    def _hear(self, event: Event, unproven: frozenset[str]) -> None:
        match event:
            case events.Asked(player, target, rank, suit):
                self.asks += 1
                self.asks_since_book += 1
                if target != EVERYONE and (rank, suit) in self._lacks[target]:
                    self.careless.add(player)
                others = [s for s in range(len(self._holds)) if s != player]
                if not any(rank in self._holds[s] for s in others if target in (s, EVERYONE)):
                    for seat in others:
                        if rank in self._holds[seat]:
                            self.careless.add(player)
                        self.passed_up[player] |= dict.fromkeys(
                            self._holds[seat], self.draws[player]
                        )
                self.last_ask[player] = rank
                self.repeats[player][rank] += 1
                self._gains(player, rank, None)
                if suit is not None:
                    self._lacks[player][rank, suit] = self.asks
            case events.Refused(player, rank, suit):
                self._lacks[player][rank, suit] = self.asks
                if suit is None:
                    self._loses(player, rank)
            case events.Gave(int(giver), int(taker), _, cards):
                for card in cards:
                    self._gains(taker, card.rank, card.suit)
                    self._lacks[giver][card.rank, card.suit] = self.asks
                    if "hand-overs" not in unproven:
                        self._lacks[giver][card.rank, None] = self.asks
                        self._loses(giver, card.rank)
            case events.Drew(_, int(seat), count):
                self.draws[seat] += count
                self._lacks[seat].clear()
                self.asks_since_book = 0
            case events.Booked(int(seat), rank=rank):
                self._loses(seat, rank)
                self.asks_since_book = 0

    def _gains(self, seat: int, rank: str, suit: str | None) -> None:
        self._holds[seat][rank] = self.asks
        self._lacks[seat].pop((rank, None), None)
        self._lacks[seat].pop((rank, suit), None)

    def _loses(self, seat: int, rank: str) -> None:
        self._holds[seat].pop(rank, None)
        self.repeats[seat].pop(rank, None)


def worth_weighing(view: View, memory: Memory) -> list[Ask]:
    """Return the legal asks, or none if it is time to play at random.

    A bot can't judge a stranger's action, yet the game may need one to end. Nor can it tell when
    strange rules have misled it. So once play stalls, it tries anything on every third move.
    """
    if memory.asks_since_book > PATIENCE * len(view.hand_sizes) and view.move % 3 == 0:
        return []
    return [action for action in view.legal_actions if isinstance(action, Ask)]
