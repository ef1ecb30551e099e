"""The `gofish` command."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import NoReturn

from gofish_rules import GoFishError
from gofish_rules._cli import catalog, match, play, plugins, replay, schema
from gofish_rules._cli.streams import flush_or_drop, prepare_streams
from gofish_rules._values.errors import printable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    prepare_streams()
    try:
        args = _parser().parse_args(argv)
        args.owns_process = argv is None
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has had enough
        return 141
    except (GoFishError, OSError) as error:
        with suppress(OSError):  # the terminal may be gone
            print(f"gofish: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        flush_or_drop(sys.stdout)
        flush_or_drop(sys.stderr)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="gofish", description="Play, study and extend Go Fish.")
    parser.add_argument("--version", action="version", version=version("gofish-rules"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (play, match, replay, plugins, catalog, schema):
        module.add_commands(commands)
    return parser
