"""The English table of words, which the engine and the narrator share."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType


class _Table(dict[str, str]):
    """A dict with a short repr, as `help` shows a default argument's. `print` shows it all."""

    def __repr__(self) -> str:
        return "<the English table>"

    def __str__(self) -> str:
        return str(dict(self))


@cache
def english() -> Mapping[str, str]:
    """Return the table. A game with no refusal and no text never reads the file."""
    import tomllib
    from importlib.resources import files

    file = files("gofish_rules").joinpath("text/translations/en.toml")
    return MappingProxyType(_Table(tomllib.loads(file.read_text("utf-8"))))
