import json

import attrs
import pytest
from helpers import ask, at, rule
from hypothesis import given
from hypothesis import strategies as st

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules.testing import states

STATE = at("7 9 | 7", "9 7 9 7 9")
GOOD = {"type": "ask", "player": 0, "target": 1, "rank": "7", "suit": None, "move": 0}


@given(states())
def test_a_view_is_plain_json_whose_actions_can_be_sent_back(state):
    view = state.view(state.to_act)
    data = json.loads(json.dumps(view.to_dict()))
    assert data == view.to_dict()
    assert tuple(gf.action_from_dict(a, view) for a in data["legal_actions"]) == view.legal_actions


def test_a_client_may_leave_out_what_the_view_settles():
    data = {"type": "ask", "target": 1, "rank": "7"}
    assert gf.action_from_dict(data, STATE.view(0)) == gf.Ask(0, 1, "7")
    assert STATE.view(0).to_dict().keys() - STATE.view(0).to_dict(events=False).keys() == {"events"}


def test_the_json_of_a_view_is_pinned():
    data = ask(STATE, 1, "9").view(1).to_dict()
    assert data.pop("events")[0]["type"] == "began"
    assert len(data.pop("out_of_play")) == 44
    backs = {"type": "dealt", "source": "deck", "destination": 1, "count": 1, "cards": []}
    assert data == {
        **{"rules": [], "seat": 1, "hand": [{"rank": "7", "suit": "D"}], "hand_sizes": [3, 1]},
        **{"pond_size": 4, "books": [], "scores": [0, 0], "turn": 1, "to_act": 1, "winners": []},
        **{"move": 1, "is_over": False, "teams": [0, 1], "decision": None},
        "legal_actions": [GOOD | {"player": 1, "target": 0, "move": 1}],
        "interrupts": [{"type": "leave", "player": 1, "move": 1}],
        **{"left": [], "later_decisions": [], "notes": {}, "since": None, "move_starts": [0, 4]},
        "secrets": [{"index": 2, "public": backs}],
        "latest": [
            {"type": "asked", "player": 0, "target": 1, "rank": "9", "suit": None},
            {"type": "refused", "player": 1, "rank": "9", "suit": None},
            {"type": "missed", "player": 0, "rank": "9", "suit": None},
            {"type": "drew", "source": "pond", "destination": 0, "count": 1, "cards": []},
            {"type": "turn-began", "player": 1},
        ],
    }


@pytest.mark.parametrize(
    ("state", "seat", "data", "code", "reason"),
    [
        (ask(STATE, 1, "7"), 0, GOOD, "stale-move", "stale-move"),
        (STATE, 1, GOOD, "not-your-turn", "not-your-seat"),
        (STATE, 1, GOOD | {"player": 1, "target": 0}, "not-your-turn", "not-your-turn"),
        (STATE, 0, GOOD | {"player": 1}, "not-your-turn", "not-your-seat"),
        (STATE, 0, {"type": "leave", "player": 1}, "not-your-turn", "not-your-seat"),
        (STATE, None, {"type": "leave"}, "not-your-turn", "not-your-seat"),
        (STATE, 1, {"type": "leave", "move": 1}, "stale-move", "stale-move"),
        (STATE, 0, GOOD | {"move": "0"}, "unknown-action", "bad-move-number"),
        (STATE, 0, GOOD | {"type": "asked"}, "unknown-action", "unknown-type"),
        (STATE, 0, GOOD | {"extra": 1}, "unknown-action", "bad-fields"),
        (STATE, 0, GOOD | {"target": True}, "bad-target", "no-such-seat"),
        (STATE, 0, [GOOD], "unknown-action", "not-an-object"),
        (
            STATE,
            0,
            GOOD | {"rank": json.loads("[" * 500 + "]" * 500)},
            "unknown-action",
            "not-an-object",
        ),
    ],
)
def test_a_bad_action_from_a_client_is_refused(state, seat, data, code, reason):
    with pytest.raises(gf.IllegalAction) as caught:
        gf.action_from_dict(data, state.view(seat))
    assert (caught.value.code, caught.value.reason) == (code, reason)


def test_a_hints_action_that_is_sent_twice_is_played_once():
    state = at("7 9 | 7 7 7 9", "9 9", "give-one")
    message = gf.action_to_dict(action := bots.hint(state.view(0)).action, state.view(0))
    state = gf.apply(state, gf.action_from_dict(message, state.view(0)))
    assert state.actions == (action,)
    with pytest.raises(gf.IllegalAction, match="moved on"):
        gf.action_from_dict(message, state.view(0))


def test_a_leave_counts_once_even_if_the_game_has_moved_on():
    state = gf.new_game(3, seed=1)
    message = gf.action_to_dict(gf.Leave(2), state.view(2))
    state = gf.apply(state, state.legal_actions[0])
    state = gf.apply(state, gf.action_from_dict(message, state.view(2)))
    assert state.left == (2,)
    with pytest.raises(gf.IllegalAction, match="moved on"):
        gf.action_from_dict(message, state.view(2))


def test_a_rules_interrupt_is_sent_and_saved_out_of_turn():
    @attrs.frozen
    class Shout(gf.Action):
        cards: tuple

    shouting = rule(
        gofish_types=lambda self: [Shout],
        gofish_interrupts=lambda self, view: [Shout(view.seat, view.hand)],
        gofish_perform=lambda self: None,
    )
    state, catalog = gf.new_game(3, gf.Rules(shouting), seed=1), gf.Catalog(type(shouting))
    data = json.loads(json.dumps(state.view(2).to_dict()))
    assert gf.view_from_dict(data, catalog=catalog).interrupts == state.view(2).interrupts
    after = gf.apply(state, gf.action_from_dict(data["interrupts"][0], state.view(2)))
    assert (after.actions, after.to_act) == ((Shout(2, state.hands[2]),), 0)
    assert gf.loads(gf.dumps(after), catalog=catalog) == after


@given(
    st.sampled_from(list(GOOD)),
    st.recursive(
        st.booleans() | st.floats() | st.integers(2) | st.text(min_size=4),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["rank", "suit"]), inner),
    ),
)
def test_junk_in_any_field_is_an_illegal_action(field, junk):
    with pytest.raises(gf.IllegalAction):
        gf.action_from_dict(GOOD | {field: junk}, STATE.view(0))
