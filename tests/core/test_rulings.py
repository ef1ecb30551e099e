"""Each ruling of the standard game and the three house rules, as a position."""

import pytest
from helpers import ask, at, hands, ranks, refusal, rules_of

import gofish_rules as gf
from gofish_rules import EVERYONE, Ask, Card, events


def table(state):
    return hands(state), ranks(state.pond), state.to_act


def test_a_hit_takes_every_card_of_the_rank_and_keeps_the_turn():
    assert table(ask(at("7 9 | 7 7 9", "7 9 9"), 1, "7")) == ("7 7 7 9 | 9", "7 9 9", 0)


def test_a_miss_draws_the_top_card_and_passes_the_turn():
    assert table(ask(at("7 7 | 9 9", "9 7 7 9"), 1, "7")) == ("7 7 9 | 9 9", "7 7 9", 1)


def test_fishing_the_asked_rank_ends_the_turn_in_the_standard_game():
    assert table(ask(at("7 | 9", "7 7 7 9 9 9"), 1, "7")) == ("7 7 | 9", "7 7 9 9 9", 1)


def test_a_lucky_fish_is_shown_and_keeps_the_turn():
    state = ask(at("7 | 9", "7 7 7 9 9 9", "lucky-fish"), 1, "7")
    assert table(state) == ("7 7 | 9", "7 7 9 9 9", 0)
    assert state.view(1).latest[-1] == events.ShowedCatch(0, 1, (Card("7", "D"),))


def test_a_refill_is_never_lucky():
    state = ask(at("7 | 7 9", "7 9 7 9 9", "lucky-fish", "pairs"), 1, "7")
    assert hands(state) == "7 | 9"
    assert not any(isinstance(event, events.Showed) for event in state.latest)


def test_a_hit_that_empties_the_last_opponent_keeps_the_turn():
    assert table(ask(at("7 9 | 7", "9 7 9 7 9"), 1, "7")) == ("7 7 9 | -", "9 7 9 7 9", 0)


def test_with_no_opponent_holding_cards_the_ask_misses_and_draws():
    state = ask(ask(at("7 9 | 7", "9 7 9 7 9"), 1, "7"), 1, "7")
    assert table(state) == ("7 7 9 9 | 7", "9 7 9", 1)


def test_a_miss_on_an_empty_pond_moves_no_card_and_passes_the_turn():
    assert table(ask(at("7 7 | 9 9 | 7 7 9 9"), 1, "7")) == ("7 7 | 9 9 | 7 7 9 9", "", 1)


def test_a_book_that_empties_the_hand_refills_and_plays_on():
    state = ask(at("7 7 7 | 7 9", "9 9 9"), 1, "7")
    assert (table(state), state.scores) == (("9 | 9", "9 9", 0), (1, 0))


def test_the_game_goes_on_while_the_pond_has_cards_though_no_hand_has():
    assert table(ask(at("7 7 7 | 7", "9 9 9 9"), 1, "7")) == ("9 | -", "9 9 9", 0)


def test_an_empty_players_turn_begins_before_they_refill():
    state = ask(at("7 |", "7 9 7 7 9 9 9"), 1, "7")
    assert [event.kind for event in state.latest[-2:]] == ["turn-began", "refilled"]
    assert at("7 7 | 7 7").latest[-1] == events.TurnBegan(0)


def test_a_draw_can_make_the_last_book():
    state = ask(at("2 2 2 |", "2"), 1, "2")
    assert (state.scores, state.to_act, state.winners) == ((1, 0), None, (0,))


def test_play_goes_on_while_one_player_holds_all_the_cards():
    state = at("7 7 7 9 | 7", "9 9 9")
    for action in Ask(0, 1, "7"), Ask(0, 1, "9"), Ask(1, 0, "9"), Ask(1, 0, "9"):
        state = gf.apply(state, action)
    assert (state.scores, state.to_act, state.winners) == ((1, 1), None, (0, 1))


def test_a_draw_that_books_another_rank_still_ends_the_turn():
    state = ask(at("7 9 9 9 | K", "9 7 7 7 K K K", "lucky-fish"), 1, "7")
    assert (hands(state), state.scores, state.to_act) == ("7 | K", (1, 0), 1)


def test_a_dealt_book_is_laid_at_once_and_not_replaced():
    state = at("5 5 5 5 9 | 9", "9 9")
    assert (table(state), state.scores) == (("9 | 9", "9 9", 0), (1, 0))


def test_dealt_books_go_down_in_seat_order_and_then_deck_order():
    state = at("K K 2 2 9 | A A 9", "", "pairs", turn=1)
    assert [(book.owner, book.rank) for book in state.books] == [(0, "2"), (0, "K"), (1, "A")]


