"""A player can leave at any moment, and a rule can offer other actions out of turn."""

import attrs
import pytest
from helpers import ask, at, hands, refusal, rule

import gofish_rules as gf
from gofish_rules import Ask, Leave, events
from gofish_rules.text import Narrator

THREE = at("7 9 | 7 K | 9 K", "7 7 9 9 K K")


def leave(state, *seats):
    for seat in seats:
        state = gf.apply(state, Leave(seat))
    return state


@attrs.frozen
class Shout(gf.Action):
    pass


@attrs.frozen
class Reply(gf.Action):
    pass


@attrs.frozen
class Query(gf.Decision):
    pass


def querying(*seats, **hooks):
    """Return a rule under which an ask puts a question to these seats, and anyone may shout."""

    def answer(self, table):
        for seat in seats:
            table.decide(Query(seat))

    def perform(self, table, action):
        table.remember("mine", (action, table.decision))

    return rule(
        gofish_types=lambda self: [Shout, Reply, Query],
        gofish_answer=answer,
        gofish_choices=lambda self, decision: [Reply(decision.player)],
        gofish_interrupts=lambda self, view: [Shout(view.seat)] if view.hand else [],
        gofish_perform=perform,
        **hooks,
    )


def test_leaving_is_an_interrupt_of_every_seat_and_never_a_legal_action():
    assert [THREE.view(seat).interrupts for seat in (0, 2, None)] == [(Leave(0),), (Leave(2),), ()]
    assert Leave(0) not in THREE.legal_actions


def test_a_leavers_cards_go_face_down_into_the_pond_which_is_shuffled():
    state = leave(THREE, 2)
    assert (state.left, state.view(0).left, hands(state)) == ((2,), (2,), "7 9 | 7 K | -")
    assert sorted(state.pond, key=str) == sorted(THREE.pond + THREE.hands[2], key=str)
    assert state.pond != THREE.pond + THREE.hands[2]
    assert state.view(0).latest == (
        events.Left(2),
        events.PutBack(2, "pond", 2, ()),
        events.Shuffled(),
    )
    assert (state.to_act, state.legal_actions) == (0, (Ask(0, 1, "7"), Ask(0, 1, "9")))


def test_a_leavers_turn_goes_to_the_next_seat_and_never_comes_back():
    state = leave(THREE, 0)
    assert (state.to_act, state.latest[-1]) == (1, events.TurnBegan(1))
    state = ask(leave(at("7 | 9 | K", "7 7 7 9 9 9 K K K", turn=1), 2), 0, "9")
    assert state.to_act == 0
    assert events.SatOut(2) not in state.view(None).events


def test_a_leaver_is_not_asked_even_when_nobody_has_cards():
    state = leave(at("7 | | 7", "7 7"), 2)
    assert state.legal_actions == (Ask(0, 1, "7"),)
    assert refusal(state, Ask(0, 2, "7")).reason == "target-left"
    everyone = ask(leave(at("7 | 9 | 7", "7 7 9 9 9", "ask-everyone"), 2), gf.EVERYONE, "7")
    assert [e.player for e in everyone.latest if isinstance(e, events.Refused)] == [1]


def test_no_hook_can_bring_a_leaver_back():
    def fish(self, table):
        table.draw(2)
        table.give(1, 2, table.hands[1][:1])
        table.decide(Query(2))

    stubborn = rule(
        gofish_types=lambda self: [Query, Reply],
        gofish_choices=lambda self: [Reply(2)],
        gofish_perform=lambda self: None,
        gofish_targets=lambda self, view: [2] if view.seat != 2 else None,
        gofish_next_player=lambda self: 2,
        gofish_fish=fish,
        gofish_ending=lambda self, table: table.left,
    )
    state = ask(leave(at("7 | 9 K | K", "7 7 7 9 9 9 K K", stubborn), 2), 1, "7")
    assert (hands(state), len(state.pond), state.to_act) == ("7 | K | -", 10, 0)


def test_a_leavers_books_stay_but_the_leaver_never_wins():
    state = ask(leave(at("7 7 | 7 7 | ", books=["", "", "K Q"]), 2), 1, "7")
    assert (state.scores, state.winners) == ((1, 0, 2), (0,))


def test_a_leavers_books_count_for_the_team():
    state = ask(leave(at("7 7 | 7 7 | | ", "", "teams", books=["", "", "", "K Q"]), 3), 1, "7")
    assert (state.scores, state.winners) == ((1, 2, 1, 2), (1,))


def test_the_last_player_or_team_wins():
    alone = leave(THREE, 0, 2)
    assert (alone.winners, alone.latest[-1].reason) == ((1,), "others-left")
    assert leave(at("7 | 7 | 7 | 7", "", "teams", books=["K"]), 0, 2).winners == (1, 3)


