"""`gofish plugins`."""

import json
import textwrap
from argparse import Namespace
from collections import Counter
from typing import Any

from gofish_rules import Catalog, lobby
from gofish_rules._catalog.catalog import Entry, namespace
from gofish_rules._catalog.files import with_file_rules
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of
from gofish_rules._core.options import spell
from gofish_rules._values.errors import printable

_HEADINGS = {"variant": "House rules", "preset": "Presets", "bot": "Bots"}


def add_commands(commands: Any) -> None:
    """Add `plugins`."""
    parser = add_command(commands, "plugins", run)
    add_rules(parser)
    parser.add_argument(
        "--json",
        action="store_true",
        help="print the data for a settings screen: options, parts, and conflicts with --rules",
    )


def run(args: Namespace) -> int:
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
            f"{name}={'...' if default is ... else spell(default)}"
            for name, default in entry.options.items()
        )
        details.append(f"Options: {', '.join(options)}")
    return details
