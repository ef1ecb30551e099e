"""Standard streams that may be closed, full, or unable to encode a name."""

import io
import os
import sys
from typing import TextIO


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
