"""A hosted game: its players, its messages, its bots and its timer."""

import json
from random import Random

import pytest
from gofish_bluff import Bluff
from helpers import at, rules_of

import gofish_rules as gf
from gofish_rules import bots, events
from gofish_rules.host import Game, Player
from gofish_rules.text import Narrator

ANN, BEN = Player("Ann", id=1), Player("Ben", id="b", language="de")
OTTER = Player("Otter", bot="listener")


def texts(game, to):
    return [message.text for message in game.messages() if message.to == to]


def reloaded(game, catalog=None):
    return Game.from_dict(json.loads(json.dumps(game.to_dict())), catalog)


class Stubborn:
    name = "stubborn"

    def choose(self, view, rng):
        return gf.Ask(view.seat, (view.seat + 1) % 3, "QKJ"[view.seat])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Player("Ann"), "either an id"),
        (lambda: Player("Ann", id=1, bot="expert"), "either an id"),
        (lambda: Player("Ann", id=1.0), "whole number"),
        (lambda: Player("Ann", id=1, language="xx"), "Choose from de, en"),
        (lambda: Player("Ann", id=1, language="de-x.toml"), "no language"),
        (lambda: Player("Ann", id=1, aliases="Annie"), "list of names"),
        (lambda: Game([ANN, Player("Ben", id=1)]), "Two players have the id 1"),
        (lambda: Game([ANN, Player("Otter", bot="expret")]), "Did you mean 'expert'"),
        (lambda: Game([ANN, Player("Otter", bot="bot.py:Bot")]), "bot.py"),
        (lambda: Game([ANN, Player("Otter", bot=bots.Listener())]), "give the class"),
        (lambda: Game(["Ann", "Ben"]), "list of Player"),
        (lambda: Game([ANN, BEN], state=gf.new_game(3)), "3 seats"),
        (lambda: Game([ANN, BEN], state=gf.new_game(2), seed=1), "its own rules"),
    ],
)
def test_a_mistake_in_the_seating_is_named(make, words):
    with pytest.raises(gf.RulesError, match=words):
        make()


def test_each_reader_gets_their_own_whole_story_once_and_bots_get_none():
    game, messages = Game([ANN, BEN, OTTER], rules_of("casual"), seed=7), []
    while not game.state.is_over:
        messages += game.messages()
        assert (messages[-1].is_prompt, game.messages()) == (True, [])
        assert messages[-1].to == game.players[game.state.to_act]
        game.play(Random(game.state.move).choice(game.state.legal_actions))
        game.play_bots()
    messages += game.messages()
    assert {message.to for message in messages} == {None, ANN, BEN}
    for seat, reader in (None, None), (0, ANN), (1, BEN):
        told = [event for m in messages if m.to == reader for event in m.events]
        assert tuple(told) == game.state.view(seat).events
    view = game.state.view(None)
    story = " ".join(map(Narrator(view, ["Ann", "Ben", "Otter"]).say, view.events))
    assert " ".join(m.text for m in messages if m.to is None) == story
    assert next(m.text for m in messages if m.to == BEN).startswith("Ein Spiel mit 3")


def test_with_a_group_channel_private_messages_have_only_secrets():
    game = Game(
        [ANN, BEN], state=at("2 3 | 5 6", "9H 9 9 9 2 2 2 3 3 3 5 5 5 6 6 6"), secrets_only=True
    )
    game.messages()
    game.hear(1, "ben, any twos?")
    public, secret, prompt = game.messages()
    assert (public.to, "Ann draws a card." in public.text) == (None, True)
    assert (secret.to, secret.text) == (ANN, "You draw the nine of hearts.")
    assert (prompt.to, prompt.is_prompt) == (BEN, True)


def test_a_screen_can_pace_the_bots():
    game = Game([OTTER, OTTER], seed=1)
    assert (game.play_bots(limit=1), game.state.move) == (1, 1)
    assert (game.play_bots() + 1, game.state.is_over) == (game.state.move, True)


