"""A table at which seat 0 types, for the tests of the parser."""

from functools import cached_property

import gofish_rules as gf
from gofish_rules import text


class Table:
    """Players with these hands. The rest of the deck is in the pond."""

    def __init__(self, names, hands, rules=(), language="en", **options):
        self.names, self.hands, self.rules = names, hands, rules
        self.language, self.options = language, options

    @cached_property
    def view(self):
        rules = gf.house_rules(*self.rules)
        unused = list(rules.deck)
        piles = [hand.split() if isinstance(hand, str) else hand for hand in self.hands]
        exact = {name for pile in piles for name in pile}
        hands = []
        for pile in piles:
            hands.append([])
            for name in pile:
                fitting = [card for card in unused if str(card) == name]
                fitting += [card for card in unused if card.rank == name and str(card) not in exact]
                hands[-1].append(fitting[0])
                unused.remove(fitting[0])
        return gf.position(hands, unused, rules=rules).view(0)

    @cached_property
    def narrator(self):
        return text.Narrator(self.view, self.names, text.language(self.language), **self.options)

    def read(self, line):
        """Return (target, rank) or (target, rank, suit), or None if the line is refused."""
        try:
            action = self.narrator.parse(line, self.view)
        except gf.IllegalAction:
            return None
        if not isinstance(action, gf.Ask):
            return action
        return (action.target, action.rank, action.suit)[: 3 if action.suit else 2]

    def misread(self, lines, reading):
        """Return the lines, given one a row, whose reading isn't this one."""
        rows = [row.strip() for row in lines.strip().splitlines()]
        return {row: self.read(row) for row in rows if self.read(row) != reading}
