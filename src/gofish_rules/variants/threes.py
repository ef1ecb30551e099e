import attrs

from gofish_rules import Variant, hookimpl


@attrs.frozen
class Threes(Variant):
    """Three cards of a rank make a book."""

    name = "threes"

    @hookimpl
    def gofish_book_size(self, group: str) -> int | None:
        return None if group == "Joker" else 3  # there are only two jokers

    @hookimpl
    def gofish_removes_leftovers(self) -> bool:
        return True
