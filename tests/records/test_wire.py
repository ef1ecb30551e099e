import json

import pytest
from helpers import ask, at
from hypothesis import given
from hypothesis import strategies as st

import gofish_rules as gf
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
    assert data == {
        **{"rules": [], "seat": 1, "hand": [{"rank": "7", "suit": "D"}], "hand_sizes": [3, 1]},
        **{"pond_size": 4, "books": [], "scores": [0, 0], "turn": 1, "to_act": 1, "winners": []},
        **{"move": 1, "is_over": False, "teams": [0, 1], "decision": None},
        "legal_actions": [GOOD | {"player": 1, "target": 0, "move": 1}],
        "latest": [
            {"type": "asked", "player": 0, "target": 1, "rank": "9", "suit": None},
            {"type": "refused", "player": 1, "rank": "9", "suit": None},
            {"type": "missed", "player": 0, "rank": "9", "suit": None},
            {"type": "drew", "source": "pond", "destination": 0, "count": 1, "cards": []},
            {"type": "turn-began", "player": 1},
        ],
    }


@pytest.mark.parametrize(
    ("state", "seat", "data", "code"),
    [
        (ask(STATE, 1, "7"), 0, GOOD, "stale-move"),
        (STATE, 1, GOOD, "not-your-turn"),
        (STATE, 0, GOOD | {"player": 1}, "not-your-turn"),
        (STATE, 0, GOOD | {"move": "0"}, "unknown-action"),
        (STATE, 0, GOOD | {"type": "asked"}, "unknown-action"),
        (STATE, 0, GOOD | {"extra": 1}, "unknown-action"),
        (STATE, 0, GOOD | {"target": True}, "bad-target"),
        (STATE, 0, [GOOD], "unknown-action"),
        (STATE, 0, GOOD | {"rank": json.loads("[" * 500 + "]" * 500)}, "unknown-action"),
    ],
)
def test_a_bad_action_from_a_client_is_refused(state, seat, data, code):
    with pytest.raises(gf.IllegalAction) as caught:
        gf.action_from_dict(data, state.view(seat))
    assert caught.value.code == code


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
