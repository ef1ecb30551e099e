"""A failed check, told as a game that can be replayed."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import attrs

from gofish_rules import Action, GoFishError, Rules, RulesError, State
from gofish_rules._core.chance import seed_text
from gofish_rules._core.rules import why_no_deal
from gofish_rules._values.arguments import checked_count
from gofish_rules._values.errors import printable, traceback_line

_MOST_ACTIONS_SHOWN = 40


class CheckFailure(GoFishError, AssertionError):
    """A house rule or a bot failed a check. Its `message` has code that replays the game.

    Attributes:
        check: Which check failed, such as `secrecy`, or `strict` for the warnings.
        state: The game just before it went wrong, or `None` if there is no such game.
        action: The action that was then being played, if any.
    """

    def __init__(
        self, message: str, check: str, state: State | None = None, action: Action | None = None
    ) -> None:
        super().__init__(message, check, state, action)
        self.check, self.state, self.action = check, state, action

    def __str__(self) -> str:
        return str(self.args[0])


@attrs.frozen
class Trial:
    """One game of a check."""

    subject: str
    rules: Rules
    players: int
    seed: str

    def failure(
        self, check: str, problem: str, state: State | None, action: Action | None = None
    ) -> CheckFailure:
        actions = list(state.actions) if state else []
        if action:
            actions.append(action)
        lines = [
            f"{self.subject} fails the {check} check. {problem}",
            "To replay it, with those classes imported:",
            f"    state = gf.new_game({self.players}, gf.{self.rules!r}, seed={self.seed!r})",
            *(f"    state = gf.apply(state, {a!r})" for a in actions[:_MOST_ACTIONS_SHOWN]),
        ]
        if len(actions) > _MOST_ACTIONS_SHOWN:
            rest = len(actions) - _MOST_ACTIONS_SHOWN
            lines.append(f"    # and {rest:,} more: the whole game is this error's `state`")
        return CheckFailure("\n".join(map(printable, lines)), check, state, action)

    @contextmanager
    def checking(
        self, check: str, state: State | None, action: Action | None = None
    ) -> Iterator[None]:
        """Report whatever a block raises, or its use of the global generator, as a failure."""
        before = random.getstate()
        try:
            yield
        except CheckFailure:
            raise
        except Exception as error:
            named = "" if isinstance(error, GoFishError) else f"{type(error).__name__}: "
            problem = f"{named}{error} (in {traceback_line(error.__cause__ or error)})"
            raise self.failure(check, problem, state, action) from error
        if random.getstate() != before:
            problem = (
                "It uses the random module's global generator. "
                "A house rule takes chance from table.shuffled, and a bot from its rng."
            )
            raise self.failure("determinism", problem, state, action)


def run_trials(trials: list[Trial], play: Callable[[Trial, int | None], None]) -> None:
    """Play each trial, and raise the failure that takes the fewest moves.

    After one failure, `play` is told to give up on a game at that length.
    """
    shortest: CheckFailure | None = None
    limit = None
    for trial in trials:
        try:
            play(trial, limit)
        except CheckFailure as failure:
            length = failure.state.move if failure.state else 0
            if limit is None or length < limit:
                shortest, limit = failure, length
            if not limit or failure.check == "termination":
                break
    if shortest:
        raise shortest


def trials_of(subject: str, rules: Rules, games: int, seed: int | str) -> list[Trial]:
    """Plan some games, taking each size of table in turn."""
    sizes = rules.player_counts
    if not sizes:
        raise RulesError(f"No number of players can play {rules}. {why_no_deal(rules, 2)}")
    return [
        Trial(subject, rules, sizes[number % len(sizes)], f"{seed_text(seed)}/{number}")
        for number in range(checked_count("games", games))
    ]
