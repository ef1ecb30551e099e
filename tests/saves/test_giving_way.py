"""A user's plugin keeps a name that the library took up after release 0.1.0."""

import json
from pathlib import Path

import attrs
import jsonschema
import pytest

import gofish_rules as gf
from gofish_rules import bots, events


@attrs.frozen
class Leave(gf.Action):
    """Leave the rest of this turn unplayed."""


@attrs.frozen
class Left(gf.Event):
    cards: int


@attrs.frozen
class Threes(gf.Variant):
    """A book of 3s scores three, and a player may pass."""

    name = "threes"

    @gf.hookimpl
    def gofish_book_value(self, group):
        return 3 if group == "3" else None

    @gf.hookimpl
    def gofish_types(self):
        return [Leave, Left]

    @gf.hookimpl
    def gofish_actions(self, view):
        return [Leave(view.seat)] if view.hand else []

    @gf.hookimpl
    def gofish_perform(self, table, action):
        table.announce(Left(len(table.hands[action.player])))
        table.pass_turn()


class Playmate:
    name = "playmate"

    def choose(self, view, rng):
        return view.legal_actions[0]


CATALOG = gf.Catalog(Threes, Playmate, gf.Preset("families", ("kids",)), installed=False)
# Written by release 0.1.0: three players under Threes, seed 1, after Leave(0) and Leave(1).
RELEASED_SAVE = Path(__file__).with_name("own-threes.json")


def test_a_later_built_in_gives_way_in_a_catalog():
    assert gf.house_rules("threes", catalog=CATALOG) == gf.Rules(Threes())
    assert gf.house_rules("families", catalog=CATALOG) == gf.house_rules("kids")
    assert isinstance(bots.create("playmate", catalog=CATALOG), Playmate)
    assert gf.lobby(catalog=CATALOG)["broken"] == {}
    assert gf.house_rules("threes").book_size("7") == 3


def test_a_released_save_opens_with_the_users_own_rule_and_action():
    state = gf.load(RELEASED_SAVE, catalog=CATALOG)
    assert (state.rules, state.actions) == (gf.Rules(Threes()), (Leave(0), Leave(1)))
    assert (state.left, state.to_act) == ((), 2)
    assert gf.dumps(state) == RELEASED_SAVE.read_text()
    with pytest.raises(gf.LoadError, match="needs the plugin 'threes'"):
        gf.load(RELEASED_SAVE)


def test_a_game_under_the_built_in_opens_with_it_whatever_the_catalog_has():
    state = gf.new_game(2, gf.house_rules("threes"), seed=1)
    assert gf.loads(gf.dumps(state), catalog=CATALOG) == state
    assert gf.view_from_dict(state.view(0).to_dict(), catalog=CATALOG) == state.view(0)


def test_the_engines_types_have_another_name_where_a_plugin_owns_theirs():
    state = gf.load(RELEASED_SAVE, catalog=CATALOG)
    view = state.view(2)
    for action, kind in (Leave(2), "leave"), (gf.Leave(2), "gofish.leave"):
        data = gf.action_to_dict(action, view)
        assert (data["type"], gf.action_from_dict(data, view)) == (kind, action)

    state = gf.apply(state, gf.Leave(1))
    assert gf.loads(gf.dumps(state), catalog=CATALOG) == state
    data = json.loads(json.dumps(state.view(0).to_dict()))
    jsonschema.validate(data, gf.json_schema(state.rules))
    received = gf.view_from_dict(data, catalog=CATALOG)
    assert received == state.view(0)
    assert {Left, events.Left} <= set(map(type, received.events))
