"""`gofish match` and `gofish compare`."""

import csv
import json
import os
import signal
import subprocess
import sys
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from helpers import gofish, rules_of

import gofish_rules as gf
from gofish_rules._cli import reports
from gofish_rules._cli.main import main
from gofish_rules.arena import compare, match, round_robin

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def run(capsys):
    """Run a command in this process, and return what it printed."""

    def run(command, status=0):
        assert main(command.split()) == status
        return capsys.readouterr().out

    return run


def rows_of(text):
    return list(csv.DictReader(text.splitlines()))


def test_a_match_prints_a_table_json_or_csv(run):
    command = "match listener forgetful --games 20 --rules kids --seed 1"
    result = match(["listener", "forgetful"], rules_of("kids"), games=20, seed=1)
    assert json.loads(run(f"{command} --json --plot wins.png")) == result.to_dict()
    assert run(command) == f"{result}\n"
    share = float(rows_of(run(f"{command} --csv"))[0]["win_share"])
    assert share == pytest.approx(result.standings[0].win_share.mean)
    assert Path("wins.png").read_bytes().startswith(b"\x89PNG")
    assert "forgetful asks listener" in run(f"{command} --replay 7")


def test_a_replay_names_the_bots_as_they_sat(run):
    result = match(["A=random", "B=random", "C=random"], games=6, seed=1)
    for number in 1, 4:
        bots, scores = result.seating(number), result.game(number).scores
        told = ", ".join(f"{'ABC'[bot]} {score}" for bot, score in zip(bots, scores, strict=True))
        assert told in run(f"match A=random B=random C=random --seed 1 --replay {number}")


@pytest.mark.parametrize("typed", ["schoolyard", "casual,pairs"])
def test_reports_name_a_preset_as_it_was_typed(run, typed):
    command, name = f"match random random --games 2 --rules {typed}", typed.replace(",", ", ")
    assert f"Rules: {name}\n" in run(command)
    assert rows_of(run(f"{command} --csv"))[0]["rules_name"] == name
    assert json.loads(run(f"{command} --json"))["rules_name"] == name


def test_csv_says_which_team_a_bot_was_in(run):
    rows = rows_of(run("match A=random B=random C=random D=random --rules teams --games 4 --csv"))
    assert [row["team"] for row in rows] == ["A + C", "B + D"] * 2


def test_a_round_robin_ends_in_a_ranking_which_its_plot_shows(run):
    names = ["random", "listener", "listener:memory=1"]
    command, results = (
        f"match {' '.join(names)} --games 4 --seed 1",
        round_robin(names, games=4, seed=1),
    )
    order = [row.bot for row in results.ranking]
    shown = run(f"{command} --round-robin --plot ranks.svg")
    assert (shown.count("4 games"), shown.endswith(f"{results}\n")) == (3, True)
    picture = Path("ranks.svg").read_text()
    assert sorted(names, key=lambda name: picture.index(f"<!-- {name} -->")) == order
    assert len(json.loads(run(f"{command} --round-robin --json"))) == 3
    assert run(f"{command} --ranking") == f"{results}\n"
    assert [
        row["bot"] for row in json.loads(run(f"{command} --ranking --json"))["ranking"]
    ] == order
    assert [row["bot"] for row in rows_of(run(f"{command} --ranking --csv"))] == order


def test_compare_prints_the_difference(run):
    command = "compare listener random --against forgetful --players 3 --games 9 --seed 1"
    result = compare("listener", "random", ["forgetful"] * 2, games=9, seed=1)
    assert run(f"{command} --games-csv games.csv") == f"{result}\n"
    assert json.loads(run(f"{command} --json")) == result.to_dict()
    new, old = rows_of(run(f"{command} --csv"))
    assert float(new["difference"]) == pytest.approx(result.difference.mean, abs=1e-5)
    assert old["bot"] == "random"
    options = "--players 3 --games 9 --seed 1"
    assert run(f"compare {options} --against forgetful listener random") == f"{result}\n"
    labels = [row["match"] for row in rows_of(Path("games.csv").read_text())]
    assert sorted(labels) == ["listener"] * 27 + ["random"] * 27


