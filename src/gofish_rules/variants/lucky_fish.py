import attrs

from gofish_rules import Ask, Card, Variant, hookimpl


@attrs.frozen
class LuckyFish(Variant):
    """If you fish what you asked for, show it and ask again. Any other draw ends your turn."""

    name = "lucky-fish"

    @hookimpl
    def gofish_shows_catch(self, ask: Ask, card: Card) -> bool:
        return ask.matches(card)

    @hookimpl
    def gofish_again_after_miss(self, ask: Ask, drawn: tuple[Card, ...]) -> bool:
        return any(map(ask.matches, drawn))
