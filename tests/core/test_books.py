"""Books of other sizes, books that span groups, and the end when none can be made."""

import inspect

import pytest
from helpers import ask, at, hands, ranks, refusal, rule, rules_of

import gofish_rules as gf
from gofish_rules import Ask, Card, events, variants


def test_a_size_that_does_not_divide_the_group_ends_when_no_book_can_be_made():
    state = ask(at("7 7 9 | 7 9", "7", rule(gofish_book_size=lambda self: 3)), 1, "7")
    assert (hands(state), state.winners, state.latest[-1].reason) == ("9 | 9", (0,), "no-books")


def test_under_threes_the_fourth_card_leaves_the_hand_that_holds_it():
    state = ask(at("7 7 9 | 7 9 | 7 9", "", "threes"), 1, "7")
    assert (hands(state), ranks(state.books[0].cards)) == ("9 | 9 | 9", "7 7 7")
    assert events.Removed(2, "out", 1, (Card("7", "S"),)) in state.view(0).latest


def test_under_threes_the_fourth_card_leaves_the_hand_that_draws_it():
    state = ask(ask(at("7 7 9 | 7 K", "7 9 9 K K", "threes"), 1, "7"), 1, "9")
    assert (hands(state), state.to_act, Card("7", "S") in state.out_of_play) == ("9 | K", 1, True)


def test_a_refill_that_draws_a_leftover_draws_again():
    assert hands(ask(at("7 7 | 7 9", "7 9 9", "threes"), 1, "7")) == "9 | 9"


def test_threes_leaves_the_two_jokers_a_book():
    rules = rules_of("threes", "jokers")
    assert (rules.book_size("7"), rules.book_size("Joker")) == (3, 2)


def test_a_joker_completes_the_first_book_that_is_one_card_short():
    state = at("7 7 7 9 9 9 Joker | 7 9 K K", "K K", "wild-jokers")
    assert [(book.rank, ranks(book.cards)) for book in state.books] == [("7", "7 7 7 Joker")]
    assert hands(state) == "9 9 9 | 9 K K"


def test_a_whole_book_goes_down_without_the_joker():
    assert hands(at("7 7 7 7 9 Joker | 9", "9 9", "wild-jokers")) == "9 Joker | 9"


def test_jokers_can_not_be_asked_for_and_make_no_book_together():
    for more in (), ("pairs",), ("exact-card",):
        state = at("Joker Joker | 7", "7 7 7 9 9 9 9", "wild-jokers", *more, turn=1)
        assert (state.books, hands(state)) == ((), "Joker Joker | 7")
    state = at("7 Joker | 7 Joker", "7 7", "wild-jokers")
    assert state.legal_actions == (Ask(0, 1, "7"),)
    assert refusal(state, Ask(0, 1, "Joker")).reason == "wild-card"


def test_a_hand_of_jokers_alone_counts_as_empty():
    assert hands(at("Joker | 7", "7 7 7", "wild-jokers")) == "7 Joker | 7"
    assert at("Joker | 7 7 | 7 7", "", "wild-jokers").to_act == 1
    assert at("7 | Joker", "7 7 7", "wild-jokers", "early-finish").is_over
    out = ask(at("7 7 7 | 7 9", "9 9 9", "wild-jokers", "first-out"), 1, "7")
    assert out.winners == (0,)


def test_a_game_with_a_joker_left_over_ends():
    state = ask(at("7 7 | 7 7 | Joker", "", "wild-jokers"), 1, "7")
    assert (state.winners, state.latest[-1].reason) == ((0,), "no-books")


def marriages(self, cards):
    couples = {suit: [Card("Q", suit), Card("K", suit)] for suit in "CDHS"}
    return {f"marriage {s}": two for s, two in couples.items() if set(two) <= set(cards)}


def test_a_book_can_span_groups_and_the_other_cards_stay():
    state = ask(at("KC KD QH | QC QD KH", "KS QS", rule(gofish_mixed_books=marriages)), 1, "Q")
    assert [book.rank for book in state.books] == ["marriage C", "marriage D"]
    assert (state.scores, hands(state), state.is_over) == ((2, 0), "Q | K", False)


def test_a_mixed_book_must_be_of_the_cards_given():
    with pytest.raises(gf.PluginError, match="'mine': gofish_mixed_books must return a dict"):
        at("7 7 | 7 7", "", rule(gofish_mixed_books=lambda self: {"odd": [Card("K", "C")]}))


def test_the_rules_find_the_book_that_a_hand_holds():
    rules, sevens = rules_of("wild-jokers"), [Card("7", suit) for suit in "CDH"]
    assert rules.find_book(sevens) is None
    assert rules.find_book([Card("Joker", "red"), *sevens]) == (*sevens, Card("Joker", "red"))
    assert rules_of("pairs").find_book(sevens) == tuple(sevens[:2])
    with pytest.raises(gf.RulesError, match="no card"):
        rules.find_book(["7C"])


def test_a_book_is_a_whole_family_whatever_its_size():
    family = variants.Families({"Birds": ["Robin", "Wren"], "Trees": ["Oak", "Ash", "Elm"]})
    state = ask(at("Birds-Robin Trees-Oak | Birds-Wren", "Trees Trees", family), 1, "Birds")
    assert (state.rules.book_size("Birds"), state.rules.book_size("Trees")) == (2, 3)
    assert state.books[0].cards == (Card("Birds", "Robin"), Card("Birds", "Wren"))
    assert "For Trees, a book is 3 cards." in state.rules.describe()


@pytest.mark.parametrize(
    "members",
    [(), "Birds", [("Birds", "Robin")], [("B", "a", "a")], [("B", "a", "b")] * 2, {"B": "ab"}],
)
def test_a_family_needs_a_name_and_two_different_members(members):
    with pytest.raises(gf.RulesError, match="'families'"):
        variants.Families(members)


@pytest.mark.parametrize("cls", [variants.Threes, variants.WildJokers, variants.Families])
def test_a_new_kind_of_book_is_a_short_plugin(cls):
    assert len(inspect.getsource(cls).splitlines()) < 19


def test_any_rule_can_hold_a_book_back():
    vetoes = [
        rule("a", gofish_lays_book=lambda self, cards: cards[0].rank != "7"),
        rule("b", gofish_lays_book=lambda self, cards: cards[0].rank != "9"),
    ]
    assert hands(at("7 7 7 7 9 9 9 9 K K K K | ", "", *vetoes)) == "7 7 7 7 9 9 9 9 | -"
