"""Every code block in the README and the manual runs, and the manual's lists are complete."""

import inspect
import json
import pkgutil
import re
import shlex
import subprocess
import tomllib
from contextlib import nullcontext

import attrs
import pytest
from helpers import PRESETS, ROOT, SHIPPED, gofish, python
from public_names import MODULES, members_of, names_in, signature

import gofish_rules as gf
from gofish_rules._cli.main import main
from gofish_rules._core.declarations import ONE_RULE, declaration_of
from gofish_rules._core.hookspecs import HOOKS

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*/README.md")]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
TESTED_ELSEWHERE = ("js", "console", "py")  # by other tests, or by hand where it needs torch
FLAG = re.compile(r"--\w[\w-]*")
NEXT = "-- next block --"


def page(name):
    return (ROOT / "docs" / name).read_text()


def call_of(method):
    return re.sub(r"\(self(, )?", "(", signature(method))


def run_command(line, folder):
    program, *arguments = shlex.split(line, comments=True)
    arguments = [re.sub(r"^\d{3,}$", "24", argument) for argument in arguments]  # fewer games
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


def as_case(path):
    """Pages that compile the kernel share one process. Those that run commands are slow."""
    text, marks = path.read_text(), []
    if re.search(r"fast=True|--fast|gofish_rules\.fast|vector_env|make_vec", text):
        marks += [pytest.mark.xdist_group("kernel"), pytest.mark.slow]
    if "```sh" in text or "check_variant" in text:
        marks.append(pytest.mark.slow)
    return pytest.param(path, marks=marks, id=str(path.relative_to(ROOT)))


@pytest.mark.parametrize("path", [as_case(path) for path in PAGES if "```" in path.read_text()])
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
        elif kind == "json":
            assert json.loads(code)
        elif kind not in ("python", *TESTED_ELSEWHERE):
            assert kind == "sh"
            for line in code.splitlines():
                run_command(line, tmp_path)


def test_the_catalogue_has_every_rule_and_preset():
    assert set(re.findall(r"^\| `([\w-]+)`", page("house-rules.md"), re.M)) == {*SHIPPED, *PRESETS}


def test_the_order_of_a_turn_has_every_hook_that_is_given_the_table():
    steps = page("hooks.md").partition("## The order of a turn")[2].partition("\n## ")[0]
    for name, hook in HOOKS.items():
        if "table" in inspect.signature(hook).parameters:
            assert f"`{name.removeprefix('gofish_')}`" in steps


def test_the_page_of_hooks_has_each_signature_and_says_which_hooks_are_shared():
    text = page("hooks.md")
    said_to_be_shared = re.search(r"Of the dozen,(.*?) are shared", text, re.DOTALL)[1]
    for name, hook in HOOKS.items():
        start = f"`{name}{call_of(hook)}`"
        (entry,) = re.findall(rf"{re.escape(start)}.*(?:\n  .*)*", text)
        is_marked = "*Shared.*" in entry or f"`{name[7:]}`" in said_to_be_shared
        assert is_marked == (declaration_of(hook).merge is not ONE_RULE), name


def test_the_page_of_hooks_has_every_member_of_the_table_and_every_event():
    on_table, _, on_events = page("hooks.md").partition("## The table")[2].partition("## Events")
    for name, member in members_of(gf.Table).items():
        assert f"`{name}{call_of(member) if inspect.isfunction(member) else ''}`" in on_table
    for name, cls in names_in("gofish_rules.events").items():
        (row,) = re.findall(rf"^\|[^|]*(?<!of )`{name}`[^|]*\|.*", on_events, re.M) or [on_events]
        own = attrs.fields_dict(cls)
        assert f"`{name}`" in row
        assert all(f"`{field}`" in row or "Those of `Moved`" in row for field in own), name


def test_the_map_of_the_api_has_only_real_names_and_every_module_is_in_the_reference():
    text = page("api.md")
    for name in re.findall(r"`([\w.]+)`", "".join(re.findall(r"^\|.*", text, re.MULTILINE))):
        assert pkgutil.resolve_name(f"gofish_rules.{name}")
    assert set(re.findall(r"^::: (.+)", text, re.M)) == set(MODULES) - {"gofish_rules.variants"}


def test_the_index_of_recipes_has_every_hook():
    index = page("hooks.md").partition("## The dozen")[0]
    assert [name for name in HOOKS if f"`{name.removeprefix('gofish_')}`" not in index] == []


@pytest.mark.parametrize(
    "command",
    ["play", "match", "compare", "study", "replay", "rules", "plugins", "schema", "check"],
)
def test_every_flag_is_documented_under_its_command(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    for_all, *sections = re.split(r"^## ", page("cli.md"), flags=re.MULTILINE)
    (own,) = [text for text in sections if command in re.findall(r"\w+", text.partition("\n")[0])]
    flags = set(FLAG.findall(capsys.readouterr().out))
    assert flags - set(FLAG.findall(BLOCK.sub("", for_all + own))) == set()


def test_the_changelog_has_this_version():
    assert f"## {PROJECT['version']}\n" in (ROOT / "CHANGELOG.md").read_text()
