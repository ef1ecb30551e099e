"""examples/online_game.py, with its server and its clients in processes of their own."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from helpers import ROOT
from websockets import InvalidStatus
from websockets.sync.client import connect

import gofish_rules as gf


@pytest.fixture
def start(tmp_path):
    """Return a function that starts the example. Each process ends with the test."""
    with ExitStack() as stack:

        def run(*arguments):
            command = [sys.executable, ROOT / "examples/online_game.py", *map(str, arguments)]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = subprocess.Popen(
                command, cwd=tmp_path, stderr=subprocess.STDOUT, text=True, bufsize=1, **pipes
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield run


def serve(start, *arguments, port=0):
    """Start a server for three, and return its process, its port and the tokens."""
    server = start("serve", "Ann", "Ben", "Cy", "--port", port, *arguments)
    port = re.search(r"on port (\d+)", server.stdout.readline())[1]
    return server, port, [server.stdout.readline().split()[-1] for _ in range(3)]


def read_until(process, words):
    shown = ""
    while words not in shown:
        line = process.stdout.readline()
        assert line, shown
        shown += line
    return shown


@contextmanager
def seated(port, token):
    """Connect without the example's client, and yield the connection and its first message."""
    with connect(f"ws://127.0.0.1:{port}", proxy=None) as connection:
        connection.send(token)
        yield connection, json.loads(connection.recv())


@pytest.mark.slow
def test_three_clients_finish_a_game_though_one_drops_one_leaves_and_the_server_restarts(
    start, tmp_path
):
    server, port, tokens = serve(start, "--seconds", 600)
    ann = start("join", tokens[0], "--port", port)
    ben = start("join", tokens[1], "--port", port, "--bot", "listener")
    cy = start("join", tokens[2], "--port", port, "--bot", "forgetful")
    spectator = start("join", "--port", port)
    for client in ann, ben, cy, spectator:
        read_until(client, "A game of 3 players begins.")

    ben.kill()
    rank = gf.load(tmp_path / "online.json").hands[0][0].rank
    print(f"ask cy for {rank}s", file=ann.stdin)
    read_until(cy, "Ann asks you for")
    print("leave\nno\nleave\n/yes", file=ann.stdin)
    shown = ann.stdout.read()
    assert (shown.count("for good?"), "You leave the game." in shown) == (2, True)
    assert ann.wait() == 0

    read_until(cy, "Ann leaves the game.")
    server.kill()
    server.wait()
    assert serve(start, "--seconds", 600, port=port)[2] == tokens
    ben = start("join", tokens[1], "--port", port, "--bot", "listener")
    told = [client.stdout.read() for client in (ben, cy, spectator)]
    assert [client.wait() for client in (ben, cy, spectator)] == [0, 0, 0]

    game = gf.load(tmp_path / "online.json")
    assert (game.is_over, game.left) == (True, (0,))
    assert game.actions[:2] == (gf.Ask(0, 2, rank), gf.Leave(0))
    assert all(f"with a score of {game.scores[game.winners[0]]}." in text for text in told)
    assert "Ann leaves the game." in told[0]  # Ben hears what he missed
    assert "Ann leaves the game." not in told[1]  # and Cy hears nothing twice
    assert ("You draw the" in told[0] + told[1], "draws the" in told[2]) == (True, False)


def test_a_bot_moves_when_time_is_up_and_each_update_has_only_its_own_move(start, tmp_path):
    _, port, tokens = serve(start, "--seconds", 0.001)
    with seated(port, tokens[1]) as (connection, first):
        view = gf.view_from_dict(first["view"])
        assert view.move == 0  # the clock waits for a player
        while not view.is_over:
            update = json.loads(connection.recv())["view"]
            view = gf.view_from_dict(update, earlier=view)
            assert len(update["events"]) == len(view.latest)
    assert view == gf.load(tmp_path / "online.json").view(1)


def test_only_a_seats_token_sees_its_hand_and_moves_for_it(start, tmp_path):
    _, port, tokens = serve(start, "--seconds", 600)
    stranger = start("join", "żaba", "--port", port)
    assert (stranger.stdout.read(), stranger.wait()) == ("No seat has that token.\n", 1)
    with pytest.raises(InvalidStatus), connect(f"ws://127.0.0.1:{port}", origin="null", proxy=None):
        pass

    def refusal(connection, message):
        connection.send(message)
        return json.loads(connection.recv())["error"]["code"]

    with seated(port, tokens[0]) as (ann, first):
        ask = json.dumps(first["view"]["legal_actions"][0])
        for token in "", tokens[1]:
            with seated(port, token) as (other, theirs):
                assert bool(theirs["view"]["hand"]) == bool(token)
                assert tokens[0] not in json.dumps(theirs)
                assert refusal(other, ask) == "not-your-turn"
                assert refusal(other, json.dumps(gf.Leave(0).to_dict())) == "not-your-turn"
        for nonsense in "{", "[" * 4000, b"\xff", "7":
            assert refusal(ann, nonsense) == "unknown-action"
        ann.send(ask)
        assert json.loads(ann.recv())["view"]["move"] == 1
        assert refusal(ann, ask) == "stale-move"
    assert gf.load(tmp_path / "online.json").move == 1


def test_a_save_of_release_0_2_0_goes_on_with_its_tokens(start, tmp_path):
    released = (ROOT / "tests/examples/online-0.2.json").read_text()
    (tmp_path / "online.json").write_text(released)
    _, port, tokens = serve(start)
    assert tokens == gf.loads_meta(released)["tokens"]
    with seated(port, tokens[1]) as (connection, first):
        view = first["view"]
        assert (first["names"], view["move"], view["left"]) == (["Ann", "Ben", "Cy"], 10, [2])
        connection.send(json.dumps(view["legal_actions"][0]))
        assert json.loads(connection.recv())["view"]["move"] == 11


def test_the_clock_stands_while_only_a_player_who_has_left_is_connected(start, tmp_path):
    state = gf.apply(gf.new_game(3, seed=1), gf.Leave(2))
    gf.save(state, tmp_path / "online.json", meta={"names": [*"abc"], "tokens": [*"xyz"]})
    _, port, _ = serve(start, "--seconds", 0.001)
    with seated(port, "z") as (leaver, _):
        with pytest.raises(TimeoutError):
            leaver.recv(timeout=0.5)
        with seated(port, "x"):
            assert json.loads(leaver.recv())["view"]["move"] == 2
