import pickle
from random import Random

import pytest
from gofish_bluff import Bluff
from helpers import ask, at, python, random_game, rule, rules_of
from literature import Literature
from recipes import cookbook
from strangers import BY_NAME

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


def test_a_sentence_that_a_translation_lacks_is_said_in_english():
    words = {"hint.certain-book": "{action} - sicher!", "ask": "Frag {target:whom}"}
    said = bots.hint(bob_asked_for_sevens().view(0), NAMES, words).text
    assert said == "Frag Bob - sicher! Bob asked for sevens."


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


def test_with_three_of_a_rank_the_reason_is_that_one_more_makes_a_book():
    deck = gf.Rules().deck
    sixes = [card for card in deck if card.rank == "6"][:3]
    rest = [card for card in deck if card not in sixes]
    hint = bots.hint(gf.position([sixes, rest[:1], rest[1:2]], rest[2:]).view(0), NAMES)
    assert hint.hit < 0.1
    assert hint.reason == "book"
    assert hint.text.endswith(" for sixes: one more makes a book.")


@pytest.mark.parametrize(("name", "players"), [("casual", 2), ("casual", 4), ("authors", 3)])
def test_a_hint_is_short_and_its_secrets_and_evidence_are_about_the_advised_ask(name, players):
    secrets = 0
    for seed in range(3):
        for state in random_game(rules_of(name), players, seed, moves=60)[:-1]:
            view = state.view(state.to_act)
            hint = bots.hint(view)
            assert hint.text.count(".") <= 2
            if any(words in hint.text for words in ("secret", "the others")):
                secrets += 1
                assert Knowledge(view).told(hint.action.rank)
            if event := hint.evidence:
                ranks = [card.rank for card in getattr(event, "cards", ())] or [event.rank]
                assert hint.action.rank in ranks
                assert hint.hit in (0, 1)
    assert secrets or name == "authors"


def test_a_hint_promises_no_draw_where_a_rule_does_the_fishing():
    state = at("7 | 9 | K", "9 9 9 7 7 7 K K K", rule(gofish_fish=lambda self: None))
    for target, rank in (1, "7"), (2, "9"), (0, "K"), (2, "7"), (0, "9"), (1, "K"):
        state = ask(state, target, rank)
    hint = bots.hint(state.view(0), NAMES)
    assert (hint.reason, hint.text[-13:]) == ("miss", "it will miss.")


def test_a_hint_calls_a_guess_among_a_rules_own_actions_a_guess():
    offers = [cookbook.Pick(0, rank) for rank in gf.Rules().ranks]
    hint = bots.hint(gf.new_game(2, gf.Rules(cookbook.Wishes()), seed=1).view(0))
    assert hint.action in offers
    assert hint.text.endswith(": this is only a guess.")


def test_on_two_strikes_a_hint_takes_the_sure_hit():
    state = at("6 6 6 9 | 9 K | K Q", "6 9 9 K K Q Q Q", BY_NAME["three-strikes"], turn=1)
    state = ask(ask(state, 2, "9"), 0, "Q")
    assert bots.hint(state.view(0)).action == Ask(0, 1, "9")
