"""Mistakes in a plugin are found early, and name the plugin and the hook."""

from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from helpers import ask, at, random_game, rule, rules_of

import gofish_rules as gf
from gofish_rules import Card, hookimpl
from gofish_rules.variants import HandSize, LuckyFish, Pairs


def made_of(base=gf.Variant, **members):
    return attrs.frozen(type("Mine", (base,), {"name": "mine", **members}))()


async def waits(self):
    return 2


@attrs.frozen
class Nod(gf.Action):
    pass


@attrs.frozen
class Poll(gf.Decision):
    pass


@attrs.frozen
class Asked(gf.Event):
    pass


@attrs.frozen
class Typed(gf.Event):
    type: str


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        (rule(gofish_book_sise=lambda self: 2), "Did you mean 'gofish_book_size'"),
        (made_of(gofish_book_size=lambda self: 2), "gofish_book_size needs the @hookimpl"),
        (made_of(Pairs, gofish_book_size=lambda self: 4), "gofish_book_size needs the @hookimpl"),
        (rule(gofish_book_size=lambda self, group="A": 2), "gofish_book_size can't give"),
        (rule(gofish_book_size=lambda self, *, group: 2), "gofish_book_size can't take group"),
        (rule(gofish_book_size=lambda self, rank: 2), "no parameter rank; it takes group"),
        (rule(gofish_book_size=lambda: 2), "gofish_book_size needs self"),
        (rule(gofish_book_size=waits), "gofish_book_size can't be async"),
        *[
            (made_of(gofish_deck=hookimpl(**{mark: True})(lambda self: None)), f"uses {mark}")
            for mark in ("tryfirst", "trylast", "wrapper", "hookwrapper")
        ],
        (rule(gofish_book_size=lambda self: 0), "gofish_book_size must return a whole number"),
        (rule(gofish_book_size=lambda self: False), "gofish_book_size must return"),
        (rule(gofish_book_value=lambda self: 1.5), "gofish_book_value must return"),
        (rule(gofish_max_players=lambda self: 33), "from 2 to 32"),
        (rule(gofish_deck=lambda self: ["7H"]), "gofish_deck must return cards"),
        (rule(gofish_deck=lambda self: [Card("\n", "H")]), "printable"),
        (rule(gofish_group=lambda self: 7), "gofish_group must return"),
        (rule(gofish_deal=lambda self: [5, 5]), "gofish_deal must return 3 whole numbers"),
        (rule(gofish_deal=lambda self, players: [-1] * players), "gofish_deal must return"),
        (rule(gofish_unproven=lambda self: "asks"), "gofish_unproven must return"),
        (rule(gofish_teams=lambda self: 1 / 0), "gofish_teams raised ZeroDivisionError"),
        (rule(gofish_types=lambda self: [int]), "gofish_types must return subclasses"),
        (rule(gofish_types=lambda self: [Nod]), "must implement gofish_perform"),
        (rule(gofish_types=lambda self: [Poll]), "must implement gofish_choices"),
        (rule(gofish_types=lambda self: [Asked]), "one of the engine's own"),
        (rule(gofish_types=lambda self: [Typed]), "reserved name"),
        (rule(revision=0), "revision"),
        (type("Mine", (gf.Variant,), {"name": "mine"})(), "@attrs.frozen"),
        (made_of(_hidden=attrs.field(default=1)), "must be a public option"),
    ],
)
def test_a_mistake_is_found_when_the_rules_are_built(variant, words):
    with pytest.raises(gf.PluginError, match=words) as caught:
        gf.Rules(variant)
    assert "'mine'" in str(caught.value)


@pytest.mark.parametrize(
    ("hook", "answer"),
    [
        ("gofish_targets", lambda self, view: [view.seat] if view.move else None),
        ("gofish_targets", lambda self, view: [2] if view.move else None),
        ("gofish_wants", lambda self, view: ["Z"] if view.move else None),
        ("gofish_actions", lambda self, view: [Nod(0)] if view.move else None),
        ("gofish_objection", lambda self, view: "no" if view.move else None),
        ("gofish_answer", lambda self: True),
        ("gofish_hand_over", lambda self: []),
        ("gofish_hand_over", lambda self, cards: cards * 2),
        ("gofish_fish", lambda self, table: table.draw(0) and table.hands[0]),
        ("gofish_fish", lambda self, table: table.pond[:1]),
        ("gofish_shows_catch", lambda self: 1),
        ("gofish_again_after_hit", lambda self: "yes"),
        ("gofish_next_player", lambda self: 2),
        ("gofish_next_player", lambda self: True),
        ("gofish_refill_size", lambda self: -1),
        ("gofish_ending", lambda self, table: [5] if table.move else None),
        ("gofish_bonus", lambda self, table: 0.5 if table.move else None),
        ("gofish_react", lambda self, table: {}["key"] if table.move else None),
    ],
)
def test_a_mistake_in_play_names_the_hook_and_leaves_the_state_intact(hook, answer):
    state = at("7 9 | 7", "9 7 9 7 9", rule(**{hook: answer}))
    before = attrs.evolve(state)
    with pytest.raises(gf.PluginError, match=f"'mine': {hook} (must return|raised)"):
        ask(ask(state, 1, "7"), 1, "7")
    assert state == before


