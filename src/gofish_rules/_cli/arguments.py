"""The arguments that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from gofish_rules import Catalog, Rules, house_rules
from gofish_rules._catalog.files import plugins_in, rule_files, with_file_rules


def add_command(commands: Any, name: str, run: Callable[[Namespace], int]) -> ArgumentParser:
    """Add a command, described by its function's docstring."""
    parser: ArgumentParser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run, rules=[])
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        metavar="FILE",
        help="also use the house rules, presets and bots in this Python file",
    )
    return parser


def add_rules(parser: ArgumentParser) -> None:
    """Add `--rules`."""
    parser.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="NAMES",
        help="presets and house rules, such as kids, or pairs,refill:cards=5, or file.py:Class "
        "(default: standard)",
    )


def plugin_files(args: Namespace) -> list[str]:
    """Return the Python files that `--plugin` and `--rules` name."""
    return list(dict.fromkeys([*args.plugin, *rule_files(args.rules)]))


def catalog_of(args: Namespace) -> Catalog:
    """Return the catalog with the plugins in those files."""
    return Catalog(*(plugin for path in plugin_files(args) for plugin in plugins_in(path)))


def rules_of(args: Namespace, catalog: Catalog) -> Rules:
    """Return the rules that `--rules` names."""
    return house_rules(*with_file_rules(args.rules), catalog=catalog)
