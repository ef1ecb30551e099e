"""What the kit says of a rule that passes: likely mistakes, and what it does to the tools."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random

from gofish_rules import Action, Ask, GoFishError, Leave, Rules, State, Variant, apply, new_game
from gofish_rules._core import declarations, hook_checks
from gofish_rules._core.declarations import declaration_of
from gofish_rules._core.hookspecs import HOOKS
from gofish_rules._core.rules import lines_of
from gofish_rules._shipped import is_shipped
from gofish_rules.arena import match
from gofish_rules.knowledge import sample
from gofish_rules.plugin import HookCall
from gofish_rules.variants import LuckyFish

_NEXT = "Play more games, or check that these rules let it happen."


def own_rules(rules: Rules) -> list[Variant]:
    """Return the rules in force that didn't ship with the library."""
    return [variant for variant in rules.variants if not is_shipped(type(variant))]


def with_rule(rules: Rules, other: Variant) -> Rules | None:
    """Return the rules with one more, or `None` if they refuse it."""
    try:
        return Rules(*rules.variants, other)
    except GoFishError:
        return None


class Coverage:
    """Follows the hook calls and the moves of a check's games.

    A check plays each move several times, so only the calls within `listening` count.
    """

    def __init__(self, trace: Callable[[HookCall], object] | None) -> None:
        self._trace = trace
        self._calls: list[HookCall] | None = None
        self._answered: set[tuple[str, str]] = set()
        self._types: set[type] = set()
        self._ask_is_open = False
        self._fishes_later: str | None = None  # the rule that put a decision in place of a draw
        self._warnings: dict[str, str] = {}

    def hear(self, call: HookCall) -> None:
        """Take a call from a trace."""
        if self._calls is None:
            return
        self._calls.append(call)
        if _is_an_answer(call):
            self._answered.add((call.rule, call.hook))
        if self._trace:
            self._trace(call)

    @contextmanager
    def listening(self) -> Iterator[list[HookCall]]:
        """Count the calls that a block makes, and collect them in a list."""
        self._calls = []
        try:
            yield self._calls
        finally:
            self._calls = None

    def saw_move(self, action: Action | None, after: State, calls: list[HookCall]) -> None:
        """Take a move, or with `None` a deal, and the calls that it made."""
        decision = after.view(None).decision
        self._types |= {type(value) for value in (action, decision, *after.latest)}
        if action is None or isinstance(action, Ask | Leave):
            self._ask_is_open = any(call.hook == "gofish_answer" for call in calls)
        if any("conclude" in call.verbs for call in calls):
            self._ask_is_open = False
        if self._ask_is_open and not decision and not after.is_over:
            (rule,) = after.rules.implementers("gofish_answer")
            self.warn(
                f"{rule!r} answered an ask and never called table.conclude. That switches off "
                "every rule about fishing and going again, such as lucky-fish."
            )
        self._watch_fishing(after, calls)
        holders = after.rules.implementers("gofish_before_end")
        for call in calls:
            if after.is_over and "decide" in call.verbs and call.rule not in holders:
                self.warn(
                    f"{call.rule!r} put a decision that was dropped, because the game ended. "
                    "To have it taken first, implement gofish_before_end."
                )

    def _watch_fishing(self, after: State, calls: list[HookCall]) -> None:
        for call in calls:
            if call.hook == "gofish_fish":
                is_put_off = "decide" in call.verbs and "draw" not in call.verbs
                self._fishes_later = call.rule if is_put_off else None
            elif call.rule == self._fishes_later and call.hook == "gofish_perform":
                is_draw = "draw" in call.verbs
                if is_draw and with_rule(after.rules, LuckyFish()):
                    self.warn(
                        f"{call.rule!r} put a decision in gofish_fish, and drew after it. That "
                        "card is no catch, which switches off lucky-fish. Decide in gofish_answer, "
                        "and then call table.conclude."
                    )
        if not after.view(None).decision:
            self._fishes_later = None

    def warn(self, warning: str, key: str = "") -> None:
        """Keep a warning, unless it repeats one or has the `key` of an earlier one."""
        self._warnings.setdefault(key or warning, warning)

    def warnings(self, rules: Rules) -> list[str]:
        """Return what went wrong, and which hooks and types never came up."""
        warnings = list(self._warnings.values())
        for rule in own_rules(rules):
            for hook, spec in HOOKS.items():
                is_silent = (rule.name, hook) not in self._answered
                if (
                    is_silent
                    and not declaration_of(spec).may_be_silent
                    and rule.name in rules.implementers(hook)
                ):
                    warnings.append(f"{rule.name!r}: {hook} never answered. {_NEXT}")
        unseen = [cls for cls in rules.types if cls not in self._types]
        return warnings + [f"The type {cls.__name__} never came up. {_NEXT}" for cls in unseen]


