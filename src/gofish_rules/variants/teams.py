import attrs

from gofish_rules import Variant, hookimpl


@attrs.frozen
class Teams(Variant):
    """Alternate seats make two teams, of two or more each. Partners share a score, win
    together, and may ask each other.

    Forbidding asks between partners would make games that can't end.
    """

    name = "teams"

    @hookimpl
    def gofish_teams(self, players: int) -> list[int]:
        return [seat % 2 for seat in range(players)]

    @hookimpl
    def gofish_refuse_deal(self, hand_sizes: tuple[int, ...]) -> str | None:
        if len(hand_sizes) < 4 or len(hand_sizes) % 2:
            return f"Teams need an even number of players, four or more, not {len(hand_sizes)}."
        return None
