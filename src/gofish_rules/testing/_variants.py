"""`check_variant`."""

import json
from collections import Counter
from functools import partial
from itertools import chain
from random import Random

from gofish_rules import (
    Action,
    Catalog,
    Rules,
    RulesError,
    State,
    Variant,
    action_from_dict,
    apply,
    dumps,
    house_rules,
    loads,
    new_game,
)
from gofish_rules._core.chance import seed_text
from gofish_rules._core.rules import why_no_deal
from gofish_rules._values.arguments import counted
from gofish_rules.knowledge import Knowledge
from gofish_rules.testing._failure import Trial, run_trials
from gofish_rules.testing._secrecy import check_secrecy
from gofish_rules.text import Narrator

_CLOSE_LOOKS = 20
"""About how many moves of a long game get the slow checks, after its first few."""


def check_variant(
    *rules: Variant | Rules | str,
    games: int = 20,
    seed: int | str = 0,
    max_moves: int = 20_000,
    catalog: Catalog | None = None,
) -> None:
    """Play random games under these rules together, at every size of table, looking for faults.

    The checks are `play` (no hook fails), `conservation`, `determinism`, `termination`,
    `legality`, `secrecy`, `saving`, `words` and `proofs` (see `gofish_unproven`).

    Args:
        rules: Your house rule, and any others to play it with, as for `house_rules`.
        games: How many games.
        seed: One seed gives one outcome.
        max_moves: The length at which random play counts as never ending.
        catalog: Where to find rules by name.

    Raises:
        CheckFailure: With the shortest failing game that was found.
    """
    __tracebackhide__ = True
    in_force = house_rules(*rules, catalog=catalog)
    trials = trials_of(repr(str(in_force)), in_force, games, seed)
    classes = Catalog(*(type(variant) for variant in in_force.variants), installed=False)
    run_trials(trials, partial(_play, catalog=classes, cap=counted("max_moves", max_moves)))


def trials_of(subject: str, rules: Rules, games: int, seed: int | str) -> list[Trial]:
    """Plan some games, taking each size of table in turn."""
    sizes = rules.player_counts
    if not sizes:
        raise RulesError(f"No number of players can play {rules}. {why_no_deal(rules, 2)}")
    return [
        Trial(subject, rules, sizes[number % len(sizes)], f"{seed_text(seed)}/{number}")
        for number in range(counted("games", games))
    ]


def _play(trial: Trial, limit: int | None, catalog: Catalog, cap: int) -> None:
    rng = Random(trial.seed)
    with trial.checking("play", None):
        state = new_game(trial.players, trial.rules, seed=trial.seed)
        again = new_game(trial.players, Rules(*trial.rules.variants), seed=trial.seed)
    with trial.checking("words", state):
        trial.rules.describe()
    if again != state:
        raise trial.failure("determinism", "One seed gave two different deals.", state)
    game, knowledge = [state], Knowledge(state.view(None))
    while not state.is_over and state.move != limit:
        if state.move >= cap:
            problem = (
                f"Random play hadn't ended it after {cap:,} moves, with {len(state.books)} books, "
                f"{len(state.pond)} cards in the pond, and hands of {state.view(0).hand_sizes}."
            )
            raise trial.failure("termination", problem, state)
        action = rng.choice(state.legal_actions)
        after = _step(trial, state, action)
        if rng.random() * state.move < _CLOSE_LOOKS:
            _check_other_actions(trial, state, rng)
            _check_words_and_json(trial, state, action, after)
            _check_proofs(trial, state, action, after, knowledge)
        game.append(state := after)
    check_secrecy(trial, game[:200], rng)
    for state in (rng.choice(game[:200]), game[-1]):
        with trial.checking("saving", state):
            if loads(dumps(state), catalog=catalog) != state:
                raise trial.failure("saving", "Its save loads as a different game.", state)


def _step(trial: Trial, state: State, action: Action) -> State:
    with trial.checking("play", state, action):
        after = apply(state, action)
        if apply(state, action) != after:
            problem = "One action gave two different results from one state."
            raise trial.failure("determinism", problem, state, action)
    books = (book.cards for book in after.books)
    cards = Counter(chain(*after.hands, after.pond, after.out_of_play, *books))
    if cards != Counter(trial.rules.deck):
        raise trial.failure("conservation", "A card was lost or copied.", state, action)
    return after


def _check_other_actions(trial: Trial, state: State, rng: Random) -> None:
    """The engine refuses all that isn't listed. So the fault to find is a listed one that fails."""
    by_type: dict[type, list[Action]] = {}
    for action in state.legal_actions:
        by_type.setdefault(type(action), []).append(action)
    for actions in by_type.values():
        for action in rng.sample(actions, min(2, len(actions))):
            with trial.checking("legality", state, action):
                apply(state, action)


def _check_words_and_json(trial: Trial, state: State, action: Action, after: State) -> None:
    view = state.view(state.to_act)
    with trial.checking("saving", state, action):
        json.dumps([event.to_dict() for event in after.latest] + [after.view(0).to_dict()])
        if action_from_dict(json.loads(json.dumps(action.to_dict())), view) != action:
            raise trial.failure("saving", "The action changes as JSON.", state, action)
    with trial.checking("words", state, action):
        narrator = Narrator(view)
        for event in after.latest:
            narrator.say(event)
        if view.decision:
            narrator.say(view.decision)
        if narrator.parse(narrator.say(action), view) != action:
            raise trial.failure("words", "Its words are read as another action.", state, action)


def _check_proofs(
    trial: Trial, state: State, action: Action, after: State, knowledge: Knowledge
) -> None:
    advice = "If it spoils one of the usual deductions, name that in gofish_unproven."
    with trial.checking("proofs", state, action):
        knowledge.update(after.view(None))
        for seat, hand in enumerate(after.hands):
            held = Counter(card.rank for card in hand)
            for rank in trial.rules.ranks:
                low, high = knowledge.at_least(seat, rank), knowledge.at_most(seat, rank)
                if not low <= held[rank] <= high:
                    problem = (
                        f"The events seem to prove that seat {seat} holds {low} to {high} cards "
                        f"of {rank!r}, but it holds {held[rank]}. {advice}"
                    )
                    raise trial.failure("proofs", problem, state, action)
