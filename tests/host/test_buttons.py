"""Playing by buttons."""

from random import Random

import attrs
import pytest
from helpers import at, rule, rules_of
from hosting import ANN, BEN, OTTER, click_through, reloaded, texts

import gofish_rules as gf
from gofish_rules.host import Game, Player


@attrs.frozen
class Trade(gf.Action):
    words = "Trade with {target:whom}: {card:card} for {rank:ranks}"
    target: int
    card: gf.Card
    rank: str


@attrs.frozen
class Bid(gf.Action):
    words = "Bid {points:d} on {seats:seats}"
    points: int
    seats: tuple[int, ...]


def offering(actions):
    return gf.Rules(
        rule(
            gofish_types=lambda self: [Trade, Bid],
            gofish_actions=lambda self, view: actions(view),
            gofish_perform=lambda self, table, action: None,
        )
    )


TRADING = offering(
    lambda view: [
        Trade(view.seat, (view.seat + step) % 4, card, rank)
        for step in (1, 2, 3)
        for card in view.hand
        for rank in view.rules.ranks
    ]
)
BIDDING = offering(lambda view: [Bid(view.seat, n, (1, n % 4)) for n in range(700)])
BIG_DECK = rules_of(
    f"custom-deck:ranks={'/'.join(f'r{n}' for n in range(90))}", "hand-size:cards=all"
)


def table(rules):
    return Game([ANN, BEN, Player("Cy", id=3), Player("Dee", id=4)], rules, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [rules_of("kids"), rules_of("authors"), TRADING, BIDDING, BIG_DECK]
)
def test_every_action_is_reached_once_through_a_few_distinct_buttons(rules, monkeypatch):
    game, reached = table(rules), []
    monkeypatch.setattr(game, "play", reached.append)
    menus = [game.messages()[-1].choices]
    for choices in menus:
        assert len({choice.label for choice in choices}) == len(choices) <= 25
        for choice in choices:
            assert len(choice.token.encode()) <= 64
            if not game.click(1, choice.token):
                (narrower,) = game.messages()
                assert (narrower.to, len(narrower.choices) > 1) == (ANN, True)
                menus.append(narrower.choices)
    assert sorted(reached, key=str) == sorted(game.state.legal_actions, key=str)


def test_many_actions_are_narrowed_by_what_and_then_by_whom():
    game, labels = table(TRADING), []

    def last(choices):
        labels.append(choices[-1].label)
        return choices[-1]

    click_through(game, 1, game.messages()[-1].choices, last)
    assert labels == [
        "Trade with …: the jack of clubs for …",
        "Trade with …: the jack of clubs for kings",
        "Trade with Dee: the jack of clubs for kings",
    ]


def test_a_token_survives_a_reload_and_works_once_for_its_own_person():
    game = Game([ANN, BEN], state=at("2 3 | 2 6", "2 2 3 3 3 6 6 6"))
    token = game.messages()[-1].choices[0].token
    game = reloaded(game)
    assert [game.click(sender, token) for sender in ("b", 9, None, 1, 1)] == [0, 0, 0, 1, 0]
    assert game.state.actions == (gf.Ask(0, 1, "2"),)
    assert "That button is out of date." in texts(game, ANN)
    game.undo()
    assert not game.click(1, token)


def test_a_button_of_another_game_does_nothing():
    game = Game([ANN, OTTER], seed=1)
    tokens = [choice.token for choice in game.messages()[-1].choices]
    for other in game.rematch(seed=1).rematch(seed=1), Game([ANN, OTTER], seed=2):
        assert not any(other.click(1, token) for token in tokens)


@pytest.mark.parametrize(
    "token",
    [None, 7, b"0-1", "", "0-1-" + "é" * 16, "5-2-" + "0" * 16, "9" * 10**6, ["0"], "\ud800"],
    ids=lambda token: ascii(token)[:20],
)
def test_nothing_that_a_client_sends_raises(token):
    game = Game([ANN, BEN], seed=1)
    game.messages()
    assert (game.click(1, token), texts(game, ANN)) == (False, ["That button is out of date."])


@pytest.mark.parametrize(("name", "seats"), [("authors", 6), ("schoolyard", 2), ("teams", 4)])
def test_a_whole_game_by_buttons(name, seats):
    game = Game([ANN, *[OTTER] * (seats - 1)], rules_of(name), seed=1)
    while not game.state.is_over:
        click_through(game, 1, game.messages()[-1].choices, Random(game.version).choice)
        game.play_bots()
    assert game.state.left == ()
