"""Playing a match's games on the engine."""

import zlib
from contextlib import ExitStack
from random import Random

from gofish_rules._catalog.bots import BotFile
from gofish_rules._core import chance
from gofish_rules._core.deal import numbered_deal
from gofish_rules._core.move import apply
from gofish_rules._core.state import State
from gofish_rules._values.errors import PluginError
from gofish_rules.arena._bots import Forfeit, IsolatedBot, LocalBot
from gofish_rules.arena._plan import Plan
from gofish_rules.arena._seating import Order
from gofish_rules.arena._tally import Batch, Fault, Row, whole_win


def bot_rng(seed: str, game: int, seat: int) -> Random:
    """Return a bot's generator. Its state comes from a one-way hash, so it hides the seed."""
    high, low = chance.numbers(seed, f"bot {game} {seat}", 2)
    return Random(high << 64 | low)


class EngineBackend:
    """Plays any bots under any rules, and keeps the bots' processes from one game to the next."""

    deals_at_once = 25
    uses_threads = False

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._bots: dict[tuple[int, int], LocalBot | IsolatedBot] = {}

    def close(self, seconds: float) -> None:
        """Give each bot's process some seconds to end."""
        with ExitStack() as stack:
            for bot in self._bots.values():
                if isinstance(bot, IsolatedBot):
                    stack.callback(bot.close, seconds)

    def load_bots(self) -> None:
        """Load the bots now, so that a missing import is an error and forfeits no game."""
        for index, factory in enumerate(self.plan.bots):
            if factory.problem:
                continue
            if isinstance(bot := self._bot(index, 0), IsolatedBot):
                try:
                    bot.start()
                except Forfeit as error:
                    problem = f"A process can't start {factory.name!r}: {error.reason}"
                    raise PluginError(problem) from None
            elif isinstance(factory.factory, BotFile):
                factory.factory.load()

    def game(self, number: int) -> tuple[State, int | None]:
        """Play one game again, and return its last state and its checksum."""
        plan, players = self.plan, len(self.plan.bots)
        start = numbered_deal(plan.rules, players, plan.seed, number // players)
        state, _ = self.play_game(start, number, plan.seating.of_game(number))
        return state, _checksum(state)

    def play_deals(self, deals: range) -> Batch:
        """Play each deal once for each seat, and add up the results."""
        plan, players = self.plan, len(self.plan.bots)
        wins = [[0] * len(deals) for _ in plan.bots]
        books = [[0] * len(deals) for _ in plan.bots]
        moves, first_seat = [0] * len(deals), [0] * len(deals)
        faults: list[Fault] = []
        rows: list[Row] = []
        checksums, ties, no_winner = [], 0, 0
        for index, number in enumerate(deals):
            start = numbered_deal(plan.rules, players, plan.seed, number)
            for game, seated in enumerate(plan.seating.of_deal(number), number * players):
                state, fault = self.play_game(start, game, seated)
                points = _points(plan, _winners(plan, state, seated, fault))
                for bot, won in zip(seated, points, strict=True):
                    wins[bot][index] += won
                for book in state.books:
                    books[seated[book.owner]][index] += 1
                first_seat[index] += points[0]
                ties += 0 < max(points) < whole_win(players)
                no_winner += state.is_over and not state.winners
                moves[index] += state.move
                checksums.append(_checksum(state))
                if fault:
                    faults.append(fault)
                if plan.wants_rows:
                    rows += plan.rows(game, [*seated], [*state.scores], points, state.move, fault)
        unfinished = sum(fault.culprit is None for fault in faults)
        return Batch(
            wins, books, moves, first_seat, ties, unfinished, no_winner, faults, rows, checksums
        )

    def play_game(self, state: State, game: int, seated: Order) -> tuple[State, Fault | None]:
        """Play from a deal to the end, the move cap or a forfeit."""
        plan = self.plan
        for index in seated:
            if plan.bots[index].problem:
                return state, Fault(game, index, f"it can't play. {plan.bots[index].problem}")
        bots: dict[int, LocalBot | IsolatedBot] = {}
        while (seat := state.to_act) is not None:
            if state.move >= plan.max_moves:
                return state, plan.capped(game)
            try:
                if seat not in bots:
                    bots[seat] = self._bot(seated[seat], game % len(seated))
                    bots[seat].new_game(bot_rng(plan.seed, game, seat))
                state = apply(state, bots[seat].choose(state.view(seat)))
            except Forfeit as lost:
                return state, Fault(game, seated[seat], lost.reason, state.actions, lost.traceback)
        return state, None

    def _bot(self, index: int, rotation: int) -> LocalBot | IsolatedBot:
        """Each game of a deal has its own processes, so that none of them meets the deal twice."""
        if (index, rotation) not in self._bots:
            plan, factory = self.plan, self.plan.bots[index]
            if plan.is_isolated:
                self._bots[index, rotation] = IsolatedBot(factory, plan.rules, plan.time_limit)
            else:
                self._bots[index, rotation] = LocalBot(factory)
        return self._bots[index, rotation]


def _checksum(state: State) -> int:
    return zlib.crc32(ascii((state.actions, state.scores)).encode())


def _winners(plan: Plan, state: State, seated: Order, fault: Fault | None) -> list[int]:
    """A forfeited game goes to the other teams still playing, and an unfinished one to nobody."""
    if fault is None or fault.culprit is None:
        return list(state.winners)
    teams = state.view(None).teams
    at_fault = [seat for seat, bot in enumerate(seated) if plan.bots[bot].problem]
    losing = {teams[seat] for seat in (*at_fault, seated.index(fault.culprit))}
    return [
        seat for seat, team in enumerate(teams) if team not in losing and seat not in state.left
    ]


def _points(plan: Plan, winners: list[int]) -> list[int]:
    """Return each seat's points: the winning teams split a win, and partners get the same."""
    players = len(plan.bots)
    points = [0] * players
    winning = [team for team in plan.seating.teams if any(seat in winners for seat in team)]
    for team in winning:
        for seat in team:
            points[seat] = whole_win(players) // len(winning)
    return points
