import pickle
from random import Random

import pytest
from gofish_bluff import Bluff
from helpers import ask, at, python, random_game, rules_of
from literature import Literature

import gofish_rules as gf
from gofish_rules import Ask, bots, events, text
from gofish_rules.knowledge import Knowledge

NAMES = ["Me", "Ann", "Bob"]


def bob_asked_for_sevens():
    return ask(at("7 7 7 9 | Q K | 7 Q", "9 9 9 K K K Q Q", turn=2), 1, "7")


def test_a_hint_has_its_reason_its_chances_and_the_event_that_proves_it():
    view = bob_asked_for_sevens().view(0)
    hint = bots.hint(view, NAMES)
    assert (hint.action, hint.reason, hint.hit, hint.book) == (Ask(0, 2, "7"), "certain-book", 1, 1)
    assert hint.evidence == view.events[hint.evidence_index] == events.Asked(2, 1, "7", None)
    assert str(hint) == (
        "Ask Bob for sevens: you know that it will complete your book. Bob asked for sevens."
    )


def test_a_hit_that_only_counting_proves_has_no_event():
    hint = bots.hint(at("7 7 9 9 | 7 7 9 9").view(0))
    assert (hint.hit, hint.evidence) == (1, None)
    assert hint.text.endswith("Counting the cards proves it.")


def test_a_translation_of_only_the_first_sentence_is_not_followed_by_english():
    words = {"hint.certain-book": "{action} - sicher!", "ask": "Frag {target:whom}"}
    assert bots.hint(bob_asked_for_sevens().view(0), NAMES, words).text == "Frag Bob - sicher!"


def test_a_hint_equals_one_made_of_its_action_and_text():
    hint = bots.hint(bob_asked_for_sevens().view(0))
    assert hint == bots.Hint(hint.action, hint.text)


def test_a_hint_unpickles_in_a_new_process():
    hint = bots.hint(bob_asked_for_sevens().view(0))
    code = f"import pickle; hint = pickle.loads({pickle.dumps(hint)!r}); print(hint, hint.evidence)"
    assert python("-c", code).stdout == f"{hint} {hint.evidence}\n"


@pytest.mark.parametrize("seat", [1, None])
def test_only_the_seat_to_act_gets_a_hint(seat):
    with pytest.raises(gf.IllegalAction, match=r"It isn't your turn\.") as caught:
        bots.hint(bob_asked_for_sevens().view(seat))
    assert caught.value.code == "not-your-turn"


def test_a_leaver_is_told_so_in_the_language_of_the_hint():
    view, polish = gf.apply(bob_asked_for_sevens(), gf.Leave(1)).view(1), text.language("pl")
    with pytest.raises(gf.IllegalAction, match=r"You have left the game\.") as english:
        bots.hint(view)
    with pytest.raises(gf.IllegalAction) as caught:
        bots.hint(view, NAMES, polish)
    assert (caught.value.code, caught.value.reason) == ("not-your-turn", "you-left")
    assert str(caught.value) == text.Narrator(view, NAMES, polish).say(english.value)
    assert str(caught.value) != str(english.value)


def test_a_finished_game_has_no_hint():
    with pytest.raises(gf.IllegalAction, match=r"The game is over\.") as caught:
        bots.hint(random_game(rules_of())[-1].view(0))
    assert caught.value.code == "game-over"


RULES = [
    "casual", "kids", "schoolyard", "authors", "give-one", "jokers", "first-out", "threes",
    "wild-jokers", "families", Bluff(), Literature(),
]  # fmt: skip


@pytest.mark.parametrize("name", RULES, ids=str)
def test_a_hint_never_promises_what_does_not_happen(name):
    game = random_game(rules_of(name), 4, seed=1, moves=30)
    state, rng = gf.apply(game[20], gf.Leave(3)), Random(1)
    while not state.is_over and len(game) < 70:
        game.append(state)
        state = gf.apply(state, rng.choice(state.legal_actions))
    for state in (state for state in game if not state.is_over):
        hint = bots.hint(state.view(state.to_act))
        kinds = {event.kind for event in gf.apply(state, hint.action).latest}
        if kinds != {"asked"}:  # else the answer is a decision
            assert "booked" in kinds or (hint.book != 1 and "will complete" not in hint.text)
            assert "gave" in kinds or (hint.hit != 1 and "will be a hit" not in hint.text)
            assert "missed" in kinds or (hint.hit != 0 and "will miss" not in hint.text)
        if hint.evidence:
            assert state.view(state.to_act).events[hint.evidence_index] == hint.evidence


@pytest.mark.parametrize(("name", "players"), [("casual", 2), ("casual", 4), ("first-out", 2)])
def test_a_hint_takes_a_sure_hit_or_says_what_the_other_move_gains(name, players):
    taken = 0
    for seed in range(4):
        for state in random_game(rules_of(name), players, seed)[:-1]:
            view = state.view(state.to_act)
            known, hint = Knowledge(view), bots.hint(view)
            sure_hits = [a for a in view.legal_actions if known.at_least(a.target, a.rank)]
            if hint.action in sure_hits:
                taken += 1
                assert hint.passed_over is None
            elif sure_hits:
                assert hint.passed_over in sure_hits
                assert "is a sure hit, but" in hint.text
                if "secret" in hint.text:
                    assert not known.told(hint.passed_over.rank)
    assert taken > 0


def test_the_evidence_for_a_hit_is_never_from_before_the_cards_were_lost():
    for seed in range(4):
        for state in random_game(rules_of("kids", "give-one"), 3, seed)[:-1]:
            view = state.view(state.to_act)
            hint = bots.hint(view)
            if hint.hit == 1 and hint.evidence:
                later = view.events[hint.evidence_index + 1 :]
                lost = [e for e in later if getattr(e, "source", None) == hint.action.target]
                moved = [card for e in lost if isinstance(e, events.Moved) for card in e.cards]
                assert not any(map(hint.action.matches, moved))


@pytest.mark.parametrize("name", ["forgetful", "listener", "expert", "playmate:skill=0"])
def test_a_bot_refuses_a_view_as_a_hint_and_the_engine_do(name):
    state = gf.apply(gf.new_game(3, seed=1), gf.Leave(2))
    over = gf.apply(state, gf.Leave(1))
    views = state.view(2), state.view(1), state.view(None), over.view(0)
    reasons = "you-left", "not-your-turn", "not-your-turn", "game-over"
    for view, reason in zip(views, reasons, strict=True):
        for choose in bots.hint, lambda view: bots.create(name).choose(view, Random(1)):
            with pytest.raises(gf.IllegalAction) as caught:
                choose(view)
            assert caught.value.reason == reason