def test_a_late_or_doubled_timer_is_harmless():
    game = Game([ANN, BEN], seed=1)
    assert [game.time_out(move) for move in (1, 0, 0)] == [False, True, False]
    assert [action.player for action in game.state.actions] == [0]
    assert texts(game, ANN)[1] == "You ran out of time, so a bot moves for you."


@pytest.mark.parametrize(
    ("choose", "words"),
    [(lambda self, view, rng: 1 / 0, "raised Zero"), (lambda *_: gf.Leave(1), "chose Leave")],
)
def test_a_broken_bot_is_named_and_changes_nothing(choose, words):
    game = Game([Player("Otter", bot=type("Broken", (), {"choose": choose})), ANN], seed=1)
    before = game.to_dict()
    for step in game.play_bots, lambda: game.time_out(0):
        with pytest.raises(gf.PluginError, match=f"'Otter' failed: the bot 'Broken' {words}"):
            step()
    assert game.to_dict() == before


def test_bots_that_never_finish_stop_and_the_players_are_told_once():
    players = [*[Player("Mule", bot=Stubborn)] * 3, ANN]
    game = Game(players, state=at("Q Q Q K | K K K J | J J J Q | "), max_moves=9)
    assert (game.play_bots(limit=4), game.is_stuck) == (4, False)
    game = reloaded(game, gf.Catalog(Stubborn))
    assert (game.play_bots(), game.play_bots(), game.time_out(9)) == (5, 0, False)
    assert [m.to for m in game.messages() if "stuck after 9" in m.text] == [None, ANN]


def test_undo_is_for_the_program_to_allow():
    game = Game([ANN, OTTER], state=at("2 3 | 5 6", "9 9 9 9 K K K K 2 2 2 3 3 3 5 5 5 6 6 6"))
    deal = game.state
    assert not game.undo()
    game.hear(1, "otter, any twos?")
    game.play_bots()
    game.messages()
    assert (game.hear(1, "undo"), game.state.move, game.messages()) == ("undo", 2, [])
    assert (game.undo(), game.state) == (True, deal)
    notice, prompt = texts(game, ANN)
    assert (notice, prompt[:8]) == ("You take back a move.", "You hold")
    game.hear(1, "otter, any threes?")
    assert texts(game, ANN)[0].startswith("You ask Otter for threes.")


def test_a_decision_out_of_turn_is_put_to_its_seat_with_numbers():
    game = Game([BEN, ANN], state=at("7 9 | 7 K", "7 7 9 9 9 K K K", Bluff()))
    game.play(gf.Ask(0, 1, "7"))
    assert texts(game, ANN)[-1].endswith("or say go fish.\n  #1 Hand over\n  #2 Say go fish")
    for line in "2", "say", "hand me the salt":
        game.hear(1, line)
    assert (game.state.move, game.messages()) == (1, [])
    game.hear(1, "#2")
    assert game.state.actions[-1].kind == "deny"


def test_the_data_is_an_ordinary_save():
    game = Game([ANN, BEN, OTTER], seed=1)
    text = json.dumps(game.to_dict())
    assert (gf.loads(text), gf.loads_meta(text)["names"]) == (game.state, ["Ann", "Ben", "Otter"])
    assert reloaded(game).players == game.players


def test_a_shipped_bot_never_takes_the_place_of_your_own():
    for own in Stubborn, type("Listener", (bots.Forgetful,), {}):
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
        (json.loads(gf.dumps(state, meta={"gofish-host": {}})), "lacks"),
        (json.loads(gf.dumps(state, meta=meta)), "No bot is called"),
    ]:
        with pytest.raises(gf.LoadError, match=words):
            Game.from_dict(data)


def test_a_person_who_has_left_still_hears_the_end():
    game = Game([ANN, OTTER, OTTER], seed=1)
    game.hear(1, "/leave@fish_bot")
    game.play_bots()
    last = game.messages()[-1]
    assert (game.state.left, last.to, type(last.events[-1])) == ((0,), ANN, events.Ended)
