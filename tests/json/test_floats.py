"""Some languages write every number as a float. The schema and the readers agree on that."""

import json
from functools import cache

import pytest
from gofish_bluff import Bluff
from helpers import random_game, rules_of
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import gofish_rules as gf
from gofish_rules.host import Game, Player
from gofish_rules.testing import rule_sets

CATALOG = gf.Catalog(Bluff, installed=False)
STATE = gf.position(["4 9", "4 9"], "4 4 9 9", rules=rules_of("casual"))
VALUES = st.sampled_from([0, 1, 0.0, 1.0, 1.5, 2.0, True, False, None, "4", "everyone", [], "1"])


def as_floats(data):
    return json.loads(json.dumps(data), parse_int=float)


@cache
def validator():
    return Draft202012Validator({"$defs": gf.json_schema()["$defs"], "$ref": "#/$defs/Action"})


@pytest.mark.slow
@given(rule_sets() | rule_sets(Bluff(fine=2), most=2), st.integers(0, 99))
def test_every_reader_takes_a_whole_float_as_that_number(rules, seed):
    state = random_game(rules, seed=seed, moves=8)[-1]
    view = state.view(state.to_act)
    for action in (*view.legal_actions[:2], *view.interrupts):
        read = gf.action_from_dict(as_floats(gf.action_to_dict(action, view)), view)
        assert repr(read) == repr(action)
        state = gf.apply(state, read) if action == gf.Leave(view.seat) else state
    read = gf.view_from_dict(as_floats(view.to_dict()), catalog=CATALOG)
    assert (read, repr(read)) == (view, repr(view))
    assert str(gf.rules_from_dict(as_floats(rules.to_dict()), catalog=CATALOG)) == str(rules)
    save = json.dumps(as_floats(json.loads(gf.dumps(state))))
    assert gf.dumps(gf.loads(save, catalog=CATALOG)) == gf.dumps(state)


def test_a_hosted_game_survives_floats():
    game = Game([Player("Ann", id=1), Player("Ben", id=2)], seed=1)
    game.hear(2, "help")
    assert Game.from_dict(as_floats(game.to_dict())).messages() == game.messages()


@settings(max_examples=300)
@given(
    st.dictionaries(
        st.sampled_from(["player", "target", "rank", "move", "extra"]), VALUES, max_size=2
    )
)
def test_an_action_is_read_exactly_if_the_schema_allows_it_and_it_is_legal(changes):
    view = STATE.view(0)
    legal = gf.action_to_dict(gf.Ask(0, 1, "4"), view)
    data = legal | changes
    try:
        is_read = gf.action_from_dict(data, view) == gf.Ask(0, 1, "4")
    except gf.IllegalAction:
        is_read = False
    means_the_same = all(data[key] == value for key, value in legal.items())
    assert is_read == (validator().is_valid(data) and means_the_same)


@pytest.mark.parametrize("number", [1.5, True])
def test_a_fraction_or_a_truth_value_is_no_whole_number(number):
    with pytest.raises(gf.RulesError):
        gf.rules_from_dict({"house_rules": [{"name": "refill", "options": {"cards": number}}]})
    with pytest.raises(gf.LoadError, match=r"view\.turn"):
        gf.view_from_dict(STATE.view(0).to_dict() | {"turn": number})
