"""What ships with the library, for the layers that stand below it and can't import it."""

from collections.abc import Callable

load_built_ins: Callable[[], object]
"""Returns the plugin that lists the shipped rules, presets and bots. `gofish_rules` sets this."""

show: Callable[..., str]
"""Draws a state or a view, as text or with `html=True` as HTML. `gofish_rules` sets this too."""


def mark_shipped(*classes: type) -> None:
    """Mark classes as the library's own."""
    for cls in classes:
        cls._shipped = True  # type: ignore[attr-defined]


def is_shipped(cls: object) -> bool:
    """Return whether this is a class of the library's own. A user's subclass of one is not."""
    return isinstance(cls, type) and "_shipped" in vars(cls)
