"""The `gofish` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from gofish_rules import GoFishError
from gofish_rules._cli import match, play, plugins, replay
from gofish_rules._values.errors import printable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    parser = _Parser(prog="gofish", description="Play, study and extend Go Fish.")
    parser.add_argument("--version", action="version", version=version("gofish-rules"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (play, match, replay, plugins):
        module.add_commands(commands)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="backslashreplace")
    args = parser.parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (GoFishError, OSError) as error:
        print(f"gofish: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
