"""Each of the other shipped house rules, as positions."""

import pytest
from helpers import ask, at, hands, random_game, ranks, refusal, rule, rules_of

import gofish_rules as gf
from gofish_rules import Ask, Card, events
from gofish_rules.variants import (
    CustomDeck,
    HandSize,
    LuckyFish,
    Pairs,
    RankScores,
    Refill,
    RefuserNext,
)


def targets(state):
    return sorted({action.target for action in state.legal_actions})


def test_hand_size_deals_that_many_with_an_exception_for_two():
    rules = gf.Rules(HandSize(3, two_players=9))
    assert [rules.hand_sizes(players) for players in (2, 3)] == [(9, 9), (3, 3, 3)]
    assert gf.Rules(HandSize()).hand_sizes(2) == (5, 5)


def test_hand_size_can_deal_the_whole_deck_unevenly():
    assert rules_of("hand-size:cards=all").hand_sizes(5) == (11, 11, 10, 10, 10)


def test_big_table_seats_up_to_ten_where_the_deck_allows():
    assert rules_of("big-table", "hand-size:cards=1").player_counts == tuple(range(2, 11))
    assert rules_of("big-table", "hand-size:cards=7").player_counts == tuple(range(2, 8))


def test_a_custom_book_is_as_large_as_there_are_suits_and_copies_are_equal():
    deck = CustomDeck(("cat", "dog"), ("red", "blue", "green"), packs=2)
    state = ask(at("cat-red cat-red dog | cat-blue dog", "dog", deck), 1, "cat")
    assert [str(card) for card in state.books[0].cards] == ["cat-red", "cat-red", "cat-blue"]
    assert len(state.rules.deck) == 12


def test_a_deck_may_have_up_to_2000_cards():
    assert len(gf.Rules(CustomDeck(("a",), ("b", "c"), packs=1000)).deck) == 2000


def test_a_custom_name_may_have_joiners():
    cook = "\U0001f468\u200d\U0001f373"
    assert gf.Rules(CustomDeck((cook, "cat"))).ranks == (cook, "cat")


def test_the_default_custom_deck_is_the_standard_one():
    assert gf.Rules(CustomDeck()).deck == gf.Rules().deck


@pytest.mark.parametrize("names", [(), ("a", "a"), "abc", ("a\nb",), (" ",), ("",), (1,)])
def test_a_custom_deck_needs_distinct_printable_names(names):
    with pytest.raises(gf.RulesError, match="custom-deck"):
        CustomDeck(ranks=names)


def test_the_two_jokers_make_a_book():
    state = ask(at("Joker 7 | Joker 7", "7 7", "jokers"), 1, "Joker")
    assert state.books == (gf.Book(0, "Joker", (Card("Joker", "red"), Card("Joker", "black"))),)


def test_give_one_hands_over_the_first_card_in_deck_order():
    state = ask(at("7C | 7S 7D", "7", "give-one"), 1, "7")
    assert (state.hands[1], state.to_act) == ((Card("7", "S"),), 0)


def test_exact_card_asks_only_for_missing_cards_of_a_held_rank():
    state = at("7C | 7D", "", "exact-card", "pairs", books=["7H 7S"])
    assert state.legal_actions == (Ask(0, 1, "7", "D"),)
    assert at("7C | 7S", "", "exact-card", "pairs").legal_actions == (Ask(0, 1, "7", "S"),)


def test_exact_card_takes_that_card_alone():
    assert hands(ask(at("7C | 7D 7H", "7", "exact-card"), 1, "7", "H")) == "7 7 | 7"


def test_exact_card_may_ask_for_another_copy_and_gets_one():
    state = at("7C | 7D 7D 7C", "", "exact-card", "custom-deck:packs=2")
    assert Ask(0, 1, "7", "C") in state.legal_actions
    assert hands(ask(state, 1, "7", "D")) == "7 7 | 7 7"


@pytest.mark.parametrize(("suit", "to_act"), [("H", 0), ("S", 1)])
def test_under_exact_card_only_that_card_is_a_lucky_fish(suit, to_act):
    state = at("7C | 7D", "7H 7S", "exact-card", "lucky-fish")
    assert ask(state, 1, "7", suit).to_act == to_act


def test_ask_left_allows_only_the_next_player_with_cards():
    assert targets(at("7 | | 7 | 7", "7", "ask-left")) == [2]
    assert targets(at("7 | 7 | 7", "7", "ask-left", turn=2)) == [0]
    assert targets(at("7 | |", "7 7 7", "ask-left")) == [1]


def test_ask_left_allows_anyone_once_the_pond_is_empty():
    assert targets(at("7 | 7 | 7 | 7", "", "ask-left")) == [1, 2, 3]


