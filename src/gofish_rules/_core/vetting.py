"""Mistakes in a plugin that pluggy would let pass, or would report too late."""

import inspect
import re
from typing import Any

import attrs
import pluggy

from gofish_rules._core.variant import Variant
from gofish_rules._values.errors import PluginError, RulesError, safe_repr, suggestion
from gofish_rules._values.plain import fields_of

_ORDERING = ("wrapper", "hookwrapper", "tryfirst", "trylast", "specname")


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


def register(manager: pluggy.PluginManager, plugin: object, name: str) -> None:
    """Register a plugin, unless one of its hooks would be ignored or depend on order."""
    specs = {hook: caller.spec for hook, caller in vars(manager.hook).items() if caller.spec}
    for attribute in dir(plugin):
        member = inspect.getattr_static(plugin, attribute, None)
        marks = getattr(getattr(member, "__func__", member), "gofish_impl", None)
        if not isinstance(marks, dict):
            if attribute.startswith("gofish_") and not inspect.ismodule(member):
                raise PluginError(f"{name!r}: {attribute} needs the @hookimpl decorator.")
        elif attribute not in specs:
            raise PluginError(
                f"{name!r}: there is no hook called {attribute} here.{suggestion(attribute, specs)}"
            )
        elif fault := _fault(getattr(plugin, attribute), marks, specs[attribute].argnames):
            raise PluginError(f"{name!r}: {attribute} {fault}.")
    try:
        manager.register(plugin, name)
    except Exception as error:  # pluggy reads every attribute, so a property can raise
        raise PluginError(f"{name!r} can't be registered: {error}") from error


def _fault(function: Any, marks: dict[str, Any], offered: tuple[str, ...]) -> str | None:
    for mark in _ORDERING:
        if marks.get(mark):
            return f"uses {mark}; hooks take a plain @hookimpl, so that order never matters"
    if inspect.iscoroutinefunction(function):
        return "can't be async"
    if inspect.ismethod(function) and not inspect.signature(function.__func__).parameters:
        return "needs self as its first parameter"
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            return f"can't take {parameter.name} as a keyword-only or starred parameter"
        if parameter.default is not parameter.empty:
            return f"can't give its parameter {parameter.name} a default"
        if parameter.name not in offered:
            return f"has no parameter {parameter.name}; it takes {', '.join(offered) or 'none'}"
    return None
