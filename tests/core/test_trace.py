"""A trace shows each call of a hook."""

import pytest
from helpers import ask, rule, rules_of

import gofish_rules as gf
from gofish_rules import Ask


def test_a_trace_shows_each_hook_with_its_arguments_answer_and_verbs():
    calls, net = [], rule(gofish_fish=lambda self, table, ask: table.draw(ask.player, 2) and None)
    rules = gf.Rules(*rules_of("lucky-fish").variants, net, trace=calls.append)
    state = ask(gf.position(["7", "9"], "7 9 7 7 9 9", rules=rules), 1, "7")
    assert [str(call) for call in calls[:2]] == [
        "mine: gofish_fish(table, ask=Ask(player=0, target=1, rank=7, suit=None)) -> None, "
        "having called draw",
        "lucky-fish: gofish_shows_catch(ask=Ask(player=0, target=1, rank=7, suit=None), "
        "card=7D) -> True",
    ]
    assert (calls[-1].hook, calls[-1].arguments["ask"]) == (
        "gofish_again_after_miss",
        Ask(0, 1, "7"),
    )
    again = []
    assert list(gf.replay(state, trace=again.append))[-1] == state
    assert list(map(str, again)) == list(map(str, calls))


def test_a_trace_shows_the_call_that_failed():
    calls = []
    with pytest.raises(gf.PluginError) as caught:
        gf.Rules(rule(gofish_book_size=lambda self: 1 / 0), trace=calls.append)
    assert (calls[-1].arguments, calls[-1].answer) == ({"group": "A"}, caught.value)
