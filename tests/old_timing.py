"""House rules that can tell when their hooks are asked. Release 0.1.0 wrote their saves."""

import attrs

import gofish_rules as gf


@attrs.frozen
class OnYourTurn(gf.Variant):
    name = "on-your-turn"

    @gf.hookimpl
    def gofish_lays_book(self, table, seat):
        return gf.events.TurnBegan(seat) in table.latest or not table.pond


@attrs.frozen
class Dice(gf.Variant):
    name = "dice"

    @gf.hookimpl
    def gofish_ending(self, table):
        return table.move > 0 and table.shuffled(range(30))[0] == 0


@attrs.frozen
class LostPass(gf.Variant):
    name = "lost-pass"

    @gf.hookimpl
    def gofish_fish(self, table, ask):
        table.draw(ask.player)
        table.pass_turn(ask.player)
