"""Views as arrays, and asks as numbers. Seats are counted from the agent's own, to its left."""

from collections import Counter
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from gofish_rules import EVERYONE, Action, Ask, Rules, RulesError, View, events
from gofish_rules.knowledge import Knowledge


class Encoding:
    """The layout of observations and actions, for one set of rules and size of table."""

    def __init__(self, rules: Rules, players: int) -> None:
        for cls in rules.types:
            if issubclass(cls, Action):
                raise RulesError(
                    f"The environment has only asks, and {str(rules)!r} adds an action."
                )
        self.players = players
        self.wants: list[tuple[str, str | None]] = [(rank, None) for rank in rules.ranks]
        if rules.implementers("gofish_wants"):
            self.wants += [(card.rank, card.suit) for card in dict.fromkeys(rules.deck)]
        self._rows = {want: row for row, want in enumerate(self.wants)}
        self.actions = players * len(self.wants)
        self.size = 4 * self.actions + 4 * players + 1
        most = max(abs(rules.book_value(rules.group(card))) for card in rules.deck)
        self.limit = float(len(rules.deck) * max(1, most))

    def number(self, ask: Ask) -> int:
        offset = 0 if ask.target == EVERYONE else (ask.target - ask.player) % self.players
        return offset * len(self.wants) + self._rows[ask.rank, ask.suit]

    def ask(self, seat: int, number: int) -> Ask:
        offset, row = divmod(number, len(self.wants))
        return Ask(seat, (seat + offset) % self.players if offset else EVERYONE, *self.wants[row])

    def mask(self, view: View) -> NDArray[np.int8]:
        mask = np.zeros(self.actions, np.int8)
        mask[[self.number(ask) for ask in view.legal_actions if isinstance(ask, Ask)]] = 1
        return mask


class Observer:
    """One seat's observations. It reads that seat's views, and nothing else."""

    def __init__(self, encoding: Encoding, seat: int, view: View) -> None:
        self._encoding, self._seat, self._view = encoding, seat, view
        self._knowledge = Knowledge(view)
        self._last_ask: dict[int, tuple[str, str | None]] = {}

    def observe(self, view: View) -> NDArray[np.float32]:
        encoding, know, me = self._encoding, self._knowledge, self._seat
        for event in view.since(self._view) or ():
            if isinstance(event, events.Asked):
                self._last_ask[event.player] = event.rank, event.suit
        self._view = view
        know.update(view)
        seats = [(me + offset) % encoding.players for offset in range(encoding.players)]
        gone: Counter[tuple[str, str | None]] = Counter()
        for card in chain(view.out_of_play, *(book.cards for book in view.books)):
            gone.update([(card.rank, None), (card.rank, card.suit)])

        values: list[float] = []
        for seat in seats:
            for want in encoding.wants:
                if seat == me:
                    values += know.at_least(me, *want), know.told(want[0]), gone[want]
                else:
                    values += know.at_least(seat, *want), know.at_most(seat, *want)
                    values.append(know.chance(seat, *want))
                values.append(self._last_ask.get(seat) == want)
        for seat in seats:
            is_partner = view.teams[seat] == view.teams[me]
            values += view.hand_sizes[seat], view.scores[seat], is_partner, seat == view.to_act
        values.append(view.pond_size)
        return np.array(values, np.float32).clip(-encoding.limit, encoding.limit)
