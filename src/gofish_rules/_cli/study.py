"""`gofish study`."""

import json
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from functools import partial
from typing import Any

from gofish_rules import arena
from gofish_rules._catalog.files import with_file_rules
from gofish_rules._cli import plots
from gofish_rules._cli.arguments import add_command
from gofish_rules._cli.match import add_game_options, game_options, play_and_report


def add_commands(commands: Any) -> None:
    """Add `study`."""
    parser = add_command(commands, "study", run_study)
    option = parser.add_argument
    option(
        "candidates", nargs="+", metavar="RULE", help="a name or file.py:Class, to add to --rules"
    )
    add_game_options(parser)
    option("--players", type=int, nargs="+", default=[2, 4], help="table sizes (default: 2 4)")
    option("--bot", default="listener", help="the skilled player (default: %(default)s)")
    option("--plot", metavar="FILE", help="also draw the figures, as PNG, SVG or PDF")
    option("--json", action="store_true", help="print JSON")


def run_study(args: Namespace) -> int:
    """Measure what house rules do to a game's length, its fairness and the reward for skill."""
    options = game_options(args)
    with redirect_stdout(sys.stderr):
        candidates = [with_file_rules([name]) for name in args.candidates]
    if args.plot:
        plots.require_drawable(args.plot)  # fail now, not after the games

    def report(study: arena.Study) -> None:
        print(json.dumps(study.to_dict(), indent=2) if args.json else study)
        if args.plot:
            plots.plot_study(study, args.plot)

    options |= {"players": args.players, "bot": args.bot}
    play = partial(arena.study, candidates, options.pop("rules"), **options)
    return play_and_report(play, report, lambda study: sum(row.games for row in study.rows))
