from collections import Counter, defaultdict
from random import Random

import pytest
from gofish_bluff import Bluff
from helpers import PRESETS, SHIPPED, ask, at, random_game, rule, rules_of
from literature import Literature

import gofish_rules as gf
from gofish_rules import EVERYONE, events
from gofish_rules.knowledge import Knowledge, sample

RULE_SETS = [
    *([name] for name in SHIPPED + PRESETS),
    ["kids", "give-one", "ask-everyone"],
    ["exact-card", "lucky-fish", "custom-deck:ranks=a/b/c/d/e,packs=2"],
    ["australian", "custom-deck:ranks=a/b/c/d/e/f/g,packs=2", "jokers"],
    [Bluff(), "casual"],
    [Literature()],
]
every_rule_set = pytest.mark.parametrize(
    "rules", [rules_of(*names) for names in RULE_SETS], ids=lambda rules: str(rules)[:50]
)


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
    for seed in range(3):
        game = random_game(rules, seed=seed, moves=150)
        seat = (0, 1, None)[seed]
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
    for seed in range(3):
        game = random_game(rules, seed=seed, moves=150)
        for real in rng.choices(game, k=4):
            view = real.view(rng.choice([0, 1, None, real.to_act]))
            state, knowledge = sample(view, rng), Knowledge(view)
            assert state.view(view.seat) == view
            assert Counter(sum(state.hands, state.pond)) == Counter(sum(real.hands, real.pond))
            assert_fits_the_history(state, view)
            for seat, hand in enumerate(state.hands):
                for rank in rules.ranks:
                    low, high = bounds(knowledge, seat, rank)
                    assert low <= sum(card.rank == rank for card in hand) <= high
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
