"""`check_variant` and `check_bot`."""

from collections.abc import Callable
from functools import partial
from random import Random

import attrs

from gofish_rules import Catalog, GoFishError, Rules, Variant, apply, house_rules, new_game
from gofish_rules._catalog.bots import BotFactory, BotSpec, checked_bots
from gofish_rules._core.bot import IllegalChoice, ask_bot
from gofish_rules._core.chance import seed_text
from gofish_rules._values.arguments import checked_count
from gofish_rules._values.errors import printable
from gofish_rules.plugin import HookCall
from gofish_rules.testing._random_play import play
from gofish_rules.testing._trials import CheckFailure, Trial, run_trials, trials_of
from gofish_rules.testing._warnings import (
    Coverage,
    bot_reports,
    fairness_warnings,
    own_rules,
    tool_notes,
    with_rule,
)
from gofish_rules.variants import AskEveryone, LuckyFish, Pairs

_FURTHER_MOVES = 5_000
"""The move cap of the games that can only give warnings."""


@attrs.frozen
class CheckReport:
    """What `check_variant` has to say of rules that passed. `str(report)` is a summary.

    Attributes:
        rules: The rules that were checked.
        warnings: What the games never showed, and what looks like a mistake.
        information: What your own rules do to the rules text, the bots and the tools. It is never
            a fault.
    """

    rules: Rules
    warnings: tuple[str, ...]
    information: tuple[str, ...] = ()

    def __str__(self) -> str:
        lines = [f"{self.rules} passes every check."]
        for warning in self.warnings:
            lines += f"Warning: {warning}".splitlines()
        lines += [f"Note: {line}" for line in self.information]
        return "\n".join(map(printable, lines))


