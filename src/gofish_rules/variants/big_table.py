import attrs

from gofish_rules import Variant, hookimpl


@attrs.frozen
class BigTable(Variant):
    """Up to ten people can play, if there are cards enough."""

    name = "big-table"

    @hookimpl
    def gofish_max_players(self) -> int:
        return 10
