"""States, views and results, as `print`, a notebook and a narrator show them."""

from html.parser import HTMLParser
from random import Random

import pytest
from gofish_bluff import Bluff
from helpers import PRESETS, at, random_game, rule, rules_of

import gofish_rules as gf
from gofish_rules import text
from gofish_rules.arena import compare, match, round_robin
from gofish_rules.knowledge import sample
from gofish_rules.variants import CustomDeck

MARKUP = "<img src=x>&amp;"


def page_of(thing):
    """Return the tags and the text of a notebook's HTML."""
    parser, tags, words = HTMLParser(), set(), []
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), words.append
    parser.feed(thing._repr_html_())
    return tags, words


def test_a_state_shows_every_card_and_a_view_only_its_own():
    state = at("7 9 | 7 K", "9 9 9 7 7 K K K", "standard")
    assert str(state).splitlines() == [
        "Move 0, rules: standard",
        "  Seat 0   cards 2   score 0   books: none",
        "    7C | 9C",
        "  Seat 1   cards 2   score 0   books: none",
        "    7D | KC",
        "  Pond: 8 | 9D 9H 9S 7H 7S KD KH KS",
        "  It is Seat 0's turn.",
    ]
    assert str(state.view(1)).splitlines()[3:5] == ["  Pond: 8", "  Your hand: 7D | KC"]
    assert repr(state).startswith("State(rules=")


@pytest.mark.parametrize("name", [*PRESETS, "teams", "pairs", "jokers"])
def test_it_is_ascii_and_fits_one_screen(name):
    for players in rules_of(name).player_counts:
        for state in random_game(rules_of(name), players, moves=300)[::6]:
            for shown in str(state), str(state.view(0)):
                lines = shown.splitlines()
                assert (shown.isascii(), len(lines) <= 24) == (True, True), shown
                assert max(map(len, lines)) <= 80, shown


@pytest.mark.parametrize("name", ["casual", "happy-families", "teams"])
def test_the_display_of_a_view_does_not_change_when_hidden_cards_do(name):
    state = random_game(rules_of(name), 4)[10]
    other = sample(state.view(1), Random(1))
    assert str(other) != str(state)
    for show in str, gf.View._repr_html_, text.Narrator(state.view(1)).table:
        assert show(other.view(1)) == show(state.view(1))


def test_it_shows_teams_once_and_leavers_decisions_and_results():
    teams = str(gf.new_game(4, rules_of("teams"), seed=1))
    assert (teams.count("score"), "team 1: score 0 | team 2: score 0" in teams) == (2, True)
    assert "Seat 2   has left" in str(gf.apply(gf.new_game(3), gf.Leave(2)))
    assert "Seat 1 may tell the truth" in str(random_game(gf.Rules(Bluff()), 2, moves=1)[1])
    ended = gf.apply(at("7 7 | 7 7"), gf.Ask(0, 1, "7"))
    assert str(ended).endswith("Seat 0 wins, with a score of 1.")


def test_a_note_with_words_is_shown_to_those_who_may_see_it():
    def keep(self, table, event):
        table.remember("mine.fine", 3, to=1)
        table.remember("mine.wordless", 987)

    words = {"note.mine.fine": "The fine is {value}."}
    rules = gf.Rules(
        rule(has_secrets=True, gofish_react=keep, gofish_words=lambda self, language: words)
    )
    state = gf.new_game(2, rules, seed=1)
    shown = [str(thing) for thing in (state, state.view(1), state.view(0))]
    assert ["The fine is 3." in each for each in shown] == [True, True, False]
    assert "987" not in shown[0]
    assert text.check(words, rules).ok
    assert not text.check({"note.mine.fine": "{fine}"}, rules).ok


def test_a_users_ranks_and_names_stay_text_in_a_notebook():
    state = gf.new_game(2, gf.Rules(CustomDeck((MARKUP, *"abcd"))), seed=1)
    bots = {MARKUP: "listener", "b": "forgetful"}
    results = match(bots, games=2), round_robin(bots, games=2)
    for thing in state, *results:
        tags, words = page_of(thing)
        assert (MARKUP in words, tags & {"img", "script"}) == (True, set())


def test_results_in_a_notebook_are_tables_with_their_intervals():
    result = compare("listener", "forgetful", ["forgetful"], games=10, seed=1)
    share = result.new.standings[0].win_share
    tags, words = page_of(result)
    assert ("table" in tags, f"{share.low:.1%} to {share.high:.1%}" in words) == (True, True)


def test_a_name_of_several_words_gets_a_capital_at_the_start_of_a_sentence():
    say = text.Narrator(gf.new_game(2).view(None), ["the barmaid", "ann"]).say
    assert say(gf.events.Asked(0, 1, "K", None)) == "The barmaid asks ann for kings."
    assert say(gf.events.Asked(1, 0, "K", None)) == "ann asks the barmaid for kings."
