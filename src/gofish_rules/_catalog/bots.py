"""From a name, a file, a class or a function to a bot."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from gofish_rules._catalog.catalog import Catalog, catalog_or_default, find, kind_of
from gofish_rules._catalog.files import import_file, names_a_file, read_source
from gofish_rules._catalog.specs import build, file_and_member, normalize, read_options, split_spec
from gofish_rules._core.bot import Bot
from gofish_rules._shipped import is_shipped
from gofish_rules._values.errors import (
    GoFishError,
    PluginError,
    RulesError,
    describe_error,
    printable,
    safe_repr,
    suggestion,
)

BotSpec = str | os.PathLike[str] | Callable[[], Bot]
BotSpecs = Sequence[BotSpec] | Mapping[str, BotSpec]

_LABELLED = re.compile(r"([^=:/\\]+)=(.+)", re.DOTALL)


@attrs.frozen
class BotFile:
    """A bot in a Python file. It carries the source, so every process plays the same version.

    Attributes:
        member: The class, with any options. If it is empty, the file must define just one bot.
    """

    path: str
    source: bytes = attrs.field(repr=False)
    member: str

    def load(self) -> tuple[Callable[..., Bot], dict[str, Any]]:
        """Run the file if need be, and return the class and its options."""
        members = vars(import_file(self.path, self.source))
        name, texts = split_spec(self.member)
        name = name or self._only_bot(members)
        if not callable(members.get(name)):
            raise PluginError(
                f"{printable(self.path)} has no class {safe_repr(name)}."
                f"{suggestion(name, members)} Name a bot as file.py:Class."
            )
        return members[name], read_options(members[name], name, texts)

    def _only_bot(self, members: dict[str, Any]) -> str:
        bots = {
            item: name
            for name, item in members.items()
            if kind_of(item) == "bot" and item.__module__ == members["__name__"]
        }
        bases = {base for bot in bots for base in bot.__mro__[1:]}
        names = [name for bot, name in bots.items() if bot not in bases and name[0] != "_"]
        if not names:
            raise PluginError(f"{printable(self.path)} has no class with choose(view, rng).")
        if len(names) > 1:
            raise PluginError(
                f"{printable(self.path)} has several bots: {', '.join(bots.values())}. "
                "Name one as file.py:Class."
            )
        return names[0]


@attrs.frozen
class BotFactory:
    """Makes a new bot for each game. It can be sent to another process.

    Attributes:
        name: What results and errors call the bot.
        problem: Why it can't play, if it can't. It then forfeits each game before the first move.
    """

    name: str
    factory: Callable[..., Bot] | BotFile
    options: dict[str, Any] = attrs.Factory(dict)
    problem: str = ""

    @property
    def is_shipped(self) -> bool:
        """Whether it is a class of this library's."""
        return is_shipped(self.factory)

    def create(self) -> Bot:
        if isinstance(self.factory, BotFile):
            factory, options = self.factory.load()
            return build(factory, self.name, options)
        return build(self.factory, self.name, self.options)

    def __call__(self) -> Bot:
        return self.create()

    def check(self) -> None:
        """Make one bot, so that a mistake shows before any game is played."""
        try:
            is_bot = callable(getattr(self.create(), "choose", None))
        except (GoFishError, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise PluginError(f"{self.name!r} can't be made. {describe_error(error)}") from error
        if not is_bot:
            raise PluginError(
                f"{self.name!r} is no bot: it lacks choose(view, rng). "
                "For a house rule in a file, use --plugin."
            )


def create(name: str, /, *, catalog: Catalog | None = None, **options: Any) -> Bot:
    """Return a new bot, for one seat in one game.

    Args:
        name: The bot's name, perhaps with options, as in `listener:memory=3`.
        catalog: Where to look it up; by default, among the built-in and installed plugins.
        options: More options.

    Raises:
        RulesError: If the name or an option is unknown, or an option's value is refused.
        PluginError: If its plugin is broken, or two claim the name.

    Examples:
        >>> from gofish_rules import bots
        >>> bots.create("listener:memory=3").memory
        3
    """
    found = bot_named(name, catalog)
    if twice := found.options.keys() & options.keys():
        raise RulesError(f"The option {min(twice)} of {found.name!r} is given twice.")
    return attrs.evolve(found, options=found.options | options).create()


def checked_bots(specs: BotSpecs, catalog: Catalog | None) -> tuple[BotFactory, ...]:
    """Find each bot, and check it in this process."""
    found = find_bots(specs, catalog)
    for factory in found:
        factory.check()
    return found


def find_bots(specs: BotSpecs, catalog: Catalog | None) -> tuple[BotFactory, ...]:
    """Find each bot, without running a file or a constructor."""
    if isinstance(specs, Mapping):
        return tuple(_labelled(label, spec, catalog) for label, spec in specs.items())
    if isinstance(specs, str) or not isinstance(specs, Sequence):
        raise RulesError(
            f"Give a list of bots, like ['expert', 'listener'], not {safe_repr(specs)}."
        )
    found: list[BotFactory] = []
    for spec in specs:
        if isinstance(spec, os.PathLike):
            spec = os.fsdecode(spec)
        if isinstance(spec, str) and _is_folder(spec, catalog):
            found += _in_folder(spec)
        elif (
            isinstance(spec, str)
            and (parts := _LABELLED.fullmatch(spec))
            and not names_a_file(spec)
        ):
            found.append(_labelled(parts[1], parts[2], catalog))
        else:
            found.append(find_bot(spec, catalog))
    return tuple(found)


def find_bot(spec: BotSpec, catalog: Catalog | None) -> BotFactory:
    """Find one bot, without running a file or a constructor."""
    if isinstance(spec, BotFactory):
        return spec
    if callable(spec):
        made = getattr(spec, "func", spec)  # a functools.partial has no name of its own
        name = getattr(made, "__dict__", {}).get("name") or getattr(made, "__name__", "bot")
        return BotFactory(printable(str(name)), spec)
    if hasattr(spec, "choose"):
        raise RulesError(f"Each game needs a new bot, so give the class {type(spec).__name__}.")
    if isinstance(spec, os.PathLike):
        spec = os.fsdecode(spec)
    if isinstance(spec, str) and (in_file := file_and_member(spec)):
        return BotFactory(printable(spec), _bot_file(*in_file))
    return attrs.evolve(bot_named(spec, catalog), name=printable(spec))


def bot_named(spec: object, catalog: Catalog | None) -> BotFactory:
    """Look up a text such as `listener:memory=3`. It never names a file."""
    if not isinstance(spec, str):
        raise RulesError(f"A bot's name is text, such as 'listener', not {safe_repr(spec)}.")
    name, texts = split_spec(spec)
    entry = find(catalog_or_default(catalog), name, "bot")
    return BotFactory(entry.name, entry.value, read_options(entry.value, entry.name, texts))


def _labelled(label: object, spec: BotSpec, catalog: Catalog | None) -> BotFactory:
    if not isinstance(label, str) or not label.strip():
        raise RulesError(f"A bot's label is some text, such as 'Ann', not {safe_repr(label)}.")
    return attrs.evolve(find_bot(spec, catalog), name=printable(label.strip()))


def _bot_file(path: str, member: str) -> BotFile:
    source = read_source(path)
    return BotFile(str(Path(path).resolve()), source, member)


def _is_folder(spec: str, catalog: Catalog | None) -> bool:
    """A folder that has a bot's name doesn't hide that bot."""
    if not os.path.isdir(spec):
        return False
    entries = catalog_or_default(catalog).entries
    return not any(entry.kind == "bot" and entry.name == normalize(spec) for entry in entries)


def _in_folder(folder: str) -> list[BotFactory]:
    files = [
        file
        for file in sorted(Path(folder).glob("*.[pP][yY]"))
        if file.is_file() and not file.name.startswith(("_", "."))
    ]
    if not files:
        raise RulesError(f"The folder {printable(folder)} has no .py file.")
    return [BotFactory(printable(file.stem), _bot_file(str(file), "")) for file in files]
