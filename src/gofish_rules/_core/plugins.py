"""The house rules of one `Rules` value, registered with a pluggy manager of its own.

pluggy finds each rule's hooks and validates them. No hook depends on the order of plugins, so the
implementations are then taken from the manager once and called directly, at a seventh of the cost
of a call through pluggy.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

import attrs
import pluggy

from gofish_rules import events
from gofish_rules._core.declarations import ONE_AT_A_TIME, ONE_RULE, Call, declaration_of
from gofish_rules._core.guard import Tracer, guarded
from gofish_rules._core.hookspecs import HOOKS, Hooks
from gofish_rules._core.registration import manager_for, plugin_of, register, require_valid_type
from gofish_rules._core.variant import Variant, require_valid_variant, summary
from gofish_rules._values.actions import Ask, Leave
from gofish_rules._values.data import Tagged
from gofish_rules._values.errors import RuleConflict, RulesError, safe_repr

_ENGINE_TYPES: list[type[Tagged]] = [Ask, Leave, *(getattr(events, n) for n in events.__all__)]


@attrs.frozen(eq=False, repr=False)
class Plugins:
    """The hooks of the rules in force. A hook that no rule implements returns `None`.

    Attributes:
        manager: The pluggy manager.
        variants: The rules, with those that they include, sorted by name.
        hooks: Asks every rule, and merges their answers. It lacks the hooks that have no merge.
        by_name: Asks one rule.
        implementers: The names of the rules that implement each method of `Hooks`.
        implemented: The methods of `Hooks` that some rule implements.
        steps: The steps of a move that those hooks are declared with.
        owners: The name of the rule that listed each type of action, event and decision.
        types: Every such type, the engine's too, by its `type` in JSON.
        tags: Each such class's `type` in JSON.
    """

    manager: pluggy.PluginManager
    variants: tuple[Variant, ...]
    hooks: Hooks
    by_name: Mapping[str, Hooks]
    implementers: Mapping[Call, tuple[str, ...]]
    implemented: frozenset[Call]
    steps: frozenset[str]
    owners: Mapping[type[Tagged], str]
    types: Mapping[str, type[Tagged]]
    tags: Mapping[type, str]

    def each(self, hook: Call) -> list[tuple[str, Hooks]]:
        """Return the name and the hooks of each rule that implements this hook."""
        return [(name, self.by_name[name]) for name in self.implementers[hook]]

    def owner_of(self, value: Tagged) -> Hooks:
        """Return the hooks of the rule that listed this value's type."""
        return self.by_name[self.owners[type(value)]]

    def blame(self, *hooks: Call) -> str:
        """Name the rules that implement any of these hooks, for an error message."""
        return ", ".join(
            f"{name!r} ({hook.__name__})" for hook in hooks for name in self.implementers[hook]
        )


def plugins_for(given: Sequence[Variant], trace: Tracer | None) -> Plugins:
    """Register some rules and join their hooks, or raise `RuleConflict`."""
    manager = manager_for(Hooks)
    variants = _register_all(manager, given, trace)
    every = {hook: _calls_of(manager, hook, trace) for hook in HOOKS.values()}
    calls = {hook: by_rule for hook, by_rule in every.items() if by_rule}
    merged = {hook: call for hook in calls if (call := _merged(hook, calls[hook]))}
    by_name = {
        name: _as_hooks({hook: calls[hook][name] for hook in calls if name in calls[hook]})
        for name in [variant.name for variant in variants]
    }
    _refuse_conflicts(variants, by_name)
    owners = _owners_of_types(by_name, calls)
    types = _by_tag(owners)
    return Plugins(
        manager=manager,
        variants=variants,
        hooks=_as_hooks(merged),
        by_name=MappingProxyType(by_name),
        implementers=MappingProxyType({hook: tuple(every[hook]) for hook in every}),
        implemented=frozenset(calls),
        steps=frozenset(step for hook in calls for step in declaration_of(hook).steps),
        owners=MappingProxyType(owners),
        types=MappingProxyType(types),
        tags=MappingProxyType({cls: tag for tag, cls in types.items()}),
    )


def _calls_of(manager: pluggy.PluginManager, hook: Call, trace: Tracer | None) -> dict[str, Call]:
    """Return each rule's guarded implementation of a hook, in order of name."""
    found = getattr(manager.hook, hook.__name__).get_hookimpls()
    return {
        plugin_of(impl): guarded(impl.function, plugin_of(impl), hook, trace)
        for impl in sorted(found, key=plugin_of)
    }


