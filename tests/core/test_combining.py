"""Rules that stand on other rules, and the text that they make together."""

import json
import pickle
from pathlib import Path

import attrs
import cloudpickle
import pytest
from helpers import ask, at, hands, random_game, rule, rules_of

import gofish_rules as gf
from gofish_rules import events
from gofish_rules.variants import LuckyFish, RankScores, Refill, RefuserNext


def including(name, *others):
    return rule(name, gofish_includes=lambda self: others)


def test_an_included_rule_is_in_force_and_merges_with_its_duplicates():
    mine = including("mine", LuckyFish())
    assert gf.Rules(mine) == gf.Rules(mine, LuckyFish())
    assert LuckyFish() in gf.house_rules(mine, including("too", LuckyFish()), "casual").variants
    assert ask(at("7 | 9", "7 7 7 9 9 9", mine), 1, "7").to_act == 0


def test_a_rule_given_by_name_keeps_its_options_and_two_includers_must_agree():
    three, four = including("a", Refill(3)), including("b", Refill(4))
    assert Refill(7) in gf.Rules(three, four, Refill(7)).variants
    with pytest.raises(gf.RuleConflict, match="'refill' is included twice") as caught:
        gf.Rules(three, four)
    assert (caught.value.first, caught.value.second) == ("a", "b")


def test_rules_can_include_each_other():
    @attrs.frozen
    class Hen(gf.Variant):
        name = "hen"
        gofish_includes = gf.hookimpl(lambda self: [including("egg", self)])

    assert str(gf.Rules(Hen())) == "egg, hen"


def test_a_rule_can_require_another():
    mine = rule(gofish_requires=lambda self: ["pairs"])
    assert gf.house_rules(mine, "kids").book_size("7") == 2
    with pytest.raises(gf.RulesError, match="'mine' needs the house rule 'pairs'"):
        gf.Rules(mine)


def test_a_verb_runs_the_refill_that_is_in_force():
    def react(self, table, event):
        if isinstance(event, events.Gave):
            table.refill(event.source)
            table.refill(event.destination)  # not empty, so it draws nothing

    state = at("7 | 7", "9 9 9 9 7 7", rule(gofish_react=react), "refill:cards=3")
    assert hands(ask(state, 1, "7")) == "7 7 | 9 9 9"


def test_a_hook_reads_earlier_moves_with_every_card_face_up():
    read = []

    def ending(self, table):
        read.append((table.events, table.since(table.move - 2), table.since(table.move)))

    game = random_game(gf.Rules(rule(gofish_ending=ending)), 3, moves=9)
    everything = tuple(event for state in game for event in state.latest)
    assert read[-1] == (everything, game[-2].latest + game[-1].latest, ())


def test_a_rule_can_replace_or_drop_a_standard_line():
    lines = {"gofish_winners": "The lowest score wins.", "gofish_answer": ""}
    text = gf.Rules(rule(gofish_lines=lambda self: lines)).describe()
    assert "The lowest score wins." in text
    assert "highest" not in text
    assert "Answers must be true" not in text
    with pytest.raises(gf.PluginError, match="names 'winners', which has no standard line"):
        gf.Rules(rule(gofish_lines=lambda self: {"winners": ""})).describe()


@pytest.mark.parametrize("hook", ["gofish_ending", "gofish_winners"])
def test_a_rule_that_picks_the_winners_is_not_contradicted(hook):
    assert ". The highest score wins" not in gf.Rules(rule(**{hook: lambda self: [0]})).describe()


def test_the_text_gives_each_size_of_book():
    text = rules_of("custom-deck:ranks=Joker/7/8/9", "jokers").describe()
    assert "A book is 4 cards of one rank.\n" in text
    assert "For Joker, a book is 6 cards." in text


@pytest.mark.parametrize("name", ["authors", "happy-families"])
def test_two_authors_get_ten_cards_each_and_a_pond(name):
    assert rules_of(name).hand_sizes(2) == (10, 10)


def test_under_refuser_next_an_emptied_hand_refills_out_of_turn():
    start = "7 9 | 7 | 9", "K 7 7 9 9 K K K"
    assert hands(ask(at(*start, "refuser-next"), 1, "7")) == "7 7 9 | K | 9"
    assert hands(ask(at(*start, RefuserNext().at_revision(1)), 1, "7")) == "7 7 9 | - | 9"
    assert hands(ask(at(*start, "refuser-next", "refill:cards=2"), 1, "7")) == "7 7 9 | 7 K | 9"
    assert ask(at(*start, "refuser-next", "early-finish"), 1, "7").is_over


def test_under_refuser_next_no_hand_waits_empty_while_the_pond_has_cards():
    for seed in range(30):
        for state in random_game(rules_of("kids", "refuser-next"), 4, seed):
            assert all(state.hands) or not state.pond


def test_a_value_for_a_rank_that_the_deck_lacks_is_refused_but_for_old_saves():
    with pytest.raises(gf.RulesError, match=r"'rank-scores' .* no rank 'k'. Did you mean 'K'"):
        gf.house_rules("rank-scores:values=k=1")
    assert gf.Rules(RankScores({"k": 1}).at_revision(1)).book_value("K") == 13


def test_too_many_packs_are_refused_by_the_limit():
    with pytest.raises(gf.RulesError, match=r"at most 2,000 cards.*'custom-deck'"):
        gf.house_rules("custom-deck:packs=39")


def subclass(base, **own):
    return attrs.frozen(type("Mine", (base,), {"name": "mine", **own}))


def test_a_subclass_of_a_corrected_rule_has_the_correction():
    refuser = subclass(RefuserNext)()
    assert refuser.revision == subclass(RankScores)().revision == 2
    mine, shipped = (random_game(gf.Rules(v), 3, seed=4)[-1] for v in (refuser, RefuserNext()))
    assert mine.actions == shipped.actions


OLD_SUBCLASSES = json.loads(Path(__file__).with_name("subclasses-0.3.json").read_text())


@pytest.mark.parametrize("name", OLD_SUBCLASSES)
def test_an_old_save_of_such_a_subclass_opens_and_saves_again(name):
    base, _, revision = name.partition(" ")
    own = {"revision": int(revision)} if revision else {}
    catalog = gf.Catalog(subclass(getattr(gf.variants, base), **own))
    state = gf.loads(OLD_SUBCLASSES[name]["save"], catalog=catalog)
    assert list(state.scores) == OLD_SUBCLASSES[name]["scores"]
    assert gf.loads(gf.dumps(state), catalog=catalog) == state
    assert pickle.loads(cloudpickle.dumps(state)).scores == state.scores


@pytest.mark.parametrize("slip", ["k", "King", "kings", "Ks", " K", "T", "sixes", "ACE"])
def test_rank_scores_refuses_a_slip_for_a_rank_of_the_deck(slip):
    with pytest.raises(gf.RulesError, match=f"no rank '{slip}'. Did you mean"):
        gf.Rules(RankScores({slip: 1}))


def test_one_table_of_values_serves_several_decks():
    scores = RankScores({"A": 1, "Joker": 50, "cat": 2, "bat": 3, "K": 4, "King": 5})
    assert [gf.Rules(scores).book_value(rank) for rank in "AKQ"] == [1, 4, 12]
    assert gf.house_rules(scores, "jokers").book_value("Joker") == 50
    assert gf.house_rules(scores, "custom-deck:ranks=cat/King").book_value("cat") == 2
