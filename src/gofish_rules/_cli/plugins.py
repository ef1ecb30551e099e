"""`gofish plugins`, `gofish rules` and `gofish check`."""

import sys
import textwrap
from argparse import Namespace
from typing import Any

from gofish_rules import RulesError, house_rules
from gofish_rules._catalog.catalog import Entry
from gofish_rules._catalog.options import normal, split_spec
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of, rules_of
from gofish_rules._core.variant import spell
from gofish_rules._values.errors import printable
from gofish_rules.testing import CheckFailure, check_bot, check_variant

_HEADINGS = {"variant": "House rules", "preset": "Presets", "bot": "Bots"}


def add_commands(commands: Any) -> None:
    """Add `rules`, `plugins` and `check`."""
    parser = add_command(commands, "rules", describe)
    parser.add_argument("names", nargs="*", metavar="NAME", help="presets and house rules")
    add_command(commands, "plugins", list_plugins)
    parser = add_command(commands, "check", check)
    parser.add_argument("name", metavar="NAME", help="a house rule, a preset or a bot")
    add_rules(parser)
    parser.add_argument("--games", type=int, help="how many games to play")
    parser.add_argument("--seed", default="0", help="which games (default: 0)")


def describe(args: Namespace) -> int:
    """Print the rules of a game, to play from."""
    print(house_rules(*args.names, catalog=catalog_of(args)).describe())
    return 0


def list_plugins(args: Namespace) -> int:
    """List the house rules, presets and bots that can be named."""
    catalog = catalog_of(args)
    for kind, heading in _HEADINGS.items():
        print(heading)
        for entry in sorted(catalog.entries, key=lambda entry: entry.name):
            if entry.kind == kind:
                rivals = [e for e in catalog.entries if _clash(e, entry)]
                print(*_lines(entry, is_contested=len(rivals) > 1), sep="\n")
        print()
    for name, problem in catalog.broken.items():
        print(printable(f"The plugin {name!r} is broken: {problem}"))
    return 0


def _clash(one: Entry, other: Entry) -> bool:
    return one.name == other.name and (one.kind == "bot") == (other.kind == "bot")


def _lines(entry: Entry, is_contested: bool) -> list[str]:
    details = [entry.description]
    if entry.kind == "preset" and entry.value.rules:
        details.append(f"Made of: {', '.join(map(str, entry.value.rules))}")
    if entry.options:
        options = (f"{k}={'...' if v is ... else spell(v)}" for k, v in entry.options.items())
        details.append(f"Options: {', '.join(options)}")
    if is_contested:
        details.append("This name is claimed twice, so it can't be used.")
    wrapper = textwrap.TextWrapper(80, " " * 6, " " * 6, break_on_hyphens=False)
    wrapped = (line for text in details for line in wrapper.wrap(printable(text)))
    return [printable(f"  {entry.name}  ({entry.origin})"), *wrapped]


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
