import json
from typing import Any, Literal

import attrs
import pytest
from helpers import PRESETS, SHIPPED, rules_of
from hypothesis import given
from hypothesis import strategies as st

import gofish_rules as gf
from gofish_rules.variants import CustomDeck


def sent(rules):
    return json.loads(json.dumps(rules.to_dict()))


@pytest.mark.parametrize("name", SHIPPED + PRESETS)
def test_shipped_rules_come_back_from_json_and_from_text(name):
    rules = rules_of(name)
    assert gf.rules_from_dict(sent(rules)) == gf.house_rules(str(rules)) == rules


def test_a_rank_with_a_slash_stays_one_rank():
    rules = gf.Rules(CustomDeck(("AC/DC", "Abba"), packs=2))
    assert str(rules) == 'custom-deck:ranks:=["AC/DC","Abba"],packs=2'
    assert gf.house_rules(str(rules)) == rules


@attrs.frozen
class Loose(gf.Variant):
    name = "loose"
    anything: Any = 0
    label: str | None = "x"
    items: tuple = ()
    table: tuple[tuple[str, ...], ...] = ()
    size: int | Literal["all"] = 1


TEXTS = st.sampled_from(["", "none", "1", "all", " a", "a:=1"]) | st.text(' a1/=,:"[\\\x7f\né🪼')
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.floats(-9, 9) | TEXTS,
    lambda inner: st.lists(inner, max_size=3).map(tuple),
    max_leaves=4,
)


@given(st.builds(Loose, VALUES, VALUES, VALUES, VALUES, VALUES))
def test_any_option_comes_back_from_json_and_from_text(loose):
    rules, catalog = gf.house_rules("kids", loose), gf.Catalog(Loose, installed=False)
    assert gf.house_rules(str(rules), catalog=catalog) == rules
    assert gf.rules_from_dict(sent(rules), catalog=catalog) == rules


def test_an_earlier_revision_comes_back_from_json_and_from_text():
    rules = gf.Rules(rules_of("refuser-next").variants[0].at_revision(1))
    assert str(rules) == "refuser-next@1"
    assert gf.rules_from_dict(sent(rules)) == gf.house_rules(str(rules)) == rules
    assert rules != rules_of("refuser-next")


def test_a_client_gets_the_deck_without_knowing_any_rule():
    data = gf.house_rules("custom-deck:ranks=K/2,suits=a/b/c/d", "pairs", "rank-scores").to_dict()
    assert data["ranks"] == ["K", "2"]
    assert data["deck"][3:5] == [{"rank": "K", "suit": "d"}, {"rank": "2", "suit": "a"}]
    assert data["groups"][0] == {
        **{"name": "K", "book_size": 2, "book_value": 13},
        "cards": data["deck"][:4],
    }
    assert [card["rank"] for card in rules_of("wild-jokers").to_dict()["wild_cards"]] == [
        "Joker"
    ] * 2


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ([], "rules must be an object"),
        ({}, r"rules\.house_rules is missing"),
        ({"house_rules": ["pairs"]}, r"rules\.house_rules\[0\] must be an object"),
        ({"house_rules": [{"name": "pairs"}] * 1001}, "more than 1,000"),
        ({"house_rules": [{"name": "x.py:X"}]}, r"rules\.house_rules\[0\].*needs the plugin"),
        ({"house_rules": [{"name": "pairs", "revision": "1"}]}, r"\[0\]\.revision must be a whole"),
        ({"house_rules": [{"name": "pairs", "revision": 0}]}, "no revision 0"),
        ({"house_rules": [{"name": "pairs", "built_in": False}]}, "needs the plugin 'pairs'"),
        ({"house_rules": [{"name": "later", "built_in": True}]}, "newer gofish-rules"),
        ({"house_rules": [{"name": "refill", "options": {"cards": {}}}]}, "option cards"),
        ({"house_rules": [{"name": "refill", "options": {"a": 1}}]}, "no option 'a'"),
        ({"house_rules": [{"name": "ask-left"}, {"name": "ask-everyone"}]}, "played together"),
        ({"house_rules": [], "ranks": ["A"]}, r"rules\.ranks isn't"),
    ],
)
def test_bad_rules_are_refused_by_the_name_of_their_field(data, words):
    with pytest.raises(gf.RulesError, match=words):
        gf.rules_from_dict(data)


def test_rules_from_a_later_release_still_read():
    data = sent(rules_of("kids")) | {"colour": "red"}
    for item in data["house_rules"] + data["deck"] + data["groups"]:
        item["colour"] = "red"
    assert gf.rules_from_dict(data) == rules_of("kids")
