"""Every code block in the README and the manual runs, and the manual's lists are complete."""

import re
import shlex
import subprocess
import tomllib
from contextlib import nullcontext

import pytest
from helpers import PRESETS, ROOT, SHIPPED, gofish, python

from gofish_rules._core.hooks import HOOKS as CHECKS

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*/README.md")]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
NEXT = "-- next block --"


def page(name):
    return (ROOT / "docs" / name).read_text()


def run_command(line, folder):
    program, *arguments = shlex.split(line, comments=True)
    arguments = [re.sub(r"^\d{4,}$", "60", argument) for argument in arguments]  # fewer games
    if program == "gofish":
        plugin = ["--plugin", ROOT / "examples/gofish-bluff/src/gofish_bluff/rule.py"]
        plugin += ["--plugin", ROOT / "examples/gofish-bluff/src/gofish_bluff/bot.py"]
        found = {"PYTHONPATH": str(ROOT / "examples/gofish-bluff/src")}
        done = gofish(*arguments, *plugin * ("bluff" in line), cwd=folder, input="", env=found)
        assert done.returncode == 0, done.stderr
    elif program == "python":
        python(ROOT / arguments[0], *arguments[1:], cwd=folder, check=True)
    elif program == "make":  # these would start the tests again, or a server
        subprocess.run(["make", "--dry-run", *arguments], cwd=ROOT, check=True)
    else:  # test_packaging.py does the installing
        assert program in ("pip", "pytest")
        assert set(re.findall(r"\[(\w+)\]", line)) <= set(PROJECT["optional-dependencies"])


def scheduler_for(text):
    if "DASK_SCHEDULER_ADDRESS" not in text:
        return nullcontext()
    from dask.distributed import LocalCluster

    local = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=1, **local)


@pytest.mark.xdist_group("kernel")
@pytest.mark.parametrize(
    "path", [p for p in PAGES if "```" in p.read_text()], ids=lambda p: str(p.relative_to(ROOT))
)
def test_the_code_blocks_run_and_print_what_the_page_says(path, tmp_path):
    blocks = BLOCK.findall(path.read_text())
    assert 2 * len(blocks) == path.read_text().count("```")
    script = f"print({NEXT!r})\n".join(code * (kind == "python") for kind, _, code in blocks)
    (tmp_path / "page.py").write_text(script)
    with scheduler_for(script) as cluster:
        address = {"DASK_SCHEDULER_ADDRESS": cluster.scheduler_address} if cluster else {}
        done = python("page.py", cwd=tmp_path, env=address)
    assert done.returncode == 0, done.stderr
    printed = done.stdout.split(f"{NEXT}\n")
    for number, (kind, title, code) in enumerate(blocks):
        if title:
            (tmp_path / title).write_text(code)
        if kind == "text":
            assert printed[number - 1] == code
        elif kind == "toml":
            assert tomllib.loads(code)
        elif kind != "python":
            assert kind == "sh"
            for line in code.splitlines():
                run_command(line, tmp_path)


def test_the_catalogue_has_every_rule_and_preset():
    assert set(re.findall(r"^\| `([\w-]+)`", page("house-rules.md"), re.M)) == {*SHIPPED, *PRESETS}


def test_the_order_of_a_turn_has_every_hook_of_play():
    in_play = list(CHECKS)[list(CHECKS).index("gofish_targets") :]
    assert all(f"`{hook.removeprefix('gofish_')}`" in page("hooks.md") for hook in in_play)


@pytest.mark.parametrize("command", ["play", "match", "replay", "rules", "plugins", "check"])
def test_every_flag_is_documented(command):
    for flag in re.findall(r"--[\w-]+", gofish(command, "--help", check=True).stdout):
        assert flag in page("cli.md")


def test_the_changelog_has_this_version():
    assert f"## {PROJECT['version']}\n" in (ROOT / "CHANGELOG.md").read_text()
