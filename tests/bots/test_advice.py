from functools import reduce
from random import Random

import attrs
import pytest
from gofish_bluff import Accept, Bluff, Challenge, Deny, HandOver
from helpers import ask, at, random_game, rule
from literature import Claim, Literature

import gofish_rules as gf
from gofish_rules import Ask, bots

ADVISED = ["listener", "expert", "playmate:skill=1"]


@attrs.frozen
class Pass(gf.Action):
    pass


def passing(rating):
    return rule(
        gofish_types=lambda self: [Pass],
        gofish_actions=lambda self, view: [Pass(view.seat)],
        gofish_perform=lambda self, table, action: table.pass_turn(),
        gofish_advice=lambda self, view: {Pass(view.seat): rating},
    )


def choices(name, state):
    view = state.view(state.to_act)
    return {bots.create(name).choose(view, Random(seed)) for seed in range(10)}


@pytest.mark.parametrize("name", ADVISED)
def test_a_bot_takes_an_action_only_if_it_is_rated_above_the_asks(name):
    assert choices(name, gf.new_game(2, gf.Rules(passing(0.1)), seed=1)) == {Pass(0)}
    for rating in 0, -0.1:
        assert Pass(0) not in choices(name, gf.new_game(2, gf.Rules(passing(rating)), seed=1))


def test_a_hint_follows_advice_and_says_so():
    hint = bots.hint(gf.new_game(2, gf.Rules(passing(1)), seed=1).view(0))
    assert (hint.action, hint.reason, hint.hit) == (Pass(0), "advised", None)


@pytest.mark.parametrize("name", ["listener", "expert"])
def test_advice_that_would_never_end_the_game_is_given_up(name):
    rules, rng = gf.house_rules("custom-deck:ranks=a/b/c/d", passing(1)), Random(1)
    state, players = gf.new_game(2, rules, seed=1), [bots.create(name), bots.create(name)]
    while not state.is_over and state.move < 1000:
        state = gf.apply(state, players[state.to_act].choose(state.view(state.to_act), rng))
    assert state.is_over


@pytest.mark.parametrize("name", ADVISED)
def test_a_bluffer_lies_until_the_table_knows_and_challenges_a_proved_lie(name):
    start = at("7 9 | 7 K | K Q", "9 9 9 K K Q Q Q 7 7", Bluff())
    asked = ask(start, 1, "7")
    assert choices(name, asked) == {Deny(1)}
    denied = gf.apply(asked, Deny(1))
    assert choices(name, denied) == {Accept(0)}
    asked_back = reduce(gf.apply, [Accept(0), Ask(1, 0, "7")], denied)
    assert choices(name, asked_back) == {HandOver(0)}
    assert choices(name, gf.apply(asked_back, Deny(0))) == {Challenge(1)}


@pytest.mark.parametrize("name", ADVISED)
def test_a_half_suit_in_hand_is_claimed_at_once(name):
    hands = "2C 3C 4C 5C 6C 7C 2D | 3D 4D | 5D 6D | 7D"
    assert choices(name, at(hands, "", Literature())) == {Claim(0, "low clubs", (0,) * 6)}


def test_under_first_out_the_expert_leaves_cards_that_make_no_book():
    hands, pond = "7 7 9 K | 9 K Q", "Q Q Q 7 7 9 9 K K"
    usual, first_out = (ask(at(hands, pond, *r, turn=1), 0, "Q") for r in ([], ["first-out"]))
    assert choices("expert", first_out) == {Ask(0, 1, "7")}
    assert bots.Expert().ratings(first_out.view(0)) != bots.Expert().ratings(usual.view(0))


@pytest.mark.parametrize("name", ["listener", "expert"])
def test_where_books_count_against_it_a_bot_avoids_one(name):
    fewest = rule(gofish_rewards=lambda self: {"book": -1})
    state = ask(at("7 7 7 9 | Q K | 7 Q", "9 9 9 K K K Q Q", fewest, turn=2), 1, "7")
    assert Ask(0, 2, "7") not in choices(name, state)


@pytest.mark.parametrize(
    "hooks",
    [
        {"gofish_winners": lambda self, table: [table.scores.index(min(table.scores))]},
        {"gofish_ending": lambda self, table: [0] if len(table.books) > 9 else None},
        {"gofish_bonus": lambda self, table, seat: 5 * seat},
        {"gofish_book_value": lambda self: -1},
    ],
    ids=lambda hooks: next(iter(hooks)),
)
def test_both_bots_play_plainly_unless_they_are_told_what_wins(hooks):
    def always_agree(variant):
        views = [s.view(s.to_act) for s in random_game(gf.Rules(variant), 3, moves=25)[:-1]]
        expert, listener = bots.Expert(), bots.Listener()
        return all(expert.favourites(view) == listener.favourites(view) for view in views)

    assert always_agree(rule(**hooks))
    assert not always_agree(rule(**hooks, gofish_rewards=lambda self: {}))


def test_a_rule_that_changes_no_result_leaves_the_expert_as_it_is():
    idle = gf.Rules(rule(gofish_react=lambda self: None, gofish_bonus=lambda self: 1))
    for usual, other in zip(random_game(gf.Rules(), 3), random_game(idle, 3), strict=True):
        if not usual.is_over:
            views = usual.view(usual.to_act), other.view(other.to_act)
            assert bots.Expert().ratings(views[0]) == bots.Expert().ratings(views[1])