def test_the_refuser_moves_next():
    assert ask(at("7 | 7 | 9", "9 9 9 7 7", "refuser-next"), 2, "7").to_act == 2


def test_at_revision_1_a_refuser_with_no_cards_refills_on_their_turn():
    first = RefuserNext().at_revision(1)
    assert hands(ask(at("7 | |", "7 7 7", first), 2, "7")) == "7 7 | - | 7"
    assert ask(at("7 9 9 9 | |", "9 7 7 7", first), 2, "7").to_act == 2


def test_a_refuser_with_no_cards_and_no_pond_is_skipped():
    second_seat = rule(gofish_targets=lambda self, view: [1] if view.seat == 0 else None)
    assert ask(at("7 7 | | 7 7", "", "refuser-next", second_seat), 1, "7").to_act == 2


def test_refill_draws_that_many_or_what_is_left():
    assert hands(at("| 7", "7 9 9 7 9 9 7", Refill(3))) == "7 9 9 | 7"
    assert hands(at("| 7 7", "7 7", Refill(10**12))) == "7 7 | 7 7"
    assert (Refill().cards, Refill(1).cards, HandSize(1, two_players=1).two_players) == (5, 1, 1)


def test_one_refill_can_make_several_books_which_go_down_in_deck_order():
    assert [book.rank for book in at("| 7", "K K 9 9 7", Refill(5), Pairs()).books] == ["9", "K"]


def test_refill_draws_again_if_the_cards_all_book():
    state = at("| 7", "9 9 7 K K", Refill(2), Pairs())
    assert (hands(state), state.scores) == ("7 K | 7", (1, 0))


def test_early_finish_stops_at_an_empty_hand_before_any_refill():
    state = ask(at("7 7 7 | 7 9", "9 9 9", "early-finish"), 1, "7")
    assert (hands(state), state.winners) == ("- | 9", (0,))


def test_early_finish_stops_when_the_pond_runs_out():
    state = ask(at("7 7 7 | 9 9 | 7 9", "9", "early-finish"), 1, "7")
    assert state.winners == (0, 1, 2)


def test_early_finish_refuses_a_deal_that_leaves_no_pond():
    with pytest.raises(gf.RulesError, match="leaves no pond"):
        gf.new_game(2, rules_of("early-finish", "hand-size:cards=all"))


def test_first_out_wins_by_laying_a_last_book_whatever_the_scores():
    state = ask(at("7 7 7 | 7 9", "9 9 9", "first-out", books=["", "K Q"]), 1, "7")
    assert (state.scores, state.winners) == ((1, 2), (0,))


def test_first_out_ignores_a_dealt_book_a_hand_given_away_and_a_hand_not_emptied():
    assert not at("7 7 7 7 | 9", "9 9 9", "first-out").is_over
    assert not ask(at("7 | 7", "7 7", "first-out"), 1, "7").is_over
    assert not ask(at("7 7 7 9 | 7", "9 9 9", "first-out"), 1, "7").is_over


def test_scores_decide_first_out_if_the_game_ends_another_way():
    state = at("7 9 | 7", "7 7 9 9 9", "first-out", "early-finish", books=["", "K"])
    assert ask(state, 1, "7").winners == (1,)


def test_rank_scores_gives_face_values():
    rules = rules_of("rank-scores", "jokers")
    assert [rules.book_value(rank) for rank in rules.ranks] == [15, *range(2, 14), 20]
    state = ask(at("A A | A A", "", "rank-scores", books=["", "2 3 4"]), 1, "A")
    assert (state.scores, state.winners) == ((15, 9), (0,))


def test_rank_scores_needs_a_value_for_any_other_rank():
    deck = CustomDeck(("cat", "7"))
    with pytest.raises(gf.RulesError, match="'cat' has no face value"):
        gf.Rules(deck, RankScores())
    rules = gf.house_rules(deck, "rank-scores:values=cat=3/7=1")
    assert rules == gf.Rules(deck, RankScores({"7": 1, "cat": 3}))
    assert (rules.book_value("cat"), rules.book_value("7")) == (3, 1)
    for wrong in {"cat": "3"}, {7: 3}, 3:
        with pytest.raises(gf.RulesError, match="a whole number for each rank"):
            RankScores(wrong)
    with pytest.raises(gf.RulesError, match="'11' has no face value"):
        gf.Rules(CustomDeck(("11",)), RankScores())


def test_teams_share_a_score_win_together_and_may_ask_each_other():
    state = ask(at("7 7 | | 7 7 |", "", "teams", books=["", "K Q", "2 3"]), 2, "7")
    assert (state.scores, state.winners) == ((3, 2, 3, 2), (0, 2))


