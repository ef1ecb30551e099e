"""What a plugin is made of: variants, presets and the hook marker."""

import inspect
from collections.abc import Callable
from typing import Any, ClassVar

import attrs
import pluggy

from gofish_rules._values.cards import plain_text
from gofish_rules._values.errors import LoadError, RulesError, printable, safe_repr
from gofish_rules._values.plain import fields_of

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
        """Return this rule's lines in `Rules.describe`; by default, the docstring's summary."""
        return summary(type(self)) or f"The house rule {self.name} is in force."

    def at_revision(self, revision: int) -> "Variant":
        """Return a variant that plays as this one did at an earlier revision, for old saves."""
        raise LoadError(
            f"The game was saved with revision {revision} of {self.name!r}, "
            f"which the installed revision {self.revision} can't replay."
        )

    def __str__(self) -> str:
        options = [
            f"{field.name}={spell(value)}"
            for field, value in zip(attrs.fields(type(self)), fields_of(self).values(), strict=True)
            if value != field.default
        ]
        return printable(f"{self.name}:{','.join(options)}") if options else self.name


def spell(value: object, separator: str = "/") -> str:
    """Write an option's value as it would be typed."""
    if isinstance(value, tuple):
        return separator.join(spell(item, "=") for item in value)
    return str(plain_text(value))


@attrs.frozen
class Preset:
    """`Preset(name, rules, description="")`: a name for a set of house rules.

    Each rule is a `Variant`, or a name such as `refill:cards=7`.
    """

    name: str
    rules: tuple[Variant | str, ...]
    description: str = ""


def whole_number(
    minimum: int, *or_else: object
) -> Callable[[Any, "attrs.Attribute[Any]", Any], None]:
    """Return an attrs validator: a whole number, `minimum` or more, or one of `or_else`."""

    def validate(owner: Any, option: "attrs.Attribute[Any]", value: Any) -> None:
        if value not in or_else and (type(value) is not int or value < minimum):
            others = "".join(f" or {other!r}," for other in or_else)
            raise RulesError(
                f"The option {option.name} of {owner.name!r} must be a whole number, "
                f"{minimum} or more,{others} not {safe_repr(value)}."
            )

    return validate
