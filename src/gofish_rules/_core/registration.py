"""Registering a plugin with pluggy, and refusing the mistakes that pluggy would let pass."""

import inspect
from collections.abc import Collection
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import attrs
import pluggy

from gofish_rules._core.declarations import Call
from gofish_rules._core.options import signature_of
from gofish_rules._values import events
from gofish_rules._values.actions import Action, Ask, Decision, Leave
from gofish_rules._values.data import Tagged
from gofish_rules._values.errors import PluginError, suggestion

_WRAPPED = " (wrapped hooks)"


# Don't add to these: a plugin may already use a kind that the engine gains later.
_RESERVED_KINDS = (
    *("ask", "asked", "began", "booked", "dealt", "drew", "ended", "event", "gave", "missed"),
    *("moved", "put-back", "refilled", "refused", "removed", "sat-out", "showed"),
    *("showed-catch", "shuffled", "turn-began"),
)


def manager_for(specs: type) -> pluggy.PluginManager:
    """Return a new manager that knows these hooks."""
    manager = pluggy.PluginManager("gofish")
    manager.add_hookspecs(specs)
    return manager


def register(manager: pluggy.PluginManager, plugin: object, name: str) -> None:
    """Register a plugin, and refuse any hook of its own that would never be called."""
    wrapped = {}
    for attribute in dir(plugin):
        member = inspect.getattr_static(plugin, attribute, None)
        if marks := _marks(member):
            if fault := _fault(manager, plugin, attribute, marks):
                raise PluginError(f"{name!r}: {attribute} {fault}.")
            if manager.parse_hookimpl_opts(plugin, attribute) is None:
                wrapped[attribute] = _as_function(getattr(plugin, attribute), marks)
        elif attribute.startswith("gofish_") and not inspect.ismodule(member):
            raise PluginError(f"{name!r}: {attribute} needs the @hookimpl decorator.")
    manager.register(plugin, name)
    if wrapped:  # pluggy skips what isn't a function, such as a hook under functools.cache
        manager.register(SimpleNamespace(**wrapped), name + _WRAPPED)

    callers = vars(manager.hook)
    for hook, caller in callers.items():
        own = [impl for impl in caller.get_hookimpls() if plugin_of(impl) == name]
        if not caller.has_spec() and not all(impl.optionalhook for impl in own):
            near = suggestion(hook, [known for known in callers if callers[known].has_spec()])
            raise PluginError(f"{name!r}: there is no hook called {hook} here.{near}")
        if caller.has_spec() and len(own) > 1:
            raise PluginError(f"{name!r} implements {hook} twice.")


def plugin_of(impl: pluggy.HookImpl) -> str:
    """Return the name under which an implementation's plugin was registered."""
    return impl.plugin_name.removesuffix(_WRAPPED)


def _marks(member: object) -> dict[str, Any] | None:
    """Return the options of `@hookimpl`, wherever it stands among a member's decorators."""
    inner = [getattr(member, name, None) for name in ("__func__", "fget", "func")]
    for candidate in member, *inner:
        marks = getattr(candidate, "gofish_impl", None)
        if isinstance(marks, dict):
            return marks
    return None


def _as_function(method: Call, marks: dict[str, Any]) -> Call:
    def function(*arguments: Any) -> Any:
        return method(*arguments)

    vars(function).update(gofish_impl=marks, __signature__=signature_of(method))
    return function


def _fault(
    manager: pluggy.PluginManager, plugin: object, attribute: str, marks: dict[str, Any]
) -> str | None:
    caller = getattr(manager.hook, marks.get("specname") or attribute, None)
    if caller is None or not caller.has_spec():
        return None  # `register` refuses an unknown hook, unless it is marked optional
    for mark in ("wrapper", "hookwrapper", "tryfirst", "trylast"):
        if marks.get(mark):
            return f"uses {mark}, which would make the order of plugins matter"
    if isinstance(inspect.getattr_static(plugin, attribute), property | cached_property):
        return "must be a method, not a property"
    method, offered = getattr(plugin, attribute), caller.spec.argnames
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
        if parameter.name not in offered:  # pluggy refuses this too, but doesn't say what it takes
            return f"has no parameter {parameter.name}; it takes {', '.join(offered) or 'none'}"
    return None


def require_valid_type(cls: type[Tagged], rule: str, implemented: Collection[str]) -> None:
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
