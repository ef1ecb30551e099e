"""`gofish play`: its prompts and commands, for one person and for several."""

import random
import re
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from helpers import ROOT, at, gofish
from terminal import CLEAR, Shell, by_hints, play

import gofish_rules as gf
from gofish_rules import text
from gofish_rules._catalog.files import plugins_in
from gofish_rules._cli.play import command
from gofish_rules._cli.play.command import renamed
from gofish_rules.host import Game

TWO_PEOPLE = ["--name", "Ann", "--name", "Ben"]
PLUGINS = '''
import attrs
import gofish_rules as gf


@attrs.frozen
class Knock(gf.Action):
    words = "Knock"


@attrs.frozen
class Knocking(gf.Variant):
    """Each player may knock once, at any moment."""

    name = "knocking"

    @gf.hookimpl
    def gofish_types(self):
        return [Knock]

    @gf.hookimpl
    def gofish_interrupts(self, view):
        return [] if view.seat in view.recall("knocking.done", ()) else [Knock(view.seat)]

    @gf.hookimpl
    def gofish_perform(self, table, action):
        table.remember("knocking.done", (*table.recall("knocking.done", ()), action.player))


@attrs.frozen
class Stay(gf.Variant):
    """Nobody may leave."""

    name = "stay"

    @gf.hookimpl
    def gofish_may_leave(self, view):
        return False


class First:
    name = "first"

    def choose(self, view, rng):
        return view.legal_actions[0]
'''


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("plugins.py").write_text(PLUGINS)


def play_from(state, *arguments, **options):
    gf.save(state, "game.json")
    return play(*arguments, "--resume", "game.json", "--plugin", "plugins.py", **options)


def all_misses(**options):
    """Return a game whose first asks all miss, since the top of the pond has other ranks."""
    pond = "9H K 4 J 9 9 9 K K K 4 4 4 J J J 2 2 2 3 3 3 5 5 5 6 6 6"
    return gf.position(["2 3", "5 6"], pond, **options)


def saved():
    return gf.load("game.json")


def test_a_bad_entry_is_explained_and_asked_again():
    typed = ["zebra", "\x1b[2J", "9", "#1", "rules", "moves", "", "/table", "QUIT", "never read"]
    shown = play("--seed", 3, "--name", "\x1b[31mAl", typed=typed).replace("> \x1b[2J", "")
    for words in (" | ", "Pond: 38", "can't read 'zebra'", "Deal seven cards", "  Ask Listener"):
        assert words in shown
    assert (shown.count("Your hand: "), shown.count("commands are")) == (2, 2)
    assert ("\x1b" in shown, "never read" in shown) == (False, False)
    assert gf.load("gofish-save.json").move == 0


def test_a_plugins_actions_have_numbers():
    literature = ["--plugin", ROOT / "examples/literature.py", "--rules", "literature"]
    shown = play(*literature, "--seed", 1, typed=["#999", "#1"])
    assert "#1 Claim the low clubs" in shown
    assert "Choose from #1 to #8." in shown
    assert "You claim the low clubs" in shown
    assert "team 2" in shown


def test_a_rank_named_like_a_command_is_an_ask_unless_it_has_a_slash():
    state = at("table | chair", "chair table " * 3, "custom-deck:ranks=table/chair/bed/lamp/sofa")
    shown = play_from(state, "human", typed=["", "/table", "table"])
    assert shown.count("Your hand") == 2
    assert saved().actions == (gf.Ask(0, 1, "table"),)


def test_the_tables_columns_line_up_under_wide_letters():
    shown = play("human", "--name", "小明", "--name", "Zoe\u0308", typed=[""])
    assert "  1. 小明 (you)   cards 7" in shown
    assert "  2. Zoe\u0308          cards 7" in shown


def test_no_screen_shows_the_secrets_of_two_people():
    shown = play(
        "human", "listener", *TWO_PEOPLE, "--rules", "quick", "--seed", 1, typed=by_hints()
    )
    screens = shown.split(CLEAR)
    viewers = [set(re.findall(r"(\w+) \(you\)", screen)) for screen in screens]
    assert set(map(frozenset, viewers)) == {frozenset(), frozenset(["Ann"]), frozenset(["Ben"])}
    for screen, viewer in zip(screens, viewers, strict=True):
        assert not re.search("draws the|is dealt the", screen)
        assert bool(re.search("Your hand|You draw|You are dealt", screen)) == bool(viewer)
        assert not (viewer and "Pass the keyboard" in screen)
    assert ("with a score of" in screens[-1], viewers[-1]) == (True, set())


