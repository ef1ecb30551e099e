"""`gofish replay`."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from gofish_rules import RulesError, State, replay
from gofish_rules._cli.arguments import add_command, catalog_of
from gofish_rules._cli.saves import open_save, setting_in
from gofish_rules.plugin import HookCall
from gofish_rules.text import Narrator


def add_commands(commands: Any) -> None:
    """Add `replay`."""
    parser = add_command(commands, "replay", run)
    parser.add_argument("file", metavar="FILE", help="a save")
    parser.add_argument("--seat", type=int, help="tell only what this seat saw; seat 0 is Player 1")
    parser.add_argument(
        "--trace", action="store_true", help="print each call of a house rule's hooks"
    )


def run(args: Namespace) -> int:
    """Narrate a saved game."""
    if args.trace and args.seat is not None:
        raise RulesError("A trace shows every hidden card, so it can't be given with --seat.")
    state, meta = open_save(args.file, catalog_of(args))
    narrate(state, setting_in(meta, "names"), args.seat, args.trace)
    return 0


def narrate(
    game: State, names: Sequence[str], seat: int | None = None, trace: bool = False
) -> None:
    """Print a line for each move: as one seat saw it, or else with every card face up."""
    narrator = Narrator(game.view(seat), names)
    print(f"Rules: {game.rules}")
    calls: list[HookCall] = []
    for state in replay(game, trace=calls.append if trace else None):
        seen = state.latest if seat is None else state.view(seat).latest
        if not state.move:
            print(*map(narrator.say, seen), sep="\n")
        elif seen:
            print(f"{state.move:4}.", *map(narrator.say, seen))
        for call in calls:
            print(f"        {call}")
        calls.clear()
    scores = (f"{narrator.name(player)} {score}" for player, score in enumerate(game.scores))
    print(f"{'Scores' if game.is_over else 'Unfinished. Scores so far'}: {', '.join(scores)}.")