def test_the_games_file_has_the_rows_and_is_written_as_they_come(run, folder):
    Path("games.csv").write_text("an older file")
    run("match random --games-csv games.csv", status=2)
    assert Path("games.csv").read_text() == "an older file"
    run("match listener random --games 6 --seed 1 --games-csv games.csv")
    rows = match(["listener", "random"], games=6, seed=1, keep_rows=True).rows
    as_text = [{k: "" if v is None else str(v) for k, v in row.items()} for row in rows]
    assert rows_of(Path("games.csv").read_text()) == [row | {"planned": "6"} for row in as_text]
    reader = folder("reader", "if os.path.getsize('live.csv'): return None")
    assert "forfeited" in run(f"match {reader} random --games 4 --games-csv live.csv")


@pytest.mark.parametrize(
    ("command", "planned", "matches"),
    [
        ("match random --players 6", 12, None),
        ("match random random --round-robin", 8, 1),
        ("match random random listener forgetful --round-robin", 8, 6),
        ("match random random listener --round-robin --players 3", 9, 6),
        ("compare random listener --players 3", 9, 2),
    ],
)
def test_the_games_file_plans_the_games_that_a_whole_run_plays(run, command, planned, matches):
    run(f"{command} --games 7 --max-moves 1 --games-csv games.csv")
    rows = rows_of(Path("games.csv").read_text())
    plans = {(row["planned"], row.get("planned_matches")) for row in rows}
    assert plans == {(str(planned), matches and str(matches))}
    assert len({(row.get("match"), row["game"]) for row in rows}) == planned * (matches or 1)


def test_a_bot_from_a_file_stays_text_in_csv_and_its_forfeits_are_saved(run, folder):
    bot = folder("=bot", "if view.move >= 40: return None")
    options = "--games 4 --csv --save-games faults --players 2 --seed @1 --games-csv games.csv"
    row = rows_of(run(f"match {bot} {options}"))[0]
    assert (row["bot"], row["seed"]) == ("'=bot.py:Bot", "'@1")
    assert rows_of(Path("games.csv").read_text())[0]["bot"] == "'=bot.py:Bot"
    assert gf.load("faults/game-3.json").move == 40
    assert "forfeited: it chose None" in run(f"match {bot} --players 2 --seed 1 --replay 3")


@pytest.mark.parametrize("seed", ["²", "٣", "007"])
def test_a_seed_that_only_looks_like_a_number_stays_text_in_csv(run, seed):
    assert (
        rows_of(run(f"match random random --games 2 --csv --seed {seed}"))[0]["seed"] == f"'{seed}"
    )


@pytest.mark.slow
@pytest.mark.usefixtures("cached_bytecode")
def test_no_bot_can_end_the_command_or_spoil_its_json(folder):
    rude = folder("rude", "os.write(1, b'noise'); view.seat and os._exit(0)", "print('noise')")
    done = gofish("match", rude, "random", "--games", 2, "--json")
    assert (done.returncode, json.loads(done.stdout)["standings"][0]["forfeits"]) == (0, 1)


@pytest.mark.slow
@pytest.mark.usefixtures("cached_bytecode")
@pytest.mark.parametrize(
    ("how", "options", "status"),
    [
        (signal.SIGINT, "--jobs 1", 130),
        (signal.SIGINT, "--time-limit 500", 130),
        (signal.SIGTERM, "--jobs 2", 143),
        (signal.SIGKILL, "--jobs 2 --time-limit 500", -9),
    ],
)
def test_a_signal_keeps_the_finished_deals_and_leaves_no_process(folder, how, options, status):
    is_counted = "len(open('games.csv').readlines()) > 1"
    stick = f"{is_counted} and (print('stuck', flush=True) or time.sleep(9999))"
    arguments = f"match {folder('slow', stick)} random --games 999999 --games-csv games.csv --json"
    command = [sys.executable, "-m", "gofish_rules", *arguments.split(), *options.split()]
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # background jobs ignore it
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, preexec_fn=listen, **pipes) as process:
        try:
            next(line for line in process.stderr if "stuck" in line)
            process.send_signal(how)
            shown, errors = process.communicate(timeout=60)  # waits for each holder of the pipes
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in errors) == (status, False)
    if how != signal.SIGKILL:
        result = json.loads(shown)
        assert (result["interrupted"], result["planned"]) == (True, 1_000_000)
        assert 0 < 2 * result["games"] == len(rows_of(Path("games.csv").read_text()))


