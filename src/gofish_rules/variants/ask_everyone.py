import attrs

from gofish_rules import EVERYONE, Variant, hookimpl


@attrs.frozen
class AskEveryone(Variant):
    """On your turn, ask the whole table at once. Every other player answers."""

    name = "ask-everyone"

    @hookimpl
    def gofish_targets(self) -> list[str]:
        return [EVERYONE]
