"""Whether every seat gets to move, and whether the starter can lose."""

from random import Random

from gofish_rules import Action, Ask, Rules, apply, new_game

_GAMES = 20
"""A fair game of two passes for an unfair one about once in a million checks."""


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
