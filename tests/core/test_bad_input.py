import pickle

import pytest
from helpers import at, refusal, rules_of
from hypothesis import given
from hypothesis import strategies as st

import gofish_rules as gf
from gofish_rules import EVERYONE, Ask, Card
from gofish_rules.variants import HandSize, Pairs

STATE = at("7 9 | 7 | 9 |", "7 7 9 9")
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize(
    ("action", "code", "words"),
    [
        (None, "unknown-action", "None isn't an action"),
        (gf.Action(0), "unknown-action", "isn't an action"),
        (Ask("0", 1, "7"), "unknown-action", "no player '0'"),
        (Ask(False, 1, "7"), "unknown-action", "no player False"),
        (Ask(9, 1, "7"), "not-your-turn", "your turn"),
        (Ask(0, -1, "7"), "bad-target", "no seat -1"),
        (Ask(0, 4, "7"), "bad-target", "no seat 4"),
        (Ask(0, True, "7"), "bad-target", "no seat True"),
        (Ask(0, 1.0, "7"), "bad-target", "no seat 1.0"),
        (Ask(0, 0, "7"), "bad-target", "yourself"),
        (Ask(0, 3, "7"), "bad-target", "has no cards"),
        (Ask(0, EVERYONE, "7"), "bad-target", "not the whole table"),
        (Ask(0, 1, 7), "rank-not-held", "A rank is text"),
        (Ask(0, 1, ["7"]), "rank-not-held", "A rank is text"),
        (Ask(0, 1, "\x1b[2J"), "rank-not-held", "no rank '\\x1b[2J'"),
        (Ask(0, 1, "7", "H"), "bad-card", "without naming a suit"),
        (Ask(0, 1, "7", 3), "bad-card", "A suit is text"),
    ],
)
def test_a_bad_action_gets_a_code_and_a_sentence(action, code, words):
    error = refusal(STATE, action)
    assert error.code == code
    assert words in str(error)


@pytest.mark.parametrize(
    ("rule", "action", "words"),
    [
        ("ask-everyone", Ask(0, 1, "7"), "ask the whole table"),
        ("ask-left", Ask(0, 2, "7"), "don't let you ask that player"),
        ("exact-card", Ask(0, 1, "7"), "name its suit"),
        ("exact-card", Ask(0, 1, "7", "C"), "already hold"),
        ("exact-card", Ask(0, 1, "7", "X"), "don't let you ask for that"),
        ("exact-card", Ask(0, 1, "J", "H"), "you have no jacks"),
        ("custom-deck:ranks=7/9/J", Ask(0, 1, "J"), "you have no Js"),
        ("exact-card", Ask(0, 1, "K", "H"), "you have no kings"),
    ],
)
def test_a_refusal_under_a_house_rule_says_why(rule, action, words):
    assert words in str(refusal(at("7 9 | 7 | 9", "7 7 9 9", rule), action))


@given(junk | st.builds(Ask, st.just(0) | junk, st.just(2) | junk, st.just("K") | junk, junk))
def test_any_junk_is_an_illegal_action_with_a_printable_message(action):
    assert str(refusal(STATE, action)).isprintable()


def test_a_seat_can_not_act_for_another():
    assert STATE.view(1).why_illegal(Ask(0, 1, "7")).code == "not-your-turn"
    assert STATE.view(None).why_illegal(Ask(0, 1, "7")).code == "not-your-turn"
    assert STATE.view(0).why_illegal(Ask(0, 1, "7")) is None


