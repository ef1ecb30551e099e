"""Lockstep with OpenSpiel's go_fish, which is `casual` but for two rulings."""

import re
from collections import Counter

import pytest
from helpers import random_game, rules_of

from gofish_rules import events

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no build for this platform")
RANKS = rules_of().ranks


def seats_of(peer, players):
    lines = [line.split(":") for line in str(peer).splitlines()[2 : 2 + players]]
    counts = [re.findall(r"([a-m])(\d)", cards) for cards, _ in lines]
    hands = [Counter({RANKS[ord(r) - ord("a")]: int(n) for r, n in hand}) for hand in counts]
    return hands, tuple(int(score) for _, score in lines)


def follow(game, peer):
    """Compare move by move. Return whether the game ended before the rulings parted."""
    if game[0].books:
        return False  # OpenSpiel deals replacements for a dealt book
    for state in game:
        if state.move:
            action = state.actions[-1]
            peer.apply_action(13 * action.target + RANKS.index(action.rank))
        if not state.is_over and sum(map(bool, state.hands)) == 1:
            return False  # OpenSpiel passes the turn when no opponent has a card
        for event in state.latest:
            for card in event.cards if isinstance(event, events.Dealt | events.Drew) else ():
                assert peer.is_chance_node()
                peer.apply_action(RANKS.index(card.rank))
        held = [Counter(card.rank for card in hand) for hand in state.hands]
        assert seats_of(peer, len(held)) == (held, state.scores)
        assert peer.is_terminal() == state.is_over
        if not state.is_over:
            assert peer.current_player() == state.to_act
            asks = [13 * ask.target + RANKS.index(ask.rank) for ask in state.legal_actions]
            assert peer.legal_actions() == sorted(asks)
    best = max(peer.returns())
    assert game[-1].winners == tuple(s for s, value in enumerate(peer.returns()) if value == best)
    return True


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
def test_games_agree_with_open_spiel_move_by_move(players):
    peer = pyspiel.load_game("go_fish", {"players": players})
    games = (random_game(rules_of("casual"), players, seed) for seed in range(60))
    assert sum(follow(game, peer.new_initial_state()) for game in games) >= 20