def test_a_leaver_can_not_act_again():
    state = leave(THREE, 2)
    assert state.view(2).interrupts == ()
    for action in Leave(2), Ask(2, 0, "7"):
        with pytest.raises(gf.IllegalAction, match="You have left"):
            gf.apply(state, action)


@pytest.mark.parametrize("seat", [3, -1, True, "0", None])
def test_only_a_seat_can_leave(seat):
    assert refusal(THREE, Leave(seat)).code in ("not-your-turn", "unknown-action")


def test_a_view_does_not_let_one_seat_leave_for_another():
    assert THREE.view(1).why_illegal(Leave(1)) is None
    assert THREE.view(1).why_illegal(Leave(2)).code == "not-your-turn"


def test_leaving_is_recorded_and_undone():
    state = leave(THREE, 1)
    assert (state.actions, gf.undo(state)) == ((Leave(1),), THREE)
    assert list(gf.replay(state))[-1] == state


@pytest.mark.parametrize(("leaver", "to_act"), [(0, 1), (1, 0), (2, 0), (3, 1)])
def test_open_decisions_are_dropped_if_the_turn_or_one_of_them_was_the_leavers(leaver, to_act):
    state = leave(ask(at("7 | 7 | 7 | 7", "", querying(1, 2)), 1, "7"), leaver)
    assert (state.to_act, state.view(None).decision) == (to_act, Query(1) if leaver == 3 else None)


def test_a_rule_can_forbid_leaving():
    state = at("7 | 7 | 7 7", "", rule(gofish_may_leave=lambda self, view: view.seat != 0))
    assert (state.view(0).interrupts, state.view(1).interrupts) == ((), (Leave(1),))
    assert refusal(state, Leave(0)).reason == "may-not-leave"


def test_a_rule_can_say_where_a_leavers_cards_go():
    heir = rule(gofish_leave=lambda self, table, seat: table.give(seat, 0, table.hands[seat][:1]))
    state = leave(at("7 | 7 | 7 9", "7 9 9 9", heir), 2)
    assert (hands(state), len(state.pond)) == ("7 7 | 7 | -", 5)


def test_an_objection_that_knows_only_asks_never_meets_a_leave():
    picky = rule(gofish_objection=lambda self, action: None if action.rank else 1)
    assert leave(at("7 | 7 | 7 7", "", picky), 1).left == (1,)


def test_leaving_is_no_empty_hand_to_early_finish_and_ask_left_passes_the_leaver_over():
    assert not leave(at("7 | 7 | 7", "7", "early-finish"), 1).is_over
    assert leave(at("7 | 7 | | ", "7 7", "ask-left"), 1).legal_actions == (Ask(0, 2, "7"),)


def test_an_interrupt_is_played_out_of_turn_and_leaves_the_decision_open():
    state = ask(at("7 7 | 7 | 7", "", querying(1)), 1, "7")
    assert (state.legal_actions, state.view(2).interrupts) == ((Reply(1),), (Shout(2), Leave(2)))
    for seat in 1, 2:
        after = gf.apply(state, Shout(seat))
        assert (after.view(0).recall("mine"), after.to_act) == ((Shout(seat), None), 1)
    assert gf.apply(after, Reply(1)).view(0).recall("mine") == (Reply(1), Query(1))


def test_an_interrupt_that_is_not_on_offer_is_refused():
    hush = rule(
        "hush",
        gofish_objection=lambda self, action: (
            gf.IllegalAction("hush", "Hush.") if action == Shout(1) else None
        ),
    )
    state = at("7 7 | 7 7 | ", "", querying(), hush)
    assert [state.view(seat).why_illegal(Shout(seat)).reason for seat in (1, 2)] == [
        "hush",
        "not-now",
    ]


def test_a_leaver_who_types_an_ask_is_told_that_they_have_left():
    view = leave(THREE, 2).view(2)
    with pytest.raises(gf.IllegalAction) as caught:
        Narrator(view).parse("player 1, any sevens?", view)
    assert caught.value.reason == "you-left"


def test_when_a_rule_picks_only_a_leaver_the_others_share_the_win():
    lowest = rule(gofish_winners=lambda self, table: [table.scores.index(min(table.scores))])
    state = leave(at("7 7 | 7 7 | ", "", lowest, books=["", "K Q"]), 2)
    assert ask(state, 1, "7").winners == (0, 1)


def test_a_rule_can_knock_players_out_but_for_the_last():
    def knock_out(self, table, event):
        if isinstance(event, events.Missed):
            for seat in seats:
                table.leave(seat)

    deal = at("7 | 9 | K", "9 9 9 K K K 7 7 7", rule(gofish_react=knock_out))
    seats = [0, 0]
    state = ask(deal, 1, "7")
    assert (state.left, state.hands[0], state.to_act) == ((0,), (), 1)
    assert state.latest.count(events.Left(0)) == 1
    seats = [0, 1, 2]
    assert ask(deal, 1, "7").winners == (2,)
