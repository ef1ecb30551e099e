from itertools import groupby
from random import Random

import pytest
from helpers import rules_of

import gofish_rules as gf
from gofish_rules import arena, bots, events


def games(skill, rules, count):
    """Yield finished two-player games against a random player, each with the playmate's seat."""
    for number in range(count):
        state, rng, seat = gf.new_game(2, rules, seed=number // 2), Random(number), number % 2
        playmate = bots.Playmate(skill)
        while not state.is_over:
            if state.to_act == seat:
                state = gf.apply(state, playmate.choose(state.view(seat), rng))
            else:
                state = gf.apply(state, rng.choice(state.legal_actions))
        yield state, seat


def win_share(skill, rules, count):
    shares = [(seat in end.winners) / len(end.winners) for end, seat in games(skill, rules, count)]
    return sum(shares) / count


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kids", "casual"])
def test_a_random_player_usually_beats_the_least_skill(name):
    assert win_share(0, rules_of(name), 200) < 0.4


def test_full_skill_is_the_expert():
    state, playmate, expert = gf.new_game(3, seed=1), bots.Playmate(1), bots.Expert()
    while not state.is_over:
        view = state.view(state.to_act)
        action = playmate.choose(view, Random(state.move))
        assert action == expert.choose(view, Random(state.move))
        state = gf.apply(state, action)


def test_half_skill_picks_any_legal_move_as_often_as_another():
    view, rng, playmate = gf.new_game(2, seed=1).view(0), Random(1), bots.Playmate(0.5)
    picks = [playmate.choose(view, rng) for _ in range(200 * len(view.legal_actions))]
    assert all(150 < picks.count(action) < 250 for action in view.legal_actions)


@pytest.mark.parametrize("skill", [0.6, 0.75, 0.9])
def test_more_skill_is_more_of_the_experts_moves(skill):
    view, rng, playmate = gf.new_game(4, seed=1).view(0), Random(1), bots.Playmate(skill)
    best = bots.Expert().favourites(view)
    share = sum(playmate.choose(view, rng) in best for _ in range(400)) / 400
    on_purpose = 2 * skill - 1
    by_luck = (1 - on_purpose) * len(best) / len(view.legal_actions)
    assert share == pytest.approx(on_purpose + by_luck, abs=0.07)


def test_a_losing_playmate_does_not_keep_asking_for_one_rank():
    runs = []
    for end, seat in games(0, rules_of("casual"), 10):
        asked = [
            e.rank for e in end.view(seat).events if type(e) is events.Asked and e.player == seat
        ]
        runs += [len(list(run)) for _, run in groupby(asked)]
    assert sum(runs) / len(runs) < 2
    assert sum(run > 3 for run in runs) < len(runs) / 50  # it may hold only one rank


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("name", ["casual", "kids", "authors"])
def test_a_table_of_losing_playmates_finishes(name, players):
    state, rng = gf.new_game(players, rules_of(name), seed=1), Random(1)
    playmates = [bots.Playmate(0) for _ in range(players)]
    while not state.is_over and state.move < 2000:
        state = gf.apply(state, playmates[state.to_act].choose(state.view(state.to_act), rng))
    assert state.is_over


@pytest.mark.parametrize("skill", [-0.1, 1.5, float("nan"), "easy", None, True])
def test_a_skill_off_the_dial_is_refused(skill):
    with pytest.raises(gf.RulesError, match="from 0 to 1"):
        bots.Playmate(skill)


def test_the_skill_can_be_given_in_a_name():
    assert bots.create("playmate:skill=0.3").skill == 0.3


@pytest.mark.slow
def test_the_least_skill_seldom_wins_at_a_table_of_random_players():
    seats = ["playmate:skill=0", "forgetful", "forgetful", "forgetful"]
    result = arena.match(seats, rules_of("casual"), games=48, seed=1, jobs=1)
    assert result.standings[0].win_share.mean < 0.1