def check_variant(
    *rules: Variant | Rules | str,
    games: int = 20,
    seed: int | str = 0,
    max_moves: int = 20_000,
    catalog: Catalog | None = None,
    strict: bool = False,
    trace: Callable[[HookCall], object] | None = None,
) -> CheckReport:
    """Play random games under these rules together, at every size of table, looking for faults.

    The checks are `play` (no hook fails), `conservation`, `determinism`, `termination`,
    `legality`, `secrecy`, `saving`, `words` and `proofs` (see `gofish_unproven`).

    A few more games have a player who leaves, and one of `lucky-fish`, `pairs` and
    `ask-everyone`. A fault there is a warning. So is a view that can't be read back from JSON,
    a hook that never answered, a type that never came up, a seat that never moved, a
    starter who always won, a hidden card in a note that everyone can read, and a shipped bot
    that loses to random play.

    Args:
        rules: Your house rule, and any others to play it with, as for `house_rules`.
        games: How many games.
        seed: One seed gives one outcome.
        max_moves: The length at which random play counts as never ending.
        catalog: Where to find rules by name.
        strict: Whether a warning is a failure.
        trace: Gets a `HookCall` for each hook that the games ask, as `trace=print` shows.

    Raises:
        CheckFailure: With the shortest failing game that was found.
        RulesError: If the rules can't be played at all.

    Examples:
        >>> print(check_variant("kids", games=2, strict=True))
        lucky-fish, pairs passes every check.
    """
    __tracebackhide__ = True
    coverage, cap = Coverage(trace), checked_count("max_moves", max_moves)
    variants = house_rules(*rules, catalog=catalog).variants
    with coverage.listening():
        in_force = Rules(*variants, trace=coverage.hear)
    subject = repr(str(in_force))
    run_trials(trials_of(subject, in_force, games, seed), partial(play, cap=cap, coverage=coverage))

    cap = min(cap, _FURTHER_MOVES)
    few, seed = max(1, games // 10), seed_text(seed)
    leaving = _more_trials(f"With a player leaving, {subject}", in_force, few, seed)
    warnings = _as_warnings(leaving, partial(play, cap=cap, coverage=coverage, leaving=True))
    for other, together in _with_main_rules(in_force):
        trials = _more_trials(f"With {other.name}, {subject}", together, few, seed)
        warnings += _as_warnings(trials, partial(play, cap=cap, coverage=Coverage(None)))
    warnings += coverage.warnings(in_force)
    untraced = Rules(*variants)
    try:
        warnings += fairness_warnings(untraced, seed, cap)
    except GoFishError as error:
        warnings.append(f"A further game failed: {error}")
    information: tuple[str, ...] = ()
    if own_rules(in_force):
        notes, losses = bot_reports(untraced)
        information = (*notes, *tool_notes(untraced))
        warnings += losses

    if strict and warnings:
        lines = [f"{subject} fails the strict check.", *"\n".join(warnings).splitlines()]
        raise CheckFailure("\n".join(map(printable, lines)), "strict")
    return CheckReport(in_force, tuple(warnings), information)


def _with_main_rules(rules: Rules) -> list[tuple[Variant, Rules]]:
    """Return these rules with each of the three main house rules that they lack and accept."""
    combined: list[tuple[Variant, Rules]] = []
    for other in (LuckyFish(), Pairs(), AskEveryone()) if own_rules(rules) else ():
        together = with_rule(rules, other)  # a conflict isn't a fault
        if together and together != rules and together.player_counts:
            combined.append((other, together))
    return combined


def _more_trials(subject: str, rules: Rules, games: int, seed: str) -> list[Trial]:
    """Plan some games. The smallest table comes last, since a leaver ends a game of two."""
    return trials_of(subject, rules, games + 1, seed)[1:]


def _as_warnings(trials: list[Trial], player: Callable[[Trial, int | None], None]) -> list[str]:
    try:
        run_trials(trials, player)
    except CheckFailure as failure:
        return [str(failure)]
    except GoFishError as error:
        return [f"{trials[0].subject} fails. {error}"]
    return []


_USUAL = ("standard", "casual", "kids", "schoolyard", "australian", "authors")


def check_bot(
    bot: BotSpec,
    *rules: Rules | str,
    games: int = 5,
    seed: int | str = 0,
    max_moves: int = 20_000,
    catalog: Catalog | None = None,
) -> None:
    """Play a bot against random play, at every size of table, looking for faults.

    The checks are `legality`, `determinism`, `takeover` (a new bot can join in mid-game) and
    `termination`. Secrecy needs no check, since a bot only ever gets a view.

    Args:
        bot: Its class, or anything else that `match` takes for a bot.
        rules: The games to try it in, one after another. The default is six presets.
        games: How many games under each.
        seed: One seed gives one outcome.
        max_moves: The length at which a game counts as never ending.
        catalog: Where to find a bot by name.

    Raises:
        CheckFailure: With the shortest failing game that was found.

    Examples:
        >>> check_bot("listener", "kids", games=2)
    """
    __tracebackhide__ = True
    (entrant,) = checked_bots([bot], catalog)
    trials = [
        trial
        for each in [house_rules(each, catalog=catalog) for each in rules or _USUAL]
        for trial in trials_of(repr(entrant.name), each, games, seed)
    ]
    run_trials(trials, partial(_play, entrant=entrant, cap=checked_count("max_moves", max_moves)))


def _play(trial: Trial, limit: int | None, entrant: BotFactory, cap: int) -> None:
    rng, state = Random(trial.seed), new_game(trial.players, trial.rules, seed=trial.seed)
    seat, bot, twin = rng.randrange(trial.players), entrant.create(), entrant.create()
    while not state.is_over and state.move != limit:
        if state.move >= cap:
            raise trial.failure("termination", f"The game went on for {cap:,} moves.", state)
        action = rng.choice(state.legal_actions)
        if state.to_act == seat:
            view, luck = state.view(seat), rng.getrandbits(64)
            choosers = {"legality": bot, "determinism": twin}
            if rng.random() * state.move < 5:
                choosers["takeover"] = entrant.create()
            choices = []
            for check, chooser in choosers.items():
                with trial.checking(check, state):
                    try:
                        choices.append(ask_bot(chooser, view, Random(luck)))
                    except IllegalChoice as error:
                        raise trial.failure(check, f"It {error.account}", state) from None
            action = choices[0]
            if choices[1] != action:
                problem = f"The same views and generator gave {action}, and then {choices[1]}."
                raise trial.failure("determinism", problem, state)
        state = apply(state, action)
