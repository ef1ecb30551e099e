"""Playing a match's games on the engine."""

import zlib
from contextlib import ExitStack
from typing import TYPE_CHECKING

from gofish_rules import PluginError, State, apply
from gofish_rules._catalog.bots import BotFile
from gofish_rules._core.bot import bot_rng
from gofish_rules._core.deal import numbered_deal
from gofish_rules.arena._bots import Forfeit, IsolatedBot, LocalBot
from gofish_rules.arena._plan import Plan
from gofish_rules.arena._seating import Order
from gofish_rules.arena._tally import Batch, Fault, whole_win

if TYPE_CHECKING:
    from gofish_rules.arena._kernel import KernelBackend


def backend_for(plan: Plan) -> "EngineBackend | KernelBackend":
    """Return what plays a plan's games: the engine, or the compiled kernel."""
    if not plan.fast:
        return EngineBackend(plan)
    from gofish_rules import fast  # noqa: F401 (first, to say which extra is missing)
    from gofish_rules.arena._kernel import kernel_backend_for

    return kernel_backend_for(plan)


class EngineBackend(ExitStack):
    """Plays any bots under any rules. Their processes last until the end of its `with` block."""

    deals_at_once = 25
    uses_threads = False

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan
        self._bots: dict[tuple[int, int], LocalBot | IsolatedBot] = {}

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
        batch = Batch(deals, wins, books, moves=[0] * len(deals), first_seat=[0] * len(deals))
        for index, number in enumerate(deals):
            start = numbered_deal(plan.rules, players, plan.seed, number)
            for game, seated in enumerate(plan.seating.of_deal(number), number * players):
                state, fault = self.play_game(start, game, seated)
                points = _points(plan, state, seated, fault)
                for bot, won in zip(seated, points, strict=True):
                    wins[bot][index] += won
                for book in state.books:
                    books[seated[book.owner]][index] += 1
                batch.moves[index] += state.move
                batch.first_seat[index] += points[0]
                batch.ties += 0 < max(points) < whole_win(players)
                batch.no_winner += state.is_over and not state.winners
                batch.checksums.append(_checksum(state))
                if fault:
                    batch.faults.append(fault)
                    batch.unfinished += fault.culprit is None
                if plan.wants_rows:
                    batch.rows += plan.rows(game, seated, state.scores, points, state.move, fault)
        return batch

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
                    bots[seat].new_game(bot_rng(plan.seed, f"bot {game} {seat}", words=2))
                state = apply(state, bots[seat].choose(state.view(seat)))
            except Forfeit as lost:
                return state, Fault(game, seated[seat], lost.reason, state.actions, lost.traceback)
        return state, None

    def _bot(self, index: int, rotation: int) -> LocalBot | IsolatedBot:
        """Return a bot. Each rotation of the seats has its own, so none sees a deal twice."""
        plan, factory = self.plan, self.plan.bots[index]
        if (index, rotation) not in self._bots:
            self._bots[index, rotation] = (
                self.enter_context(IsolatedBot(factory, plan.rules, plan.time_limit))
                if plan.is_isolated
                else LocalBot(factory)
            )
        return self._bots[index, rotation]


def _checksum(state: State) -> int:
    return zlib.crc32(ascii((state.actions, state.scores)).encode())


def _points(plan: Plan, state: State, seated: Order, fault: Fault | None) -> list[int]:
    """Return each seat's points: the winning teams split a win, and partners get the same."""
    seats, winners = range(len(seated)), set(state.winners)
    if fault and fault.culprit is not None:  # the other teams that are still playing have won
        teams = state.view(None).teams
        at_fault = [s for s in seats if seated[s] == fault.culprit or plan.bots[seated[s]].problem]
        losing = {teams[seat] for seat in at_fault}
        winners = {seat for seat in seats if teams[seat] not in losing and seat not in state.left}
    winning = [team for team in plan.seating.teams if winners.intersection(team)]
    shares = {seat: whole_win(len(seats)) // len(winning) for team in winning for seat in team}
    return [shares.get(seat, 0) for seat in seats]
