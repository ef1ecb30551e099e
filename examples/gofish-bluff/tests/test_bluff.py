from functools import reduce

import pytest
from gofish_bluff import Accept, Bluff, Challenge, Deny, HandOver, Sceptic

import gofish_rules as gf
from gofish_rules import text
from gofish_rules.testing import check_bot, check_variant

START = gf.position(["7 9", "7 K K"], "K K 7 7 9 9 9", rules=gf.Rules(Bluff()))


def after(rank, *actions):
    return reduce(gf.apply, [gf.Ask(0, 1, rank), *actions], START)


def ranks(state):
    return [" ".join(card.rank for card in hand) for hand in state.hands]


def test_the_asked_player_decides_out_of_turn():
    state = after("7")
    assert (state.turn, state.to_act, state.legal_actions) == (0, 1, (HandOver(1), Deny(1)))


def test_a_lie_that_is_accepted_sends_the_asker_fishing():
    state = after("7", Deny(1), Accept(0))
    assert (ranks(state), state.to_act) == (["7 9 K", "7 K K"], 1)


def test_a_caught_liar_hands_over_the_cards_and_one_more():
    state = after("7", Deny(1), Challenge(0))
    assert (ranks(state), state.to_act) == (["7 7 9 K", "K"], 0)


def test_a_wrong_challenge_costs_a_point():
    state = after("9", Deny(1), Challenge(0))
    assert (state.scores, state.to_act) == ((-1, 0), 1)


def story(state):
    view = state.view(0)
    return " ".join(map(text.Narrator(view, ["Ann", "Bob"]).say, view.since(1)))


def test_the_story_tells_a_claim_as_a_claim_and_how_a_challenge_came_out():
    assert story(after("7", Deny(1), Challenge(0))).startswith(
        "Bob claims to have no sevens. You challenge Bob. Bob lied! Bob gives you the seven of "
        "diamonds. For lying, Bob loses one more card, picked blind. Bob gives you the king"
    )
    assert story(after("9", Deny(1), Challenge(0))).startswith(
        "Bob claims to have no nines. You challenge Bob. Bob told the truth. "
        "The wrong challenge costs you 1 point. Go fish!"
    )


@pytest.mark.slow
@pytest.mark.parametrize("company", [[], ["kids"], ["give-one"]])
def test_the_rule_passes_the_checks(company):
    check_variant(Bluff(), *company, games=5)


def test_the_bot_passes_the_checks():
    check_bot(Sceptic, gf.Rules(Bluff()), gf.Rules(), games=3)


def test_a_player_who_has_left_can_not_be_challenged():
    three = gf.position(["7 9", "7 K", "K"], "K K 7 7 9 9 9", rules=gf.Rules(Bluff()))
    state = reduce(gf.apply, [gf.Ask(0, 1, "7"), Deny(1), gf.Leave(1)], three)
    assert state.legal_actions == (Accept(0),)
    unanswered = reduce(gf.apply, [gf.Ask(0, 1, "7"), gf.Leave(1)], three)
    assert unanswered.legal_actions == (gf.Ask(0, 2, "7"), gf.Ask(0, 2, "9"))


@pytest.mark.parametrize("code", [code for code in text.languages() if code != "en"])
def test_the_rule_is_translated_into_every_language(code):
    report = text.check(text.language(code), gf.Rules(Bluff()))
    assert report.ok
    assert not report.missing
