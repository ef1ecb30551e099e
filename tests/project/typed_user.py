"""A user's program, for mypy. Under --strict, an ignore that isn't needed is an error too."""

from random import Random
from typing import assert_type

import attrs

import gofish_rules as gf
from gofish_rules import bots, events
from gofish_rules.arena import match
from gofish_rules.knowledge import Knowledge, sample
from gofish_rules.text import Narrator


@attrs.frozen
class Net(gf.Variant):
    name = "net"
    cards: int = attrs.field(default=2, validator=gf.whole_number(1))

    @gf.hookimpl
    def gofish_fish(self, table: gf.Table, ask: gf.Ask) -> None:
        table.draw(ask.player, self.cards)


class First:
    def choose(self, view: gf.View, rng: Random) -> gf.Action:
        assert_type(Knowledge(view).chance(gf.EVERYONE, "7"), float)
        return sample(view, rng).legal_actions[0]


state = gf.new_game(2, gf.house_rules("kids", Net(3)), seed=7)
players: list[gf.Bot] = [First(), bots.create("expert"), bots.Listener(memory=3)]
view = state.view(state.to_act)
state = gf.apply(state, players[0].choose(view, Random(1)))
assert_type(view.why_illegal(gf.Ask(0, gf.EVERYONE, "7")), gf.IllegalAction | None)
assert_type(match([First, "listener"], games=2).standings[0].win_share.low, float)
for event in view.latest:
    assert_type(Narrator(view).say(event), str)
    match event:
        case events.Moved(cards=cards):
            assert_type(cards, tuple[gf.Card, ...])


def mistakes() -> None:
    gf.Ask(0, 1, 7)  # type: ignore[arg-type]
    gf.Ask(0, "anyone", "7")  # type: ignore[arg-type]
    gf.apply(view, gf.Ask(0, 1, "7"))  # type: ignore[arg-type]
    gf.new_game(2, "kids")  # type: ignore[arg-type]
    Net("3")  # type: ignore[arg-type]
    state.move = 0  # type: ignore[misc]
