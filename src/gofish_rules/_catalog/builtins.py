"""How the catalog finds the library's own plugin."""

from collections.abc import Callable

_load_builtins: Callable[[], object]


def provide_builtins(load: Callable[[], object]) -> None:
    """Say how to load the library's own plugin, which stands in a layer above the catalog."""
    global _load_builtins
    _load_builtins = load


def load_builtins() -> object:
    """Return the library's own plugin."""
    return _load_builtins()
