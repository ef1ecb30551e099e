import pickle
from itertools import combinations
from statistics import mean, stdev

import pytest

import gofish_rules as gf
from gofish_rules.arena import match, round_robin

NAMES = ["forgetful", "listener", "listener:memory=1"]


def test_a_round_robin_plays_each_pair_on_the_same_deals():
    results = round_robin(NAMES, games=4)
    pairs = combinations(NAMES, 2)
    assert results == tuple(match(pair, games=4, seed=results[0].seed) for pair in pairs)
    assert pickle.loads(pickle.dumps(results)).ranking == results.ranking


@pytest.mark.parametrize(("games", "deals"), [(60, range(30)), (range(20, 80), range(10, 40))])
def test_the_ranking_takes_its_interval_over_the_deals_that_the_matches_share(games, deals):
    results = round_robin(NAMES, games=games, seed=1, keep_rows=True)
    shares = [row.win_share.mean for row in results.ranking]
    assert shares == sorted(shares, reverse=True)
    by_deal = [0] * 30
    for row in (row for result in results for row in result.rows if row["bot"] == "listener"):
        by_deal[deals.index(row["deal"])] += row["win_share"] / 4
    (share,) = (row.win_share for row in results.ranking if row.bot == "listener")
    assert share.mean == pytest.approx(mean(by_deal))
    assert share.high - share.mean == pytest.approx(2.0452 * stdev(by_deal) / 30**0.5, rel=1e-3)


def test_at_a_bigger_table_a_bot_is_ranked_by_its_games_alone():
    results = round_robin(NAMES, players=3, games=3, seed=1)
    assert len(results) == 6
    for row in results.ranking:
        alone = [r.standings[0].books.mean for r in results if r.standings[0].bot == row.bot]
        assert row.books.mean == pytest.approx(mean(alone))


def test_a_bot_that_is_entered_twice_is_ranked_twice():
    ranking = round_robin(["random", "random", "listener"], games=2).ranking
    assert {row.bot for row in ranking} == {"random", "random (2)", "listener"}


@pytest.mark.slow
@pytest.mark.usefixtures("cached_bytecode")
def test_a_class_with_bots_that_loop_exit_print_and_fail_gets_a_full_ranking(folder, capfd):
    folder("class/ann")
    folder("class/bob", result="view.legal_actions[-1]")
    folder("class/loops", "while True: time.sleep(0.01)")
    folder("class/exits", "os._exit(0)")
    folder("class/prints", "view.move or print('hello') or os.write(1, b'there')")
    folder("class/broken", top="import nowhere")
    folder("class/_shared")
    results = round_robin("class", games=2, seed=1, time_limit=0.5)
    forfeits = {row.bot: row.forfeits for row in results.ranking}
    assert [len(results), len(forfeits)] == [15, 6]
    assert set(list(forfeits)[:3]) == {"ann", "bob", "prints"}
    assert [forfeits[bot] for bot in ("ann", "bob", "prints", "broken")] == [0, 0, 0, 10]
    assert (results.ranking[-1].bot, results.ranking[-1].win_share.mean) == ("broken", 0)
    for words in ("time limit of 0.5 s", "exit status 0", "No module named 'nowhere'"):
        assert words in str(results)
    printed = capfd.readouterr()
    assert (printed.out, "hello\nthere" in printed.err) == ("", True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def broken(:", "SyntaxError"),
        ("import asyncio\nraise asyncio.CancelledError", "CancelledError"),
        ("import os\nos._exit(5)", "exit status 5"),
        ("x = 1", "no class with choose"),
        ("class A:\n choose = print\nclass B:\n choose = print", "several bots: A, B"),
        ("class A:\n choose = print\n def __init__(self): 1 / 0", "ZeroDivisionError"),
    ],
)
def test_an_entrant_that_can_not_play_is_ranked_last(folder, tmp_path, source, words):
    folder("class/ann")
    (tmp_path / "class/bad.py").write_text(source)
    results = round_robin([tmp_path / "class"], games=4, jobs=2)
    assert [(row.bot, row.win_share.mean) for row in results.ranking] == [("ann", 1), ("bad", 0)]
    assert words in str(results)


def test_a_files_bot_is_the_one_that_it_defines_and_does_not_extend(folder):
    folder("mine", top="from gofish_rules.bots import Expert\nclass Base:\n choose = None")
    with open("mine.py", "a") as file:
        file.write("class Final(Bot):\n def choose(self, view, rng): return 'final'")
    assert "'final'" in match(["mine.py", "random"], games=2).faults[0].reason


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        (["listener"], "two bots or more"),
        (["listener", "lisener"], "Did you mean"),
        (["listener", "listener:memory=-1"], "memory"),
        (["listener", "nowhere.py:Bot"], "no Python file"),
        (["listener", "."], r"no \.py file"),
    ],
)
def test_the_organisers_own_mistake_is_an_error(folder, bots, words):
    with pytest.raises(gf.GoFishError, match=words):
        round_robin(bots)
