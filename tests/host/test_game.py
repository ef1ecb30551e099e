"""A hosted game: its players, its messages, its bots and its timer."""

import re
from random import Random

import pytest
from gofish_bluff import Bluff
from helpers import at, rules_of
from hosting import ANN, BEN, OTTER, Stubborn, reloaded, texts

import gofish_rules as gf
from gofish_rules import bots, events
from gofish_rules.host import Game, Player
from gofish_rules.text import Narrator


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Player("Ann"), "either an id"),
        (lambda: Player("Ann", id=1, bot="expert"), "either an id"),
        (lambda: Player("Ann", id=1.0), "whole number"),
        (lambda: Player("Ann", id=1, language="xx"), "Choose from de, en"),
        (lambda: Player("Ann", id=1, language="de-x.toml"), "no language"),
        (lambda: Player("Ann", id=1, aliases="Annie"), "list of names"),
        (lambda: Player("n" * 5000, id=1), "up to 100 characters, and .* has 5,000"),
        (lambda: Player("Ann", id=1, aliases=["n" * 101]), "up to 100 characters"),
        (lambda: Game([ANN, BEN], words={"ended": "{winer} wins"}), "'ended'.*no field 'winer'"),
        (lambda: Game([ANN, BEN], words={"typed.ask": "(any"}), "'typed.ask'.*lacks"),
        (lambda: Game([ANN, BEN]).replace(2, OTTER), "seats are 0 to 1"),
        (lambda: Game([ANN, BEN]).replace(1, ANN), "Two players have the id 1"),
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
    public, secret, german, prompt = game.messages()
    assert (german.to, german.events) == (BEN, public.events)
    assert german.text.startswith("Ann bittet dich um Zweien.")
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
    broken = type("Broken", (), {"choose": choose, "name": "broken"})
    game = Game([Player("Otter", bot=broken), ANN], seed=1)
    before = game.to_dict()
    for step in game.play_bots, lambda: game.time_out(0):
        with pytest.raises(gf.PluginError, match=f"'Otter' failed: the bot 'broken' {words}"):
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
    assert (game.hear(1, "/undo"), game.state.move, game.messages()) == ("undo", 2, [])
    assert (game.undo(), game.state) == (True, deal)
    notice, prompt = texts(game, ANN)
    assert (notice, prompt[:8]) == ("The game goes back to before your last move.", "You hold")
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


def test_a_person_who_has_left_still_hears_the_end():
    game = Game([ANN, OTTER, OTTER], seed=1)
    game.hear(1, "/leave@fish_bot")
    game.hear(1, "/yes")
    game.play_bots()
    last = game.messages()[-1]
    assert (game.state.left, last.to, type(last.events[-1])) == ((0,), ANN, events.Ended)


MISSES = at("2 3 | 5 6", "9 9 9 9 K K K K 2 2 2 3 3 3 5 5 5 6 6 6")


def test_a_timer_from_before_an_undo_a_takeover_or_a_rematch_is_stale():
    game, versions = Game([ANN, BEN], seed=1), []
    for step in (
        lambda: game.time_out(game.state.move),
        game.undo,
        lambda: game.replace(1, OTTER),
        lambda: game.time_out(game.version),
    ):
        versions.append(game.version)
        step()
        assert not any(map(game.time_out, versions))
        assert reloaded(game).version == game.version
    again = game.rematch()
    assert [*versions, game.version, again.version] == [0, 1, 2, 3, 4, 5]
    assert not any(map(again.time_out, range(5)))


def test_everyone_hears_of_a_time_out():
    game = Game([ANN, BEN], seed=1, secrets_only=True)
    game.messages()
    game.time_out(0)
    assert [(m.to, m.text) for m in game.messages()][:3] == [
        (None, "Ann ran out of time, so a bot makes that move."),
        (BEN, "Die Zeit für Ann ist um, darum macht ein Bot diesen Zug."),
        (ANN, "You ran out of time, so a bot moves for you."),
    ]


def test_an_undo_names_nobody_as_its_author_and_drops_the_replies_that_it_outdates():
    game = Game([ANN, BEN], state=MISSES)
    game.messages()
    game.time_out(0)
    game.hear("b", "hint")
    game.undo()
    assert [m.text for m in game.messages() if not m.is_prompt] == [
        "The game goes back to before Ann's last move.",
        "The game goes back to before your last move.",
        "Das Spiel geht zurück vor den letzten Zug von Ann.",
    ]


@pytest.mark.parametrize("reload", [reloaded, lambda game: game])
def test_a_takeover_is_one_notice_and_the_story_so_far_keeps_its_names_and_readers(reload):
    game, cy = Game([ANN, OTTER], state=MISSES), Player("Cy", id=3)
    game.messages()
    game.hear(1, "otter, any twos?")
    game.hear(1, "table")
    game.replace(0, cy)
    game = reload(game)
    game.play_bots()
    messages = game.messages()
    told = {to: [m.text[:18] for m in messages if m.to == to] for to in (None, ANN, cy)}
    assert told == {
        None: ["Ann asks Otter for", "Cy takes over from", "Otter asks Cy for "],
        ANN: ["You ask Otter for ", "  1. Ann (you)   c", "Cy takes over from"],
        cy: ["Cy takes over from", "Otter asks you for", "You hold the two o"],
    }
    game.hear(1, "otter, any threes?")
    assert (game.state.move, game.messages()) == (2, [])
    game.hear(3, "otter, any threes?")
    assert game.state.move == 3


def test_a_bot_that_takes_over_plays_on_and_a_bad_one_changes_nothing():
    game = Game([ANN, OTTER], seed=1)
    before = game.to_dict()
    with pytest.raises(gf.RulesError, match="No bot"):
        game.replace(0, Player("Heron", bot="nobody"))
    assert game.to_dict() == before
    game.replace(0, Player("Heron", bot="expert"))
    game.play_bots()
    assert game.state.is_over


def test_a_rematch_keeps_the_table_and_the_next_seat_starts():
    players, words = [ANN, BEN, OTTER], {"missed": "Fish!"}
    game = Game(players, rules_of("kids"), seed=1, first=1, words=words, secrets_only=True)
    second = reloaded(game).rematch(seed=5)
    assert second.state == gf.new_game(3, rules_of("kids"), seed=5, first=2)
    assert (second.rematch(seed=5).state.turn, game.version) == (0, 0)
    settings = second.to_dict()["meta"]["gofish-host"]
    assert (second.players, settings["words"], settings["secrets_only"]) == (
        game.players,
        words,
        True,
    )
    assert len({game.rematch().state.hands for _ in range(3)}) == 3


def test_a_player_does_not_take_over_from_themselves():
    game = Game([ANN, OTTER], seed=7)
    game.messages()
    game.replace(0, ANN)
    assert (game.version, game.messages()) == (0, [])


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "pl"])
def test_help_names_commands_that_a_chat_service_passes_on(language):
    game = Game([ANN, OTTER], seed=7, language=language)
    game.hear(ANN.id, "/help")
    commands = re.findall(r"/\w+", texts(game, ANN)[-2])
    narrator = gf.text.Narrator(game.state.view(0), (), gf.text.language(language))
    assert all(command.isascii() for command in commands)
    assert len({narrator.command(command) for command in commands} - {None}) == 7
