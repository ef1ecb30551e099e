"""The hooks through which a package offers its plugins."""

# mypy: disable-error-code="empty-body"
from collections.abc import Iterable

from gofish_rules._core.bot import Bot
from gofish_rules._core.variant import Preset, Variant, hookspec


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
