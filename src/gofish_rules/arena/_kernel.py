"""Playing a match's games on the compiled kernel, with shipped bots or trained policies."""

import warnings
import zlib
from contextlib import ExitStack

import numpy as np

from gofish_rules import IllegalAction, State
from gofish_rules._core.chance import deal_key
from gofish_rules._values.errors import describe_error
from gofish_rules.arena._bots import forfeit_for_raising
from gofish_rules.arena._plan import Plan
from gofish_rules.arena._tally import KEPT, Batch, Fault, whole_win
from gofish_rules.fast._batch import GameBatch, Output
from gofish_rules.fast._layout import Array
from gofish_rules.fast._simulate import Kernel, winners_of
from gofish_rules.fast._step import MOVE, START
from gofish_rules.learning._policy import Policy, PolicyBot, checked_actions, legal_ask

Played = tuple[Array, Array, dict[int, Fault], list[int]]
"""Some games' scores by seat, lengths, forfeits by their places among the games, and checksums."""


class KernelBackend(ExitStack):
    """Plays the shipped bots under the rules that the kernel covers. Those have no teams."""

    uses_threads = True

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan
        cycle = range(len(plan.seating.cycle))
        self._seated = np.array([plan.seating.of_deal(number) for number in cycle], np.uint8)
        self.deals_at_once = max(1, self._prepare() // len(plan.bots))

    def _prepare(self) -> int:
        """Get ready to play, and return how many games to play at once."""
        self._kernel = Kernel(self.plan.bots, self.plan.rules, self.plan.seed, self.plan.max_moves)
        return self._kernel.games_at_once

    def _play(self, games: range, deals: Array, seated: Array) -> Played:
        scores, asks, _ = self._kernel.play(games, deals, seated)
        return scores, asks, {}, []

    def game(self, number: int) -> tuple[State, int | None]:
        deal, seated = number // len(self.plan.bots), self.plan.seating.of_game(number)
        return self._kernel.game(number, deal, seated), None

    def play_deals(self, deals: range) -> Batch:
        plan, players = self.plan, len(self.plan.bots)
        games = range(deals.start * players, deals.stop * players)
        numbers = np.arange(deals.start, deals.stop)
        seated = self._seated[numbers % len(self._seated)].reshape(-1, players)
        scores, asks, forfeits, checksums = self._play(games, numbers.repeat(players), seated)
        won = winners_of(scores, plan.rules).T
        for index, fault in forfeits.items():
            won[:, index] = seated[index] != fault.culprit
        winners = won.sum(axis=0)
        points = (won * (whole_win(players) // np.maximum(winners, 1))).T
        wins, books = _by_bot_and_deal(points, seated), _by_bot_and_deal(scores, seated)
        moves = asks.reshape(-1, players).sum(axis=1).tolist()
        first_seat = points[:, 0].reshape(-1, players).sum(axis=1).tolist()
        batch = Batch(deals, wins.tolist(), books.tolist(), moves, first_seat, checksums=checksums)
        capped = np.flatnonzero(winners == 0).tolist()
        batch.ties, batch.unfinished = int((winners > 1).sum()), len(capped)
        batch.faults = [*forfeits.values(), *(plan.capped(games[index]) for index in capped[:KEPT])]
        if plan.wants_rows:
            for index, game in enumerate(games):
                problem = forfeits.get(index) if winners[index] else plan.capped(game)
                seats = seated[index].tolist(), scores[index].tolist(), points[index].tolist()
                batch.rows += plan.rows(game, *seats, int(asks[index]), problem)
        return batch


def _by_bot_and_deal(figures: Array, seated: Array) -> Array:
    """Add up each bot's figure over the games of each deal. Both arrays are games by seats."""
    games, players = figures.shape
    deals = games // players
    cells = seated.reshape(deals, -1).astype(np.int64) * deals + np.arange(deals)[:, None]
    totals: Array = np.bincount(cells.ravel(), figures.ravel())
    return totals.astype(np.int64).reshape(players, deals)


_GAMES_AT_ONCE = 4096
_RECORD_BYTES = 2**27  # with a high move cap, fewer games are played at once


def kernel_backend_for(plan: Plan) -> KernelBackend:
    has_policy = any(isinstance(bot.create(), PolicyBot) for bot in plan.bots)
    return PolicyBackend(plan) if has_policy else KernelBackend(plan)


class PolicyBackend(KernelBackend):
    """Steps many games together, and calls each policy with all the games that wait for it."""

    uses_threads = False  # a policy may not be thread-safe

    def _prepare(self) -> int:
        return min(_GAMES_AT_ONCE, _RECORD_BYTES // self.plan.max_moves)

    def game(self, number: int) -> tuple[State, int | None]:
        plan = self.plan
        deals, seated = [number // len(plan.bots)], [plan.seating.of_game(number)]
        batch = _PolicyGames(plan, range(number, number + 1), np.array(deals), np.array(seated))
        return batch.games.state(0, plan.seed), batch.checksums()[0]

    def _play(self, games: range, deals: Array, seated: Array) -> Played:
        batch = _PolicyGames(self.plan, games, deals, seated)
        statuses = batch.games.statuses
        scores = statuses["scores"][:, : len(self.plan.bots)]
        return scores, statuses["asks"], batch.forfeits, batch.checksums()


class _PolicyGames:
    """Some games, played until each has ended, reached the move cap or been forfeited."""

    def __init__(self, plan: Plan, numbers: range, deals: Array, seated: Array) -> None:
        self._plan, self._numbers = plan, numbers
        self.forfeits: dict[int, Fault] = {}
        self.games = games = GameBatch(
            len(numbers),
            [bot.create() for bot in plan.bots],
            plan.rules,
            max_moves=plan.max_moves,
            moves_kept=plan.max_moves,
            advice="Lower max_moves.",
        )
        statuses, output = games.statuses, games.new_output()
        statuses["key"], statuses["deal"] = deal_key(plan.seed), deals
        statuses["order"][:, : len(plan.bots)] = seated
        statuses["task"], statuses["begun"] = START, True
        self._actions = np.zeros(len(numbers), np.int64)
        self._batch_failure: BaseException | None = None  # where no one game was at fault
        self._is_forfeited = np.zeros(len(numbers), np.bool_)

        rows = np.arange(len(numbers))
        while len(rows):
            games.step(rows, self._actions, output)
            rows = rows[statuses["task"][rows] == MOVE]
            for player, bot in games.policies.items():
                self._ask(bot.policy, rows[statuses["waiting"][rows] == player], output)
            rows = rows[~self._is_forfeited[rows]]
        if self._batch_failure:
            problem = "A policy failed on a batch of games but not on each alone, which is slow."
            warnings.warn(f"{problem} {describe_error(self._batch_failure)}", stacklevel=1)

    def checksums(self) -> list[int]:
        """Return a checksum of each game's asks."""
        lengths = self.games.statuses["asks"].tolist()
        return [
            zlib.crc32(asks[:n].data) for asks, n in zip(self.games.record, lengths, strict=True)
        ]

    def _ask(self, policy: Policy, rows: Array, output: Output) -> None:
        """Get a policy's actions. If it fails, halve the batch to find the games at fault."""
        if not len(rows):
            return
        try:
            answer = policy(output.seen_in(rows))
            chosen = checked_actions(answer, np.arange(len(rows)), "the policy", "row")
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            failure = error
        else:
            self._keep(chosen, rows, output)
            return
        if len(rows) == 1:
            self._forfeit(rows[0], self.games.state(rows[0], self._plan.seed), failure)
            return
        for half in np.array_split(rows, 2):
            self._ask(policy, half, output)
        if not self._is_forfeited[rows].any():
            self._batch_failure = self._batch_failure or failure

    def _keep(self, chosen: Array, rows: Array, output: Output) -> None:
        """Store the actions for the next step, and forfeit each game whose action is illegal."""
        self._actions[rows] = chosen
        encoding, actions = self.games.encoding, self._actions[rows]
        in_range = actions.clip(0, encoding.actions - 1)
        for index in np.flatnonzero((actions != in_range) | (output.masks[rows, in_range] == 0)):
            state = self.games.state(rows[index], self._plan.seed)
            try:
                legal_ask(chosen[index], state.view(state.to_act), encoding)
            except IllegalAction as error:
                self._forfeit(rows[index], state, error)

    def _forfeit(self, row: int, state: State, error: BaseException) -> None:
        lost, culprit = forfeit_for_raising(error), int(self.games.statuses["waiting"][row])
        fault = Fault(self._numbers[row], culprit, lost.reason, state.actions, lost.traceback)
        self.forfeits[int(row)], self._is_forfeited[row] = fault, True
