import attrs

from gofish_rules import Variant, View, hookimpl


@attrs.frozen
class AskLeft(Variant):
    """On your turn, ask the next player on your left who has cards. Once the pond is empty,
    ask anyone who has cards.

    If the limit outlasted the pond, four players would nearly always deadlock.
    """

    name = "ask-left"

    @hookimpl
    def gofish_targets(self, view: View) -> list[int] | None:
        if not view.pond_size:
            return None
        players = len(view.hand_sizes)
        seats = [(view.turn + step) % players for step in range(1, players)]
        playing = [seat for seat in seats if seat not in view.left]
        return [next((seat for seat in playing if view.hand_sizes[seat]), playing[0])]
