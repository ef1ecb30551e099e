"""The `gofish` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import NoReturn, TextIO

from gofish_rules import GoFishError
from gofish_rules._cli import match, plugins, replay
from gofish_rules._cli.play import command as play
from gofish_rules._values.errors import printable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    prepare_streams()
    args = argparse.Namespace(played_elsewhere=False)
    status = _run(argv, args)
    if args.played_elsewhere and argv is None:
        # Skip the plugins' exit handlers. The workers have run them already, and here they would
        # see no games and might overwrite the workers' results.
        os._exit(status)
    return status


def _run(argv: Sequence[str] | None, args: argparse.Namespace) -> int:
    try:
        _parser().parse_args(argv, args)
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # a program such as head has closed the pipe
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
    for module in (play, match, replay, plugins):
        module.add_commands(commands)
    return parser


def prepare_streams() -> None:
    """Put the null device in place of each closed stream, and escape what can't be encoded."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            stream.reconfigure(errors="backslashreplace")


def flush_or_drop(stream: TextIO) -> None:
    """Flush a stream. If it can't be written, drop the text, or Python would complain on exit."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
