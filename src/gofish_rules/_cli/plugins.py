"""The commands about house rules and bots: `rules`, `check`, `plugins`, `schema`, `words`."""

import json
import sys
import textwrap
from argparse import Namespace
from collections import Counter
from importlib.resources import files
from typing import Any

from gofish_rules import Catalog, RulesError, house_rules, json_schema, lobby
from gofish_rules._catalog.catalog import Entry, kind_of, namespace
from gofish_rules._catalog.files import import_file, with_file_rules
from gofish_rules._catalog.specs import file_and_member, normalize, split_spec
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of, rules_of
from gofish_rules._core.options import format_value
from gofish_rules._values.errors import printable
from gofish_rules.testing import CheckFailure, check_bot, check_variant


def add_commands(commands: Any) -> None:
    """Add the five commands."""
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

    parser = add_command(commands, "plugins", list_plugins)
    add_rules(parser)
    parser.add_argument(
        "--json",
        action="store_true",
        help="print the data for a settings screen: options, parts, and conflicts with --rules",
    )

    parser = add_command(commands, "schema", print_schema)
    add_rules(parser)
    parser.add_argument("--save", action="store_true", help="print the schema of a save instead")

    parser = add_command(commands, "words", write_words)
    parser.add_argument("file", metavar="FILE", help="a new file, such as cy.toml")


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
            for line in report.information:
                print(printable(f"Note: {line}"))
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
    return {entry.kind for entry in catalog.entries if entry.name == normalize(split_spec(spec)[0])}


_HEADINGS = {"variant": "House rules", "preset": "Presets", "bot": "Bots"}


def list_plugins(args: Namespace) -> int:
    """List the house rules, presets and bots that can be named."""
    catalog = catalog_of(args)
    chosen = with_file_rules(args.rules)
    if args.json:
        print(json.dumps(lobby(*chosen, catalog=catalog), indent=2))
        return 0
    conflicts = {}
    if chosen:
        offers = lobby(*chosen, catalog=catalog)
        conflicts = {o["name"]: o["conflict"] for o in offers["house_rules"] + offers["presets"]}
    _print_list(catalog, conflicts)
    return 0


def _print_list(catalog: Catalog, conflicts: dict[str, Any]) -> None:
    claims = Counter(map(namespace, catalog.entries))
    wrapper = textwrap.TextWrapper(80, " " * 6, " " * 6, break_on_hyphens=False)
    for kind, heading in _HEADINGS.items():
        print(heading)
        entries = [entry for entry in catalog.entries if entry.kind == kind]
        for entry in sorted(entries, key=lambda entry: entry.name):
            details = _details(entry)
            if claims[namespace(entry)] > 1:
                details.append("This name is claimed twice, so it can't be used.")
            if kind != "bot" and conflicts.get(entry.name):
                details.append(f"Conflict: {conflicts[entry.name]['message']}")
            print(printable(f"  {entry.name}  ({entry.origin})"))
            for text in filter(None, details):
                print(wrapper.fill(printable(text)))
        print()
    for name, problem in catalog.broken.items():
        print(printable(f"The plugin {name!r} is broken: {problem}"))


def _details(entry: Entry) -> list[str]:
    details = [entry.description]
    if entry.kind == "preset" and entry.value.rules:
        details.append(f"Made of: {', '.join(map(str, entry.value.rules))}")
    if entry.options:
        options = (
            f"{name}={'...' if default is ... else format_value(default)}"
            for name, default in entry.options.items()
        )
        details.append(f"Options: {', '.join(options)}")
    return details


def print_schema(args: Namespace) -> int:
    """Print the JSON Schema of a game's views, events, actions, errors and rules."""
    if args.save:
        print(files("gofish_rules").joinpath("save.schema.json").read_text("utf-8"), end="")
    else:
        print(json.dumps(json_schema(rules_of(args, catalog_of(args))), indent=2))
    return 0


def write_words(args: Namespace) -> int:
    """Write the English table of words to a new file, to translate."""
    english = files("gofish_rules.text").joinpath("translations", "en.toml").read_text("utf-8")
    with open(args.file, "x", encoding="utf-8") as file:
        file.write(f'"language" = "en"  # put your language\'s code here\n\n{english}')
    return 0
