"""Typing a plugin's action, an interrupt, or that one leaves."""

import attrs
import pytest
from helpers import ask, at, rule
from typed_lines import Table

import gofish_rules as gf
from gofish_rules.text import Narrator


@attrs.frozen
class Give(gf.Action):
    words = "Give {card:card}"
    card: gf.Card


@attrs.frozen
class Gift(gf.Decision):
    pass


@attrs.frozen
class Snap(gf.Action):
    words = "Call snap!"


def giving(*, on_turn):
    """Return seat 0's view of a game in which it may give a card: on its turn, or instead of it."""

    def gifts(view):
        return [Give(view.seat, card) for card in view.hand]

    def react(self, table, event):
        if isinstance(event, gf.events.TurnBegan) and not on_turn:
            table.decide(Gift(event.player))

    mine = rule(
        gofish_types=lambda self: [Give, Gift],
        gofish_actions=lambda self, view: gifts(view),
        gofish_choices=lambda self, view, decision: gifts(view),
        gofish_perform=lambda self, table, action: None,
        gofish_react=react,
    )
    return gf.position(["7H 7C", "7 7"], rules=gf.Rules(mine)).view(0)


def read(view, line, words=()):
    try:
        return Narrator(view, (), dict(words)).parse(line, view)
    except gf.IllegalAction as error:
        return error.code


@pytest.mark.parametrize("on_turn", [True, False])
@pytest.mark.parametrize(
    "line",
    [
        "give the seven of hearts",
        "GIVE THE SEVEN OF HEARTS.",
        "/give seven hearts",
        "I give the seven of hearts",
        "give the seven of hearts, please",
    ],
)
def test_a_plugins_action_reads_in_any_letter_case_and_with_a_full_stop(on_turn, line):
    assert read(giving(on_turn=on_turn), line) == Give(0, gf.Card("7", "H"))


def test_a_doubt_or_a_denial_is_no_plugins_action():
    view = giving(on_turn=False)
    lines = ["give the seven of hearts?", "don't give the seven of hearts", "I gave the seven"]
    assert {read(view, line) for line in lines} == {"unreadable"}


def test_only_legal_actions_are_offered_as_meanings():
    view = giving(on_turn=False)
    with pytest.raises(gf.IllegalAction, match="Give the seven of clubs; Give the") as caught:
        Narrator(view).parse("give seven", view)
    assert "Ask" not in str(caught.value)


def test_a_table_can_give_a_plugins_action_other_wordings():
    words = {"typed.plugin.give": "donate"}
    assert read(giving(on_turn=True), "Donate", words) == "ambiguous"


def test_an_interrupt_is_read_out_of_turn_but_only_in_full():
    mine = rule(
        gofish_types=lambda self: [Snap],
        gofish_interrupts=lambda self, view: [Snap(view.seat)],
        gofish_perform=lambda self, table, action: None,
    )
    view = gf.position(["7 7", "7 7"], rules=gf.Rules(mine)).view(1)
    assert {read(view, line) for line in ("Call snap!", "call snap", "/CALL SNAP.")} == {Snap(1)}
    assert {read(view, line) for line in ("call", "call snap?", "I'd call snap")} == {"unreadable"}


@pytest.mark.parametrize(
    ("offered", "line", "reply"),
    [(True, "Call!", r"^Call snap\?$"), (False, "Call snap!", "can't do that")],
)
def test_a_slip_in_an_interrupt_gets_a_reply_about_that_interrupt(offered, line, reply):
    mine = rule(
        gofish_types=lambda self: [Snap],
        gofish_interrupts=lambda self, view: [Snap(view.seat)] if offered else [],
        gofish_perform=lambda self, table, action: None,
    )
    view = gf.position(["7 7", "7 7"], rules=gf.Rules(mine)).view(0)
    with pytest.raises(gf.IllegalAction, match=reply) as caught:
        Narrator(view).parse(line, view)
    assert caught.value.reason == "mistyped"


@pytest.mark.parametrize("line", ["Leave the game", "leave the game.", "leave", "/leave", "!LEAVE"])
def test_a_player_can_leave_in_or_out_of_turn(line):
    state = at("7 7 | 7 7")
    assert [read(state.view(seat), line) for seat in (0, 1)] == [gf.Leave(0), gf.Leave(1)]


def test_a_remark_never_makes_a_player_leave():
    remarks = """
        leave?
        leave!
        leave...
        "leave"
        leave the game?
        leave the
        leave it
        leave me alone
        don't leave
        please leave
        Bob, leave
        Bob: leave
        leave, Bob
        I might leave the game
        I leave the game at six
        leave 😂
        ~~leave~~
        quit
        bye
    """
    assert Table(["Dee", "Bob"], ["7", "8"]).misread(remarks, None) == {}


def test_a_card_or_a_player_called_leave_makes_nobody_leave():
    deck = ["custom-deck:ranks=leave/stay", "hand-size:cards=1"]
    assert Table(["Dee", "Bob"], ["leave", "stay"], deck).read("leave") == (1, "leave")
    assert Table(["Dee", "Leave"], ["7", "8"]).read("Leave") is None


def test_nobody_leaves_when_the_rules_forbid_it_or_the_game_is_over():
    forbidden = gf.Rules(rule(gofish_may_leave=lambda self, view: False))
    assert read(gf.new_game(2, forbidden).view(0), "leave") == "unknown-action"
    assert read(ask(at("7 7 | 7 7"), 1, "7").view(0), "leave") == "game-over"


def test_a_plugins_own_leave_and_left_keep_their_words():
    leave = attrs.frozen(type("Leave", (gf.Action,), {"words": "Leave the pond alone"}))
    left = attrs.frozen(type("Left", (gf.Event,), {"words": "Play turns to the left."}))
    mine = rule(
        gofish_types=lambda self: [leave, left],
        gofish_actions=lambda self, view: [leave(view.seat)],
        gofish_perform=lambda self, table, action: None,
    )
    view = gf.new_game(2, gf.Rules(mine)).view(0)
    assert Narrator(view).say(left()) == "Play turns to the left."
    assert {read(view, line) for line in ("leave", "Leave the pond alone")} == {leave(0)}
