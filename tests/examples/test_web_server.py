"""The browser table's routes. A bad request is refused, and changes nothing."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from helpers import PRESETS, ROOT, SHIPPED, at, rule, stalled
from web_table.server import create_app
from web_table.words import STATIC

import gofish_rules as gf
from gofish_rules import text

FORM = {"name": "Ann", "opponents": 2, "bot": "listener", "rules": ["pairs"]}
JSON = {"content-type": "application/json"}
RELEASED_KEYS = {
    *("books", "bot", "decision", "events", "hand", "hand_sizes", "how_to_play", "is_over"),
    *("latest", "legal_actions", "move", "names", "out_of_play", "pond_size", "ranks", "rules"),
    *("scores", "seat", "teams", "to_act", "turn", "winners"),
}


class Client:
    """Calls the app in this process."""

    def __init__(self, app):
        self.transport = httpx.ASGITransport(app)

    def get(self, url, **options):
        return asyncio.run(self._request("GET", url, **options))

    def post(self, url, **options):
        return asyncio.run(self._request("POST", url, **options))

    async def _request(self, method, url, **options):
        async with httpx.AsyncClient(transport=self.transport) as client:
            return await client.request(method, f"http://127.0.0.1:8000{url}", **options)


@pytest.fixture
def client(tmp_path):
    return Client(create_app(tmp_path / "saves", gf.Catalog(installed=False)))


def bare(action):
    return {key: value for key, value in action.items() if key != "text"}


@pytest.fixture
def game(client, tmp_path):
    view = client.post("/api/games", json=FORM).json()
    action = bare(view["legal_actions"][0])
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
        *({"opponents": n} for n in (0, 6, 10, True, "2")),
        *({"bot": name} for name in ("evil.py:Bot", [], None)),
        *({"rules": names} for names in (["jokers"], "pairs", [[]])),
        *({"name": name} for name in ("x" * 21, 7)),
        *({"house_rules": rules} for rules in ("pairs", [7], [{"name": "evil.py:Rule"}])),
        {"house_rules": [{"name": "refill", "options": {"cards": "many"}}]},
        {"house_rules": [{"name": "teams", "options": {}}]},
    ],
)
def test_a_bad_set_up_is_refused(client, tmp_path, change):
    assert client.post("/api/games", json=FORM | change).status_code == 400
    assert not list((tmp_path / "saves").iterdir())


@pytest.mark.parametrize("route", ["lobby", "games"])
def test_a_deck_that_is_too_long_has_a_code_that_the_page_translates(client, route):
    deck = {"name": "custom-deck", "options": {"ranks": [f"Rank {n}" for n in range(500)]}}
    response = client.post(f"/api/{route}", json=FORM | {"house_rules": [deck]})
    assert (response.status_code, response.json()["code"]) == (413, "too-long")
    assert "error.too-long" in read_labels("en")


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


def test_a_released_save_opens_and_plays_on_through_the_released_routes(client, game):
    url, _, file = game
    shutil.copy(Path(__file__).with_name("web-table-0.1.json"), file)
    view = client.get(url).json()
    assert view.keys() >= RELEASED_KEYS
    assert (view["names"], view["move"]) == (["You", "Otter", "Heron"], 4)
    assert view["events"][-2]["text"] == "Heron draws a card."
    assert (view["form"]["name"], view["form"]["bot"]) == ("", "listener")
    assert client.get(url, params={"language": "de"}).json()["names"][0] == "Du"
    assert client.get(f"{url}/hint").json()["text"].startswith("Ask ")

    miss = {"type": "ask", "player": 0, "target": 1, "rank": "5", "suit": None, "move": 4}
    assert client.post(f"{url}/my-move", json=miss).json()["to_act"] == 1
    assert client.post(f"{url}/bot-move", json={"move": 5}).json()["move"] == 6
    assert "Two cards of a rank" in client.get("/api/rules?on=pairs").json()["how_to_play"]


@pytest.mark.parametrize("name", ["Otter", " heron "])
def test_no_bot_has_the_players_name(client, name):
    form = FORM | {"name": name, "opponents": 9, "house_rules": [{"name": "big-table"}]}
    names = client.post("/api/games", json=form).json()["names"]
    assert names[0] == name.strip()
    assert len({name.casefold().split()[0] for name in names}) == 10


def test_only_the_players_own_moves_can_be_looked_up(client, game):
    url, _, file = game
    gf.save(stalled(2), file, meta={"names": ["a", "b", "c"], "bot": "listener"})
    played = [client.get(f"{url}?move={move}").json()["played"] for move in range(3)]
    assert played == [gf.Ask(0, 1, "Q").to_dict(), None, None]
    assert client.get(f"{url}?move=-1").status_code == 400
    assert client.get(f"{url}/hint?move=1").status_code == 409


def test_a_player_is_out_only_with_no_cards_and_none_to_draw(client, game):
    url, _, file = game
    for hands, pond, is_out in ("| 7 7 | 7 7", "", True), ("| 7 7 | 7", "7", False):
        state = at(hands, pond, turn=1)
        gf.save(state, file, meta={"names": ["a", "b", "c"], "bot": "listener"})
        assert client.get(url).json()["is_out"] is is_out


@pytest.mark.slow
@pytest.mark.parametrize("name", [*PRESETS, *SHIPPED])
def test_every_preset_and_rule_can_be_dealt_hinted_given_up_and_dealt_again(client, name):
    rules = gf.house_rules(name)
    form = FORM | {"opponents": 3, "house_rules": rules.to_dict()["house_rules"]}
    view = client.post("/api/games?language=pl", json=form).json()
    url = f"/api/games/{view['id']}"
    assert gf.rules_from_dict({"house_rules": view["form"]["house_rules"]}) == rules
    assert len(client.get(f"{url}/deck?language=pl").json()["cards"]) == len(set(rules.deck))
    if view["to_act"] == 0:
        hint = client.get(f"{url}/hint?language=pl").json()
        assert client.post(f"{url}/my-move", json=hint["action"]).json()["move"] == 1
    assert client.post(f"{url}/my-move", json=bare(view["give_up"])).json()["is_finished"]


def test_a_plugin_whose_words_fail_does_not_break_the_sheet(tmp_path):
    broken = type(rule("broken", gofish_words=lambda self, language: {}[language]))
    client = Client(create_app(tmp_path, gf.Catalog(broken, installed=False)))
    assert client.post("/api/lobby?language=de", json={"house_rules": []}).json()["labels"] == {}


def read_labels(code):
    return json.loads((STATIC / "labels" / f"{code}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("code", sorted(set(text.languages()) - {"en"}))
def test_each_language_has_every_label_and_words_for_the_whole_catalog(client, code):
    def fields(label):
        return set(re.findall(r"{(\w+)}", json.dumps(label)))

    english, labels = read_labels("en"), read_labels(code)
    lobby = gf.lobby(catalog=gf.Catalog(installed=False))
    needed = set(english)
    for kind, entries in ("rule", "house_rules"), ("preset", "presets"), ("bot", "bots"):
        for entry in lobby[entries]:
            needed |= {f"{kind}.{entry['name']}", f"{kind}.{entry['name']}.about"}
    for entry in lobby["house_rules"]:
        needed |= {f"option.{entry['name']}.{option['name']}" for option in entry["options"]}
    assert set(labels) == needed
    assert all(fields(labels[key]) == fields(label) for key, label in english.items())
    assert code in client.get("/api/languages").json()


def test_the_command_offers_an_installed_plugin(tmp_path):
    record = tmp_path / "gofish_bluff-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: gofish-bluff\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[gofish_rules]\nbluff = gofish_bluff\n")
    path = [tmp_path, ROOT / "examples/gofish-bluff/src", ROOT / "src"]
    with subprocess.Popen(
        [sys.executable, "-m", "web_table", "--port=0", f"--saves={tmp_path / 'saves'}"],
        cwd=ROOT / "examples",
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = re.search(r"http://127\S+", server.stdout.readline())[0]
            form = FORM | {"bot": "sceptic", "house_rules": [{"name": "bluff"}]}
            answer = httpx.post(f"{url}api/games", json=form, timeout=120, trust_env=False)
        finally:
            server.kill()
    assert "challenge" in answer.json()["how_to_play"]


def test_a_save_of_release_0_2_0_opens_and_plays_on(client, game):
    url, _, file = game
    shutil.copy(Path(__file__).with_name("web-table-0.2.json"), file)
    view = client.get(url).json()
    assert (view["names"], view["move"], view["bot"]) == (["Zoë", "Otter", "Heron"], 8, "expert")
    assert view["form"]["house_rules"][1] == {"name": "refill", "options": {"cards": 3}}
    assert client.post(f"{url}/my-move", json=bare(view["legal_actions"][0])).json()["move"] == 9
