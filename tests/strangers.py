"""House rules that change the fishing, the books and the scores, and give bots no advice."""

from helpers import rule

import gofish_rules as gf
from gofish_rules import events
from gofish_rules.variants import Stalemate


def _throw_back(table, seat, cards):
    """Put back a card that matches nothing, until the whole pond has gone round."""
    thrown = table.recall("thrown", 0)
    ranks = [card.rank for card in table.hands[seat]]
    if cards and ranks.count(cards[0].rank) == 1 and thrown <= len(table.pond):
        table.put_back(seat, cards)
        table.remember("thrown", thrown + 1)
    else:
        table.remember("thrown", 0)


def _fish_fussily(self, table, ask):
    _throw_back(table, ask.player, table.draw(ask.player))


def _react_fussily(self, table, event):
    if type(event) is events.Drew and event.cards[0] in table.hands[event.destination]:
        _throw_back(table, event.destination, event.cards)


def _swap(self, table, ask):
    table.draw(ask.player, 2)
    if table.pond:
        table.put_back(ask.player, table.shuffled(table.hands[ask.player])[:1])


def _fish_seldom(self, table, ask):
    if table.move % 3 == 0:
        table.draw(ask.player)


def _target_draws(self, table, ask):
    table.draw((ask.player + 1) % table.players)


def _show_top(self, table, event):
    if isinstance(event, events.TurnBegan) and table.pond:
        table.show("pond", table.pond[:1])


def _peek(self, table, event):
    if isinstance(event, events.TurnBegan) and table.pond:
        table.show("pond", table.shuffled(table.pond)[:2], to=event.player)
        if table.move % 5 == 0:
            table.draw(event.player, bottom=table.move % 2 == 0)
        if table.move % 7 == 0:
            table.shuffle_pond()


def _pass_a_card(self, table, event):
    if isinstance(event, events.Missed) and table.pond:
        card = table.shuffled(table.hands[event.player])[:1]
        table.give(event.player, (event.player + 1) % table.players, card, face_up=False)


def _return_a_card(self, table, event):
    if isinstance(event, events.Booked) and table.pond:
        table.put_back(event.source, table.hands[event.source][:2])


def _run_of_hearts(self, cards):
    run = [gf.Card(rank, "H") for rank in "567"]
    return {"run": run} if set(run) <= set(cards) else None


def _runs(self, cards):
    ranks, held = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"], set(cards)
    runs = ([gf.Card(r, suit) for r in ranks[n : n + 3]] for suit in "CDHS" for n in range(11))
    return next(({"run": run} for run in runs if held.issuperset(run)), None)


def _count_strikes(self, table, event):
    if isinstance(event, events.Gave):
        table.remember(f"strikes.{event.destination}", 0)
    elif isinstance(event, events.Missed) and event.player not in table.left:
        strikes = table.recall(f"strikes.{event.player}", 0) + 1
        table.remember(f"strikes.{event.player}", strikes)
        if strikes == 3:
            table.leave(event.player)


STRANGERS = [
    rule("three-strikes", gofish_react=_count_strikes),
    rule("runs", gofish_mixed_books=_runs, gofish_includes=lambda self: [Stalemate(30)]),
    rule("fussy", gofish_fish=_fish_fussily),
    rule("fussy-later", gofish_react=_react_fussily),
    rule("swap", gofish_fish=_swap),
    rule("seldom", gofish_fish=_fish_seldom),
    rule("target-draws", gofish_fish=_target_draws),
    rule("draw-two", gofish_fish=lambda self, table, ask: table.draw(ask.player, 2)),
    rule("top-card", gofish_react=_show_top),
    rule("peek", gofish_react=_peek),
    rule("pass-a-card", gofish_react=_pass_a_card),
    rule("return-a-card", gofish_react=_return_a_card),
    rule(
        "two-at-most",
        gofish_hand_over=lambda self, table, ask, cards: cards[:2],
        gofish_unproven=lambda self: ["hand-overs"],
    ),
    rule("one-ask", gofish_again_after_hit=lambda self: False),
    rule("run", gofish_mixed_books=_run_of_hearts, gofish_includes=lambda self: [Stalemate(30)]),
    rule("big-aces", gofish_book_value=lambda self, group: 6 if group == "A" else None),
    rule("light-hands", gofish_bonus=lambda self, table, seat: -(len(table.hands[seat]) // 5)),
]
BY_NAME = {variant.name: variant for variant in STRANGERS}
