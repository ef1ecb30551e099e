"""One game of `check_variant`: random play, with each move checked."""

import json
from collections import Counter
from itertools import chain
from random import Random

from gofish_rules import (
    Action,
    Catalog,
    Leave,
    LoadError,
    PluginError,
    Rules,
    State,
    action_from_dict,
    apply,
    dumps,
    loads,
    new_game,
    view_from_dict,
)
from gofish_rules._core.rules import to_game_json
from gofish_rules.knowledge import Knowledge
from gofish_rules.testing._secrecy import check_secrecy, why_note_tells
from gofish_rules.testing._trials import Trial
from gofish_rules.testing._warnings import Coverage
from gofish_rules.text import Narrator

_FULLY_CHECKED_MOVES = 20
"""About how many moves of a long game get the slow checks, after its first few."""
_INTERRUPTING = 0.2
"""The chance that a rule's interrupt is played when one is on offer."""


def play(
    trial: Trial, limit: int | None, *, cap: int, coverage: Coverage, leaving: bool = False
) -> None:
    """Play a trial's game, up to `limit` moves. With `leaving`, a player leaves early on."""
    rng, interrupter = Random(trial.seed), Random(f"{trial.seed}/interrupts")
    leave_from = interrupter.randrange(8) if leaving else cap
    game = [_deal(trial, coverage)]
    state, knowledge = game[0], Knowledge(game[0].view(None))
    while not state.is_over and state.move != limit:
        if state.move >= cap:
            problem = (
                f"Random play hadn't ended it after {cap:,} moves, with {len(state.books)} books, "
                f"{len(state.pond)} cards in the pond, and hands of {state.view(0).hand_sizes}."
            )
            raise trial.failure("termination", problem, state)
        with trial.checking("play", state), coverage.listening():
            interrupt = _interrupt(state, interrupter, state.move >= leave_from and not state.left)
        action = interrupt or rng.choice(state.legal_actions)
        after = _step(trial, state, action, coverage)
        if told := why_note_tells(state, action, after):
            coverage.warn(told, key="note")
        if rng.random() * state.move < _FULLY_CHECKED_MOVES:
            _check_other_actions(trial, state, rng)
            _check_words_and_json(trial, state, action, after)
            _check_proofs(trial, state, action, after, knowledge)
            with trial.checking("play", state), coverage.listening():
                state.view(state.to_act).advice()
                state.view(state.to_act).rewards()
        game.append(state := after)
    check_secrecy(trial, game[:200], rng)
    catalog = Catalog(*(type(variant) for variant in trial.rules.variants), installed=False)
    for state in (rng.choice(game[:200]), game[-1]):
        with trial.checking("saving", state):
            json.dumps(state.view(0).to_dict())
            if loads(dumps(state), catalog=catalog) != state:
                raise trial.failure("saving", "Its save loads as a different game.", state)
    for state in (*game[:200:10], game[-1]):
        if fault := _why_unreadable(state, catalog):
            coverage.warn(str(trial.failure("saving", fault, state)), key="view")


def _why_unreadable(state: State, catalog: Catalog) -> str | None:
    """Say why a remote client couldn't read its view. It is a warning, as local games work."""
    view = state.view(state.to_act)
    try:
        if view_from_dict(json.loads(json.dumps(view.to_dict())), catalog=catalog) != view:
            return "A view changes as JSON, so a remote client would get another."
    except (LoadError, PluginError, TypeError, ValueError) as error:
        return f"A remote client would stop here. {error}"
    return None


def _deal(trial: Trial, coverage: Coverage) -> State:
    with trial.checking("play", None):
        with coverage.listening() as calls:
            state = new_game(trial.players, trial.rules, seed=trial.seed)
        again = new_game(trial.players, Rules(*trial.rules.variants), seed=trial.seed)
    coverage.saw_move(None, state, calls)
    with trial.checking("words", state), coverage.listening():
        trial.rules.describe()
    if again != state:
        raise trial.failure("determinism", "One seed gave two different deals.", state)
    return state


def _interrupt(state: State, rng: Random, may_leave: bool) -> Action | None:
    """Return an interrupt to play now, if any."""
    if not may_leave and not state.rules.implementers("gofish_interrupts"):
        return None
    offered = [action for seat in range(len(state.hands)) for action in state.view(seat).interrupts]
    leaves = [action for action in offered if isinstance(action, Leave)]
    others = [action for action in offered if not isinstance(action, Leave)]
    if may_leave and leaves:
        return rng.choice(leaves)
    return rng.choice(others) if others and rng.random() < _INTERRUPTING else None


def _step(trial: Trial, state: State, action: Action, coverage: Coverage) -> State:
    with trial.checking("play", state, action):
        with coverage.listening() as calls:
            after = apply(state, action)
        coverage.saw_move(action, after, calls)
        if apply(state, action) != after:
            problem = "One action gave two different results from one state."
            raise trial.failure("determinism", problem, state, action)
    books = (book.cards for book in after.books)
    cards = Counter(chain(*after.hands, after.pond, after.out_of_play, *books))
    if cards != Counter(trial.rules.deck):
        raise trial.failure("conservation", "A card was lost or copied.", state, action)
    return after


def _check_other_actions(trial: Trial, state: State, rng: Random) -> None:
    """Try a few of the legal actions that weren't played, to find one that fails."""
    by_type: dict[type, list[Action]] = {}
    for action in state.legal_actions:
        by_type.setdefault(type(action), []).append(action)
    for actions in by_type.values():
        for action in rng.sample(actions, min(2, len(actions))):
            with trial.checking("legality", state, action):
                apply(state, action)


def _check_words_and_json(trial: Trial, state: State, action: Action, after: State) -> None:
    view = state.view(action.player)
    with trial.checking("saving", state, action):
        json.dumps([event.to_dict() for event in after.latest])
        json.dumps(after.view(0).to_dict(events=False))
        if (
            action_from_dict(json.loads(json.dumps(to_game_json(action, state.rules))), view)
            != action
        ):
            raise trial.failure("saving", "The action changes as JSON.", state, action)
    with trial.checking("words", state, action):
        narrator = Narrator(view)
        for event in after.latest:
            narrator.say(event)
        if view.decision:
            narrator.say(view.decision)
        said = narrator.say(action)
        if not isinstance(action, Leave) and narrator.parse(said, view) != action:
            raise trial.failure("words", "Its words are read as another action.", state, action)


def _check_proofs(
    trial: Trial, state: State, action: Action, after: State, knowledge: Knowledge
) -> None:
    advice = "If the rule makes a card-counting assumption false, list it in gofish_unproven."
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
