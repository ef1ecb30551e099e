"""The browser table, in real Chromium."""

import json
import os
import re
import shutil
import subprocess
import sys
from random import Random

import pytest
from helpers import ROOT, at, random_game, rules_of
from playwright.sync_api import expect, sync_playwright

import gofish_rules as gf
from gofish_rules.text import Narrator

pytestmark = pytest.mark.xdist_group("browser")
NO_WAITING = "{ const later = setTimeout; window.setTimeout = (work) => later(work, 0); }"
MY_TURN = '#hand [aria-disabled="false"]'
GAME_ID = "7" * 32
expect.set_options(timeout=30_000)


class Server:
    def __init__(self, saves):
        self.saves, self.port = saves, 0
        self.start()

    def start(self):
        command = [
            sys.executable,
            "-m",
            "web_table",
            f"--port={self.port}",
            f"--saves={self.saves}",
        ]
        self.process = subprocess.Popen(command, cwd=ROOT / "examples", stdout=subprocess.PIPE)
        self.port = int(re.search(rb":(\d+)/", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}/"

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def url_of(self, state, name="Ann"):
        names = [name, "Otter", "Heron", "Puffin", "Turtle", "Seal"][: len(state.hands)]
        gf.save(state, self.saves / f"{GAME_ID}.json", meta={"names": names, "bot": "listener"})
        return f"{self.url}#{GAME_ID}"

    def state(self):
        (file,) = self.saves.glob("*.json")
        return gf.load(file)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium isn't installed")
    offline = ["--disable-background-networking", "--no-proxy-server"]
    offline.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=offline)


@pytest.fixture
def server(tmp_path):
    yield (server := Server(tmp_path))
    server.stop()


@pytest.fixture
def page(browser, server):
    context, problems = browser.new_context(reduced_motion="reduce"), []
    page = context.new_page()
    page.on("pageerror", problems.append)
    page.on("request", lambda sent: sent.url.startswith(server.url) or problems.append(sent.url))
    yield page
    context.close()
    assert not problems


def wait_for_my_turn(page):
    """Return whether the game goes on."""
    page.wait_for_selector(f"{MY_TURN}, #end[open]")
    return not page.locator("#end[open]").count()


def tap(card):
    card.click(position={"x": 8, "y": 30})


def test_a_whole_game_by_pointer_in_which_no_response_has_a_hidden_card(page, server):
    responses, rng = [], Random(1)
    page.add_init_script(NO_WAITING)
    page.on(
        "response", lambda response: "/api/games" in response.url and responses.append(response)
    )
    page.goto(server.url)
    page.get_by_label("Expert").check()
    page.get_by_role("button", name="Deal the cards").click()
    while wait_for_my_turn(page):
        tap(rng.choice(page.locator(MY_TURN).all()))
        rng.choice(page.locator("#asks button, .seat.askable").all()).click()

    game = list(gf.replay(server.state()))
    assert game[-1].is_over
    assert len(responses) == len(game)
    expect(page.locator("#standings .winner")).to_have_count(len(game[-1].winners))
    expect(page.locator("#log li")).to_have_count(game[-1].move)
    seed = json.loads(gf.dumps(game[-1]))["seed"]
    for response, state in zip(responses, game, strict=True):
        view, text = state.view(0), response.text()
        shown = {card for event in view.events for card in getattr(event, "cards", ())}
        sent = re.findall(r'{"rank":"(\w+)","suit":"(\w)"}', text)
        assert {gf.Card(*card) for card in sent} == shown
        assert seed not in text
        narrator = Narrator(view)
        assert not any(narrator.say(card) in text for card in set(state.rules.deck) - shown)


def test_a_whole_game_by_keyboard_alone(page, server):
    def tab_to(selector):
        for _ in range(40):
            if page.locator(f"{selector}:focus").count():
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reached {selector}")

    page.add_init_script(NO_WAITING)
    page.goto(server.url)
    tab_to('[value="pairs"]')
    page.keyboard.press("Space")
    expect(page.locator("#setup-rules")).to_contain_text("Two cards of a rank make a book")
    tab_to("#deal")
    page.keyboard.press("Enter")
    rng = Random(1)
    while wait_for_my_turn(page):
        tab_to(MY_TURN)
        page.keyboard.press("Enter")
        page.keyboard.press("Escape")
        assert not page.locator('[aria-pressed="true"]').count()
        page.keyboard.press("Enter")
        page.keyboard.press(rng.choice(page.locator(".askable kbd").all_inner_texts()))
    assert sum(server.state().scores) == 26
    page.keyboard.press("Enter")
    expect(page.locator("#setup")).to_be_visible()


def test_a_game_comes_back_after_a_restart(page, server):
    page.add_init_script(NO_WAITING)
    page.goto(server.url_of(gf.new_game(2, rules_of("schoolyard"), seed=1)))
    wait_for_my_turn(page)
    page.click("#hint")
    page.get_by_role("button", name="Ask everyone").click()
    wait_for_my_turn(page)
    table = page.inner_text("#hand"), page.inner_text("#log")
    server.stop()
    page.click("#hint")
    expect(page.locator("#problem")).to_contain_text("isn't answering")
    server.start()
    page.goto("about:blank")
    page.goto(server.url)
    wait_for_my_turn(page)
    assert (page.inner_text("#hand"), page.inner_text("#log")) == table


def test_a_second_tap_asks_the_only_opponent_and_a_lucky_fish_is_shown(page, server):
    page.emulate_media(reduced_motion="no-preference")
    page.goto(server.url_of(at("7 7 9 | 9", "7 7 9 9", "lucky-fish")))
    wait_for_my_turn(page)
    tap(page.locator("#hand button").first)
    expect(page.locator('#hand [aria-pressed="true"]')).to_have_count(2)
    tap(page.locator("#hand button").first)
    page.wait_for_function("() => document.querySelector('.flying')")
    page.wait_for_function("() => document.querySelector('#splash').textContent == 'Lucky fish!'")
    expect(page.locator("#live")).to_contain_text("Go fish!")
    assert server.state().actions == (gf.Ask(0, 1, "7"),)


def test_twenty_cards_fit_a_phone_and_a_name_stays_text(page, server):
    hand, name = "A A 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 K K", "<img src=x><b>Al</b>"
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(
        server.url_of(at(f"{hand} | A 2 | 3 4 | 5 6 | 7 8 | 9 K", "A 2 3 4 5 6 7 8 9 K"), name)
    )
    wait_for_my_turn(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for card in page.locator("#hand button").all():
        box = card.locator(".face").bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        assert card.bounding_box()["width"] >= 24
    expect(page.locator("#me")).to_contain_text(name)


def test_the_end_screen_tells_a_tie(page, server):
    games = (random_game(rules_of(), 3, seed)[-1] for seed in range(200))
    page.goto(server.url_of(next(game for game in games if game.winners == (0, 2))))
    expect(page.locator("#verdict")).to_have_text("A tie between you and Heron!")


def test_a_damaged_save_is_reported(page, server):
    (server.saves / f"{GAME_ID}.json").write_text("{")
    page.goto(f"{server.url}#{GAME_ID}")
    expect(page.get_by_role("alert")).to_contain_text("damaged")
