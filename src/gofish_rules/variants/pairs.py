import attrs

from gofish_rules import Variant, hookimpl


@attrs.frozen
class Pairs(Variant):
    """Two cards of a rank make a book. Of three, lay two and keep one."""

    name = "pairs"

    @hookimpl
    def gofish_book_size(self) -> int:
        return 2
