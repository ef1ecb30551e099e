"""What an attentive player remembers of the asks, without counting cards."""

from gofish_rules import EVERYONE, Ask, Event, View, events

Want = tuple[str, str | None]

PATIENCE = 12
"""The game counts as stalled after this many asks per seat without a book or a draw."""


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
        self._asker_holds_rank = "asks" not in view.rules.unproven
        self._hears_all_handed_over = "hand-overs" not in view.rules.unproven
        for event in news:
            self._hear(event)

    def promise(self, ask: Ask, span: int | None = None) -> int:
        """Return 1 for a known hit, -1 for a known miss, or else 0, from the last `span` asks."""
        assert self._view is not None
        oldest = 0 if span is None else max(0, self.asks - span)
        if isinstance(ask.target, int):
            seats = [ask.target]
        else:
            sizes = self._view.hand_sizes
            seats = [seat for seat, size in enumerate(sizes) if size and seat != ask.player]
        promise = -1
        for seat in seats:
            if self._lacks[seat].get((ask.rank, ask.suit), 0) <= oldest:
                if self._holds[seat].get(ask.rank, 0) > oldest:
                    return 1
                promise = 0
        return promise

    def least_refused(self, asks: list[Ask]) -> list[Ask]:
        """Leave out asks that keep failing, once a player has put cards back in the pond.

        In the standard game, asking again after each draw is good play. If drawn cards may go
        back, the same ask may miss for ever.
        """
        if not self._doubts_draws or not asks:
            return asks
        refusals = [0 if self.promise(ask) == 1 else self._times_refused(ask) for ask in asks]
        fewest = min(refusals)
        return [ask for ask, count in zip(asks, refusals, strict=True) if count == fewest]

    def ranks_heard(self, seat: int) -> int:
        """Return how many different ranks a seat is known to hold."""
        return len(self._holds[seat])

    def times_running(self, ask: Ask) -> int:
        """Return how many of the asker's latest asks in a row were for this ask's rank."""
        return self._run[ask.player] if self.last_ask.get(ask.player) == ask.rank else 0

    def is_stalled(self) -> bool:
        """Whether there have been many asks with no book and no draw."""
        return self.asks_since_book > PATIENCE * len(self.draws)

    def _times_refused(self, ask: Ask) -> int:
        seats = [ask.target] if isinstance(ask.target, int) else range(len(self._refusals))
        want = ask.rank, ask.suit
        return max(self._refusals[seat].get(want, 0) for seat in seats if seat != ask.player)

    def _forget(self, players: int) -> None:
        self.asks = self.asks_since_book = 0
        self.careless: set[int] = set()
        self.last_ask: dict[int, str] = {}
        self.draws = [0] * players
        self.repeats: list[dict[str, int]] = [{} for _ in range(players)]
        self.passed_up: list[dict[str, int]] = [{} for _ in range(players)]
        self._run = [0] * players
        self._doubts_draws = False
        self._left: set[int] = set()
        self._refusals: list[dict[Want, int]] = [{} for _ in range(players)]
        self._holds: list[dict[str, int]] = [{} for _ in range(players)]
        self._lacks: list[dict[Want, int]] = [{} for _ in range(players)]

    def _hear(self, event: Event) -> None:
        if isinstance(event, events.Moved):
            self._moved(event)
        elif isinstance(event, events.Asked):
            self._judge_care(event)
            self._asked(event)
        elif isinstance(event, events.Left):
            self._left.add(event.player)
        elif isinstance(event, events.Refused):
            self._lacks[event.player][event.rank, event.suit] = self.asks
            refusals, want = self._refusals[event.player], (event.rank, event.suit)
            refusals[want] = refusals.get(want, 0) + 1
            if event.suit is None:
                self._loses(event.player, event.rank)

    def _judge_care(self, ask: events.Asked) -> None:
        """Note what an ask shows about how well the asker listens."""
        player, target, rank = ask.player, ask.target, ask.rank
        if len(self.draws) == 2:  # asking everyone is then asking the other
            target = 1 - player
        if isinstance(target, int) and (rank, ask.suit) in self._lacks[target]:
            self.careless.add(player)
        known: set[str] = set()
        for seat, holds in enumerate(self._holds):
            if seat != player:
                if rank in holds and target in (seat, EVERYONE):
                    return  # it was no guess
                known.update(holds)
        if rank in known:
            self.careless.add(player)
        self.passed_up[player].update(dict.fromkeys(known, self.draws[player]))

    def _asked(self, ask: events.Asked) -> None:
        player, rank = ask.player, ask.rank
        self.asks += 1
        self.asks_since_book += 1
        self._run[player] = self._run[player] + 1 if self.last_ask.get(player) == rank else 1
        self.last_ask[player] = rank
        self.repeats[player][rank] = self.repeats[player].get(rank, 0) + 1
        if self._asker_holds_rank:
            self._gains(player, rank, None)
        if ask.suit is not None:
            self._lacks[player][rank, ask.suit] = self.asks

    def _moved(self, event: events.Moved) -> None:
        source, destination = event.source, event.destination
        if destination == "pond" and isinstance(source, int) and source not in self._left:
            self._doubts_draws = True
        if not isinstance(source, int):
            if isinstance(event, events.Drew) and isinstance(destination, int):
                self.draws[destination] += event.count
                self._lacks[destination].clear()
                self.asks_since_book = 0
            elif isinstance(event, events.TookBack) and isinstance(destination, int):
                for card in event.cards:
                    self._gains(destination, card.rank, card.suit)
        elif isinstance(destination, int):
            for card in event.cards:
                self._gains(destination, card.rank, card.suit)
                self._lacks[source][card.rank, card.suit] = self.asks
                if self._hears_all_handed_over:
                    self._lacks[source][card.rank, None] = self.asks
                    self._loses(source, card.rank)
        elif isinstance(event, events.Booked):
            self._loses(source, event.rank)
            self.asks_since_book = 0
        elif event.cards:  # they went out of play, or back to the pond
            for card in event.cards:
                self._loses(source, card.rank)
        else:
            self._holds[source].clear()

    def _gains(self, seat: int, rank: str, suit: str | None) -> None:
        self._holds[seat][rank] = self.asks
        self._refusals[seat].pop((rank, None), None)
        self._lacks[seat].pop((rank, None), None)
        if suit is not None:
            self._lacks[seat].pop((rank, suit), None)

    def _loses(self, seat: int, rank: str) -> None:
        self._holds[seat].pop(rank, None)
        self.repeats[seat].pop(rank, None)
