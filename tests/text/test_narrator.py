import attrs
import pytest
from helpers import SHIPPED, ask, at, random_game, rules_of
from hypothesis import given
from hypothesis import strategies as st

import gofish_rules as gf
from gofish_rules import EVERYONE, Ask, events
from gofish_rules._core.legality import CODES
from gofish_rules._core.rules import lines_of
from gofish_rules.testing import states
from gofish_rules.text import ENGLISH, Narrator
from gofish_rules.variants import CustomDeck, HandSize

POND = "A A 2 2 7 7 10 10 Q Q K K"
DUEL = at("A 2 7 10 Q K | A 2 7 10 Q K", POND)
TRIO = at("A 2 7 10 Q K | A 2 7 | 10 Q K", POND)
EXACT = at("7C QC | 7D QD", "7 7 Q Q", "exact-card")
NAMES = ["Me", "Ann Lee", "Bob"]


def told(state, seat, *arguments):
    view = state.view(seat)
    return " ".join(map(Narrator(view, *arguments).say, view.latest))


def read(state, text, names=NAMES):
    return Narrator(state.view(0), names).parse(text, state.view(0))


def test_a_move_is_told_from_each_side():
    state = ask(at("7 | 9", "9 9 9 7 7 7"), 1, "7")
    assert told(state, 0) == (
        "You ask Player 2 for sevens. Player 2 has no sevens. Go fish! "
        "You draw the nine of diamonds. It is Player 2's turn."
    )
    assert told(state, 1, ["Ann"]) == (
        "Ann asks you for sevens. You have no sevens. Go fish! Ann draws a card. It is your turn."
    )


def test_the_end_is_told_with_its_ties():
    assert told(ask(at("6 6 | 6 6", books=["", "K"]), 1, "6"), 1).endswith(
        "Player 1 lays down a book of sixes. The win is shared by Player 1 and you, "
        "with a score of 1."
    )


def test_every_kind_of_event_has_a_sentence():
    assert {getattr(events, name).kind for name in events.__all__} <= set(ENGLISH)


def test_the_table_of_words_can_be_replaced():
    french = {"asked": "{player:Who} : des {rank:ranks} ?", "Who.you": "Vous", "ranks.K": "rois"}
    assert told(ask(DUEL, 1, "K"), 0, (), french).startswith("Vous : des rois ?")
    assert Narrator(DUEL.view(0), (), french).parse("rois", DUEL.view(0)) == Ask(0, 1, "K")
    with pytest.raises(gf.PluginError, match="The words for 'asked'"):
        told(ask(DUEL, 1, "K"), 0, (), {"asked": "{nobody}"})


def test_a_view_is_told_as_how_things_stand():
    view = at("7 9 | 7", "9 7 9 7 9").view(0)
    assert Narrator(view, ["Ann", "You"]).say(view) == (
        "You hold the seven of clubs and the nine of clubs. You have 2 cards and a score of 0. "
        "You (2) has a card and a score of 0. The pond has 5 cards."
    )
    with pytest.raises(gf.RulesError, match="a view of seat 0"):
        Narrator(view).parse("7", DUEL.view(1))


def test_a_family_member_has_no_article():
    narrator = Narrator(gf.new_game(2, rules_of("happy-families")).view(0))
    assert narrator.say(gf.Card("Baker", "Mrs")) == "Mrs Baker"


def test_a_plugins_words_are_apart_from_the_librarys():
    count = attrs.frozen(type("Count", (gf.Action,), {"words": "Count aloud"}))(0)
    assert Narrator(DUEL.view(0)).say(count) == "Count aloud"
    assert Narrator(DUEL.view(0), (), {"plugin.count": "Compter"}).say(count) == "Compter"


def test_a_look_into_the_pond_is_not_told_as_a_players_doing():
    assert Narrator(DUEL.view(0)).say(events.Showed("pond", 2, ())) == (
        "Someone gets a private look at 2 cards in the pond."
    )


@pytest.mark.parametrize("key", ["player", "plural", "card", "typed.unreadable", "typed.player"])
def test_a_mistake_in_any_template_is_named(key):
    def use(narrator):
        narrator.say(DUEL.hands[0][0])
        narrator.parse("zzz", DUEL.view(0))

    with pytest.raises(gf.PluginError, match=f"The words for '{key}'"):
        use(Narrator(DUEL.view(0), (), {key: "{nothing}"}))


