"""Nothing but its rules and its actions decides a game, and a trace shows how."""

import copy
import functools
import sys
from enum import Enum

import attrs
import pytest
from helpers import ask, at, hands, random_game, rule, rules_of

import gofish_rules as gf
from gofish_rules import Ask, events, hookimpl
from gofish_rules._core import legality, move
from gofish_rules._core.hookspecs import HOOKS
from gofish_rules._core.rules import prepared_of
from gofish_rules.variants import CustomDeck


class Rank(str, Enum):  # noqa: UP042 (this kind prints as Rank.JACK)
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"


def texts_in(state):
    found = [action.rank for action in state.actions] + [book.rank for book in state.books]
    found += [card.rank for book in state.books for card in book.cards]
    return found + [event.rank for event in state.view(0).events if hasattr(event, "rank")]


@pytest.mark.parametrize(
    "variant",
    [
        CustomDeck(tuple(Rank)),
        rule(gofish_deck=lambda self: [gf.Card(rank, suit) for rank in Rank for suit in "CDHS"]),
        rule(gofish_group=lambda self, card: Rank.JACK if card.rank == "J" else None),
        rule(
            gofish_wants=lambda self, view: [
                Rank.JACK if c.rank == "J" else c.rank for c in view.hand
            ]
        ),
    ],
)
def test_an_enums_members_become_plain_text_and_reach_no_other_game(variant):
    catalog = gf.Catalog(type(variant))
    for rules in gf.Rules(variant), gf.Rules():
        state = random_game(rules, 2)[-1]
        assert {type(text) for text in texts_in(state)} == {str}
        assert gf.loads(gf.dumps(state), catalog=catalog) == state


def test_the_standard_wants_stand_once(monkeypatch):
    for module in legality, move:
        monkeypatch.setattr(module, "standard_wants", lambda hand: ["K"])
    for name in "kids", "ask-left":
        assert {a.rank for a in gf.new_game(2, rules_of(name), seed=1).legal_actions} == {"K"}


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


def test_the_cache_of_asks_is_frozen_and_tells_nothing_of_the_hands():
    view = gf.new_game(2, gf.Rules(), seed=5, first=1).view(0)
    asks = prepared_of(view.rules).cache.asks_by_rank(1, (0,))
    assert tuple(asks) == view.rules.ranks
    with pytest.raises(TypeError):
        asks["A"] = ()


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


def made_of(**members):
    return attrs.frozen(type("Mine", (gf.Variant,), {"name": "mine", **members}))()


@pytest.mark.parametrize(
    "members",
    [
        {"gofish_book_size": hookimpl(functools.cache(lambda self, group: 2))},
        {"gofish_book_size": functools.lru_cache(8)(hookimpl(lambda self: 2))},
        {"gofish_book_size": hookimpl(staticmethod(lambda group: 2))},
        {"gofish_book_size": staticmethod(hookimpl(lambda: 2))},
        {"gofish_book_size": hookimpl(classmethod(lambda cls, group: 2))},
        {"gofish_book_size": classmethod(hookimpl(lambda cls: 2))},
        {"gofish_book_size": hookimpl(optionalhook=True)(lambda self: 2)},
        {"size": hookimpl(specname="gofish_book_size")(lambda self: 2)},
        {
            "gofish_book_size": hookimpl(lambda self: 2),
            "gofish_of_a_later_release": hookimpl(optionalhook=True)(lambda self, more: 1),
        },
    ],
)
def test_a_marked_hook_is_called_however_it_is_written(members):
    assert gf.Rules(made_of(**members)).book_size("7") == 2


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"gofish_book_size": property(hookimpl(lambda self: 2))}, "not a property"),
        ({"size": hookimpl(specname="gofish_size")(lambda self: 2)}, "no hook called gofish_size"),
        (
            {
                "gofish_book_size": hookimpl(lambda self: 2),
                "size": hookimpl(specname="gofish_book_size")(lambda self: 2),
            },
            "implements gofish_book_size twice",
        ),
    ],
)
def test_a_marked_hook_that_can_not_be_called_is_refused(members, words):
    with pytest.raises(gf.PluginError, match=words):
        gf.Rules(made_of(**members))


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
def test_annotations_may_name_what_only_a_type_checker_imports():
    @attrs.frozen
    class Mine(gf.Variant):
        name = "mine"
        cards: Unknown = 2  # noqa: F821

        @hookimpl
        def gofish_book_size(self, group: Unknown) -> Unknown:  # noqa: F821
            return self.cards

    class Bot:
        name = "mine"

        def __init__(self, depth: Unknown = 1):  # noqa: F821
            self.depth = depth

        def choose(self, view: Unknown, rng: Unknown):  # noqa: F821
            return view.legal_actions[0]

    from gofish_rules import bots

    catalog = gf.Catalog(Mine, Bot)
    assert gf.house_rules("mine:cards=4", catalog=catalog).book_size("7") == 4
    assert bots.create("mine:depth=3", catalog=catalog).depth == 3


def test_a_frozen_value_is_its_own_copy():
    state = gf.new_game(2, seed=1)
    for value in state, state.view(0), state.rules:
        assert copy.deepcopy(value) is value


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


def test_the_rules_say_who_implements_a_hook():
    assert rules_of("kids").implementers("gofish_book_size") == ("pairs",)
    with pytest.raises(gf.RulesError, match="Did you mean 'gofish_wants'"):
        rules_of().implementers("gofish_want")


def test_a_seed_is_accepted_whatever_this_pythons_unicode_knows():
    assert gf.loads(gf.dumps(gf.new_game(2, seed="room 🪼 \U0001fae9"))).move == 0
    assert rules_of("custom-deck:ranks=🪼/b/c/d").ranks[0] == "🪼"
    with pytest.raises(gf.RulesError, match="printable"):
        gf.new_game(2, seed="\u202e")
