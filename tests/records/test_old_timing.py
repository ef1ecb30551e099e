"""A save opens even if its house rule can tell that hooks are now asked at other moments."""

import pickle
from functools import reduce
from pathlib import Path

import pytest
from old_timing import Dice, LostPass, OnYourTurn

import gofish_rules as gf


@pytest.mark.parametrize("cls", [OnYourTurn, Dice, LostPass])
def test_a_released_save_replays_as_it_was_played(cls):
    path, catalog = (
        Path(__file__).with_name("format-1-timing") / f"{cls.name}.json",
        gf.Catalog(cls),
    )
    state = gf.load(path, catalog=catalog)
    assert gf.dumps(state) == path.read_text()
    assert list(gf.replay(pickle.loads(pickle.dumps(state)), trace=str))[-1] == state

    def today():
        start = gf.new_game(3, gf.Rules(cls()), seed=1)
        try:
            return reduce(gf.apply, state.actions, start)
        except gf.GoFishError:
            return None

    assert today() != state
