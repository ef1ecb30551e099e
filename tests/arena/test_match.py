import gc
import json
import sys
import tracemalloc
from hashlib import shake_256
from math import inf, nan
from random import Random
from statistics import mean, stdev
from struct import unpack

import pytest
from helpers import rules_of

import gofish_rules as gf
from gofish_rules.arena import match
from gofish_rules.arena._tally import Sums
from gofish_rules.bots import Forgetful

PAIR = ["listener", "forgetful"]


def bot(choose):
    return type("Mine", (), {"name": "mine", "choose": choose})


def test_each_deal_is_played_from_each_seat():
    result = match(["listener", "forgetful", "expert"], games=4, seed=1)
    deals = [next(gf.replay(result.game(number))).hands for number in range(result.games)]
    assert result.games == 6
    assert deals[0] == deals[1] == deals[2] != deals[3] == deals[4] == deals[5]
    assert deals[0] == next(gf.replay(match(["random"] * 3, games=1, seed=1).game(0))).hands


def test_the_figures_are_those_of_the_games_with_ties_split_and_intervals_over_deals():
    result = match(["listener", "forgetful", "forgetful"], games=90, seed=2)
    games = [result.game(number) for number in range(90)]
    assert any(len(game.winners) > 1 for game in games)
    wins = [(-n % 3 in game.winners) / len(game.winners) for n, game in enumerate(games)]
    by_deal = [mean(wins[n : n + 3]) for n in range(0, 90, 3)]
    share, margin = result.standings[0].win_share, 2.0452 * stdev(by_deal) / 30**0.5
    assert share.mean == pytest.approx(mean(wins))
    assert share.high - share.mean == pytest.approx(margin, rel=1e-3)
    assert result.standings[0].books.mean == mean(g.scores[-n % 3] for n, g in enumerate(games))
    assert sum(row.win_share.mean for row in result.standings) == pytest.approx(1)
    assert result.mean_moves == mean(game.move for game in games)
    assert [row.bot for row in result.standings] == ["listener", "forgetful", "forgetful (2)"]


def test_one_deal_claims_no_certainty():
    share = match(PAIR, games=2, seed=1).standings[0].win_share
    assert (share.low, share.high) == (0, 1)


def test_one_rare_win_does_not_narrow_the_interval():
    none, one = (Sums.of([wins] + [0] * 9).estimate(8, 1.0) for wins in (0, 1))
    assert one.high > none.high == pytest.approx(0.3085, abs=1e-4)  # as Clopper and Pearson give


def test_a_bots_generator_is_independent_of_the_deal():
    def greedy(self, view, rng):
        [rng.random() for _ in range(9)]
        return rng.choice(view.legal_actions)

    one, other = (match([b, "random"], games=2, seed=1).game(0) for b in (bot(greedy), "random"))
    assert next(gf.replay(one)) == next(gf.replay(other))


def test_a_bots_generator_does_not_give_away_the_seed():
    states = []

    def spy(self, view, rng):
        states.append(rng.getstate())
        return view.legal_actions[0]

    match([bot(spy), "random"], games=2, seed="open sesame", max_moves=1)
    for text in ("open sesame", "bot:open sesame:0:0"):  # seeding with text can be undone
        assert states[0] != Random(text).getstate()
    high, low = unpack(">2Q", shake_256(b"gofish:bot 0 0:open sesame").digest(16))
    assert states[0] == Random(high << 64 | low).getstate()