def test_steps_that_never_reach_a_decision_are_stopped():
    with pytest.raises(gf.PluginError, match=r"never reached a decision.*'mine' \(gofish_wants\)"):
        at("7 7 | 7 7", "", rule(gofish_wants=lambda self: []))
    with pytest.raises(gf.PluginError, match=r"never reached a decision.*'mine' \(gofish_react\)"):
        at("7 7 | 7 7", "", rule(gofish_react=lambda self, table: table.shuffle_pond()))


def test_a_decision_with_no_choices_is_dropped_but_objections_may_not_take_them_all():
    def polling(choices):
        return rule(
            gofish_types=lambda self: [Poll, Nod],
            gofish_perform=lambda self: None,
            gofish_answer=lambda self, table: table.decide(Poll(1)),
            gofish_choices=lambda self: choices,
        )

    assert ask(at("7 7 | 7 7", "", polling([])), 1, "7").view(0).decision is None
    veto = rule("veto", gofish_objection=lambda s, view: view.decision and gf.IllegalAction("", ""))
    with pytest.raises(
        gf.PluginError, match=r"rejected every choice .* 'veto' \(gofish_objection\)"
    ):
        ask(at("7 7 | 7 7", "", polling([Nod(1)]), veto), 1, "7")


@pytest.mark.parametrize(
    ("variants", "words"),
    [
        ([rule(gofish_book_size=lambda self: 5)], r"4 of 'A', and a book takes 5. See 'mine'"),
        ([rule(gofish_deck=lambda self: iter(lambda: Card("7", "H"), 0))], "at most 2,000.*'mine'"),
        ([rule(gofish_deck=lambda self: [])], r"'mine' \(gofish_deck\) made 0"),
        ([rule(gofish_extra_cards=lambda self: [Card("1", "0H"), Card("1-0", "H")])], "both"),
        ([made_of(option=attrs.field(default=[1]))], "So that it can be saved"),
        ([made_of(option=attrs.field(default=float("nan")))], "So that it can be saved"),
    ],
)
def test_rules_that_can_not_be_played_are_refused(variants, words):
    with pytest.raises(gf.RulesError, match=words):
        gf.Rules(*variants)


def test_a_rule_needs_a_name():
    with pytest.raises(gf.PluginError, match="Mine needs a name"):
        gf.Rules(rule("My Rule"))


def test_two_owners_of_a_hook_conflict_in_either_order():
    mine = rule(gofish_book_size=lambda self: 4)
    for order in (mine, Pairs()), (Pairs(), mine):
        with pytest.raises(
            gf.RuleConflict, match=r"'mine' and 'pairs'.*How many cards make a book"
        ):
            gf.Rules(*order)


def test_two_rules_can_not_share_a_kind_of_event():
    ping = attrs.frozen(type("Ping", (gf.Event,), {}))
    with pytest.raises(gf.RuleConflict, match="'a' and 'b' both list a type of kind 'ping'"):
        gf.Rules(*(rule(name, gofish_types=lambda self: [ping]) for name in "ab"))


def test_a_rule_named_twice_is_harmless_unless_its_options_differ():
    assert gf.Rules(Pairs(), LuckyFish(), Pairs()) == gf.Rules(LuckyFish(), Pairs())
    with pytest.raises(gf.RuleConflict, match="'hand-size' is given twice"):
        gf.Rules(HandSize(3), HandSize(4))


def test_games_with_different_rules_share_threads():
    def play(name):
        return [random_game(rules_of(name), 3, seed)[-1] for seed in range(10)]

    names = ["kids", "standard", "schoolyard", "quick"]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(play, names)) == list(map(play, names))


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda table: table.announce(gf.events.Refused(9, "7", None)), "no seat 9"),
        (lambda table: table.announce(gf.events.Refused(-1, "7", None)), "no seat -1"),
        (lambda table: table.announce(gf.events.Refused(1, 7, None)), "no rank 7"),
        (lambda table: table.announce(gf.events.Refused(1, "7", ["H"])), "no suit"),
        (lambda table: table.answer(gf.Ask(0, 1, "seven")), "no rank 'seven'"),
        (lambda table: table.conclude(gf.Ask(0, 1, "7", "X"), hit=False), "no suit 'X'"),
    ],
)
def test_no_event_can_name_a_seat_or_a_card_that_the_game_lacks(use, words):
    mine = rule(gofish_answer=lambda self, table: use(table) and None)
    state = gf.position(["7 7", "7 7"], rules=gf.Rules(mine))
    with pytest.raises(gf.PluginError, match=f"'mine': gofish_answer .*{words}"):
        gf.apply(state, gf.Ask(0, 1, "7"))
