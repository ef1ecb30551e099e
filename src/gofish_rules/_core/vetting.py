"""Mistakes in a plugin that pluggy would let pass, or would report too late."""

import functools
import inspect
import re
from collections.abc import Collection
from types import SimpleNamespace
from typing import Any

import attrs
import pluggy

from gofish_rules._core.declaring import Call
from gofish_rules._core.options import signature_of
from gofish_rules._core.variant import Variant, hookimpl
from gofish_rules._values import events
from gofish_rules._values.actions import Action, Ask, Decision, Leave
from gofish_rules._values.errors import PluginError, RulesError, safe_repr, suggestion
from gofish_rules._values.plain import Tagged, fields_of

# The list is closed: a kind that the engine gains gives way to a plugin's type of that kind.
_RESERVED_KINDS = (
    *("ask", "asked", "began", "booked", "dealt", "drew", "ended", "event", "gave", "missed"),
    *("moved", "put-back", "refilled", "refused", "removed", "sat-out", "showed"),
    *("showed-catch", "shuffled", "turn-began"),
)


def vet_variant_class(cls: type[Variant]) -> None:
    """Refuse a class that couldn't be compared, saved, or found by name."""
    name = getattr(cls, "name", None)
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise PluginError(
            f"{cls.__name__} needs a name in lower case with hyphens, "
            'set without an annotation: name = "my-rule".'
        )
    if "__attrs_attrs__" not in vars(cls):
        raise PluginError(f"{name!r} must be decorated with @attrs.frozen.")
    if type(cls.revision) is not int or cls.revision < 1:
        raise PluginError(f"The revision of {name!r} must be a whole number, 1 or more.")
    for field in attrs.fields(cls):
        if not field.init or field.alias != field.name:
            raise PluginError(f"The field {field.name} of {name!r} must be a public option.")


def vet_variant(variant: object) -> None:
    """Refuse anything but a sound instance of a variant."""
    if isinstance(variant, type) and issubclass(variant, Variant):
        raise RulesError(f"Rules takes an instance, not a class: write {variant.__name__}().")
    if not isinstance(variant, Variant):
        raise RulesError(
            f"{safe_repr(variant)} is not a Variant. To name house rules, use house_rules(...)."
        )
    vet_variant_class(type(variant))
    for option, value in fields_of(variant).items():
        if not _is_option(value):
            raise RulesError(
                f"The option {option} of {variant.name!r} is {safe_repr(value)}. So that it can be "
                "saved, it must be a number, a string, None, or a tuple of those."
            )


def _is_option(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_option, value))
    if isinstance(value, int | float):
        return abs(value) < 2**53  # exact in any JSON reader, and not NaN
    return value is None or isinstance(value, str)


def vet_type(cls: type[Tagged], rule: str, implemented: Collection[str]) -> None:
    """Refuse a type in `gofish_types` that the engine couldn't tell apart, or play."""
    listed = f"{rule!r}: gofish_types lists {cls.__name__}"
    reserved = {"type", "move", "kind", "words"} & set(attrs.fields_dict(cls))  # type: ignore[arg-type]
    if reserved:
        raise PluginError(f"{listed}, whose field {min(reserved)} has a reserved name.")
    if cls.kind in _RESERVED_KINDS or issubclass(cls, Ask | Leave | events.Moved):
        raise PluginError(f"{listed}, which would pass for one of the engine's own types.")
    if issubclass(cls, Action) and "gofish_perform" not in implemented:
        raise PluginError(f"{listed}, so it must implement gofish_perform.")
    if issubclass(cls, Decision) and "gofish_choices" not in implemented:
        raise PluginError(f"{listed}, so it must implement gofish_choices.")


def register(manager: pluggy.PluginManager, plugin: object, name: str) -> dict[str, Call]:
    """Register a plugin, and return its implementations by hook.

    Every marked hook is either registered or refused, but for an unknown `optionalhook`.
    """
    specs = {hook: caller.spec for hook, caller in vars(manager.hook).items() if caller.spec}
    found: dict[str, Call] = {}
    for attribute in dir(plugin):
        member = inspect.getattr_static(plugin, attribute, None)
        marks = _marks(member)
        if marks is None:
            if attribute.startswith("gofish_") and not inspect.ismodule(member):
                raise PluginError(f"{name!r}: {attribute} needs the @hookimpl decorator.")
            continue
        hook = marks.get("specname") or attribute
        if hook not in specs and marks.get("optionalhook"):
            continue
        if hook not in specs:
            near = suggestion(hook, specs)
            raise PluginError(f"{name!r}: there is no hook called {hook} here.{near}")
        if hook in found:
            raise PluginError(f"{name!r} implements {hook} twice.")
        if isinstance(member, property | functools.cached_property):
            raise PluginError(f"{name!r}: {attribute} must be a method, not a property.")
        found[hook] = getattr(plugin, attribute)
        if fault := _fault(found[hook], marks, specs[hook].argnames):
            raise PluginError(f"{name!r}: {attribute} {fault}.")
    # Which kinds of callable pluggy notices depends on its version, so it gets plain functions.
    functions = {hook: _as_function(method) for hook, method in found.items()}
    manager.register(SimpleNamespace(**functions), name)
    return found


def _marks(member: object) -> dict[str, Any] | None:
    """Return the options of `@hookimpl`, wherever it stands among a member's decorators."""
    inner = [getattr(member, name, None) for name in ("__func__", "fget", "func")]
    for candidate in member, *inner:
        marks = getattr(candidate, "gofish_impl", None)
        if isinstance(marks, dict):
            return marks
    return None


def _as_function(method: Call) -> Call:
    @hookimpl
    def function(*arguments: Any) -> Any:
        return method(*arguments)

    return function


def _fault(method: Any, marks: dict[str, Any], offered: tuple[str, ...]) -> str | None:
    for mark in ("wrapper", "hookwrapper", "tryfirst", "trylast"):
        if marks.get(mark):
            return f"uses {mark}, which would make the order of plugins matter"
    if not callable(method):
        return "must be a method"
    if inspect.iscoroutinefunction(method):
        return "can't be async"
    if inspect.ismethod(method) and not signature_of(method.__func__).parameters:
        return "needs self as its first parameter"
    for parameter in signature_of(method).parameters.values():
        if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            return f"can't take {parameter.name} as a keyword-only or starred parameter"
        if parameter.default is not parameter.empty:
            return f"can't give its parameter {parameter.name} a default"
        if parameter.name not in offered:
            return f"has no parameter {parameter.name}; it takes {', '.join(offered) or 'none'}"
    return None