def test_each_person_hears_once_of_all_that_happened_while_they_looked_away():
    typed = ["", "2", "", "", "5", "", ""]
    shown = play_from(all_misses(), "human", *TWO_PEOPLE, typed=typed)
    _, first, between, _, _, second, _ = shown.split(CLEAR)
    assert ("You are dealt" in first, "You are dealt" in second) == (True, False)
    assert "Ann draws a card" in between
    assert "You draw the nine of hearts" in " ".join(first.split())
    assert first.endswith("Press Enter to hide your hand.\n> \n")
    assert "You draw" not in second
    assert "Ben asks you for fives" in second


def test_a_move_typed_too_soon_does_not_show_the_next_hand():
    shown = play("human", typed=["7", "table", "hint", "moves", "quit"])
    assert (shown.count("Pass the keyboard"), "Your hand" in shown) == (5, False)


def test_a_terminal_that_cannot_be_cleared_is_scrolled():
    shown = play("human", typed=["", "quit"], term="dumb")
    assert "\x1b" not in shown
    assert "\n" * 20 in shown.split("Your hand")[1]


def test_a_real_terminal_has_colour_and_is_cleared_when_people_stop():
    with closing(Shell()) as shell:
        assert "Your hand" not in shell.play("human", "--seed", 1)
        shell.type("\n")
        assert "\x1b[1mYour hand:" in shell.read_until("\n> ")
        assert CLEAR in shell.interrupt("Saved. To go on")


def test_undo_takes_back_your_move_and_the_bots_moves_since():
    state = all_misses()
    shown = play_from(state, typed=["undo", "2", "3", "undo"])
    assert "There is no move to take back." in shown
    assert "The game goes back to before your last move." in shown
    assert [action.player for action in saved().actions] == [0, 1]
    play("--resume", "game.json", typed=["undo"])
    assert saved() == state


def test_undo_hands_the_keyboard_back():
    shown = play_from(all_misses(), "human", *TWO_PEOPLE, typed=["", "2", "", "", "undo"])
    assert "before Ann's last move.\nPass the keyboard to Ann" in shown.split(CLEAR)[-1]
    assert saved().move == 0


def test_the_bots_finish_a_game_that_you_leave():
    shown = play("listener", "listener", "--seed", 1, "--save", "game.json", typed=["leave", "y"])
    assert "You leave the game." in shown
    assert "has left" in shown
    assert (saved().left, saved().is_over) == ((0,), True)


def test_a_person_can_leave_without_showing_their_hand_and_the_other_plays_on():
    arguments = ["human", "listener", *TWO_PEOPLE, "--seed", 1, "--save", "game.json"]
    shown = play(*arguments, typed=["leave", "yes", "", "table"])
    assert ("Ann (you)" in shown, shown.count("Ben (you)")) == (False, 2)
    assert (saved().actions, saved().to_act) == ((gf.Leave(0),), 1)


@pytest.mark.parametrize("opponent", ["listener", "human"])
@pytest.mark.parametrize("answers", [[], ["no", "yes"], ["table", "yes"]])
def test_a_leave_that_is_not_confirmed_at_once_keeps_the_seat_and_the_save(opponent, answers):
    assert "for good? To confirm" in play(opponent, typed=["leave", *answers])
    assert gf.load("gofish-save.json").move == 0


def test_a_near_miss_is_a_question_that_yes_answers():
    shown = play_from(all_misses(), typed=["got any twoos?", "y"])
    assert ("Ask Listener for twos?" in shown, saved().actions[0]) == (True, gf.Ask(0, 1, "2"))


def test_a_long_name_is_refused_unless_a_save_has_it():
    gf.save(all_misses(), "game.json", meta={"names": ["n" * 200, "m" * 200]})
    assert "m" * 200 in play("--resume", "game.json")
    with pytest.raises(gf.RulesError, match="up to 100 characters"):
        renamed([], ["n" * 101], [0], 2)


def test_a_rule_may_forbid_leaving():
    shown = play("--plugin", "plugins.py", "--rules", "stay", typed=["leave", "quit"])
    assert re.search("> leave\n[^\n]*leav[^\n]*\n> quit", shown)
    assert "Saved. To go on" in shown


