"""A whole game in Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from websockets.sync.client import connect

OFFLINE = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
MIDDLE = """(() => {
    const element = document.querySelector(%s);
    if (!element?.checkVisibility() || element.closest('[data-settling]')) return null;
    element.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = element.getBoundingClientRect();
    return JSON.stringify([x + width / 2, y + height / 2].map(Math.round));
})()"""


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.tab = {"context": self.send("browsingContext.getTree")["contexts"][0]["context"]}

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, script):
        answer = self.send("script.evaluate", expression=script, target=self.tab, awaitPromise=True)
        return answer["result"].get("value")

    def wait_for(self, selector):
        """Return where an element is, once it can be tapped."""
        deadline = time.monotonic() + 60
        while not (spot := self.evaluate(MIDDLE % json.dumps(selector))):
            assert time.monotonic() < deadline, selector
            time.sleep(0.03)
        return json.loads(spot)

    def click(self, selector):
        x, y = self.wait_for(selector)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", actions=[mouse], **self.tab)


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox isn't installed")
    (tmp_path / "user.js").write_text(OFFLINE)
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port=0"]
    home = os.environ | {"HOME": str(tmp_path)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=home) as process:
        try:
            found = (re.search(r"ws://127\S+", line) for line in process.stderr)
            with connect(f"{next(filter(None, found))[0]}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_a_whole_game_in_firefox(firefox, server):
    clock = Path(__file__).with_name("clock.js").read_text()
    firefox.send("script.addPreloadScript", functionDeclaration=f"() => {{ {clock} }}")
    firefox.send(
        "browsingContext.navigate", url=f"{server.url}#new", wait="complete", **firefox.tab
    )
    for selector in "#more-rules summary", '[value="happy-families"]', "#deal":
        firefox.click(selector)
    while firefox.wait_for('#hint[aria-disabled="false"], #end[open]'):
        if firefox.evaluate("document.querySelector('#end').open"):
            break
        firefox.click("#hint")
        firefox.click("#asks .hinted")
    state = server.state_at(firefox.evaluate("location.href"))
    assert (state.is_over, len(state.books)) == (True, 11)
    assert firefox.evaluate("document.querySelectorAll('#log b').length") == state.move
