"""Who sits next to whom, and teams."""

from collections import Counter
from itertools import permutations

import pytest
from helpers import rule, rules_of

import gofish_rules as gf
from gofish_rules.arena import match
from gofish_rules.arena._seating import Seating


def games_of(rules, players, deals):
    seating = Seating(rules, players, "1")
    return [seated for number in range(deals) for seated in seating.of_deal(number)]


@pytest.mark.parametrize(("players", "deals"), [(2, 1), (3, 2), (4, 6), (5, 24), (6, 120)])
def test_the_deals_go_through_every_seating_once(players, deals):
    assert sorted(games_of(gf.Rules(), players, deals)) == list(permutations(range(players)))


def test_at_a_big_table_each_bot_follows_each_other_about_equally_often():
    games = games_of(rules_of("big-table"), 8, 700)
    follows = Counter((seated[0], seated[1]) for seated in games)
    assert len(follows) == 8 * 7
    assert 65 < min(follows.values()) <= max(follows.values()) < 135


@pytest.mark.parametrize(
    "teams", [(0, 1, 0, 1), (0, 0, 1, 1), (0, 1, 0, 1, 0, 1), (5, 5, 2, 3, 3, 2), (0, 1) * 4]
)
def test_partners_stay_together_and_each_takes_each_seat(teams):
    players = len(teams)
    mine = rule(gofish_teams=lambda self, players: teams if players == len(teams) else None)
    games = games_of(gf.house_rules(mine, "big-table"), players, 24)
    for seated in games:
        assert len({(teams[seat], teams[bot]) for seat, bot in enumerate(seated)}) == len({*teams})
    for first in range(0, len(games), players):
        for sitters in zip(*games[first : first + players], strict=True):
            assert sorted(sitters) == list(range(players))
    assert len(set(games)) > players


def test_teams_of_different_sizes_are_measured_bot_by_bot():
    one_against_the_rest = rule(gofish_teams=lambda self, players: [0] + [1] * (players - 1))
    result = match(["random"] * 3, gf.Rules(one_against_the_rest), games=6, seed=1)
    assert (result.teams, result.par) == ((), 1 / 3)
    assert sum(row.win_share.mean for row in result.standings) == pytest.approx(1)


def test_a_team_that_wins_every_game_has_all_the_wins():
    def hopeless():
        return type("Hopeless", (), {"choose": lambda self, view, rng: None})()

    seated = {"A": "listener", "B": hopeless, "C": "listener", "D": hopeless}
    result = match(seated, rules_of("teams"), games=40, seed=1, keep_rows=True)
    assert [(team.bot, team.win_share.mean, team.forfeits) for team in result.teams] == [
        ("A + C", 1, 0),
        ("B + D", 0, 40),
    ]
    assert [row.win_share.mean for row in result.standings] == [1, 0, 1, 0]
    assert {row["win_share"] for row in result.rows if row["bot"] in "AC"} == {1}
    assert (result.par, result.teams[0].win_share.high) == (0.5, 1)
    assert "A + C  100.0%" in str(result)


def test_a_teams_books_are_its_partners_together():
    result = match(["listener", "random"] * 2, rules_of("teams"), games=8, seed=1)
    books = [row.books.mean for row in result.standings]
    assert [team.books.mean for team in result.teams] == [books[0] + books[2], books[1] + books[3]]
