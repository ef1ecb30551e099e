"""Bots, card counting and hints under rules that they have never met."""

from random import Random

import pytest
from helpers import ask, at, random_game, rule, rules_of
from hypothesis import given, settings
from hypothesis import strategies as st
from recipes import OTHERS_RULES
from strangers import BY_NAME, STRANGERS

import gofish_rules as gf
from gofish_rules import bots, events
from gofish_rules.arena import match
from gofish_rules.knowledge import Knowledge, sample

ALL = [*STRANGERS, *(cls() for cls in OTHERS_RULES)]


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["listener", "expert"])
@pytest.mark.parametrize(
    "name", ["fussy", "fussy-later", "ask-the-leader", "flushes", "three-strikes", "runs"]
)
def test_a_bot_beats_random_play_where_the_usual_reasoning_fails(name, bot):
    rules = gf.Rules(next(variant for variant in ALL if variant.name == name))
    result = match([bot, "random"], rules, games=60, seed=1, jobs=1)
    assert result.standings[0].win_share.mean >= 0.5


def test_with_two_players_the_expert_plays_schoolyard_as_the_standard_game():
    for seed in range(5):
        twin = gf.new_game(2, rules_of("ask-everyone"), seed=seed)
        for state in random_game(gf.Rules(), 2, seed=seed)[1:]:
            before = gf.undo(state).view(twin.to_act)
            ratings = (bots.Expert().ratings(v).values() for v in (before, twin.view(twin.to_act)))
            assert list(next(ratings)) == pytest.approx(list(next(ratings)))
            twin = ask(twin, gf.EVERYONE, state.actions[-1].rank)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ALL, ids=lambda variant: variant.name)
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
def test_no_bound_or_sure_chance_is_false(variant, seed):
    rules = gf.Rules(variant)
    game = random_game(rules, rules.player_counts[seed % 2], seed=seed, moves=90)
    knowledge = Knowledge(game[0].view(0))
    for state in game:
        knowledge.update(state.view(0))
        for rank in rules.ranks:
            for hand, (low, high, chance) in zip(state.hands, knowledge.by_seat(rank), strict=True):
                held = sum(card.rank == rank for card in hand)
                assert low <= held <= high
                assert chance != (0 if held else 1)
    for state in game[:-1:4]:
        hint = bots.hint(state.view(state.to_act))
        if hint.book in (0, 1) and hint.hit:
            latest = gf.apply(state, hint.action).latest
            if any(isinstance(event, events.Gave) for event in latest[:2]):
                answered = [e for e in latest[2:3] if isinstance(e, events.Booked)]
                assert bool(answered) == bool(hint.book)
        if not variant.has_secrets:
            assert sample(state.view(0), Random(seed)).view(0) == state.view(0)


@pytest.mark.parametrize(("pond", "book"), [("", 1.0), ("7D", None)])
def test_the_chance_of_a_mixed_book_is_true_or_unknown(pond, book):
    hint = bots.hint(at("5H 6H 7C | 7H", pond, BY_NAME["run"]).view(0))
    assert (hint.action.rank, hint.book) == ("7", book)


def test_a_card_given_face_down_is_known_to_the_giver_and_not_told():
    def give(self, table, ask):
        table.give(0, 1, [gf.Card("9", "C")], face_up=False)

    state = at("7 9C | K | 5", "9 9 9 7 7 7 K K K 5 5 5", rule(gofish_fish=give))
    state = ask(state, 1, "7")
    assert [Knowledge(state.view(seat)).at_least(1, "9") for seat in (0, 2)] == [1, 0]
    assert Knowledge(state.view(1)).told("9") == 0


def test_a_card_shown_on_the_pond_is_followed_into_the_hand_that_draws_it():
    state = at("K K K 7 | 9 | 5", "K 9 9 9 7 7 7 5 5 5", BY_NAME["top-card"], turn=1)
    assert Knowledge(state.view(0)).chance(1, "K") == 0
    assert {sample(state.view(0), Random(seed)).pond[0] for seed in range(9)} == {state.pond[0]}
    knowledge = Knowledge(ask(state, 2, "9").view(0))
    assert (knowledge.at_least(1, "K"), knowledge.at_most(2, "K")) == (1, 0)


def test_a_sample_keeps_a_card_that_was_put_back_at_the_bottom():
    state = ask(at("7 | 9", "K 9 9 9 7 7 7 K K K", BY_NAME["fussy"]), 1, "7")
    assert {sample(state.view(0), Random(seed)).pond[-1] for seed in range(9)} == {state.pond[-1]}


@pytest.mark.parametrize(("name", "players"), [("standard", 2), ("casual", 3), ("schoolyard", 2)])
def test_a_hint_names_a_much_likelier_ask_and_marks_the_event_that_it_speaks_of(name, players):
    explained = marked = 0
    for seed in range(4):
        for state in random_game(rules_of(name), players, seed=seed)[:-1]:
            view = state.view(state.to_act)
            hint, knowledge = bots.hint(view), Knowledge(view)
            best = max(knowledge.chance(a.target, a.rank) for a in view.legal_actions)
            if hint.hit < 0.1 and best > 0.4:
                explained += 1
                assert " Asking " in hint.text
            if event := hint.evidence:
                marked += 1
                rank = event.cards[0].rank if hasattr(event, "cards") else event.rank
                assert rank == hint.action.rank
    assert min(explained, marked) > 0


def test_a_sure_miss_under_ask_everyone_has_its_evidence():
    state = at(
        "7 | 9 | K", "9 9 9 K K K 7 7 7", "ask-everyone", rule(gofish_fish=lambda self: None)
    )
    for rank in "7", "9", "K":
        state = ask(state, gf.EVERYONE, rank)
    assert bots.hint(state.view(0)).evidence == events.Refused(2, "7", None)
