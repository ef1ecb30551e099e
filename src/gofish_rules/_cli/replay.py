"""`gofish replay`."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from gofish_rules import State, replay
from gofish_rules._cli.arguments import add_command, catalog_of
from gofish_rules._cli.files import open_save, texts_in
from gofish_rules.text import Narrator


def add_commands(commands: Any) -> None:
    """Add `replay`."""
    parser = add_command(commands, "replay", run)
    parser.add_argument("file", metavar="FILE", help="a save")
    parser.add_argument("--seat", type=int, help="tell only what this seat saw; seat 0 is Player 1")


def run(args: Namespace) -> int:
    """Narrate a saved game."""
    state, meta = open_save(args.file, catalog_of(args))
    narrate(state, texts_in(meta, "names"), args.seat)
    return 0


def narrate(game: State, names: Sequence[str], seat: int | None = None) -> None:
    """Print a line for each move: as one seat saw it, or else with every card face up."""
    narrator = Narrator(game.view(seat), names)
    print(f"Rules: {game.rules}")
    for state in replay(game):
        seen = state.latest if seat is None else state.view(seat).latest
        if not state.move:
            print(*map(narrator.say, seen), sep="\n")
        elif seen:
            print(f"{state.move:4}.", *map(narrator.say, seen))
    scores = (f"{narrator.name(player)} {score}" for player, score in enumerate(game.scores))
    print(f"{'Scores' if game.is_over else 'Unfinished. Scores so far'}: {', '.join(scores)}.")
