"""The bots of a match, in a form that can be sent to another process."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs

from gofish_rules._catalog.catalog import Catalog
from gofish_rules._catalog.files import import_file
from gofish_rules._catalog.lookup import find_bot
from gofish_rules._catalog.options import build, read_options, split_spec
from gofish_rules._core.bot import Bot
from gofish_rules._values.errors import PluginError, RulesError, printable, safe_repr, suggestion

BotSpec = str | Callable[[], Bot]


@attrs.frozen
class Entrant:
    """A name for the results, and how to make a new bot for each game."""

    name: str
    factory: Callable[..., Bot] | tuple[str, str]  # or a file, and a class in it
    options: dict[str, Any]

    def create(self) -> Bot:
        factory = _class_in(*self.factory) if isinstance(self.factory, tuple) else self.factory
        return build(factory, self.name, self.options)


def entrants(specs: Sequence[BotSpec], catalog: Catalog | None) -> tuple[Entrant, ...]:
    """Find each bot and make one of it, so that a mistake shows before any game is played."""
    if isinstance(specs, str) or not isinstance(specs, Sequence):
        raise RulesError(
            f"Give a list of bots, like ['expert', 'listener'], not {safe_repr(specs)}."
        )
    found = []
    for spec in specs:
        entrant = _entrant(spec, catalog)
        if not callable(getattr(entrant.create(), "choose", None)):
            raise PluginError(
                f"{entrant.name!r} is no bot: it lacks choose(view, rng). "
                "For a house rule in a file, use --plugin."
            )
        found.append(entrant)
    return tuple(found)


def numbered(names: Sequence[str]) -> list[str]:
    """Tell repeated names apart: `listener`, `listener (2)`."""
    repeats = [names[: index + 1].count(name) for index, name in enumerate(names)]
    return [name if n == 1 else f"{name} ({n})" for name, n in zip(names, repeats, strict=True)]


def _entrant(spec: BotSpec, catalog: Catalog | None) -> Entrant:
    if callable(spec):
        made = getattr(spec, "func", spec)  # a functools.partial has no name of its own
        name = getattr(made, "__dict__", {}).get("name") or getattr(made, "__name__", "bot")
        return Entrant(printable(str(name)), spec, {})
    if hasattr(spec, "choose"):
        raise RulesError(f"Each game needs a new bot, so give the class {type(spec).__name__}.")
    if isinstance(spec, str) and (in_file := re.fullmatch(r"(.+\.py)(?::(.*))?", spec, re.DOTALL)):
        name, texts = split_spec(in_file[2] or "")
        options = read_options(_class_in(in_file[1], name), name, texts)
        return Entrant(printable(spec), (str(Path(in_file[1]).resolve()), name), options)
    factory, _, options = find_bot(spec, catalog)
    return Entrant(printable(spec), factory, options)


def _class_in(path: str, name: str) -> Callable[..., Bot]:
    members = vars(import_file(path))
    if not callable(members.get(name)):
        raise PluginError(
            f"{printable(path)} has no class {safe_repr(name)}.{suggestion(name, members)} "
            "Name a bot as file.py:Class."
        )
    return members[name]  # type: ignore[no-any-return]
