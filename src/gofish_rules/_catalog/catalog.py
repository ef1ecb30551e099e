"""`Catalog`: what each name stands for, and the hooks through which packages fill it."""

# mypy: disable-error-code="empty-body"

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, Literal

import attrs

from gofish_rules._catalog.specs import normalize
from gofish_rules._compat import FIRST_NAMES
from gofish_rules._core.bot import Bot
from gofish_rules._core.options import parameters
from gofish_rules._core.registration import manager_for, register
from gofish_rules._core.variant import Preset, Variant, hookspec, require_valid_class, summary
from gofish_rules._values.errors import PluginError, RulesError, printable, safe_repr, suggestion


class CatalogHooks:
    """The hooks of a module that an entry point in the group `gofish_rules` names."""

    @hookspec
    def gofish_variants(self) -> Iterable[type[Variant]]:
        """Which house rules does this package offer? Return their classes."""

    @hookspec
    def gofish_presets(self) -> Iterable[Preset]:
        """Which presets does this package offer?"""

    @hookspec
    def gofish_bots(self) -> Iterable[type[Bot]]:
        """Which bots does this package offer? Each class has a `name`, and may have `aliases`."""


Kind = Literal["variant", "preset", "bot"]
_HOOKS: dict[Kind, str] = {
    "variant": "gofish_variants",
    "preset": "gofish_presets",
    "bot": "gofish_bots",
}
BUILT_IN = "built-in"


@attrs.frozen
class Entry:
    """One name in a catalog.

    Attributes:
        kind: `variant`, `preset` or `bot`.
        name: What it is found by.
        origin: `built-in`, the distribution that installed it, or `code`.
        value: The variant's or bot's class, or the `Preset`.
    """

    kind: Kind
    name: str
    origin: str
    value: Any

    @property
    def description(self) -> str:
        """A sentence or two on what it is."""
        if self.kind == "preset":
            return str(self.value.description)
        return summary(self.value)

    @property
    def options(self) -> dict[str, Any]:
        """Each option's default, or `...` where it has none."""
        if self.kind == "preset":
            return {}
        found = parameters(self.value)
        return {name: ... if p.default is p.empty else p.default for name, p in found.items()}


class Catalog:
    """The built-in house rules, presets and bots, those installed, and any given here.

    A name that two plugins claim is an error where it is used. A built-in that came after
    release 0.1.0, such as `threes` or `playmate`, instead gives way to a plugin of its name.

    Args:
        plugins: `Variant` classes, bot classes, `Preset`s, or modules with the catalog's hooks.
        installed: Whether to read the entry points in the group `gofish_rules`. That happens
            once, when a name is first needed.

    Raises:
        PluginError: If one of `plugins` is none of those things, or lacks a name.
    """

    def __init__(self, *plugins: object, installed: bool = True) -> None:
        self._own = [entry for plugin in plugins for entry in _offers(plugin, "code")]
        self._installed = installed

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Everything that can be named."""
        return self._rules + self._bots

    @cached_property
    def _rules(self) -> tuple[Entry, ...]:
        from gofish_rules import variants
        from gofish_rules.variants._presets import PRESETS

        shipped = [*(getattr(variants, name) for name in variants.__all__), *PRESETS]
        return self._with_plugins(shipped, "variant", "preset")

    @cached_property
    def _bots(self) -> tuple[Entry, ...]:
        from gofish_rules import bots  # a game that seats none needn't load them

        return self._with_plugins(
            [bots.Forgetful, bots.Listener, bots.Expert, bots.Playmate], "bot"
        )

    def _with_plugins(self, shipped: list[Any], *kinds: Kind) -> tuple[Entry, ...]:
        others = [entry for entry in (*self._entry_points[0], *self._own) if entry.kind in kinds]
        taken = {namespace(entry) for entry in others}
        broken = {normalize(name) for name in self.broken}
        builtins = [
            entry
            for item in shipped
            for entry in _offers(item, BUILT_IN)
            if not (
                _can_be_overridden(entry) and (namespace(entry) in taken or entry.name in broken)
            )
        ]
        entries: dict[tuple[str, int], Entry] = {}
        for entry in (*builtins, *others):
            entries.setdefault((entry.name, id(entry.value)), entry)
        return tuple(entries.values())

    @property
    def broken(self) -> dict[str, str]:
        """What went wrong with each entry point that couldn't be loaded, by its name."""
        return dict(self._entry_points[1])

    @cached_property
    def _entry_points(self) -> tuple[list[Entry], dict[str, str]]:
        if not self._installed:
            return [], {}
        from importlib.metadata import entry_points  # slow to import, and not always needed

        entries: list[Entry] = []
        broken: dict[str, str] = {}
        for point in entry_points(group="gofish_rules"):
            origin = f"{point.dist.name} {point.dist.version}" if point.dist else point.value
            try:
                entries += _offers(point.load(), origin)
            except (Exception, SystemExit) as error:
                problem = printable(f"{point.value} from {origin}: {type(error).__name__}: {error}")
                broken[point.name] = f"{broken.get(point.name, '')} {problem}".strip()
        return entries, broken


