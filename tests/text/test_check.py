"""Checking a table of words."""

import attrs
import pytest
from helpers import rule

import gofish_rules as gf
from gofish_rules import text
from gofish_rules.text import ENGLISH


def test_a_misspelt_key_is_reported_with_the_likely_one():
    report = text.check({"aksed": "x", "error.game-ovr": "x", "hint.onyl": "x"})
    assert (report.unknown, report.ok) == (("aksed", "error.game-ovr", "hint.onyl"), False)
    assert "Unknown key 'aksed'. Did you mean 'asked'?" in str(report)


def test_a_table_may_name_any_rank_form_plugin_or_program_entry():
    words = {
        "rank.cat": "gato",
        "ranks.cat.gen": "{name}ów",
        "name.Ruth.acc": "Ruth",
        "count.few": "{count} karty",
        "booked.hidden": "{source:Who}",
        "missed": "{player:Who} {rank:ranks} {suit}",
        "plugin.claim": "{anything:seats}",
        "error.too-rude": "{seat:Who}",
        "app.title": "{game!r:>10}",
    }
    assert text.check(words).ok


@pytest.mark.parametrize(
    ("key", "entry", "problem"),
    [
        ("ended.shared", "{winer:seats}", "no field 'winer'"),
        ("ended.shared", "{winners:whom}", "'whom' doesn't suit"),
        ("asked", "{rank:rnaks}", "no format 'rnaks'"),
        ("asked", "{card:card}", "no field 'card'"),
        ("asked", "{player:you|{who}}", "no field 'who'"),
        ("asked", "{rank:a|b}", "isn't a seat"),
        ("asked", "{player", "expected '}'"),
        ("asked", "{}", "needs a name"),
        ("asked", "{player:a|{player:b|{player}}}", "nested more than one deep"),
        ("card", "{card.colour}", "no part '.colour'"),
        ("card", "{rank.upper}", "no part '.upper'"),
        ("seat", "{score:plural one=a|few=b}", "need an other="),
        ("seat", "{score:plural won=a|other=b}", "'won' is no plural category"),
        ("seat", "{score:plural one=a|b}", "needs a label"),
        ("rank.K", "{rank}", "can't have a field"),
        ("typed.ask", "(a|b", "lacks a ')'"),
        ("typed.ask", "<plyer>", "needs an entry 'typed.part.plyer'"),
        ("language", "elvish", "must be a language's code"),
    ],
)
def test_a_bad_entry_is_reported_without_playing(key, entry, problem):
    report = text.check({key: entry})
    assert not report.ok
    assert [found for found, why in report.bad if problem in why] == [key]


def test_what_is_missing_is_listed_with_its_english():
    words = text.language("es")
    del words["missed"], words["rule.pairs"]
    report = text.check(words)
    assert (report.missing, report.ok) == (("missed", "rule.pairs"), True)
    assert "Missing 'missed': Go fish!" in str(report)


def test_with_rules_a_plugins_own_keys_are_checked_too():
    knock = attrs.frozen(type("Knock", (gf.Event,), {"__annotations__": {"player": int}}))
    rules = gf.Rules(rule(gofish_types=lambda self: [knock]))
    assert text.check(ENGLISH, rules).missing == ("plugin.knock", "rule.mine")
    report = text.check({"plugin.nock": "", "plugin.knock": "{seat}"}, rules)
    assert (report.unknown, report.bad[0][0]) == (("plugin.nock",), "plugin.knock")


def test_only_a_table_can_be_checked():
    with pytest.raises(gf.RulesError, match="dict of text"):
        text.check({"asked": 7})