def test_a_partner_shares_a_win_that_a_rule_names():
    state = at("7 7 | 9 | 7 7 |", "9 9 9", "teams", "first-out", books=["", "K Q"])
    assert ask(state, 2, "7").winners == (0, 2)


def test_teams_need_an_even_table_of_four_or_more():
    assert rules_of("teams", "big-table").player_counts == (4, 6, 8, 10)


def test_stalemate_ends_a_run_of_asks_on_an_empty_pond_that_lay_no_book():
    state = at("Q Q Q K | K K K J | J J J Q", "", "stalemate:asks=3", books=["", "2"])
    state = ask(ask(state, 1, "Q"), 2, "K")
    assert not state.is_over
    assert ask(state, 0, "J").winners == (1,)


def test_a_book_restarts_the_stalemate_count():
    state = at("Q Q Q K | K K K J | J J J Q", "", "stalemate:asks=2")
    state = ask(ask(state, 1, "Q"), 0, "K")
    assert (state.scores, state.is_over) == ((0, 1, 0), False)
    assert ask(ask(state, 0, "J"), 0, "Q").scores == (0, 1, 1)


def test_asks_while_there_is_a_pond_do_not_count_towards_a_stalemate():
    state = at("7 | 7 9 | 9 9 7 7", "9", "stalemate:asks=1")
    state = ask(ask(state, 1, "7"), 1, "7")
    assert (ranks(state.pond), state.is_over) == ("", False)


def test_random_play_stays_well_under_the_default_stalemate():
    longest = 0
    for seed in range(150):
        run = 0
        for state in random_game(rules_of(), 6, seed):
            progress = any(isinstance(e, events.Booked | events.Drew) for e in state.latest)
            run = 0 if progress or state.pond else run + 1
            longest = max(longest, run)
    assert rules_of("stalemate") == rules_of("stalemate:asks=200")
    assert 10 < longest < 100


@pytest.mark.parametrize(
    ("preset", "parts"),
    [
        ("standard", []),
        ("bicycle", [LuckyFish()]),
        ("casual", [LuckyFish(), HandSize(5, two_players=7)]),
        ("kids", [Pairs(), LuckyFish()]),
        ("schoolyard", ["ask-everyone"]),
        ("quick", ["casual", "early-finish"]),
        ("australian", ["kids", Refill(7)]),
        ("authors", [HandSize("all", two_players=10), "exact-card"]),
    ],
)
def test_a_preset_is_made_of_its_rules(preset, parts):
    assert gf.house_rules(preset) == gf.house_rules(*parts)


def test_happy_families_deals_eleven_families_of_four():
    state = gf.new_game(3, rules_of("happy-families"), seed=1)
    assert (len(state.rules.ranks), len(state.rules.deck), state.pond) == (11, 44, ())
    assert "refuser-next" in str(state.rules)
    assert refusal(state, Ask(0, 1, state.hands[0][0].rank)).code == "bad-card"


def test_the_description_says_what_a_rules_other_books_score():
    jacks = rule(gofish_book_value=lambda self, group: 3 if group == "J" else None)
    assert "Any other book scores one" in gf.Rules(jacks).describe()
    assert "scores one" not in rules_of("rank-scores").describe()


def test_the_description_replaces_the_lines_that_a_rule_changes():
    standard, kids = gf.Rules().describe(), rules_of("kids", "refill:cards=3").describe()
    for line in ("A book is 4 cards", "whatever you draw", "no cards, draw one"):
        assert line in standard
        assert line not in kids
    for line in ("Two cards of a rank", "show it and ask again", "draw 3, or what is left"):
        assert line in kids


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("hand-size:cards=1", "Deal one card each."),
        ("casual", "Deal 5 cards each (7 each for two players)."),
        ("hand-size:cards=all", "Deal out the whole deck."),
        ("authors", "Deal out the whole deck (10 each for two players)."),
        ("custom-deck:ranks=a/b,suits=x/y/z,packs=2", "Use 2 decks, each of 6 cards"),
        ("custom-deck", "Use a deck of 52 cards"),
        ("rank-scores:values=A=1", "as follows: A 1."),
        ("standard", "From 2 to 6 people can play."),
        ("teams", "Only 4 or 6 people can play."),
        ("hand-size:cards=all,early-finish", "No number of people can play."),
        ("quick", "The game ends, at the latest, when"),
        ("stalemate:asks=9", "9 asks in a row"),
    ],
)
def test_the_description_gives_the_options(name, line):
    assert line in rules_of(name).describe()
