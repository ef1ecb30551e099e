import os
import secrets
import shutil
import socket
import threading
from pathlib import Path

import attrs
import gofish_bluff
import pytest
import uvicorn
from helpers import at, rule
from literature import Literature
from playwright.sync_api import expect, sync_playwright
from web_table.lobby import OPPONENTS
from web_table.server import create_app

import gofish_rules as gf


@attrs.frozen
class Knock(gf.Action):
    words = "Knock"


KNOCKING = rule(
    "knocking",
    __doc__="Anyone may knock on the table, at any moment.",
    gofish_types=lambda self: [Knock],
    gofish_interrupts=lambda self, view: [Knock(view.seat)],
    gofish_perform=lambda self, table, action: table.remember("knocked", True),
)
CATALOG = gf.Catalog(gofish_bluff, Literature, type(KNOCKING), installed=False)
POLL = 25  # milliseconds
expect.set_options(timeout=60_000)


class Server:
    """The table, on a thread of the test process."""

    catalog = CATALOG

    def __init__(self, saves):
        self.saves, self.port = saves, 0
        self.app = create_app(saves, CATALOG)
        self.start()

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.uvicorn = uvicorn.Server(uvicorn.Config(self.app, log_config=None, ws="none"))
        self.thread = threading.Thread(target=self.uvicorn.run, args=([listener],))
        self.thread.start()

    def stop(self):
        self.uvicorn.should_exit = True
        self.thread.join()

    def add(self, state, name="Ann", bot="listener"):
        """Save a game as the table does, and return its address."""
        game_id = secrets.token_hex(16)
        meta = {"names": [name, *OPPONENTS][: len(state.hands)], "bot": bot}
        gf.save(state, self.saves / f"{game_id}.json", meta=meta)
        return f"{self.url}#{game_id}"

    def state_at(self, url):
        return gf.load(self.saves / f"{url[-32:]}.json", catalog=CATALOG)


class Table:
    """One tab, and what a player does in it."""

    playable = '#hand [aria-disabled="false"]'

    def __init__(self, page, server):
        self.page, self.server = page, server
        page.set_default_timeout(60_000)

    def __call__(self, selector):
        return self.page.locator(selector)

    @property
    def state(self):
        return self.server.state_at(self.page.url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def open(self, state, **meta):
        url = self.server.add(state, **meta)
        self.page.goto(url)
        # The page is shared, and its closed end screen still has the last test's verdict.
        self.page.evaluate("document.querySelector('#end:not([open]) #verdict')?.replaceChildren()")
        self.page.wait_for_function("id => localStorage.game === id", arg=url[-32:], polling=POLL)
        self.wait_for_my_turn()
        return url

    def open_sheet(self):
        self.page.goto(f"{self.server.url}#new")
        self.wait_for_sheet()

    def wait_for_sheet(self):
        self.page.wait_for_selector("#setup")
        expect(self("#setup-rules")).not_to_be_empty()

    def deal(self):
        self("#deal").click()
        self.page.wait_for_selector("#game")
        self.wait_for_my_turn()
        return self.page.url

    def wait_for_my_turn(self):
        """Return whether the game goes on."""
        ready = """() => !document.querySelector('[data-settling]')
            && document.querySelector('#game:not([hidden]) #hint[aria-disabled=false], #end[open]')
                ?.id"""
        return self.page.wait_for_function(ready, polling=POLL).json_value() == "hint"

    def tap_card(self, group):
        self(f'#hand [data-group="{group}"]').first.click(position={"x": 8, "y": 20})

    def ask(self, name, group):
        self.tap_card(group)
        self.button(f"Ask {name}").click()

    def new_tab(self):
        """Open another tab. A test that changes the page for good uses one."""
        return Table(self.page.context.new_page(), self.server)

    def fall_behind(self):
        """Open a game, and ask Otter for sevens in another tab."""
        url = self.open(at("7 9 | 7 9 K | 9 K", "7 7 9 K K"))
        other = self.new_tab()
        other.page.goto(url)
        other.wait_for_my_turn()
        other.ask("Otter", "7")
        other.wait_for_my_turn()

    def reset(self):
        """Stop whatever is going on, by opening a game that waits, and forget all games."""
        self.page.unroute_all(behavior="ignoreErrors")
        if self.page.url.startswith(self.server.url):
            self.page.evaluate("clock.patience = 10; clock.release()")
            self.open(at("7 7 | 7 7"))
            self("details").evaluate_all("all => all.forEach(details => details.open = false)")
            self.page.evaluate("localStorage.clear()")

    def hold_time(self):
        self.page.evaluate("clock.hold()")

    def release_time(self):
        self.page.evaluate("clock.release()")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.xdist_group("browser"))
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium isn't installed")
    offline = ["--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
    offline.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=offline)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("saves"))
    yield server
    server.stop()


@pytest.fixture(scope="package")
def page(browser):
    """One tab for all the tests, since loading the page costs more than most of them."""
    context = browser.new_context(locale="en-GB")
    context.add_init_script(path=Path(__file__).with_name("clock.js"))
    return context.new_page()


@pytest.fixture
def table(page, server):
    """The tab, with nothing remembered. No script may fail, or reach for another server."""
    problems = []
    listeners = {
        "weberror": lambda error: problems.append(error.error),
        "request": lambda sent: sent.url.startswith(server.url) or problems.append(sent.url),
    }
    for event, listener in listeners.items():
        page.context.on(event, listener)
    page.set_viewport_size({"width": 800, "height": 640})
    page.emulate_media(reduced_motion="reduce")
    table = Table(page, server)
    yield table

    for event, listener in listeners.items():
        page.context.remove_listener(event, listener)
    for other in page.context.pages[1:]:
        other.close()
    table.reset()
    assert not problems
