"""`gofish schema`."""

import json
from argparse import Namespace
from importlib.resources import files
from typing import Any

from gofish_rules import json_schema
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of, rules_of


def add_commands(commands: Any) -> None:
    """Add `schema`."""
    parser = add_command(commands, "schema", run)
    add_rules(parser)
    parser.add_argument("--save", action="store_true", help="print the schema of a save instead")


def run(args: Namespace) -> int:
    """Print the JSON Schema of a game's views, events, actions, errors and rules."""
    if args.save:
        print(files("gofish_rules").joinpath("save.schema.json").read_text("utf-8"), end="")
    else:
        print(json.dumps(json_schema(rules_of(args, catalog_of(args))), indent=2))
    return 0
