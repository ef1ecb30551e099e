"""A hosted game comes back as it was saved."""

import json
from functools import partial

import pytest
from gofish_bluff import Bluff
from helpers import ROOT, rules_of
from hosting import ANN, BEN, OTTER, Stubborn, reloaded

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules.host import Game, Player


class Nth:
    name = "nth"

    def __init__(self, place=0, motto="", odds=(1, 2)):
        self.place = place

    def choose(self, view, rng):
        return view.legal_actions[self.place]


def test_the_data_is_an_ordinary_save():
    game = Game([ANN, BEN, OTTER], seed=1)
    text = json.dumps(game.to_dict())
    assert (gf.loads(text), gf.loads_meta(text)["names"]) == (game.state, ["Ann", "Ben", "Otter"])
    assert reloaded(game).players == game.players


def test_a_shipped_bot_never_takes_the_place_of_your_own():
    for own in Stubborn, type("Mine", (bots.Forgetful,), {"name": "playmate"}):
        with pytest.raises(gf.LoadError, match=r"catalog=gf\.Catalog"):
            reloaded(Game([ANN, Player("Otter", bot=own)]))


def test_data_that_is_no_hosted_game_is_refused(tmp_path):
    meta = Game([ANN, OTTER]).to_dict()["meta"]
    (tmp_path / "bot.py").write_text("raise SystemExit")
    meta["gofish-host"]["players"][1]["bot"] = str(tmp_path / "bot.py")
    state = gf.new_game(2)
    for data, words in [
        ("{}", "takes a dict"),
        ({}, "not a Go Fish save"),
        (json.loads(gf.dumps(state)), "state=..."),
        (json.loads(gf.dumps(state, meta={"gofish-host": {}})), "players is missing"),
        (json.loads(gf.dumps(state, meta=meta)), "No bot is called"),
    ]:
        with pytest.raises(gf.LoadError, match=words):
            Game.from_dict(data)


@pytest.mark.parametrize(
    "bot", [partial(bots.Playmate, skill=0), bots.Expert, partial(Nth, place=-1, motto="a, b: c")]
)
def test_a_bot_comes_back_with_its_options(bot):
    game = Game([Player("Otter", bot=bot), OTTER], seed=1)
    loaded = reloaded(reloaded(game, gf.Catalog(Nth)), gf.Catalog(Nth))
    assert loaded.play_bots() == game.play_bots()
    assert loaded.state == game.state


@pytest.mark.parametrize(
    "bot",
    [
        lambda: Nth(-1),
        partial(Nth, -1),
        partial(Nth, odds={1: 2}),
        type("Nameless", (), {"choose": Nth.choose}),
        type("Heir", (bots.Listener,), {}),
    ],
)
def test_a_bot_that_would_come_back_as_another_is_not_saved(bot):
    with pytest.raises(gf.RulesError, match=r"can't be saved.*Seat a class that has a name"):
        Game([ANN, Player("Otter", bot=bot)]).to_dict()


def test_a_reworded_deck_is_understood_after_a_reload():
    rules = rules_of("custom-deck:ranks=a1/b1/c1/d1")
    game = reloaded(Game([ANN, OTTER], rules, seed=1, words={"rank.a1": "zebra"}))
    game.hear(1, "otter, any zebras?")
    assert game.state.actions == (gf.Ask(0, 1, "a1"),)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/records/hosted-*/*.json")), ids=lambda path: path.stem
)
def test_a_released_hosted_game_opens_with_its_uncollected_messages(path):
    record, catalog = json.loads(path.read_text()), gf.Catalog(Bluff)
    game = reloaded(Game.from_dict(record["data"], catalog), catalog)
    assert [player.name for player in game.players] == record["data"]["meta"]["names"]
    assert [[m.to and m.to.id, m.text, len(m.events)] for m in game.messages()] == record[
        "messages"
    ]
    assert game.time_out(record.get("version", game.state.move))