def test_a_name_is_kept_apart_from_another_seats_default():
    narrator = Narrator(TRIO.view(0), ["Me", "Player 3"])
    assert [narrator.name(seat) for seat in (1, 2)] == ["Player 3 (2)", "Player 3 (3)"]
    with pytest.raises(gf.RulesError, match="0 to 2"):
        narrator.name(3)


def test_names_stay_text():
    text = told(ask(DUEL, 1, "K"), None, ["\x1b]0;x\x07{rank}", "a\nb\u202e"])
    assert text.startswith(r"\x1b]0;x\x07{rank} asks a b\u202e for kings.")


@pytest.mark.parametrize(
    ("state", "texts", "action"),
    [
        (DUEL, ["7", "7s", "7's", "sevens", " Seven ", "do you have any sevens?"], Ask(0, 1, "7")),
        (DUEL, ["k", "Kings", "ks", "king of hearts"], Ask(0, 1, "K")),
        (DUEL, ["10", "t", "tens"], Ask(0, 1, "10")),
        (DUEL, ["a", "aces", "an ace", "2 a"], Ask(0, 1, "A")),
        (DUEL, ["2", "2 2"], Ask(0, 1, "2")),
        (TRIO, ["2 q", "q 2", "ann lee queens", "Q, Ann Lee", "player 2 q"], Ask(0, 1, "Q")),
        (TRIO, ["3 a", "bob a", "p3 aces", "hey @Bob, can I have your aces?"], Ask(0, 2, "A")),
        (EXACT, ["queen of hearts", "qh", "Q♥", "hearts q"], Ask(0, 1, "Q", "H")),
        (EXACT, ["7s"], Ask(0, 1, "7", "S")),
        (at("7 | 7 | 7", "7", "ask-everyone"), ["7", "everyone 7"], Ask(0, EVERYONE, "7")),
    ],
)
def test_what_people_type_is_understood(state, texts, action):
    assert {read(state, text) for text in texts} == {action}


@pytest.mark.parametrize(
    ("state", "text", "code"),
    [
        (TRIO, "7", "ambiguous"),
        (TRIO, "2 3", "ambiguous"),
        (EXACT, "queens", "ambiguous"),
        (DUEL, "9", "rank-not-held"),
        (at("7 | | 7", "7 7"), "2 7", "bad-target"),
        (EXACT, "qc", "bad-card"),
        *[(DUEL, text, "unreadable") for text in ("", "77", "7 k", "sevenz", "3 7", "7 " * 999, 7)],
        (ask(at("7 | 9", "9 9 9 7 7 7"), 1, "7"), "7", "not-your-turn"),
        (ask(at("7 | 9", "9 9 9 7 7 7"), 1, "7"), "lol", "unreadable"),
        (ask(at("7 7 | 7 7"), 1, "7"), "7", "game-over"),
    ],
)
def test_a_slip_is_never_taken_for_another_move(state, text, code):
    with pytest.raises(gf.IllegalAction) as caught:
        read(state, text)
    assert caught.value.code == code


