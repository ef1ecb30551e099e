"""The browser table's server refuses bad requests, and they change nothing."""

import pytest
from helpers import stalled
from starlette.testclient import TestClient
from web_table.server import create_app

import gofish_rules as gf

FORM = {"name": "Ann", "opponents": 2, "bot": "listener", "rules": ["pairs"]}
JSON = {"content-type": "application/json"}


@pytest.fixture
def client(tmp_path):
    return TestClient(create_app(tmp_path / "saves"), base_url="http://127.0.0.1:8000")


@pytest.fixture
def game(client, tmp_path):
    view = client.post("/api/games", json=FORM).json()
    action = {key: value for key, value in view["legal_actions"][0].items() if key != "text"}
    return f"/api/games/{view['id']}", action, tmp_path / "saves" / f"{view['id']}.json"


def test_the_switches_start_from_the_casual_deal(game):
    assert gf.load(game[2]).rules == gf.house_rules("pairs", "hand-size:cards=5,two_players=7")


def test_a_move_is_saved_and_can_not_be_played_twice(client, game):
    url, action, file = game
    assert client.post(f"{url}/my-move", json=action).status_code == 200
    assert client.post(f"{url}/my-move", json=action).status_code == 409
    assert gf.load(file).move == 1


@pytest.mark.parametrize(
    ("route", "request_for", "status"),
    [
        ("my-move", lambda a: {"json": a, "headers": {"origin": "http://other.invalid"}}, 403),
        ("my-move", lambda a: {"json": a, "headers": {"origin": "http://127.0.0.1:9"}}, 403),
        ("my-move", lambda a: {"json": a, "headers": {"origin": "null"}}, 403),
        ("my-move", lambda a: {"json": a, "headers": {"host": "localhost.invalid"}}, 403),
        ("my-move", lambda a: {"data": a}, 415),
        ("my-move", lambda a: {"content": "{", "headers": JSON}, 400),
        ("my-move", lambda a: {"content": "[" * 4000, "headers": JSON}, 400),
        ("my-move", lambda a: {"content": b"\xff\xfe\xfd", "headers": JSON}, 400),
        ("my-move", lambda a: {"json": a | {"rank": "x" * 5000}}, 413),
        ("my-move", lambda a: {"json": a | {"move": None}}, 400),
        ("my-move", lambda a: {"json": a | {"move": 7}}, 409),
        ("my-move", lambda a: {"json": a | {"target": 0}}, 400),
        ("my-move", lambda a: {"json": a | {"player": 1}}, 409),
        ("bot-move", lambda a: {"json": {"move": 0}}, 409),
    ],
)
def test_a_bad_request_gets_a_clear_error_and_changes_nothing(
    client, game, route, request_for, status
):
    url, action, file = game
    before = file.read_bytes()
    response = client.post(f"{url}/{route}", **request_for(action))
    assert (response.status_code, file.read_bytes()) == (status, before)
    assert response.json()["error"]


@pytest.mark.parametrize(
    "change",
    [
        *({"opponents": n} for n in (0, 6, True, "2")),
        *({"bot": name} for name in ("evil.py:Bot", [], None)),
        *({"rules": names} for names in (["jokers"], "pairs", [[]])),
        *({"name": name} for name in ("x" * 21, 7)),
    ],
)
def test_a_bad_set_up_is_refused(client, tmp_path, change):
    assert client.post("/api/games", json=FORM | change).status_code == 400
    assert not list((tmp_path / "saves").iterdir())


def test_a_name_that_is_not_valid_text_does_no_harm(client):
    body = '{"name": "\\ud800", "opponents": 1, "bot": "expert", "rules": []}'
    assert client.post("/api/games", content=body, headers=JSON).json()["names"][0] == "\\ud800"


@pytest.mark.parametrize("path", ["0" * 32, "..%2Fother", "..%5Cother", "%00", "other"])
def test_an_id_reaches_no_other_file(client, game, tmp_path, path):
    for folder in tmp_path, tmp_path / "saves":
        (folder / "other.json").write_bytes(game[2].read_bytes())
    assert client.get(f"/api/games/{path}").status_code == 404


def test_a_damaged_save_is_reported_and_kept(client, game):
    url, action, file = game
    file.write_bytes(damaged := file.read_bytes()[:-40])
    for response in client.get(url), client.post(f"{url}/my-move", json=action):
        assert (response.status_code, "damaged" in response.json()["error"]) == (422, True)
    assert file.read_bytes() == damaged


def test_a_stuck_game_stops_at_the_move_cap_and_a_foreign_save_is_refused(client, game):
    url, _, file = game
    gf.save(stalled(2000), file, meta={"names": ["a", "b", "c"], "bot": "listener"})
    assert "unfinished" in client.post(f"{url}/bot-move", json={"move": 2000}).json()["error"]
    gf.save(stalled(0), file, meta={"names": 3, "bot": "listener"})
    assert client.get(url).status_code == 422
