"""What `Game.hear` makes of a line."""

import pytest
from helpers import at
from hypothesis import given
from hypothesis import strategies as st

import gofish_rules as gf
from gofish_rules import text
from gofish_rules.host import Game, Player

STATE = at("K 8 Q 7 A | K 3 4", "9 9 9 9 K K 8 8 8 Q Q Q 7 7 7 A A A 3 3 3 4 4 4")
KINGS = gf.Ask(0, 1, "K")


def hear(line, sender=1, language=None, state=STATE, **options):
    """Return the actions that a line plays, and the replies, which must be to its sender."""
    players = [Player("Ann", id=1, language=language), Player("Bob", id=2, aliases=["<@2>"])]
    game = Game(players, state=state)
    game.messages()
    game.hear(sender, line, **options)
    replies = [m for m in game.messages() if not m.events and not m.is_prompt]
    assert all(reply.to.id == sender for reply in replies)
    return game.state.actions, [reply.text for reply in replies]


@pytest.mark.parametrize(
    "line",
    [
        *("bob, any kings?", "bob kings", "/ask bob k", "/ask@fish_bot bob k", "any kings?"),
        *("<@2> kings", "Ask Bob for kings.", "bob give me a king"),
    ],
)
def test_a_plain_ask_plays(line):
    assert hear(line) == ((KINGS,), [])


@pytest.mark.parametrize("line", ["k", "k bob", "2 k", "kings", "bob king"])
def test_a_short_form_plays_only_at_a_prompt(line):
    assert hear(line) == hear(line, sender=2) == ((), [])
    assert hear(line, at_prompt=True) == ((KINGS,), [])


@pytest.mark.parametrize(
    "line", ["bob 8)", "bob give me a sec", "bob, any plans?", "?", "", "/start", "bob as", None]
)
def test_chatter_gets_no_answer(line):
    assert hear(line) == ((), [])


@pytest.mark.parametrize("sender", [3, "1", None, []])
def test_a_stranger_gets_no_answer(sender):
    assert hear("bob, any kings?", sender) == hear("/help", sender) == ((), [])


@pytest.mark.parametrize(
    ("sender", "line", "words"),
    [
        (1, "bob, any quens?", "Did you mean queens?"),
        (1, "bob, any jacks?", "you have no jacks"),
        (1, "/ask bob zebra", "can't read"),
        (1, "/hint@fish_bot", "Ask Bob for"),
        (1, "moves", "Ask Bob for queens"),
        (1, "table", "Your hand: A♣"),
        (1, "/rules", "1. From 2 to"),
        (1, "help", "The commands are"),
        (2, "ann, any kings?", "It isn't your turn."),
        (2, "hint", "It isn't your turn."),
        (2, "moves", "It isn't your turn."),
    ],
)
def test_refusals_and_commands_are_answered_in_private(sender, line, words):
    actions, (reply,) = hear(line, sender)
    assert (actions, words in reply) == ((), True)


def test_a_person_may_use_the_games_language_and_is_answered_in_their_own():
    for line in "bob, any kings?", "Bob, hast du Könige?":
        assert hear(line, language="de") == ((KINGS,), [])
    assert "Buben" in hear("bob, any jacks?", language="de")[1][0]


@pytest.mark.parametrize("code", text.languages())
@pytest.mark.parametrize("name", ["standard", "happy-families", "schoolyard"])
def test_the_ask_that_a_prompt_suggests_plays(code, name):
    players = [Player("Ola", id=1), Player("Bob", id=2)]
    game = Game(players, gf.house_rules(name), seed=1, language=code)
    game.hear(1, game.messages()[-1].text.rpartition(":")[2])
    assert game.state.move == 1


def test_an_exact_card_is_plain_where_the_rules_want_one():
    state = at("7C | 7H", "7D 7S", "exact-card")
    assert hear("bob 7h", state=state)[0] == (gf.Ask(0, 1, "7", "H"),)


WORDS = st.sampled_from(["bob", "any", "k", "kings", "/", "#", "1", "?", "hint", "@", "{0}", " "])


@given(st.lists(WORDS | st.text(max_size=4), max_size=8), st.booleans())
def test_no_line_raises(words, at_prompt):
    actions, replies = hear(" ".join(words), language="pl", at_prompt=at_prompt)
    assert len(actions) + len(replies) <= 1