def test_an_empty_player_sits_out_once_the_pond_is_empty():
    state = ask(at("7 7 | | 9 9 | 7 7 9 9"), 2, "7")
    assert state.latest[-2:] == (events.SatOut(1), events.TurnBegan(2))
    assert state.to_act == 2


def test_a_tie_for_most_books_is_a_shared_win():
    state = ask(at("7 7 7 | | 7", books=["A 2 3 4", "5 6 8 9 10", "J Q K"]), 2, "7")
    assert (state.scores, state.to_act, state.winners) == ((5, 5, 3), None, (0, 1))


def test_of_three_cards_the_first_two_make_a_pair_and_one_stays():
    state = at("5S 5C 5H | 5", "", "pairs")
    assert (hands(state), state.scores, state.to_act) == ("5 | 5", (1, 0), 0)
    assert state.books[0].cards == (Card("5", "C"), Card("5", "H"))


def test_four_cards_make_two_pairs():
    assert at("5 5 5 5 9 | 9", "", "pairs").scores == (2, 0)


def test_pairs_can_end_with_everyone_tied():
    state = ask(at("7 | 7", "", "pairs", books=["", "7"]), 1, "7")
    assert (state.scores, state.to_act, state.winners) == ((1, 1), None, (0, 1))


def test_every_holder_pays_an_ask_to_everyone():
    state = ask(at("7 9 | 7 9 | 7 7 9", "9", "ask-everyone"), EVERYONE, "7")
    assert (table(state), state.scores) == (("9 | 9 | 9", "9", 0), (1, 0, 0))


def test_one_holder_is_enough_for_an_ask_to_everyone_to_hit():
    state = ask(at("7 | 7 9 | 9", "9 9 7 7", "ask-everyone"), EVERYONE, "7")
    assert table(state) == ("7 7 | 9 | 9", "9 9 7 7", 0)
    assert state.latest[-1] == events.Refused(2, "7", None)


def test_an_ask_to_everyone_fishes_once_when_nobody_has_any():
    state = ask(at("7 | 9 | 9", "9 7 7 7 9", "ask-everyone"), EVERYONE, "7")
    assert table(state) == ("7 9 | 9 | 9", "7 7 7 9", 1)


def test_a_rank_that_only_the_target_holds_is_refused():
    error = refusal(at("2 | 2 4", "2 2 4 4 4"), Ask(0, 1, "4"))
    assert error.code == "rank-not-held"
    assert str(error) == "You can only ask for a rank you hold, and you have no 4s."


def test_a_rank_already_booked_is_refused():
    state = at("7 | 9 9 9", "7 7 7 9", books=["K", ""])
    assert refusal(state, Ask(0, 1, "K")).code == "rank-not-held"


def test_asking_yourself_is_refused():
    assert refusal(at("7 7 | 7 7"), Ask(0, 0, "7")).code == "bad-target"


def test_asking_an_empty_player_is_refused_while_another_has_cards():
    assert refusal(at("7 7 | | 7 7"), Ask(0, 1, "7")).code == "bad-target"


def test_asking_out_of_turn_is_refused():
    assert refusal(at("7 7 | 7 7"), Ask(1, 0, "7")).code == "not-your-turn"


def test_asking_after_the_end_is_refused():
    assert refusal(ask(at("7 7 | 7 7"), 1, "7"), Ask(0, 1, "7")).code == "game-over"


@pytest.mark.parametrize(
    ("name", "sizes"), [("standard", [7, 7, 5, 5, 5]), ("casual", [7, 5, 5, 5, 5])]
)
def test_the_deal_depends_on_the_number_of_players(name, sizes):
    for players, size in enumerate(sizes, 2):
        assert len(gf.new_game(players, rules_of(name), seed=1).pond) == 52 - players * size


def test_the_caller_can_name_the_first_seat():
    state = gf.new_game(3, seed=1, first=2)
    assert (state.to_act, state.hands) == (2, gf.new_game(3, seed=1).hands)


def test_events_say_which_cards_moved_to_those_who_saw_them():
    state, nine = ask(at("7 | K | K", "9 9 9 9 7 7 7 K K"), 1, "7"), Card("9", "C")
    told = events.Asked(0, 1, "7", None), events.Refused(1, "7", None), events.Missed(0, "7", None)
    face, back = events.Drew("pond", 0, 1, (nine,)), events.Drew("pond", 0, 1, ())
    assert state.latest == state.view(0).latest == (*told, face, events.TurnBegan(1))
    assert state.view(1).latest == state.view(None).latest == (*told, back, events.TurnBegan(1))
    gave = events.Gave(2, 1, 1, (Card("K", "D"),))
    assert ask(state, 2, "K").view(None).latest == (events.Asked(1, 2, "K", None), gave)
