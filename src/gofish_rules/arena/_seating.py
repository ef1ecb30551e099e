"""Who sits where in each game of a match.

Game `g` is played on deal `g // players`. Each deal has an order of the bots, and its games turn
that order round the table, so that each bot has each seat once. The order changes from deal to
deal, so that each bot follows each other equally often.
"""

from collections.abc import Iterable
from itertools import permutations

from gofish_rules import Rules
from gofish_rules._core import chance
from gofish_rules._core.deal import numbered_deal

Order = tuple[int, ...]
"""The bots, each by its place in the match's list."""

_MOST_IN_A_CYCLE = 6  # players. They have 120 orders, and seven have 720.


class Seating:
    """The seats of a match's games.

    Attributes:
        teams: The bots that win together, which are those that would be partners if they sat as
            listed. Each bot is alone if there are no teams, or if teams differ in size, since
            partners can't then stay together and also take each seat.
        cycle: Every order, shuffled by the seed. The deals go through it again and again. It is
            empty at a big table, where each deal's order is drawn at random.
    """

    def __init__(self, rules: Rules, players: int, seed: str) -> None:
        members: dict[int, list[int]] = {}
        for seat, team in enumerate(numbered_deal(rules, players, seed, 0).view(None).teams):
            members.setdefault(team, []).append(seat)
        teams = tuple(tuple(seats) for seats in members.values())
        if len({len(team) for team in teams}) > 1:
            teams = tuple((seat,) for seat in range(players))
        self.teams, self._seed = teams, seed
        self.cycle: tuple[Order, ...] = ()
        if players <= _MOST_IN_A_CYCLE:
            orders = {_order(teams, (0, *others)) for others in permutations(range(1, players))}
            self.cycle = chance.shuffled(sorted(orders), seed, "seating")

    def of_deal(self, number: int) -> list[Order]:
        """Return the bot in each seat, for each game of a deal."""
        # Turning the bots along these seats keeps partners together.
        seats = _one_from_each(self.teams)
        players = len(seats)
        if self.cycle:
            order = self.cycle[number % len(self.cycle)]
        else:
            others = chance.shuffled(range(1, players), self._seed, f"seating {number}")
            order = _order(self.teams, (0, *others))
        places = [seats.index(seat) for seat in range(players)]
        return [
            tuple([order[(place + turn) % players] for place in places]) for turn in range(players)
        ]

    def of_game(self, number: int) -> Order:
        """Return the bot in each seat of one game."""
        dealt, turn = divmod(number, sum(map(len, self.teams)))
        return self.of_deal(dealt)[turn]


def _order(teams: tuple[tuple[int, ...], ...], queue: Order) -> Order:
    """Sort the teams and their members by place in the queue, and interleave the teams."""
    queued = [sorted(team, key=queue.index) for team in teams]
    queued.sort(key=lambda team: queue.index(team[0]))
    return _one_from_each(queued)


def _one_from_each(teams: Iterable[Iterable[int]]) -> Order:
    """List the first of each team, then the second of each, and so on."""
    return tuple(member for members in zip(*teams, strict=True) for member in members)