def test_bots_that_play_on_without_end_are_stopped(monkeypatch):
    monkeypatch.setattr(command, "Game", partial(Game, max_moves=3))
    shown = play("random", "random", "--seed", 1, "--save", "game.json", typed=["leave", "yes"])
    assert "The bots are stuck after 3 moves" in shown
    assert saved().move == 4


@pytest.mark.parametrize(
    ("typed", "moves"),
    [(["#1"], 0), (["2", "knock"], 1), (["2", "1"], 1), (["2", "hint", "", "Knock"], 2)],
)
def test_a_rules_interrupt_can_be_played_in_or_out_of_turn(typed, moves):
    shown = play("--plugin", "plugins.py", "--rules", "knocking", "--save", "deal.json")
    assert "#1 Knock" in shown
    catalog = gf.Catalog(*plugins_in("plugins.py"))
    state = all_misses(rules=gf.house_rules("knocking", catalog=catalog))
    shown = play_from(state, typed=typed)
    assert ("out of turn" in shown) == (moves > 0)
    assert gf.load("game.json", catalog=catalog).actions[moves].kind == "knock"


def test_a_bots_generator_is_not_seeded_with_the_games_seed(monkeypatch):
    seeds = []
    seed = random.Random.seed
    monkeypatch.setattr(random.Random, "seed", lambda rng, a=None: (seeds.append(a), seed(rng, a)))
    state = all_misses(seed="9876543210")
    play_from(state, typed=["2", "3"])
    assert len(set(seeds)) >= 2
    assert "9876543210" not in str(seeds)


def test_a_plugins_bot_called_human_keeps_its_name():
    Path("plugins.py").write_text(PLUGINS.replace('"first"', '"human"'))
    assert "Pass the keyboard" not in play_from(all_misses(), "human", typed=["2"])
    assert saved().move == 2


@pytest.mark.parametrize("code", ["es", "fr", "de", "pl"])
def test_every_screen_is_in_the_chosen_language(code):
    words = text.language(code)
    state = gf.new_game(4, gf.house_rules("teams", "casual"), seed=1)
    ask = text.Narrator(state.view(0), ["Ann", "Ben"], words).say(state.legal_actions[0])

    def typed(*commands):
        return [words[f"typed.command.{command}"].split("|")[0] for command in commands]

    lines = ["", "zzz", *typed("undo", "hint", "moves", "table", "rules", "help", "save"), ask]
    lines += [*typed("undo"), "", *typed("leave", "yes"), "", *typed("quit"), "never read"]
    players = ["human", "listener", "listener", *TWO_PEOPLE]
    shown = play_from(state, *players, "--language", code, typed=lines)
    assert saved().actions == (gf.Leave(0),)
    assert shown.endswith(f"--language {code}\n")
    english = "you|your|the|and|ask|asks|cards|books|pond|type|saved|move|keyboard|player|human"
    assert re.findall(rf"\b(?:{english})\b|[{{}}]|never read", shown, re.IGNORECASE) == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--resume nowhere.json", "No such file"),
        ("random --rules teams", "even number of players"),
        ("--name Ann --name Ben", "Add the player human"),
        ("--save nowhere/game.json", "no folder"),
        ("--language xx", "xx"),
        ("lisener", "Did you mean 'listener'"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2_and_makes_no_file(arguments, words, capsys):
    play(*arguments.split(), status=2)
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert not list(Path().glob("*.json"))


def test_the_screen_names_the_preset_and_wraps_between_words():
    shown = play("--rules", "casual", "--seed", 1, typed=["rules"])
    assert shown.startswith("Rules: casual\n")
    assert max(map(len, shown.splitlines())) <= 80
    assert " ".join(gf.house_rules("casual").describe().split()) in " ".join(shown.split())


@pytest.mark.parametrize("line", ["listener, fours?", "3 fours"])
def test_a_bot_answers_to_the_name_and_number_on_the_screen(line):
    shown = play("expert", "listener:memory=2", "--seed", 1, "--save", "game.json", typed=[line])
    assert "3. Listener" in shown
    assert saved().actions[0] == gf.Ask(0, 2, "4")


@pytest.mark.parametrize(("encoding", "cards"), [("utf-8", "7♦ 7♥"), ("ascii", "7D 7H")])
def test_suits_are_symbols_where_the_terminal_has_them(encoding, cards):
    assert cards in gofish("play", "--seed", 1, input="", env={"PYTHONIOENCODING": encoding}).stdout
