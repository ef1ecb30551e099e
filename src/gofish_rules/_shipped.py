"""Telling the library's own classes from a plugin's."""

_PACKAGES = ("gofish_rules.variants.", "gofish_rules.bots.", "gofish_rules._values.")


def is_shipped(cls: object) -> bool:
    """Return whether this is a shipped rule, bot, action or event. A user's subclass is not."""
    return isinstance(cls, type) and cls.__module__.startswith(_PACKAGES)
