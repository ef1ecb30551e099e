"""The engine's caches and shortcuts change no game."""

from enum import Enum

import pytest
from helpers import random_game, rule, rules_of

import gofish_rules as gf
from gofish_rules._core import legality, move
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


def test_the_cache_of_asks_is_frozen_and_tells_nothing_of_the_hands():
    view = gf.new_game(2, gf.Rules(), seed=5, first=1).view(0)
    asks = view.rules._prepared.cache.asks_by_rank(1, (0,))
    assert tuple(asks) == view.rules.ranks
    with pytest.raises(TypeError):
        asks["A"] = ()
