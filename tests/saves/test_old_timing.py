"""A save opens even if its house rule can tell that hooks are now asked at other moments."""

import pickle
from functools import reduce

import old_timing
import pytest
from helpers import ROOT

import gofish_rules as gf

RULES = [cls for cls in vars(old_timing).values() if isinstance(cls, type)]


@pytest.mark.parametrize("cls", RULES)
def test_a_released_save_replays_as_it_was_played(cls):
    path, catalog = (
        ROOT / "tests/records/format-1-timing" / f"{cls.name}.json",
        gf.Catalog(cls),
    )
    state = gf.load(path, catalog=catalog)
    assert gf.dumps(state) == path.read_text()
    assert list(gf.replay(pickle.loads(pickle.dumps(state)), trace=str))[-1] == state

    def today():
        try:
            start = gf.new_game(3, gf.Rules(cls()), seed=1)
            return reduce(gf.apply, state.actions, start)
        except gf.GoFishError:
            return None

    assert today() is None or position(today()) != position(state)
    assert len({state.rules, gf.load(path, catalog=catalog).rules, gf.Rules(cls())}) == 2


def position(state):
    return state.hands, state.pond, state.books, state.scores, state.to_act


def test_a_draw_in_the_bonus_is_still_an_error_in_a_new_game():
    with pytest.raises(gf.PluginError, match=r"gofish_bonus can't call table\.draw"):
        gf.new_game(2, gf.Rules(old_timing.BonusDraw()))