def find(catalog: Catalog, name: str, *kinds: Kind) -> Entry:
    """Return the one entry of these kinds that has a name, or say why there isn't one."""
    entries = catalog._bots if kinds == ("bot",) else catalog._rules
    known = [entry for entry in entries if entry.kind in kinds]
    wanted = normalize(name)
    found = [entry for entry in known if entry.name == wanted]
    if len(found) == 1:
        return found[0]
    if found:
        claims = " and ".join(f"{_label(entry.value)} ({entry.origin})" for entry in found)
        raise PluginError(f"The name {wanted!r} is claimed by both {claims}.")
    for plugin, problem in catalog.broken.items():
        if normalize(plugin) == wanted:
            raise PluginError(f"The plugin {plugin!r} is broken: {problem}")
    message = f"No {'bot' if 'bot' in kinds else 'house rule'} is called {safe_repr(name)}."
    message += suggestion(wanted, {entry.name for entry in known})
    if catalog.broken:
        message += f" These plugins failed to load: {', '.join(catalog.broken)}."
    raise RulesError(message)


@cache
def built_ins() -> Catalog:
    """Return the catalog of what ships with the library, and nothing else."""
    return Catalog(installed=False)


def _can_be_overridden(entry: Entry) -> bool:
    """Return whether this built-in came after 0.1.0, so that a plugin of its name overrides it."""
    return entry.origin == BUILT_IN and entry.name not in FIRST_NAMES[entry.kind]


def namespace(entry: Entry) -> tuple[bool, str]:
    """Return a key that is equal for entries that clash. Bots have a namespace of their own."""
    return entry.kind == "bot", entry.name


_default_catalog = cache(Catalog)


def catalog_or_default(catalog: object) -> Catalog:
    """Check a `catalog` argument."""
    if catalog is None:
        return _default_catalog()
    if not isinstance(catalog, Catalog):
        raise RulesError(
            f"catalog must be a Catalog, such as Catalog(MyRule), not {safe_repr(catalog)}."
        )
    return catalog


def _label(plugin: object) -> str:
    return str(getattr(plugin, "__name__", None) or safe_repr(plugin))


def kind_of(item: object) -> Kind | None:
    """Return what an object could be listed as, if anything."""
    if isinstance(item, Preset):
        return "preset"
    if isinstance(item, type) and issubclass(item, Variant):
        return "variant"
    if isinstance(item, type) and callable(getattr(item, "choose", None)):
        return "bot"
    return None


def _offers(plugin: object, origin: str) -> list[Entry]:
    if kind := kind_of(plugin):
        return _entries(kind, plugin, origin)
    label = _label(plugin)
    if isinstance(plugin, Variant) or hasattr(plugin, "choose"):
        raise PluginError(f"A catalog takes the class {type(plugin).__name__}, not an instance.")
    manager = manager_for(CatalogHooks)
    register(manager, plugin, label)
    entries = []
    for kind, hook in _HOOKS.items():
        try:
            answers: Iterable[Any] = getattr(manager.hook, hook)()
            items = [item for answer in answers for item in answer]
        except Exception as error:
            raise PluginError(f"{label!r}: {hook} must return a list. ({error!r})") from error
        for item in items:
            if kind_of(item) != kind:
                wanted = "Preset" if kind == "preset" else f"{kind} class"
                raise PluginError(
                    f"{label!r}: {hook} lists {safe_repr(item)}, which is no {wanted}."
                )
            entries += _entries(kind, item, origin)
    if not entries:
        raise PluginError(f"{label!r} offers nothing through {', '.join(_HOOKS.values())}.")
    return entries


def _entries(kind: Kind, item: Any, origin: str) -> list[Entry]:
    if kind == "variant":
        require_valid_class(item)
    names = [getattr(item, "name", None), *getattr(item, "__dict__", {}).get("aliases", ())]
    if not all(isinstance(name, str) and re.fullmatch(r"[\w-]+", name) for name in names):
        raise PluginError(
            f'{_label(item)} needs a name of letters and hyphens: name = "my-{kind}".'
        )
    return [Entry(kind, normalize(str(name)), origin, item) for name in names]
