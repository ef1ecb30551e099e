from collections import Counter, defaultdict
from itertools import islice
from random import Random

import pytest
from gofish_bluff import Bluff
from helpers import PRESETS, SHIPPED, ask, at, random_game, rule, rules_of
from literature import Literature

import gofish_rules as gf
from gofish_rules import EVERYONE, events
from gofish_rules.knowledge import Knowledge, sample, samples

RULE_SETS = [
    *([name] for name in SHIPPED + PRESETS),
    ["kids", "give-one", "ask-everyone"],
    ["exact-card", "lucky-fish", "custom-deck:ranks=a/b/c/d/e,packs=2"],
    ["australian", "custom-deck:ranks=a/b/c/d/e/f/g,packs=2", "jokers"],
    ["wild-jokers", "threes", "lucky-fish"],
    [
        "families:members=Birds=Robin=Wren/Trees=Oak=Ash=Elm/Fish=Cod=Eel=Ray=Pike",
        "hand-size:cards=1",
    ],
    [Bluff(), "casual"],
    [Literature()],
]
every_rule_set = pytest.mark.parametrize(
    "rules", [rules_of(*names) for names in RULE_SETS], ids=lambda rules: str(rules)[:50]
)


def game_of(rules, seed):
    """Return the states of a random game. With an odd seed, seat 1 leaves part of the way in."""
    game = random_game(rules, seed=seed, moves=150)
    if seed % 2 == 0:
        return game
    rng = Random(seed)
    game = game[: 1 + rng.randrange(min(30, len(game) - 1))]
    game.append(gf.apply(game[-1], gf.Leave(1)))
    while not game[-1].is_over and len(game) < 150:
        game.append(gf.apply(game[-1], rng.choice(game[-1].legal_actions)))
    return game


def bounds(knowledge, seat, rank):
    return knowledge.at_least(seat, rank), knowledge.at_most(seat, rank)


def test_an_ask_proves_a_holding_and_a_refusal_a_lack():
    state = ask(at("7 K | 7 9 | K K Q", "9 9 9 7 7 K Q Q Q", turn=1), 2, "7")
    knowledge = Knowledge(state.view(0))
    assert [bounds(knowledge, seat, "7") for seat in range(3)] == [(1, 1), (1, 3), (0, 0)]
    assert [knowledge.chance(seat, "7") for seat in (1, 2, EVERYONE)] == [1, 0, 1]
    assert 0 < knowledge.chance(2, "K") < 1
    assert (knowledge.told("7"), Knowledge(state.view(1)).told("7")) == (0, 1)


def test_a_draw_that_was_not_shown_was_no_lucky_fish():
    for rules, most in ((), 2), (("lucky-fish",), 1):
        state = ask(at("7 | 9", "9 9 9 7 7 7", *rules), 1, "7")
        assert bounds(Knowledge(state.view(1)), 0, "7") == (1, most)


@pytest.mark.parametrize("question", [(5, "7"), (0, "Z"), (0, "7", "H"), ("0", "7"), (0, [])])
def test_a_question_about_no_seat_or_rank_is_refused(question):
    with pytest.raises(gf.RulesError):
        Knowledge(gf.new_game(2).view(0)).at_least(*question)


@every_rule_set
def test_proved_facts_are_true_and_updating_equals_starting_afresh(rules):
    for seed, seat in enumerate([0, 1, None, 0]):
        game = game_of(rules, seed)
        knowledge = Knowledge(game[0].view(seat))
        for state in game[:: 1 + seed]:
            knowledge.update(state.view(seat))
            for other, hand in enumerate(state.hands):
                held = Counter(card.rank for card in hand)
                for rank in rules.ranks:
                    low, high = bounds(knowledge, other, rank)
                    assert low <= held[rank] <= high
                    assert low <= knowledge.expected(other, rank) <= high
        fresh = Knowledge(state.view(seat))
        assert all(fresh.chance(1, rank) == knowledge.chance(1, rank) for rank in rules.ranks)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "players"), [("casual", 2), ("casual", 4), ("kids", 3)])
def test_chances_are_calibrated(name, players):
    buckets = defaultdict(list)
    for seed in range(120):
        game = random_game(rules_of(name), players, seed)
        knowledge = Knowledge(game[0].view(0))
        for state in game[::4]:
            knowledge.update(state.view(0))
            for rank in {card.rank for card in state.hands[0]}:
                for seat in range(1, players):
                    chance, truth = knowledge.chance(seat, rank), state.hands[seat]
                    buckets[round(4 * chance)].append((chance, any(c.rank == rank for c in truth)))
    assert len(buckets) == 5
    for pairs in buckets.values():
        said, happened = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
        assert said == pytest.approx(happened, abs=0.05 + 1 / len(pairs) ** 0.5)


def assert_fits_the_history(state, view):
    """Unwind the public events over the sampled hands, as far back as no card was unseen."""
    hands, rules = [Counter(hand) for hand in state.hands], view.rules
    unknown_draws, unknown_losses = set(), set()
    for event in reversed(view.events):
        if isinstance(event, events.Moved):
            if not event.cards:
                unknown_draws.add(event.destination)
                unknown_losses.add(event.source)
            for place, sign in (event.destination, -1), (event.source, 1):
                for card in event.cards if isinstance(place, int) else ():
                    hands[place][card] += sign
                    assert hands[place][card] >= 0 or place in unknown_losses
        elif isinstance(event, events.Refused | events.Asked):
            suit = event.suit if isinstance(event, events.Refused) else None
            held = any(map(gf.Ask(0, 0, event.rank, suit).matches, +hands[event.player]))
            if isinstance(event, events.Asked):
                assert held or "asks" in rules.unproven or event.player in unknown_losses
            else:
                assert not held or "refusals" in rules.unproven or event.player in unknown_draws


