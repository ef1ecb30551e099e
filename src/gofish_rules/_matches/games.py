"""Playing a match's games on the engine."""

import traceback
from collections.abc import Iterator
from random import Random
from typing import Protocol

import attrs

from gofish_rules._core import chance
from gofish_rules._core.state import State
from gofish_rules._core.turn import apply
from gofish_rules._matches.deals import deal
from gofish_rules._matches.plan import Plan
from gofish_rules._matches.tally import Fault, Sums, Tally, whole_win
from gofish_rules._values.errors import IllegalAction, printable, safe_repr, where


class Player(Protocol):
    """A way to play a plan's games: the engine, or the compiled kernel."""

    @property
    def deals_at_once(self) -> int: ...

    def tally(self, deals: range) -> Tally: ...

    def game(self, number: int) -> State: ...


@attrs.frozen
class OnEngine:
    """Plays any bots under any rules."""

    plan: Plan
    deals_at_once = 25

    def tally(self, deals: range) -> Tally:
        return sum(map(self._tally_deal, deals), Tally.empty(len(self.plan.bots)))

    def game(self, number: int) -> State:
        return self._play(self._deal(number // len(self.plan.bots)), number)[0]

    def _deal(self, number: int) -> State:
        return deal(self.plan.rules, len(self.plan.bots), self.plan.seed, number)

    def _play(self, state: State, game: int) -> tuple[State, Fault | None]:
        plan, players, bots = self.plan, len(self.plan.bots), {}
        rngs = [generator(plan.seed, game, seat) for seat in range(players)]
        seated = plan.seating.of_game(game)
        while (seat := state.to_act) is not None:
            if state.move >= plan.max_moves:
                return state, plan.capped(game)
            bot = seated[seat]
            try:
                if seat not in bots:
                    bots[seat] = plan.bots[bot].create()
                action = bots[seat].choose(state.view(seat), rngs[seat])
            except (Exception, SystemExit) as error:
                raised = f"{type(error).__name__}: {error}"[:300]
                reason = printable(f"it raised {raised} (in {where(error)})")
                return state, Fault(game, bot, reason, state.actions, traceback.format_exc())
            try:
                state = apply(state, action)
            except IllegalAction as error:
                return state, Fault(
                    game, bot, f"it chose {safe_repr(action)}. {error}", state.actions
                )
        return state, None

    def _tally_deal(self, number: int) -> Tally:
        players, start = len(self.plan.bots), self._deal(number)
        wins, books, forfeits = [0] * players, [0] * players, [0] * players
        moves, faults = 0, []
        for game in range(number * players, (number + 1) * players):
            state, fault = self._play(start, game)
            seated = self.plan.seating.of_game(game)
            winners = list(_winners(state, fault))
            for seat in winners:
                wins[seated[seat]] += whole_win(players) // len(winners)
            for book in state.books:
                books[seated[book.owner]] += 1
            moves += state.move
            if fault:
                faults.append(fault)
            if fault and fault.culprit is not None:
                forfeits[fault.culprit] += 1
        return Tally(
            tuple(Sums(points, points**2) for points in wins),
            tuple(Sums(count, count**2) for count in books),
            tuple(forfeits),
            deals=1,
            moves=moves,
            unfinished=len(faults) - sum(forfeits),
            faults=tuple(faults),
        )


def generator(seed: str, game: int, seat: int) -> Random:
    """Return a bot's generator. Its state comes from a one-way hash, so it hides the seed."""
    high, low = chance.numbers(seed, f"bot {game} {seat}", 2)
    return Random(high << 64 | low)


def _winners(state: State, fault: Fault | None) -> Iterator[int]:
    """A forfeited game goes to the other teams, and an unfinished one to nobody."""
    yield from state.winners
    if fault and fault.culprit is not None and state.to_act is not None:
        teams = state.view(None).teams
        yield from (seat for seat, team in enumerate(teams) if team != teams[state.to_act])
