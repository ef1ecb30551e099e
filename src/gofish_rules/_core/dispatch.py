"""From a set of variants to the `Hooks` objects that the engine calls.

pluggy registers the plugins and matches them to the hooks. No hook depends on the order of
plugins, so each is then resolved once and called directly, at a tenth of a pluggy call's cost.
"""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import pluggy

from gofish_rules._core.declaring import ONE_RULE, Call, declaration_of
from gofish_rules._core.guard import Tracer, guarded
from gofish_rules._core.hookspecs import HOOKS, Hooks
from gofish_rules._core.variant import Variant, summary
from gofish_rules._core.vetting import register, vet_type, vet_variant
from gofish_rules._values.errors import RuleConflict, RulesError, safe_repr
from gofish_rules._values.plain import Tagged


class Dispatch(NamedTuple):
    """The hooks of the rules in force. A hook that no rule implements returns `None`.

    Attributes:
        variants: The rules, with those that they include, sorted by name.
        merged: Asks every rule, and merges their answers.
        by_name: Asks one rule.
        implementers: The names of the rules that implement each method of `Hooks`.
        owners: The name of the rule that listed each type of action, event and decision.
    """

    variants: tuple[Variant, ...]
    merged: Hooks
    by_name: Mapping[str, Hooks]
    implementers: Mapping[Call, tuple[str, ...]]
    owners: Mapping[type[Tagged], str]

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


def _calls_of(variant: Variant, trace: Tracer | None) -> dict[Call, Call]:
    """Return a rule's guarded implementation of each hook that it has."""
    manager = pluggy.PluginManager("gofish")
    manager.add_hookspecs(Hooks)
    return {
        HOOKS[name]: guarded(method, variant.name, HOOKS[name], trace)
        for name, method in register(manager, variant, variant.name).items()
    }


def dispatch_for(given: Sequence[Variant], trace: Tracer | None) -> Dispatch:
    """Join the hooks of some rules, or raise `RuleConflict`."""
    variants, calls = _with_included(given, trace)
    implementers, merged = {}, {}
    for hook in HOOKS.values():
        implementers[hook] = names = tuple(name for name in calls if hook in calls[name])
        if names and (call := _merged(hook, {name: calls[name][hook] for name in names})):
            merged[hook] = call
    by_name = {name: _as_hooks(calls[name]) for name in calls}
    _refuse_conflicts(variants, by_name)
    return Dispatch(
        variants=variants,
        merged=_as_hooks(merged),
        by_name=MappingProxyType(by_name),
        implementers=MappingProxyType(implementers),
        owners=MappingProxyType(_list_types(by_name, implementers)),
    )


def _with_included(
    given: Sequence[Variant], trace: Tracer | None
) -> tuple[tuple[Variant, ...], dict[str, dict[Call, Call]]]:
    """Return the rules in force and the calls of each, both in order of name."""
    found: dict[str, Variant] = {}
    calls = {}
    brought_by: dict[str, str] = {}
    waiting: list[tuple[Variant, str | None]] = [(variant, None) for variant in given]
    while waiting:
        variant, includer = waiting.pop(0)
        vet_variant(variant)
        name = variant.name
        if name not in found:
            found[name], calls[name] = variant, _calls_of(variant, trace)
            if includer:
                brought_by[name] = includer
            if includes := calls[name].get(Hooks.gofish_includes):
                waiting += [(other, name) for other in includes() or ()]
        elif found[name] != variant and (includer is None or name in brought_by):
            raise RuleConflict(
                f"{name!r} is {'included' if includer else 'given'} twice, and differently: "
                f"{safe_repr(found[name])} and {safe_repr(variant)}.",
                first=brought_by.get(name, name),
                second=includer or name,
            )
    names = sorted(found)
    return tuple(found[name] for name in names), {name: calls[name] for name in names}


def _as_hooks(calls: Mapping[Call, Call]) -> Hooks:
    """Return an instance of a subclass of `Hooks` whose methods are these calls."""
    methods = {hook.__name__: staticmethod(call) for hook, call in calls.items()}
    hooks: Hooks = type("Hooks", (Hooks,), {"__slots__": (), **methods})()
    return hooks


def _merged(hook: Call, calls: Mapping[str, Call]) -> Call | None:
    merge, functions = declaration_of(hook).merge, tuple(calls.values())
    if merge is ONE_RULE and len(calls) > 1:
        first, second, *_ = calls
        question = re.split(r"(?<=[.?]) ", summary(hook))[0]
        raise RuleConflict(
            f"{first!r} and {second!r} can't be played together, because both decide "
            f"{hook.__name__}: {question}",
            first=first,
            second=second,
        )
    if len(calls) == 1:
        return functions[0]
    combine = merge.combine
    if combine is None:
        return None

    def call(*arguments: Any) -> Any:
        return combine(functions, arguments)

    return call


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
                )


def _list_types(
    by_name: Mapping[str, Hooks], implementers: Mapping[Call, tuple[str, ...]]
) -> dict[type[Tagged], str]:
    owners: dict[type[Tagged], str] = {}
    kinds: dict[str, str] = {}
    for name, hooks in by_name.items():
        implemented = [hook.__name__ for hook, names in implementers.items() if name in names]
        for cls in dict.fromkeys(hooks.gofish_types() or ()):
            vet_type(cls, name, implemented)
            if cls.kind in kinds:
                raise RuleConflict(
                    f"{kinds[cls.kind]!r} and {name!r} both list a type of kind {cls.kind!r} "
                    "in gofish_types. Give one class another `kind`.",
                    first=kinds[cls.kind],
                    second=name,
                )
            owners[cls], kinds[cls.kind] = name, name
    return owners
