"""`check_bot`."""

from functools import partial
from random import Random

from gofish_rules import Catalog, Rules, apply, house_rules, new_game
from gofish_rules._catalog.bots import BotFactory, BotSpec, checked_bots
from gofish_rules._core.bot import IllegalChoice, ask_bot
from gofish_rules._values.arguments import checked_count
from gofish_rules.testing._trials import Trial, run_trials, trials_of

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
