"""`gofish rules` and `gofish check`."""

import sys
from argparse import Namespace
from typing import Any

from gofish_rules import RulesError, house_rules
from gofish_rules._catalog.options import normal, split_spec
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of, rules_of
from gofish_rules._values.errors import printable
from gofish_rules.testing import CheckFailure, check_bot, check_variant


def add_commands(commands: Any) -> None:
    """Add `rules` and `check`."""
    parser = add_command(commands, "rules", describe)
    parser.add_argument("names", nargs="*", metavar="NAME", help="presets and house rules")
    parser = add_command(commands, "check", check)
    parser.add_argument("name", metavar="NAME", help="a house rule, a preset or a bot")
    add_rules(parser)
    parser.add_argument("--games", type=int, help="how many games to play")
    parser.add_argument("--seed", default="0", help="which games (default: 0)")


def describe(args: Namespace) -> int:
    """Print the rules of a game, to play from."""
    print(house_rules(*args.names, catalog=catalog_of(args)).describe())
    return 0


def check(args: Namespace) -> int:
    """Test a house rule or a bot for the usual faults."""
    catalog = catalog_of(args)
    options = {"seed": args.seed, "catalog": catalog}
    options |= {} if args.games is None else {"games": args.games}
    if args.name.endswith(".py"):
        raise RulesError(f"Name what to check in the file: gofish check NAME --plugin {args.name}")
    in_file = ".py:" in args.name
    name = None if in_file else normal(split_spec(args.name)[0])
    kinds = {entry.kind for entry in catalog.entries if entry.name == name}
    try:
        if kinds != {"bot"} and not in_file:
            check_variant(args.name, *args.rules, **options)
        if "bot" in kinds or in_file:
            check_bot(args.name, *[rules_of(args, catalog)] * bool(args.rules), **options)
    except CheckFailure as failure:
        print(failure, file=sys.stderr)
        return 1
    print(printable(f"{args.name} passes every check."))
    return 0