@every_rule_set
def test_a_sample_gives_the_same_view_fits_the_history_and_plays_on(rules):
    rng = Random(1)
    for seed in range(4):
        game = game_of(rules, seed)
        for real in rng.choices(game, k=3):
            view = real.view(rng.choice([0, 1, None, real.to_act]))
            state, knowledge = sample(view, rng), Knowledge(view)
            assert state.view(view.seat) == view
            assert Counter(sum(state.hands, state.pond)) == Counter(sum(real.hands, real.pond))
            assert_fits_the_history(state, view)
            for seat, hand in enumerate(state.hands):
                for rank in rules.ranks:
                    low, high = bounds(knowledge, seat, rank)
                    assert low <= sum(card.rank == rank for card in hand) <= high
                assert not rules.find_book(hand) or rules.implementers("gofish_lays_book")
                if seat != view.seat:
                    assert state.view(seat).events == real.view(None).events
            for _ in range(10):
                state = state if state.is_over else gf.apply(state, rng.choice(state.legal_actions))


def test_samples_vary_and_depend_on_the_generator_alone():
    view = random_game(rules_of(), 3, moves=10)[-1].view(0)
    assert len({sample(view, Random(seed)).hands for seed in range(20)}) == 20
    assert sample(view, Random(1)) == sample(view, Random(1))


def test_a_sample_has_no_record_even_after_more_moves():
    state = sample(gf.new_game(2, seed=1).view(0), Random(1))
    assert gf.apply(state, state.legal_actions[0]).actions == ()


def test_sample_refuses_a_rule_with_secrets():
    with pytest.raises(gf.RulesError, match="secrets that 'mine' keeps"):
        sample(gf.new_game(2, gf.Rules(rule(has_secrets=True))).view(0), Random(1))


def test_a_refusal_of_one_card_proves_nothing_about_its_rank():
    def react(self, table, event):
        if isinstance(event, events.Asked):
            table.announce(events.Refused(1, "Q", "D"))

    state = ask(at("7 | QH QS | 9", "7 7 7 9 9 9 QC QD", rule(gofish_react=react)), 2, "7")
    assert Knowledge(state.view(0)).at_most(1, "Q") >= 2
    assert gf.Card("Q", "D") not in sample(state.view(0), Random(1)).hands[1]


def test_by_seat_gives_the_answers_of_the_single_questions():
    known = Knowledge(random_game(rules_of("casual"), 4, moves=20)[-1].view(1))
    for rank in "7", "K":
        assert known.by_seat(rank) == [
            (*bounds(known, seat, rank), known.chance(seat, rank)) for seat in range(4)
        ]


def test_a_leftover_card_is_in_no_hand():
    state = ask(at("7 7 9 | 7 K | K Q", "9 9 9 K K Q Q Q 7", "threes"), 1, "7")
    assert Knowledge(state.view(0)).at_most(EVERYONE, "7") == 0
    for guess in islice(samples(state.view(0), Random(1)), 30):
        assert "7" in [card.rank for card in guess.pond]


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_what_a_leaver_was_known_to_hold_is_in_the_pond(viewer):
    state = ask(at("9 K | 7 Q | 7 7 K Q", "7 9 9 9 K K Q Q", turn=1), 2, "7")
    view = gf.apply(state, gf.Leave(1)).view(viewer)
    assert bounds(Knowledge(view), 1, "7") == (0, 0)
    for guess in islice(samples(view, Random(1)), 30):
        assert guess.view(viewer) == view
        assert sum(card.rank == "7" for card in guess.pond) >= 3
        assert viewer != 1 or set(state.hands[1]) <= set(guess.pond)


def test_a_book_that_changes_hands_changes_no_bound():
    def react(self, table, event):
        if isinstance(event, events.Booked):
            table.give_book(table.books[-1], 1)

    hands, pond = "7 7 7 9 | 7 K | K Q", "9 9 9 K K Q Q Q"
    plain = ask(at(hands, pond), 1, "7")
    moved = ask(at(hands, pond, rule(gofish_react=react)), 1, "7")
    assert moved.books[0].owner == 1
    for rank in "79KQ":
        assert Knowledge(moved.view(2)).by_seat(rank) == Knowledge(plain.view(2)).by_seat(rank)
    assert sample(moved.view(2), Random(1)).view(2) == moved.view(2)


def test_many_samples_read_the_history_once_and_all_differ():
    asked = []

    def shows_catch(self, ask, card):  # it is asked while the history is read
        asked.append(ask)

    view = random_game(gf.Rules(rule(gofish_shows_catch=shows_catch)), 3, moves=10)[-1].view(0)
    guesses = samples(view, Random(1))
    asked.clear()
    first = next(guesses)
    assert asked
    asked.clear()
    more = list(islice(guesses, 20))
    assert not asked
    assert len({guess.hands for guess in [first, *more]}) == 21
    assert all(guess.view(0) == view for guess in more)