@pytest.mark.xdist_group("kernel")
@pytest.mark.parametrize("fast", [False, True])
def test_the_rows_are_the_games_and_add_up_to_the_standings(fast):
    seated = ["listener", "forgetful", "forgetful"]
    result = match(seated, games=12, seed=1, max_moves=55, keep_rows=True, fast=fast)
    assert 0 < result.unfinished < 12
    assert [(row["game"], row["deal"], row["seat"]) for row in result.rows] == [
        (game, game // 3, seat) for game in range(12) for seat in range(3)
    ]
    for row in result.rows:
        game, seat = result.game(row["game"]), row["seat"]
        assert list(row) == ["game", "deal", "seat", "bot", "score", "win_share", "moves", "fault"]
        assert row["bot"] == result.standings[result.seating(row["game"])[seat]].bot
        assert (row["score"], row["moves"]) == (game.scores[seat], game.move)
        assert row["win_share"] == (1 / len(game.winners) if seat in game.winners else 0)
        assert (row["fault"] is None) == game.is_over
    for standing in result.standings:
        shares = [row["win_share"] for row in result.rows if row["bot"] == standing.bot]
        assert mean(shares) == pytest.approx(standing.win_share.mean)
    assert json.loads(json.dumps(result.rows)) == list(result.rows)
    assert match(seated, games=3, fast=fast).rows == ()


def test_bots_can_be_labelled():
    by_dict = match({"Ann": "listener:memory=2", "Bob": Forgetful}, games=2, seed=1)
    assert by_dict == match(["Ann=listener:memory=2", "Bob=forgetful"], games=2, seed=1)
    assert [row.bot for row in by_dict.standings] == ["Ann", "Bob"]


def test_a_folder_does_not_hide_the_bot_that_has_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "listener").mkdir()
    assert match(PAIR, games=2).standings[0].bot == "listener"


@pytest.mark.parametrize("name", ["casual", "happy-families", "lucky-fish", "standard"])
def test_a_report_names_the_preset(name):
    assert f"Rules: {name}\n" in str(match(PAIR, rules_of(name), games=2, max_moves=1))


@pytest.mark.slow
def test_memory_stays_flat_even_when_every_game_is_a_fault():
    held = []

    def measure(label, rows):
        if rows[0]["game"] in (400, 1400):
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])

    seated = [bot(lambda self, view, rng: None), "random"]
    match(seated, games=1000, seed=1, max_moves=1)  # fills the bounded caches
    tracemalloc.start()
    match(seated, games=1402, seed=1, max_moves=1, on_rows=measure)
    tracemalloc.stop()
    assert held[1] < held[0] + 50_000


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bots": ["listener"]}, "2 to 6 players"),
        ({"bots": "listener"}, "a list of bots"),
        ({"bots": ["lisener", "expert"]}, "Did you mean 'listener'"),
        ({"bots": [Forgetful(), "expert"]}, "give the class"),
        ({"bots": ["nowhere.py:Bot", "expert"]}, "no Python file"),
        ({"games": 0}, "games must be"),
        ({"games": range(3, 3)}, "games must be"),
        ({"rules": "kidz"}, "Did you mean 'kids'"),
        ({"jobs": -1}, "jobs must be"),
        ({"executor": 4}, "Executor"),
        ({"bots": {"": "listener", "Bob": "expert"}}, "label"),
        ({"bots": [lambda: 1 / 0, "expert"]}, "ZeroDivisionError"),
        ({"bots": [sys.exit, "expert"]}, "can't be made. SystemExit"),
        ({"time_limit": 1, "fast": True}, "no time limit"),
        *(({"time_limit": bad}, "time_limit must") for bad in (0, -1, True, "1", nan, inf)),
    ],
)
def test_a_bad_match_is_refused_before_any_game(arguments, words):
    with pytest.raises(gf.GoFishError, match=words):
        match(**{"bots": PAIR} | arguments)


def test_rules_may_be_text_and_a_range_picks_the_deals_of_its_games():
    whole = match(PAIR, rules_of("casual", "pairs"), games=8, seed=1, keep_rows=True)
    part = match(PAIR, "casual,pairs", games=range(5, 6), seed=1, keep_rows=True)
    assert (part.rows, part.game(5)) == (whole.rows[8:12], whole.game(5))
    assert part.rules_name == "casual, pairs"
    with pytest.raises(gf.RulesError, match="The games are 4 to 5, not 0"):
        part.game(0)
