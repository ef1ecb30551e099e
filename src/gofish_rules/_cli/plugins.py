"""`gofish rules` and `gofish check`."""

import sys
from argparse import Namespace
from typing import Any

from gofish_rules import Catalog, RulesError, house_rules
from gofish_rules._catalog.catalog import kind_of
from gofish_rules._catalog.files import file_and_member, import_file, with_file_rules
from gofish_rules._catalog.options import normal, split_spec
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of, rules_of
from gofish_rules._values.errors import printable
from gofish_rules.testing import CheckFailure, check_bot, check_variant


def add_commands(commands: Any) -> None:
    """Add `rules` and `check`."""
    parser = add_command(commands, "rules", describe)
    parser.add_argument("names", nargs="*", metavar="NAME", help="presets and house rules")
    parser = add_command(commands, "check", check)
    option = parser.add_argument
    option("name", metavar="NAME", help="a house rule, a preset, a bot, or file.py:Class")
    add_rules(parser)
    option("--games", type=int, help="how many games to play")
    option("--seed", default="0", help="which games (default: 0)")
    option(
        "--max-moves",
        type=int,
        default=20_000,
        help="where a game counts as endless (default: %(default)s)",
    )
    option("--strict", action="store_true", help="fail a house rule that gets a warning")
    option("--trace", action="store_true", help="print each call of a house rule's hooks")


def describe(args: Namespace) -> int:
    """Print the rules of a game, to play from."""
    print(house_rules(*with_file_rules(args.names), catalog=catalog_of(args)).describe())
    return 0


def check(args: Namespace) -> int:
    """Test a house rule or a bot for the usual faults."""
    if (in_file := file_and_member(args.name)) and not in_file[1]:
        raise RulesError(f"Name what to check in the file: gofish check {args.name}:Class")
    catalog = catalog_of(args)
    options = {"seed": args.seed, "max_moves": args.max_moves, "catalog": catalog}
    if args.games is not None:
        options["games"] = args.games
    kinds = _kinds(args.name, catalog)
    try:
        if kinds != {"bot"}:
            rules = with_file_rules([args.name, *args.rules])
            trace = print if args.trace else None
            report = check_variant(*rules, strict=args.strict, trace=trace, **options)
            for warning in report.warnings:
                print(*map(printable, f"Warning: {warning}".splitlines()), sep="\n")
        if "bot" in kinds:
            if args.trace and kinds == {"bot"}:
                raise RulesError("--trace shows the hooks of a house rule, and this is a bot.")
            games = [rules_of(args, catalog)] if args.rules else []
            check_bot(args.name, *games, **options)
    except CheckFailure as failure:
        print(failure, file=sys.stderr)
        return 1
    print(printable(f"{args.name} passes every check."))
    return 0


def _kinds(spec: str, catalog: Catalog) -> set[str]:
    """Return what a name stands for. One name can be both a house rule and a bot."""
    if in_file := file_and_member(spec):
        member = getattr(import_file(in_file[0]), split_spec(in_file[1])[0], None)
        return {"variant" if kind_of(member) == "variant" else "bot"}
    return {entry.kind for entry in catalog.entries if entry.name == normal(split_spec(spec)[0])}
