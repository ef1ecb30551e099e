"""House rules that can tell when their hooks are asked. Earlier releases wrote their saves."""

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


@attrs.frozen
class BonusDraw(gf.Variant):
    name = "bonus-draw"

    @gf.hookimpl
    def gofish_bonus(self, table, seat):
        return len(table.draw(seat))

    @gf.hookimpl
    def gofish_ending(self, table):
        return table.move % 5 == 4 and max(table.scores) > 3


@attrs.frozen
class BonusDice(gf.Variant):
    """Its last scores differ if the bonus is asked for once less."""

    name = "bonus-dice"

    @gf.hookimpl
    def gofish_bonus(self, table):
        return table.shuffled(range(6))[0]


@attrs.frozen
class BookDice(gf.Variant):
    """Its books differ if they are offered again after one is laid."""

    name = "book-dice"

    @gf.hookimpl
    def gofish_book_size(self):
        return 2

    @gf.hookimpl
    def gofish_lays_book(self, table):
        return table.shuffled(range(12))[0] == 0 or not table.pond


@attrs.frozen
class ReactDice(BookDice):
    """Its books differ if they aren't offered again after a reaction that does nothing."""

    name = "react-dice"

    @gf.hookimpl
    def gofish_react(self):
        pass


@attrs.frozen
class EndingDraw(gf.Variant):
    """Its books differ if they are laid straight after `gofish_ending` has moved cards."""

    name = "ending-draw"

    @gf.hookimpl
    def gofish_book_size(self):
        return 2

    @gf.hookimpl
    def gofish_ending(self, table):
        table.draw((table.turn + 1) % table.players)


@attrs.frozen
class NobodyRefuses(gf.Variant):
    """Release 0.2.0 wrote this one's save. It needs that release's timing too."""

    name = "nobody-refuses"

    @gf.hookimpl
    def gofish_fish(self, table, ask):
        table.announce(gf.events.Refused(9, "7", None))
        table.draw(ask.player, table.shuffled(range(3))[0])

    @gf.hookimpl
    def gofish_ending(self, table):
        table.shuffled(range(3))
