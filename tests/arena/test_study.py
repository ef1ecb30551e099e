"""What a house rule does to the game."""

import json

import pytest
from helpers import rule

import gofish_rules as gf
from gofish_rules._cli.main import main
from gofish_rules._cli.plots import plot_study
from gofish_rules.arena import Estimate, MatchStopped, study

SMALL = "custom-deck:ranks=a/b/c/d/e/f,hand-size:cards=3"
TRAWL = """
import attrs, gofish_rules as gf
@attrs.frozen
class Trawl(gf.Variant):
    "Draw several."
    name = "trawl"
    cards: int = 2
    @gf.hookimpl
    def gofish_fish(self, table, ask):
        table.draw(ask.player, self.cards)
"""


def trawl(cards):
    return rule("trawl", gofish_fish=lambda self, table, ask: table.draw(ask.player, cards))


def test_it_finds_that_drawing_more_shortens_the_game():
    result = study([trawl(3)], games=40, seed=1)
    assert [(row.players, row.name) for row in result.rows] == [
        (2, "standard"), (2, "trawl"), (4, "standard"), (4, "trawl"),
    ]  # fmt: skip
    for base, row in result.rows[:2], result.rows[2:]:
        assert (base.change, base.rules, row.games) == (None, gf.Rules(), 40)
        assert row.change.moves.high < -5
        for name in "moves", "first_seat", "skill":
            difference = getattr(row, name).mean - getattr(base, name).mean
            assert getattr(row.change, name).mean == pytest.approx(difference)
    shorter = round(-result.rows[1].change.moves.mean)
    assert f"  {shorter} moves shorter with two players." in str(result).splitlines()
    assert "games would settle it" in str(result)


def test_the_first_seats_share_is_measured_and_ties_are_counted():
    starter = rule("starter", gofish_winners=lambda self: [0], gofish_rewards=lambda self: {})
    everyone = rule("all", gofish_winners=lambda self: [0, 1], gofish_rewards=lambda self: {})
    _, first, tied = study([starter, everyone], SMALL, players=2, games=20, seed=1).rows
    assert (first.first_seat.mean, first.skill.mean, first.ties) == (1, 0.5, 0)
    assert (tied.first_seat.mean, tied.ties) == (0.5, 20)


def test_a_rule_that_changes_nothing_shows_exactly_no_change():
    result = study([trawl(1)], SMALL, games=24, seed=1)
    for row in result.rows[1::2]:
        assert {row.change.moves, row.change.first_seat, row.change.skill} == {Estimate(0, 0, 0)}
    assert "No change with four players." in str(result)


def test_a_candidate_that_can_not_be_played_says_why_and_stops_nothing():
    result = study(["threes", "teams", "big-table"], "pairs", players=[2, 8], games=8, seed=1)
    problems = [row.problem and row.problem[:20] for row in result.rows]
    assert [bool(problem) for problem in problems] == [0, 1, 1, 0, 1, 1, 1, 0]
    assert "'pairs' and 'threes'" in result.rows[1].problem
    assert (result.rows[7].moves.mean > 0, result.rows[7].change) == (True, None)
    assert "Not played with two players. 'teams'" in str(result)


def test_a_candidate_replaces_a_presets_own_setting():
    rows = study(["refill:cards=2"], "australian", players=2, games=2).rows
    assert rows[1].rules == gf.house_rules("kids", "refill:cards=2")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"candidates": ["piars"]}, "piars"),
        ({"players": []}, "table size"),
        ({"players": [2.5]}, "players"),
        ({"bot": "lisener"}, "lisener"),
    ],
)
def test_a_wrong_argument_is_an_error(arguments, cause):
    with pytest.raises(gf.RulesError, match=cause):
        study(**{"candidates": ["pairs"], "games": 2} | arguments)


def test_it_says_when_the_figures_mislead():
    assert "were unfinished" in str(study(["pairs"], players=2, games=4, max_moves=9))
    fewest = rule(
        gofish_winners=lambda self, table: [table.scores.index(min(table.scores))],
        gofish_rewards=lambda self: {},
    )
    assert "worse than random play" in str(study([fewest], players=4, games=80, seed=1))


def test_a_rule_that_fails_leaves_the_rows_so_far_and_what_was_planned(tmp_path):
    def fail_at_four(self, table):
        assert table.players == 2 or not table.move

    with pytest.raises(MatchStopped) as caught:
        study([rule(gofish_react=fail_at_four)], SMALL, games=6, seed=1)
    result = caught.value.result
    assert [(row.games, row.planned) for row in result.rows] == [(6, 6), (6, 6), (0, 8), (0, 8)]
    told = "Interrupted with 4 players, after 0 of 8 games a figure"
    assert result.interrupted
    assert str(result).endswith(f"{told}.")
    plot_study(result, str(tmp_path / "study.svg"))
    assert told in (tmp_path / "study.svg").read_text()


def test_a_name_stays_text_in_a_notebook():
    page = study(["custom-deck:ranks=<b>/a/c/d/e"], players=2, games=2)._repr_html_()
    assert "<table" in page
    assert "<b>" not in page


def test_workers_give_the_same_study():
    options = {"baseline": SMALL, "games": 24, "seed": 1}
    alone, pooled = (study([trawl(2)], jobs=jobs, **options) for jobs in (1, 2))
    assert alone.to_dict() == pooled.to_dict()


def test_the_command_reads_rules_from_a_file_and_gives_json_and_a_plot(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(TRAWL)
    names = [f"{tmp_path}/mine.py:Trawl:cards={cards}" for cards in (1, 3)]
    options = ["--players", "2", "3", "--games", "12", "--plot", str(tmp_path / "trawl.svg")]
    assert main(["study", *names, "--rules", "kids", *options, "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    assert [row["name"] for row in rows] == ["kids", "trawl:cards=1", "trawl:cards=3"] * 2
    assert rows[2]["rules"] == ["lucky-fish", "pairs", "trawl:cards=3"]
    assert rows[1]["change"]["moves"] == {"mean": 0, "low": 0, "high": 0}
    assert "trawl:cards=3" in (tmp_path / "trawl.svg").read_text()


@pytest.mark.slow
@pytest.mark.xdist_group("kernel")
def test_the_kernel_agrees_with_the_engine_and_says_what_it_refuses():
    slow = study(["pairs"], players=2, games=200, seed=1).rows
    fast = study(["pairs", trawl(2)], players=2, games=20_000, seed=1, fast=True).rows
    for on_engine, on_kernel in zip(slow, fast, strict=False):
        for name in "moves", "first_seat", "skill":
            near, exact = getattr(on_engine, name), getattr(on_kernel, name).mean
            assert abs(near.mean - exact) < near.high - near.low
        assert on_engine.ties / 200 == pytest.approx(on_kernel.ties / 20_000, abs=0.07)
    assert "trawl" in fast[2].problem


@pytest.mark.slow
@pytest.mark.xdist_group("kernel")
def test_about_95_in_100_intervals_cover_the_true_value():
    def figures(games, seed):
        rows = study(["lucky-fish"], games=games, seed=seed, fast=True, jobs=1).rows
        parts = [*rows, rows[1].change, rows[3].change]
        return [getattr(part, name) for part in parts for name in ("moves", "first_seat", "skill")]

    truth = [figure.mean for figure in figures(1_000_000, "truth")]
    runs = [figures(400, seed) for seed in range(300)]
    for place, true in enumerate(truth):
        covered = sum(run[place].low <= true <= run[place].high for run in runs) / len(runs)
        assert 0.91 <= covered <= 0.99
