"""When hooks are asked, and what they may do to the table then."""

import pytest
from helpers import ask, at, hands, random_game, rule

import gofish_rules as gf
from gofish_rules import events
from gofish_rules._core.hookspecs import HOOKS


@pytest.mark.parametrize(
    ("hook", "verb", "call"),
    [
        ("gofish_bonus", "draw", lambda table: table.draw(0)),
        ("gofish_bonus", "give", lambda table: table.give(0, 1, table.hands[0])),
        ("gofish_bonus", "pass_turn", lambda table: table.pass_turn()),
        ("gofish_winners", "decide", lambda table: table.decide(None)),
        ("gofish_next_player", "pass_turn", lambda table: table.pass_turn(2)),
        ("gofish_fish", "pass_turn", lambda table: table.pass_turn(2)),
    ],
)
def test_a_verb_whose_effect_would_be_lost_is_refused(hook, verb, call):
    mine = rule(**{hook: lambda self, table: call(table) and None})
    with pytest.raises(gf.PluginError, match=f"'mine': {hook} .*table.{verb}"):
        ask(ask(at("7 7 | 9 9 | 7 7", "9 9", mine), 1, "7"), 0, "9") and at("7 7 7 7 |", "", mine)


def test_a_table_is_no_good_after_its_move():
    kept = []
    at("7 7 | 7 7", "", rule(gofish_react=lambda self, table: kept.append(table)))
    with pytest.raises(gf.PluginError, match="'mine': gofish_react kept its table"):
        kept[0].remember("mine", 1)


@pytest.mark.parametrize("hook", ["gofish_lays_book", "gofish_bonus", "gofish_ending"])
def test_a_hook_that_answers_a_question_can_still_remember(hook):
    mine = rule(**{hook: lambda self, table: table.remember("mine", table.move)})
    assert ask(at("7 7 9 | 7 7", "9 9 9", mine), 1, "7").view(0).recall("mine") == 1


def test_a_book_that_an_ending_hook_draws_goes_down():
    mine = rule(gofish_ending=lambda self, table: not table.draw(0, 1 - len(table.books)) and None)
    assert at("7 7 7 9 | 9", "7 9 9", mine).scores == (1, 0)


IDLE_HOOKS = [name for name in HOOKS if name not in ("gofish_answer", "gofish_fish")]


WATCHERS = [
    rule(gofish_lays_book=lambda self, table, seat: events.TurnBegan(seat) in table.latest),
    rule(gofish_lays_book=lambda self, table, seat: seat == 1 or bool(table.books)),
    rule(gofish_ending=lambda self, table: table.move > 5 and events.TurnBegan(0) in table.latest),
]


@pytest.mark.parametrize("watcher", WATCHERS)
def test_a_rule_that_does_nothing_changes_no_game(watcher):
    def story(*idle):
        game = random_game(gf.house_rules("pairs", watcher, *idle), 2, moves=40)
        return [state.latest for state in game]

    for hook in set(IDLE_HOOKS) - {"gofish_book_size"}:
        assert story(rule("idle", **{hook: lambda self: None})) == story(), hook


def test_a_held_book_goes_down_when_its_turn_begins():
    state = ask(at("9 | 7 7 7 7 K", "K K K 9 9 9", WATCHERS[0]), 1, "9")
    assert (hands(state), state.scores) == ("9 K | K", (0, 1))
