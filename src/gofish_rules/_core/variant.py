"""What a plugin is made of: variants, presets and the hook marker."""

import inspect
import re
from collections.abc import Callable
from typing import Any, ClassVar

import attrs
import pluggy

from gofish_rules._core.options import format_option, option_types
from gofish_rules._shipped import is_shipped
from gofish_rules._values.data import fields_of
from gofish_rules._values.english import english
from gofish_rules._values.errors import LoadError, PluginError, RulesError, safe_repr

hookspec = pluggy.HookspecMarker("gofish")
hookimpl = pluggy.HookimplMarker("gofish")
"""Marks a method or function as a plugin's answer to the hook of the same name."""


def summary(described: object) -> str:
    """Return the first paragraph of an object's own docstring, on one line."""
    return " ".join(inspect.cleandoc(described.__doc__ or "").split("\n\n")[0].split())


@attrs.frozen
class Variant:
    """A house rule: an `@attrs.frozen` subclass whose fields are its options.

    Attributes:
        name: What the catalog and saves call it, such as `lucky-fish`.
        revision: Raise it when a correction changes how games play; see `at_revision`.
        has_secrets: Set it to keep notes that some seats can't see. `sample` then refuses.
    """

    name: ClassVar[str]
    revision: ClassVar[int] = 1
    has_secrets: ClassVar[bool] = False

    def describe(self) -> str:
        """Return this rule's part of `Rules.describe`.

        Returns:
            One or more lines of English. By default it is the first paragraph of the docstring.
        """
        if is_shipped(type(self)) and not type(self).__doc__:  # python -OO drops docstrings
            return english()[f"rule.{self.name}"].partition("{")[0]  # less any options
        return summary(type(self)) or f"The house rule {self.name} is in force."

    def at_revision(self, revision: int) -> "Variant":
        """Return a variant that plays as this one did at an earlier revision, for old saves.

        Args:
            revision: The earlier revision.

        Returns:
            A variant with this name and that revision, usually an instance of a subclass.

        Raises:
            LoadError: Unless a subclass overrides this method.
        """
        raise LoadError(
            f"The game was saved with revision {revision} of {self.name!r}, "
            f"which the installed revision {self.revision} can't replay."
        )

    def __str__(self) -> str:
        cls = type(self)
        name = f"{self.name}@{self.revision}" if _is_an_earlier_revision(cls) else self.name
        fields = attrs.fields_dict(cls)
        changed = {k: value for k, value in fields_of(self).items() if value != fields[k].default}
        if not changed:
            return name
        hints = option_types(cls)
        options = (format_option(key, value, hints.get(key, Any)) for key, value in changed.items())
        return f"{name}:{','.join(options)}"


def _is_an_earlier_revision(cls: type[Variant]) -> bool:
    return any(
        getattr(base, "name", None) == cls.name and getattr(base, "revision", 0) > cls.revision
        for base in cls.__mro__
    )


@attrs.frozen
class Preset:
    """`Preset(name, rules, description="")`: a name for a set of house rules.

    Attributes:
        name: What the catalog calls it, such as `kids`.
        rules: Its parts. Each is a `Variant`, or a name such as `refill:cards=7`.
        description: A sentence on what it is, for lists and lobbies.
    """

    name: str
    rules: tuple[Variant | str, ...]
    description: str = ""


def whole_number(
    minimum: int, *or_else: object
) -> Callable[[Any, "attrs.Attribute[Any]", Any], None]:
    """Return an attrs validator for an option that is a whole number. A lobby shows its range.

    Args:
        minimum: The least number allowed.
        or_else: Other values that are allowed, such as `None` or `"all"`.

    Returns:
        The validator. It raises a `RulesError` that names the rule and the option.

    Examples:
        >>> import attrs
        >>> @attrs.frozen
        ... class Fine(gf.Variant):
        ...     name = "fine"
        ...     points: int = attrs.field(default=1, validator=gf.whole_number(0))
        >>> Fine(2).points
        2
    """
    return _WholeNumber(minimum, or_else)


class _WholeNumber:
    def __init__(self, minimum: int, or_else: tuple[object, ...]) -> None:
        self.minimum = minimum
        self.or_else = or_else

    def __call__(self, owner: Any, option: "attrs.Attribute[Any]", value: Any) -> None:
        if value not in self.or_else and (type(value) is not int or value < self.minimum):
            others = "".join(f" or {other!r}," for other in self.or_else)
            raise RulesError(
                f"The option {option.name} of {owner.name!r} must be a whole number, "
                f"{self.minimum} or more,{others} not {safe_repr(value)}.",
                reason="whole-number",
                details={"rule": owner.name, "option": option.name, "least": self.minimum},
            )


def require_valid_class(cls: type[Variant]) -> None:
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


def require_valid_variant(variant: object) -> None:
    """Refuse anything but a valid instance of a variant."""
    if isinstance(variant, type) and issubclass(variant, Variant):
        raise RulesError(f"Rules takes an instance, not a class: write {variant.__name__}().")
    if not isinstance(variant, Variant):
        raise RulesError(
            f"{safe_repr(variant)} is not a Variant. To name house rules, use house_rules(...)."
        )
    require_valid_class(type(variant))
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