@pytest.mark.parametrize(
    ("command", "after", "games", "title"),
    [
        ("match random random", 1, 2, "Interrupted after 2 of 6 games"),
        ("compare listener random", 1, 4, None),
        ("match random random listener --ranking", 5, 10, "match 2 of 3, after 10 of 18 games"),
    ],
)
def test_a_ctrl_c_while_rows_are_written_leaves_every_output_with_the_same_games(
    run, monkeypatch, command, after, games, title
):
    writes, as_csv = count(-1), reports._csv

    def interrupted(rows):
        if next(writes) == after - 1:  # the header is the first
            signal.raise_signal(signal.SIGINT)
        return as_csv(rows)

    monkeypatch.setattr(reports, "_csv", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # background jobs ignore it
    plot = "--plot wins.svg" if title else ""
    try:
        data = json.loads(run(f"{command} --games 6 --games-csv games.csv --json {plot}", 130))
    finally:
        signal.signal(signal.SIGINT, before)
    told = data.get("all_games") or data.get("games") or data["new"]["games"] + data["old"]["games"]
    rows = rows_of(Path("games.csv").read_text())
    assert (told, len(rows), rows[-1]["planned"]) == (games, 2 * games, "6")
    assert not title or title in Path("wins.svg").read_text()


@pytest.mark.slow
@pytest.mark.usefixtures("cached_bytecode")
@pytest.mark.parametrize(
    "choice",
    [
        "random.choice(view.legal_actions)",
        "next(iter(set(view.legal_actions)))",
        "FIXED.choice(view.legal_actions)",
        "None if view.move > 4 * RUNS else view.legal_actions[0]",  # it forfeits later each time
    ],
)
def test_a_game_that_would_go_another_way_is_not_replayed(folder, monkeypatch, choice):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    top = "import random\nFIXED = random.Random(1)\nRUNS = len(os.listdir('runs'))\n"
    Path("runs").mkdir()
    bot = folder("loose", top=top + "os.mkdir(f'runs/{RUNS}')", result=choice)
    done = gofish("match", bot, "random", "--seed", 1, "--replay", 0)
    assert (done.returncode, done.stdout, "another way" in done.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("match listener", "2 to 6 players"),
        ("match listener random --rules lucky-fsh", "Did you mean 'lucky-fish'"),
        ("match listener random --rules jokers --fast", "doesn't cover"),
        ("match listener random --plot wins.txt", "must end in"),
        ("match listener random --plot wins.pgf", "Can't draw a .pgf plot"),
        ("match listener random --replay 1", "--seed"),
        ("match listener random --time-limit 0", "time_limit must"),
        ("match listener random --games-csv nowhere/games.csv", "No such file"),
        ("compare --against listener random", "two bots"),
        ("compare listener random --players 1", "can't fill"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, words, capsys, monkeypatch):
    monkeypatch.setenv("PATH", os.getcwd())  # so that there is no TeX
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert (words in line, printed.out) == (True, "")


@pytest.mark.parametrize("command", ["match", "match --ranking", "compare"])
def test_csv_lists_the_house_rules_and_their_short_name(run, command):
    for row in rows_of(run(f"{command} random listener --games 2 --rules kids --csv")):
        assert row["rules"] == "lucky-fish, pairs"
        assert (row["rules_name"], row["planned"]) == ("kids", "2")


def test_the_released_csv_columns_keep_their_places(run):
    assert run("match random random --games 2 --csv").splitlines()[0] == (
        "match,bot,win_share,win_share_low,win_share_high,books,books_low,books_high,forfeits,"
        "games,unfinished,rules,seed,interrupted,team,rules_name,planned,planned_matches"
    )
    run("compare random random --games 2 --games-csv games.csv")
    assert Path("games.csv").read_text().splitlines()[0] == (
        "game,deal,seat,bot,score,win_share,moves,fault,match,planned,planned_matches"
    )
