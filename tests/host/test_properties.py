"""A reload changes nothing, and no message gives its reader a secret."""

import json
from random import Random

import pytest
from gofish_bluff import Bluff
from hypothesis import given, settings
from hypothesis import strategies as st

import gofish_rules as gf
from gofish_rules.host import Game, Player
from gofish_rules.testing import rule_sets

CATALOG = gf.Catalog(Bluff, installed=False)
RULES = rule_sets() | rule_sets(Bluff(), most=2)
BOTS = ["listener", "expert", "playmate:skill=0.2", "listener:memory=2", "forgetful"]
LINES = ["hint", "table", "moves", "hello", "P0, any quens?", "#1", "/ask P1 7", "leave", "/yes"]


def seated(rules, rng):
    players = [Player("P0", id=0)]
    for seat in range(1, rng.choice(rules.player_counts[:4])):
        person = Player(f"P{seat}", id=seat, language=rng.choice([None, "de", "pl"]))
        players.append(rng.choice([person, Player(f"P{seat}", bot=rng.choice(BOTS))]))
    return players


def any_call(game, buttons, rng):
    """Return a method's name and its arguments."""
    seat = rng.randrange(len(game.players))
    calls = [
        ("messages",),
        ("play_bots", 2),
        ("hear", game.players[seat].id, rng.choice(LINES)),
    ] * 4
    calls += [("time_out", game.version - rng.randrange(2)), ("undo",)] * 2
    newcomers = [Player("Bot", bot=rng.choice(BOTS)), Player("New", id=f"new {game.version}")]
    calls += [("replace", seat, rng.choice(newcomers))]
    if buttons:
        calls += [("click", *rng.choice(list(buttons)[-8:]))] * 6
    if game.state.legal_actions:
        calls += [("play", rng.choice(game.state.legal_actions))] * 2
    return rng.choice(calls)


@pytest.mark.slow
@settings(max_examples=25)
@given(RULES, st.integers(0, 10**6), st.booleans())
def test_a_reload_changes_nothing_and_only_a_current_button_plays(rules, seed, secrets_only):
    rng = Random(seed)
    players = seated(rules, rng)
    kept, stored = (Game(players, rules, seed=seed, secrets_only=secrets_only) for _ in range(2))
    buttons = {}  # the version at which each was collected, by its owner and token
    for _ in range(40):
        name, *arguments = any_call(kept, buttons, rng)
        stored = Game.from_dict(json.loads(json.dumps(stored.to_dict())), CATALOG)
        before, version = (kept.state, kept.players), kept.version
        answer = getattr(kept, name)(*arguments)
        assert getattr(stored, name)(*arguments) == answer
        is_changed = before != (kept.state, kept.players)
        assert (kept.version > version) if is_changed else (kept.version == version)
        if name == "messages":
            buttons |= {(m.to.id, c.token): version for m in answer for c in m.choices}
        if name == "click" and answer:
            assert buttons[tuple(arguments)] == version
    assert (stored.state, stored.messages()) == (kept.state, kept.messages())


@pytest.mark.slow
@given(RULES, st.integers(0, 10**6), st.booleans())
def test_a_reader_who_can_not_tell_two_games_apart_gets_the_same_messages(
    rules, seed, secrets_only
):
    """The twin has the pond in another order, and a card of seat 1's swapped with the pond's."""
    rng = Random(seed)
    players = seated(rules, rng)
    deck = rng.sample(rules.deck, len(rules.deck))
    hands, pond = [deck[2 * n : 2 * n + 2] for n in range(len(players))], deck[2 * len(players) :]
    other_hands, other_pond = [[*hand] for hand in hands], pond[:4] + pond[4:][::-1]
    other_hands[1][0], other_pond[-1] = other_pond[-1], other_hands[1][0]
    games = [
        Game(players, state=gf.position(*piles, rules=rules), secrets_only=secrets_only)
        for piles in ((hands, pond), (other_hands, other_pond))
    ]
    for _ in range(15):
        for seat, player in enumerate(players):
            line = rng.choice(["hint", "table", "moves", "P1, any sevens?"][: 3 + (seat == 1)])
            for game in games:
                game.hear(player.id, line)
        first, second = (game.messages() for game in games)
        for seat, reader in [(None, None), *enumerate(players)]:
            if games[0].state.view(seat) == games[1].state.view(seat):
                assert [m for m in first if m.to == reader] == [m for m in second if m.to == reader]
        both = [a for a in games[0].state.legal_actions if a in games[1].state.legal_actions]
        if not both:
            break
        action = rng.choice(both)
        for game in games:
            game.play(action)
