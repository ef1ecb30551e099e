"""Playing a match's games on the engine."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from random import Random
from typing import Protocol

import attrs

from gofish_rules._core import chance
from gofish_rules._core.move import apply
from gofish_rules._core.state import State
from gofish_rules._core.view import View
from gofish_rules._matches.bot_process import BotProcess
from gofish_rules._matches.deals import deal
from gofish_rules._matches.entrants import BotFile, Entrant
from gofish_rules._matches.forfeits import Forfeit, for_raising, legal_choice
from gofish_rules._matches.plan import Plan
from gofish_rules._matches.seating import Order
from gofish_rules._matches.tally import Batch, Fault, Row, Sums, Tally, whole_win
from gofish_rules._matches.versions import require_versions
from gofish_rules._values.actions import Action, Ask
from gofish_rules._values.errors import PluginError


class Player(Protocol):
    """A way to play a plan's games: the engine, or the compiled kernel."""

    @property
    def plan(self) -> Plan: ...

    @property
    def deals_at_once(self) -> int: ...

    def open(self) -> AbstractContextManager[Callable[[range], Batch]]:
        """Get ready, and give a function that plays runs of deals."""

    def game(self, number: int) -> tuple[State, Fault | None]:
        """Play one game again."""


@attrs.frozen
class OnEngine:
    """Plays any bots under any rules.

    Attributes:
        apart: Whether each bot runs in a process of its own.
        hears_ctrl_c: Whether a `KeyboardInterrupt` is the user's. If not, it is a bot's fault.
        versions: On an executor's worker, the client's `versions_of`.
    """

    plan: Plan
    apart: bool
    hears_ctrl_c: bool = True
    versions: dict[str, str] | None = None
    deals_at_once = 25

    @contextmanager
    def open(self) -> Iterator[Callable[[range], Batch]]:
        with closing(_Referee(self)) as referee:
            referee.load_bots()
            yield referee.play_deals
            referee.finish()

    def game(self, number: int) -> tuple[State, Fault | None]:
        plan, players = self.plan, len(self.plan.bots)
        start = deal(plan.rules, players, plan.seed, number // players)
        with closing(_Referee(self)) as referee:
            return referee.play_game(start, number, plan.seating.of_game(number))


def generator(seed: str, game: int, seat: int) -> Random:
    """Return a bot's generator. Its state comes from a one-way hash, so it hides the seed."""
    high, low = chance.numbers(seed, f"bot {game} {seat}", 2)
    return Random(high << 64 | low)


class _BotHere:
    """Plays one entrant's games in this process, as a `BotProcess` does in another."""

    def __init__(self, entrant: Entrant, hears_ctrl_c: bool) -> None:
        self._entrant, self._hears_ctrl_c = entrant, hears_ctrl_c

    def new_game(self, rng: Random) -> None:
        try:
            self._bot, self._rng = self._entrant.create(), rng
        except BaseException as error:
            raise self._blame(error) from None

    def choose(self, view: View) -> Action:
        try:
            return self._bot.choose(view, self._rng)
        except BaseException as error:
            raise self._blame(error) from None

    def close(self) -> None:
        pass

    def _blame(self, error: BaseException) -> BaseException:
        if isinstance(error, KeyboardInterrupt) and self._hears_ctrl_c:
            return error
        return for_raising(error)


class _Referee:
    """Plays games, and keeps the bots' processes from one to the next."""

    def __init__(self, engine: OnEngine) -> None:
        self._engine, self._plan = engine, engine.plan
        self._bots: dict[tuple[int, int], _BotHere | BotProcess] = {}

    def finish(self) -> None:
        for bot in self._bots.values():
            if isinstance(bot, BotProcess):
                bot.finish()

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()

    def load_bots(self) -> None:
        """Make it an error, and no forfeit, that a process lacks what a bot or a rule needs."""
        engine = self._engine
        is_remote = engine.versions is not None
        for index, entrant in enumerate(self._plan.bots):
            if entrant.problem:
                continue
            bot = self._bot(index, 0)
            if isinstance(bot, _BotHere) and isinstance(entrant.factory, BotFile):
                entrant.factory.load()
            elif isinstance(bot, BotProcess) and (is_remote or entrant.is_shipped):
                try:
                    bot.start()
                except Forfeit as error:
                    problem = f"A process can't start {entrant.name!r}: {error.reason}"
                    raise PluginError(problem) from None
        if engine.versions is not None:
            require_versions(self._plan, engine.versions)

    def play_deals(self, deals: range) -> Batch:
        plan, players = self._plan, len(self._plan.bots)
        wins = [[0] * len(deals) for _ in plan.bots]
        books = [[0] * len(deals) for _ in plan.bots]
        moves = 0
        faults: list[Fault] = []
        rows: list[Row] = []
        for index, number in enumerate(deals):
            start = deal(plan.rules, players, plan.seed, number)
            for game, seated in enumerate(plan.seating.of_deal(number), number * players):
                state, fault = self.play_game(start, game, seated)
                points = _points(plan, _winners(plan, state, seated, fault))
                for bot, won in zip(seated, points, strict=True):
                    wins[bot][index] += won
                for book in state.books:
                    books[seated[book.owner]][index] += 1
                moves += state.move
                if fault:
                    faults.append(fault)
                if plan.wants_rows:
                    rows += plan.rows(game, [*seated], [*state.scores], points, state.move, fault)
        culprits = [fault.culprit for fault in faults]
        team_books = [
            [sum(books[bot][index] for bot in team) for index in range(len(deals))]
            for team in plan.seating.teams
        ]
        tally = Tally(
            tuple(map(Sums.of, wins)),
            tuple(map(Sums.of, books)),
            tuple(map(Sums.of, team_books)),
            tuple(culprits.count(bot) for bot in range(players)),
            deals=len(deals),
            moves=moves,
            unfinished=culprits.count(None),
            faults=tuple(faults),
        )
        return Batch(tally, wins, books, rows)

    def play_game(self, state: State, game: int, seated: Order) -> tuple[State, Fault | None]:
        plan = self._plan
        for index in seated:
            if plan.bots[index].problem:
                return state, Fault(game, index, f"it can't play. {plan.bots[index].problem}")
        bots: dict[int, _BotHere | BotProcess] = {}
        while (seat := state.to_act) is not None:
            if state.move >= plan.max_moves:
                return state, plan.capped(game)
            try:
                if seat not in bots:
                    bots[seat] = self._bot(seated[seat], game % len(seated))
                    bots[seat].new_game(generator(plan.seed, game, seat))
                view = state.view(seat)
                state = _after(state, view, bots[seat].choose(view))
            except Forfeit as lost:
                return state, Fault(game, seated[seat], lost.reason, state.actions, lost.traceback)
        return state, None

    def _bot(self, index: int, turn: int) -> _BotHere | BotProcess:
        """Each game of a deal has its own processes, so that none of them meets the deal twice."""
        if (index, turn) not in self._bots:
            plan, entrant = self._plan, self._plan.bots[index]
            if self._engine.apart:
                self._bots[index, turn] = BotProcess(entrant, plan.rules, plan.time_limit)
            else:
                self._bots[index, turn] = _BotHere(entrant, self._engine.hears_ctrl_c)
        return self._bots[index, turn]


def _after(state: State, view: View, choice: Action) -> State:
    """Apply a bot's choice, or raise `Forfeit`."""
    if type(choice) is not Ask:  # apply would accept another seat's Leave
        return apply(state, legal_choice(view, choice))
    try:
        return apply(state, choice)
    except (Exception, SystemExit):
        legal_choice(view, choice)
        raise  # the choice was sound, so a house rule is broken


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