def _is_an_answer(call: HookCall) -> bool:
    declared = declaration_of(HOOKS[call.hook])
    if declared.merge is declarations.call_all:  # it answers by using the table
        return bool(call.verbs)
    if declared.check in (hook_checks.nothing, hook_checks.catch):  # it takes over a step
        return True
    sums = declarations.join, declarations.unite, declarations.add, declarations.add_by_key
    adds = declared.merge in sums or call.hook in ("gofish_objection", "gofish_ending")
    if adds and not declared.is_set_up:  # `False`, 0 or an empty list adds nothing
        return bool(call.answer)
    return call.answer is not None


_GAMES = 20
"""With this many games, a fair game of two gets a false warning about once in a million checks."""


def fairness_warnings(rules: Rules, seed: str, max_moves: int) -> list[str]:
    """Play each size of table until it has shown itself fair, and report those that don't."""
    warnings = []
    for players in rules.player_counts:
        idle, starter_always_won = set(range(players)), True
        for number in range(_GAMES):
            game = f"{seed[:150]}/{players}/{number}"
            state, rng = new_game(players, rules, seed=game), Random(game)
            while state.to_act is not None and state.move < max_moves:
                idle.discard(state.to_act)
                state = apply(state, _mostly_asks(state.legal_actions, rng))
            if 0 not in state.winners or len(state.winners) == players:
                starter_always_won = False
            if not idle and not starter_always_won:
                break
        table = f"in {_GAMES} games of {players} players"
        warnings += [f"Seat {seat} never moved {table}." for seat in sorted(idle)]
        if starter_always_won:
            warnings.append(f"The starter always won {table}.")
    return warnings


def _mostly_asks(actions: tuple[Action, ...], rng: Random) -> Action:
    """Pick at random, without letting a rule's many actions crowd out the asks."""
    asks = [action for action in actions if isinstance(action, Ask)]
    return rng.choice(asks if asks and rng.random() < 0.8 else actions)


_BOT_GAMES = 24
_BOT_GAMES_IF_BEHIND = 200
_MAX_MOVES = 500


def tool_notes(rules: Rules) -> tuple[str, ...]:
    """Return the standard lines that are lost, and which tools refuse."""
    return (*_lost_lines(rules), *_refusals(rules))


def _lost_lines(rules: Rules) -> Iterator[str]:
    try:
        without_own = Rules(*(variant for variant in rules.variants if is_shipped(type(variant))))
    except GoFishError:
        without_own = Rules()
    topics = {line.key.split(".")[1] for line in lines_of(rules) if line.key.startswith("rules.")}
    for line in lines_of(without_own):
        if line.key.startswith("rules.") and line.key.split(".")[1] not in topics:
            yield f'The rules text no longer says "{line.text}" If that still holds, say it.'


def bot_reports(rules: Rules) -> tuple[list[str], list[str]]:
    """Play the listener and the expert against random play. Return notes, and warnings."""
    notes, warnings = [], []
    for bot in "listener", "expert":
        seated = [bot] + ["forgetful"] * (min(rules.player_counts) - 1)
        play = partial(match, seated, rules, seed=0, jobs=1, max_moves=_MAX_MOVES)
        try:
            result = play(games=_BOT_GAMES)
            if result.standings[0].win_share.mean < result.par:
                result = play(games=_BOT_GAMES_IF_BEHIND)
        except GoFishError as error:
            notes.append(f"The {bot} couldn't finish a match. {error}")
            continue
        share = result.standings[0].win_share
        line = (
            f"The {bot} won {share.mean:.0%} of {result.games} games against random play "
            f"({share.low:.0%} to {share.high:.0%}; par is {result.par:.0%})."
        )
        if result.unfinished:
            line += (
                f" {result.unfinished} were cut short at {_MAX_MOVES} moves, and nobody won those."
            )
        if result.no_winner:
            line += f" In {result.no_winner}, the rules let nobody win."
        if share.high < result.par:
            warnings.append(f"{line} Tell the bots what wins, in gofish_rewards or gofish_advice.")
        else:
            notes.append(line)
    return notes, warnings


def _refusals(rules: Rules) -> Iterator[str]:
    players = min(rules.player_counts)
    yield "The fast kernel refuses it, as it does every rule of your own."
    try:
        sample(new_game(players, rules, seed=0).view(0), Random(0))
    except GoFishError as error:
        yield f"knowledge.sample refuses it: {error}"
    try:
        from gofish_rules.learning._encoding import Encoding
    except ImportError:  # the learning extra isn't installed
        return
    try:
        Encoding(rules, players, "basic")
    except GoFishError as error:
        yield f"The learning environments refuse it: {error}"
