import pytest
from helpers import ask, at, refusal
from literature import Claim, Literature

import gofish_rules as gf
from gofish_rules.testing import check_variant

# The low clubs are with seats 0, 2 and 4. The low hearts are spread over both teams.
START = at("2C 3C 2H | 3H 4H | 4C 5C 5H | 6H | 6C 7C | 7H", "", Literature())


def test_the_whole_deck_of_48_is_dealt():
    state = gf.new_game(6, gf.Rules(Literature()), seed=1)
    assert (state.view(0).hand_sizes, state.pond) == ((8,) * 6, ())
    assert "8" not in state.rules.ranks


def test_you_ask_an_opponent_for_a_card_of_a_half_suit_that_you_hold():
    assert ask(START, 1, "4", "H").to_act == 0
    assert refusal(START, gf.Ask(0, 2, "4", "C")).code == "bad-target"
    assert refusal(START, gf.Ask(0, 1, "2", "S")).code == "bad-card"


def test_the_refuser_moves_next():
    assert ask(START, 3, "4", "H").to_act == 3


def test_a_right_claim_scores_for_the_team():
    state = gf.apply(START, Claim(0, "low clubs", (0, 0, 2, 2, 4, 4)))
    assert (state.scores, state.to_act) == ((1, 0) * 3, 0)


def test_a_wrongly_placed_claim_voids_the_half_suit():
    state = gf.apply(START, Claim(0, "low clubs", (0, 0, 4, 2, 2, 4)))
    assert (state.books, len(state.out_of_play)) == ((), 42)


def test_a_claim_on_an_opponents_card_gives_them_the_half_suit():
    assert gf.apply(START, Claim(0, "low hearts", (0, 2, 2, 2, 4, 4))).scores == (0, 1) * 3


@pytest.mark.slow
@pytest.mark.parametrize("company", [[], ["stalemate"]])
def test_literature_passes_the_checks(company):
    check_variant(Literature(), *company, games=3)


def test_a_leaver_gives_their_cards_to_their_next_partner_face_down():
    state = gf.apply(START, gf.Leave(2))
    assert (state.view(0).hand_sizes, state.pond) == ((3, 2, 0, 1, 5, 1), ())
    assert state.view(0).latest[1] == gf.events.Gave(2, 4, 3, ())
    assert gf.apply(state, Claim(0, "low clubs", (0, 0, 4, 4, 4, 4))).scores[0] == 1
