"""What `Game.hear` makes of a line."""

import pytest
from helpers import at
from hosting import ANN, BEN, reloaded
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


TALK = {
    "en": """how about 7?|can i have 7|how about a 7?|do you have seven|bob, can I get 8?|/q|!k
        |&gt; bob, any kings?|> bob, any kings?|"bob, any kings?"|'bob, any kings?'|`bob kings`
        |**bob**, any _kings_?|~bob, any kings?~|[12:03] <Ann> bob kings|<b>bob kings</b>
        |lunch, bob, any kings?|/ask lunch, bob, any kings?|bot 7""",
    "de": "Bob, um acht?|Bob, hast du 7?|wie wär's mit einer Acht?|Zurück!|Bob, sieben",
    "es": "¿tienes 7?|Bob, ¿tienes ocho?|¡Deshacer!|¿tienes tres?",
    "fr": "Bob, huit ?|tu as 7 ?|Bob, as-tu sept ?|annuler",
    "pl": "masz 7?|Bob, daj 8|cofnij",
}


@pytest.mark.parametrize("code", TALK)
def test_talk_plays_nothing_and_is_no_command(code):
    for line in TALK[code].split("|"):
        game = Game([Player("Ann", id=1), Player("Bob", id=2)], state=STATE, language=code)
        assert (line, game.hear(1, line.strip()), game.state.move) == (line, None, 0)


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        (
            "en",
            "/ask bob 7|any 7s|do you have a 7|ask Bob for 7|bob 7s 🐟|Bob, any 7s (please)? :)",
        ),
        ("de", "/ask bob 7|Bob, hast du eine 7?|Bitte Bob um 7|hast du Siebenen?"),
        ("es", "/ask bob 7|Bob, ¿tienes un 7?|¿tienes sietes?"),
        ("fr", "/ask bob 7|Bob, tu as des sept ?|as-tu un 7 ?"),
        ("pl", "/ask bob 7|masz siódemki?|masz siódemkę?|masz jakąś 7?"),
    ],
)
def test_a_number_is_a_rank_in_a_line_that_plainly_asks_for_a_card(code, lines):
    for line in lines.split("|"):
        game = Game([Player("Ann", id=1), Player("Bob", id=2)], state=STATE, language=code)
        game.hear(1, line)
        assert (line, game.state.actions) == (line, (gf.Ask(0, 1, "7"),))


@pytest.mark.parametrize("command", ["undo", "save", "quit"])
def test_a_command_for_the_program_needs_a_mark_in_a_chat(command):
    game = Game([Player("Ann", id=1), Player("Bob", id=2)], state=STATE)
    lines = [command, f"{command}!", f"/{command}", f"!{command}"]
    assert [game.hear(1, line) for line in lines] == [None, None, command, command]
    assert game.hear(1, command, at_prompt=True) == command


def asked(line, sender):
    """Return a game, and the question that a line gets."""
    game = Game([Player("Ann", id=1), Player("Bob", id=2)], state=STATE)
    game.messages()
    game.hear(sender, line)
    (question,) = game.messages()
    assert (game.state.move, question.to.id) == (0, sender)
    return game, question


QUESTIONS = [
    *((line, 1, gf.Ask(0, 1, "Q")) for line in ("bob, any quens?", "&gt; bob, any queens?")),
    ("how about 7?", 1, gf.Ask(0, 1, "7")),
    *((line, 2, gf.Leave(1)) for line in ("leave", "!leave", "/leave@music_bot", "Leave the game")),
]


@pytest.mark.parametrize(("line", "sender", "action"), QUESTIONS)
def test_a_near_miss_or_a_leave_is_confirmed_by_a_button_or_by_typing(line, sender, action):
    game, question = asked(line, sender)
    (choice,) = question.choices
    assert (game.click(sender, choice.token), game.state.actions) == (True, (action,))
    game, _ = asked(line, sender)
    for other in line, "yes", "/yes@music_bot", "/yes?", "brb":
        game.hear(sender, other)
    game.hear(3 - sender, "/yes")
    assert game.state.move == 0
    game = reloaded(game)
    game.hear(sender, "/yes")
    assert game.state.actions == (action,)


@pytest.mark.parametrize("between", [(2, "/no"), (1, "bob, any kings?")])
def test_a_question_lapses(between):
    game, _ = asked("leave", 2)
    game.hear(*between)
    game.hear(2, "/yes")
    assert game.state.left == ()


def test_a_near_miss_that_could_not_be_played_is_talk():
    assert hear("how about 7?", sender=2) == hear("how about 9?") == ((), [])


def test_a_line_past_the_limit_is_never_read():
    line = "bob, any kings?".ljust(501)
    assert hear(line) == hear("hint" + " " * 10**7) == ((), [])
    assert hear(line, at_prompt=True) == ((), ["A line can have up to 500 characters."])
    assert hear(line[:500]) == ((KINGS,), [])


@pytest.mark.parametrize("sender", [3, "1", None, []])
def test_a_stranger_gets_no_answer(sender):
    assert hear("bob, any kings?", sender) == hear("/help", sender) == ((), [])


@pytest.mark.parametrize(
    ("sender", "line", "words"),
    [
        (1, "bob, any quens?", "Ask Bob for queens?"),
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


@pytest.mark.parametrize("first", ["/leave", "ben, any kigns?"])
def test_a_refused_move_withdraws_the_last_question(first):
    game = Game([ANN, BEN], state=at("7 K | 7 9 K", "7 7 9 9 9 K K"))
    for line in first, "ben, any 9s?", "/yes":
        game.hear(ANN.id, line)
    assert game.state.move == 0