def assert_round_trip(view, names=()):
    narrator = Narrator(view, names)
    for action in view.legal_actions[:: 1 + len(view.legal_actions) // 12]:
        assert narrator.parse(narrator.say(action), view) == action


@given(states(max_moves=30), st.lists(st.sampled_from(["Ann", "ann", "7", "Player 3", "you", ""])))
def test_every_legal_ask_survives_the_trip_to_text_and_back(state, names):
    assert_round_trip(state.view(state.to_act), names)


awkward = st.sampled_from(["a", "A", "as", "2", "for", "fox", "foxes", "x y", "?", "é", "everyone"])


@pytest.mark.slow
@given(st.lists(awkward, min_size=3, unique=True), st.booleans())
def test_asks_survive_the_trip_under_awkward_decks(ranks, exact):
    rules = rules_of(CustomDeck(ranks, ("of", "b", "B", "s")), HandSize(3), *["exact-card"] * exact)
    for state in random_game(rules, 3, moves=2):
        assert_round_trip(state.view(state.to_act))


def test_a_game_says_why_it_ended():
    assert told(gf.apply(DUEL, gf.Leave(1)), 0) == (
        "Player 2 leaves the game. Player 2 puts 6 cards under the pond. The pond is shuffled. "
        "Nobody is left to play against. You win, with a score of 0."
    )
    say = Narrator(DUEL.view(0)).say
    assert say(events.Ended((0,), (1, 0), "rule", "curfew")).startswith("The house rule curfew")
    assert say(events.Ended((0,), (1, 0), "no-books")).startswith("No more books can be made.")
    assert say(events.Ended((0,), (1, 0), "a later reason")) == "You win, with a score of 1."


def test_a_view_says_who_has_left():
    view = gf.apply(TRIO, gf.Leave(1)).view(0)
    assert "Player 2 has left, with a score of 0." in Narrator(view).say(view)


def test_an_entry_that_a_table_lacks_is_said_in_english():
    narrator = Narrator(gf.new_game(2).view(0), (), {"ended": "Fin."})
    assert narrator.say(events.Ended((0,), (1, 0), "no-books", None)).endswith(". Fin.")


def test_a_tables_filler_words_may_stand_anywhere():
    narrator = Narrator(TRIO.view(0), NAMES, {"typed.filler": "as|tu|des", "ranks.K": "rois"})
    assert narrator.parse("Bob, as-tu des rois ?", TRIO.view(0)) == Ask(0, 2, "K")


def test_in_english_rules_and_refusals_are_the_engines_own():
    narrator, error = Narrator(DUEL.view(0)), DUEL.view(0).why_illegal(Ask(0, 1, "9"))
    assert narrator.say(error) == str(error)
    assert narrator.say(rules_of("happy-families")) == rules_of("happy-families").describe()


def test_a_refusal_names_the_player_to_ask():
    view = at("7 | 7 | 7", "7", "ask-left").view(0)
    assert Narrator(view, NAMES).say(view.why_illegal(Ask(0, 2, "7"))).endswith("Ask Ann Lee.")


def test_the_table_keeps_up_with_the_engines_refusals_and_rules_text():
    """If this fails, change the English entry, and its translations too."""
    assert {f"error.{reason}" for reason in CODES} == {k for k in ENGLISH if k.startswith("error.")}
    with_options = {"rule.custom-deck", "rule.hand-size", "rule.families"}
    narrator = Narrator(DUEL.view(0))
    for names in (*SHIPPED, "threes early-finish", "jokers threes"):
        for line in lines_of(rules_of(*names.split())):
            assert line.key in ENGLISH
            if line.key not in with_options:
                assert narrator.phrase(line.key, **line.fields) == line.text


def test_a_program_can_fill_in_its_own_entries():
    narrator = Narrator(DUEL.view(0), NAMES, {"app.wave": "{player:Who} {player:wave|waves}."})
    assert narrator.phrase("app.wave", player=1) == "Ann Lee waves."
    with pytest.raises(gf.RulesError, match=r"Did you mean 'app\.wave'"):
        narrator.phrase("app.wav")


def test_a_teams_win_names_the_partner_who_left_too():
    state = gf.position(["7 7 7 7 9", "9", "9", "9"], rules=gf.house_rules("teams"))
    state = gf.apply(state, gf.Leave(0))
    while not state.is_over:
        state = gf.apply(state, gf.Leave(3 if 1 in state.left else 1))
    narrator = Narrator(state.view(None), ["Ann", "Ben", "Cy", "Di"])
    assert narrator.say(state.latest[-1]).endswith(
        "The team of Ann and Cy wins, with a score of 1."
    )


@pytest.mark.parametrize(
    ("rules", "said"), [("casual", "Go fish!"), ("happy-families", "No luck.")]
)
def test_nobody_is_sent_to_fish_in_a_game_with_no_pond(rules, said):
    view = gf.new_game(4, gf.house_rules(rules), seed=1).view(0)
    assert Narrator(view).say(gf.events.Missed(0, view.hand[0].rank, None)) == said


def test_a_flag_in_a_name_stays_a_flag():
    flag = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
    narrator = Narrator(gf.new_game(2).view(0), [f"Ann {flag} 🇵🇱", f"Ben {flag[1:]}"])
    assert narrator.name(0) == f"Ann {flag} 🇵🇱"
    assert narrator.name(1).isascii()
