"""`gofish match`."""

import json
import sys
from argparse import Namespace
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from gofish_rules import Catalog, RulesError, State, save
from gofish_rules._cli import reports
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of, rules_of
from gofish_rules._cli.files import unused_path
from gofish_rules._cli.replay import narrate
from gofish_rules._matches.deals import MAX_MOVES
from gofish_rules._matches.entrants import numbered
from gofish_rules._matches.plan import plan_of
from gofish_rules._values.errors import printable
from gofish_rules.arena import MatchResult, match, round_robin
from gofish_rules.arena._match import player_of


def add_commands(commands: Any) -> None:
    """Add `match`."""
    parser = add_command(commands, "match", run)
    option = parser.add_argument
    option("bots", nargs="+", metavar="BOT", help="a name such as listener, or file.py:Class")
    add_rules(parser)
    option("--games", type=int, default=1000, help="rounded up to whole deals (default: 1000)")
    option("--seed", help="repeats a match (default: random)")
    option("--players", type=int, help="fill the table with copies of the last bot")
    option("--round-robin", action="store_true", help="play a match for each pair of the bots")
    option("--max-moves", type=int, default=MAX_MOVES, help="the move cap (default: %(default)s)")
    option("--jobs", type=int, help="how many processes, or with --fast threads")
    option("--fast", action="store_true", help="use the compiled kernel")
    option("--plot", metavar="FILE", help="also draw the win shares, as PNG, SVG or PDF")
    option("--save-games", metavar="DIR", help="save the listed faults, or the --replay game")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print JSON")
    output("--csv", action="store_true", help="print CSV")
    output("--replay", type=int, metavar="N", help="narrate game N of the match with this --seed")


def run(args: Namespace) -> int:
    """Play bots against each other."""
    catalog = catalog_of(args)
    if args.replay is not None:
        return _replay(args, catalog)
    if args.plot:
        reports.new_figure(args.plot)  # fail now, not after the games
    if args.save_games:
        Path(args.save_games).mkdir(parents=True, exist_ok=True)
    options = {name: getattr(args, name) for name in ("games", "seed", "max_moves", "jobs", "fast")}
    options |= {"progress": True, "catalog": catalog}
    rules = rules_of(args, catalog)
    with redirect_stdout(sys.stderr):  # a bot's own printing mustn't spoil JSON or CSV
        if args.round_robin:
            players = 2 if args.players is None else args.players
            results = round_robin(args.bots, rules, players=players, **options)
        else:
            results = (match(_seated(args), rules, **options),)

    if args.json:
        data = [result.to_dict() for result in results]
        print(json.dumps(data if args.round_robin else data[0], indent=2))
    elif args.csv:
        print(reports.as_csv(results), end="")
    else:
        print(*results, sep="\n\n")
        if args.round_robin:
            print(f"\n{reports.ranking(results)}")
    if args.save_games:
        for number, result in enumerate(results, 1):
            _save_faults(result, args.save_games, f"match-{number}-" * args.round_robin)
    if args.plot:
        reports.plot(results, args.plot)
    return 130 if results[-1].interrupted else 0


def _seated(args: Namespace) -> list[str]:
    bots: list[str] = args.bots
    if args.players is None:
        return bots
    if not len(bots) <= args.players <= 1000:
        raise RulesError(f"{len(bots)} bots can't fill a table of --players {args.players}.")
    return [*bots, *bots[-1:] * (args.players - len(bots))]


def _replay(args: Namespace, catalog: Catalog) -> int:
    if args.seed is None or args.round_robin or not 0 <= args.replay < 2**60:
        raise RulesError(
            "--replay takes a game's number, from 0, with one match's bots and --seed."
        )
    plan = plan_of(_seated(args), rules_of(args, catalog), args.seed, args.max_moves, catalog)
    player, deal = player_of(plan, args.fast), args.replay // len(plan.bots)
    state = player.game(args.replay)
    names = _names(numbered([bot.name for bot in plan.bots]), args.replay)
    narrate(state, names)
    for fault in () if state.is_over else player.tally(range(deal, deal + 1)).faults:
        if fault.game == args.replay:
            who = "" if fault.culprit is None else f" {plan.bots[fault.culprit].name} forfeited:"
            print(f"The game ended early.{who} {fault.reason}")
            print(*map(printable, fault.traceback.splitlines()), sep="\n", file=sys.stderr)
    if args.save_games:
        _save(state, names, Path(args.save_games, f"game-{args.replay}"))
    return 0


def _save_faults(result: MatchResult, folder: str, prefix: str) -> None:
    for fault in result.faults:
        names = _names([row.bot for row in result.standings], fault.game)
        _save(result.game(fault.game), names, Path(folder, f"{prefix}game-{fault.game}"))


def _names(bots: list[str], game: int) -> list[str]:
    return [bots[(seat + game) % len(bots)] for seat in range(len(bots))]


def _save(state: State, names: list[str], stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    path = unused_path(stem)
    save(state, path, meta={"names": names})
    print(f"Saved {path.name}.", file=sys.stderr)
