"""Every recipe of the cookbook and every example rule is sound."""

import json
from fractions import Fraction

import pytest
from helpers import SHIPPED, ask, at, random_game, rule
from literature import Literature
from recipes import OTHERS_RULES, cookbook

import gofish_rules as gf
from gofish_rules.testing import check_variant


def read_back(view):
    catalog = gf.Catalog(*map(type, view.rules.variants), installed=False)
    return gf.view_from_dict(json.loads(json.dumps(view.to_dict())), catalog=catalog)


@pytest.mark.slow
@pytest.mark.parametrize("cls", OTHERS_RULES, ids=lambda cls: cls.name)
def test_it_passes_the_kit(cls):
    report = check_variant(cls(), games=2)
    assert [warning for warning in report.warnings if " never " not in warning] == []


@pytest.mark.slow
@pytest.mark.parametrize("cls", OTHERS_RULES, ids=lambda cls: cls.name)
def test_it_plays_with_each_shipped_rule_or_is_refused_at_once(cls):
    for name in SHIPPED:
        try:
            rules = gf.house_rules(cls(), name)
        except gf.RulesError:
            continue
        if rules.player_counts:
            assert random_game(rules, rules.player_counts[0], moves=60)[-1].move > 0


@pytest.mark.parametrize("name", ["jokers", "wild-jokers"])
def test_literature_refuses_more_cards(name):
    with pytest.raises(gf.RuleConflict, match="half-suit"):
        gf.house_rules(Literature(), name)


@pytest.mark.parametrize("cls", [cookbook.Flushes, cookbook.Marriages])
@pytest.mark.parametrize("players", [2, 4])
def test_exact_card_ends_though_a_whole_rank_makes_no_book(cls, players):
    assert random_game(gf.house_rules(cls(), "exact-card"), players, seed=players)[-1].is_over


def test_a_view_with_a_named_book_is_read_back():
    def lay_and_give(self, table, ask):
        table.lay_book(0, table.hands[0][:1], rank="odd one")
        table.give_book(table.books[0], 1)

    married = ask(at("QH KC | KH QS", "QC KS", cookbook.Marriages()), 1, "K")
    named = ask(at("7 9 | K", "7 7 7 9 9 9 K K K", rule(gofish_fish=lay_and_give)), 1, "9")
    for state, name in (married, "royals"), (named, "odd one"):
        assert state.books[0].rank == name
        assert read_back(state.view(0)) == state.view(0)


@pytest.mark.slow
def test_the_kit_warns_of_a_view_that_a_client_can_not_read():
    mine = rule(gofish_react=lambda self, table: table.remember("half", Fraction(1, 2)))
    (warning,) = check_variant(mine, games=1).warnings
    assert "A remote client would stop here" in warning
    assert "'Fraction'" in warning


@pytest.mark.slow
@pytest.mark.parametrize("name", ["OldMaid", "Hunches", "Knaves", "HandLimit", "Together"])
def test_it_passes_the_strict_kit(name):
    assert check_variant(getattr(cookbook, name)(), strict=True).warnings == ()