def test_an_illegal_action_survives_pickling():
    error = pickle.loads(pickle.dumps(refusal(STATE, Ask(0, 0, "7"))))
    assert (error.code, str(error)) == ("bad-target", "You can't ask yourself.")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: gf.new_game(1), "2 to 6 players, not 1"),
        (lambda: gf.new_game(7), "2 to 6 players, not 7"),
        (lambda: gf.new_game(2.0), "not 2.0"),
        (lambda: gf.new_game([2]), r"not \[2\]"),
        (lambda: gf.new_game(2, "kids"), "house_rules"),
        (lambda: gf.new_game(2, first=2), "from 0 to 1, not 2"),
        (lambda: gf.new_game(2, first=-1), "not -1"),
        (lambda: gf.new_game(2, seed=1.5), "A seed is"),
        (lambda: gf.new_game(2, seed=10**5000), "A seed is"),
        (lambda: gf.new_game(2, seed="x" * 201), "A seed is"),
        (lambda: gf.new_game(2, seed=10**199), "A seed is"),
        (lambda: gf.new_game(2, seed="\x1b"), "A seed is"),
        (lambda: gf.new_game(2, first=True), "not True"),
        (lambda: at("7 7 | 7 7", books="K"), "an entry for each seat"),
        (lambda: gf.position([[["7"]], []]), "no card or rank"),
        (lambda: at("7 7 | 7 7", books=["Z"]), "no card or rank 'Z'"),
        (
            lambda: gf.new_game(10, rules_of("big-table", "hand-size:cards=7")),
            "^10 players with 7 cards each need 70 cards; the deck has 52.$",
        ),
        (lambda: gf.apply(STATE.view(0), Ask(0, 1, "7")), "takes a State"),
        (lambda: STATE.view(4), "0 to 3, not 4"),
        (lambda: STATE.view(-1), "not -1"),
        (lambda: STATE.view("0"), "not '0'"),
        (lambda: gf.Rules(Pairs), r"write Pairs\(\)"),
        (lambda: gf.Rules("pairs"), "use house_rules"),
        (lambda: HandSize(0), "1 or more"),
        (lambda: HandSize(True), "not True"),
        (lambda: rules_of().book_size("Z"), "no rank or group 'Z'"),
        (lambda: rules_of().group([]), "no card"),
        (lambda: gf.position("7 7"), "an entry for each seat"),
        (lambda: gf.position(["7 7 7 7"]), "not 1"),
        (lambda: gf.position(["7", 7]), "Write cards as text"),
        (lambda: at("7 | 7"), "there are 2 of '7', and a book takes 4"),
        (lambda: at("7H | 7H"), "7H more often"),
        (lambda: at("7 7 7 | 7 7"), "more cards of '7'"),
        (lambda: at("7hh | 7"), "no card or rank '7hh'. Did you mean '7H'"),
        (lambda: gf.position([[Card("7", "X")], []]), "no card or rank"),
        (lambda: at("7 7 | 7 7", turn=2), "not 2"),
        (lambda: at("7 7 | 7 7", books=["7"]), "more cards of '7'"),
        (lambda: at("7 7 | 7 7", books=["KH KS"]), "isn't a whole book"),
        (lambda: at("7 7 | 7 7", books=["", "", "K"]), "books for 3 seats"),
    ],
)
def test_an_impossible_set_up_is_refused_at_once(mistake, words):
    with pytest.raises(gf.RulesError, match=words):
        mistake()


@given(junk, junk, junk, junk)
def test_no_bare_error_escapes_a_junk_position(hands, pond, turn, books):
    for arguments in {"hands": hands}, {"pond": pond}, {"turn": turn}, {"books": books}:
        try:
            state = gf.position(**{"hands": ["7 7", "7 7"]} | arguments)
        except gf.RulesError:
            continue
        assert state.is_over or state.legal_actions


def test_a_position_takes_lists_of_cards_and_has_a_fixed_seed():
    assert gf.position([[Card("7", "H"), "7"], ["7S", "7"]]) == at("7H 7 | 7S 7", seed=0)
    assert gf.new_game(2, seed="x" * 200).move == 0


def test_a_bare_rank_takes_its_first_unused_suit_and_the_rest_is_out_of_play():
    state = at("7 9 | 7C", "9 7 9 7 9")
    assert [str(card) for card in (*state.hands[0], *state.pond[:2])] == ["7D", "9C", "9D", "7H"]
    assert len(state.out_of_play) == 44
    assert len(at("7 7 | 7 7", books=["K"]).out_of_play) == 44