def _register_all(
    manager: pluggy.PluginManager, given: Sequence[Variant], trace: Tracer | None
) -> tuple[Variant, ...]:
    """Register some rules and those that they include. Return them all, in order of name."""
    found: dict[str, Variant] = {}
    brought_by: dict[str, str] = {}
    waiting: list[tuple[Variant, str | None]] = [(variant, None) for variant in given]
    while waiting:
        variant, includer = waiting.pop(0)
        require_valid_variant(variant)
        name = variant.name
        if name not in found:
            found[name] = variant
            register(manager, variant, name)
            if includer:
                brought_by[name] = includer
            if includes := _calls_of(manager, Hooks.gofish_includes, trace).get(name):
                waiting += [(other, name) for other in includes() or ()]
        elif found[name] != variant and (includer is None or name in brought_by):
            raise RuleConflict(
                f"{name!r} is {'included' if includer else 'given'} twice, and differently: "
                f"{safe_repr(found[name])} and {safe_repr(variant)}.",
                first=brought_by.get(name, name),
                second=includer or name,
                about="options",
            )
    return tuple(found[name] for name in sorted(found))


def _refuse_conflicts(variants: Sequence[Variant], by_name: Mapping[str, Hooks]) -> None:
    for name, hooks in by_name.items():
        for required in hooks.gofish_requires() or ():
            if required not in by_name:
                raise RulesError(f"{name!r} needs the house rule {required!r}, so add that.")
        for other in variants:
            if other.name != name and (reason := hooks.gofish_conflict(other)):
                raise RuleConflict(
                    f"{name!r} and {other.name!r} can't be played together. {reason}",
                    first=name,
                    second=other.name,
                    why=reason,
                    about=f"rule.{name}",
                )


def _owners_of_types(
    by_name: Mapping[str, Hooks], calls: Mapping[Call, Mapping[str, Call]]
) -> dict[type[Tagged], str]:
    owners: dict[type[Tagged], str] = {}
    kinds: dict[str, str] = {}
    for name, hooks in by_name.items():
        own = [hook.__name__ for hook, names in calls.items() if name in names]
        for cls in dict.fromkeys(hooks.gofish_types() or ()):
            require_valid_type(cls, name, own)
            if cls.kind in kinds:
                raise RuleConflict(
                    f"{kinds[cls.kind]!r} and {name!r} both list a type of kind {cls.kind!r} "
                    "in gofish_types. Give one class another `kind`.",
                    first=kinds[cls.kind],
                    second=name,
                    about="types",
                )
            owners[cls], kinds[cls.kind] = name, name
    return owners


def _by_tag(own_types: Iterable[type[Tagged]]) -> dict[str, type[Tagged]]:
    """Name each type by its kind.

    A plugin may own a kind that the engine took up later, such as `leave`. The plugin keeps it,
    and in that game the engine's class is `gofish.leave`.
    """
    found = {cls.kind: cls for cls in _ENGINE_TYPES}
    for cls in own_types:
        if cls.kind in found:
            found[f"gofish.{cls.kind}"] = found[cls.kind]
        found[cls.kind] = cls
    return found


def _as_hooks(calls: Mapping[Call, Call]) -> Hooks:
    """Return an instance of a subclass of `Hooks` whose methods are these calls."""
    methods = {hook.__name__: staticmethod(call) for hook, call in calls.items()}
    hooks: Hooks = type("Hooks", (Hooks,), {"__slots__": (), **methods})()
    return hooks


def _merged(hook: Call, calls: Mapping[str, Call]) -> Call | None:
    merge, functions = declaration_of(hook).merge, tuple(calls.values())
    if merge == ONE_RULE and len(calls) > 1:
        first, second, *_ = calls
        question = re.split(r"(?<=[.?]) ", summary(hook))[0]
        raise RuleConflict(
            f"{first!r} and {second!r} can't be played together, because both decide "
            f"{hook.__name__}: {question}",
            first=first,
            second=second,
            about=hook.__name__.removeprefix("gofish_"),
        )
    if merge == ONE_AT_A_TIME:
        return None
    if len(calls) == 1 or merge == ONE_RULE:
        return functions[0]
    return lambda *arguments: merge(functions, arguments)
