"""The library as a stranger gets it: built, installed in a clean environment, and typed."""

import shutil
import subprocess
import sys
import tomllib
import venv
import zipapp
from pathlib import Path

import pytest
from helpers import ROOT, python

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("packaging")]
MATCH = "match expert forgetful --games 4 --rules kids --seed 1"
RESUME_A_CHALLENGE = """
import random, gofish_rules as gf
from gofish_rules import bots

state, rng = gf.new_game(3, gf.house_rules("bluff", "pairs"), seed=1), random.Random(1)
while "challenge" not in [action.kind for action in state.legal_actions]:
    state = gf.apply(state, rng.choice(state.legal_actions))
gf.save(state, "game.json")
assert (resumed := gf.load("game.json")) == state
while not resumed.is_over:
    resumed = gf.apply(resumed, bots.create("sceptic").choose(resumed.view(resumed.to_act), rng))
print(len(resumed.books))
"""
GAME = Path(__file__).with_name("packaged_game.py")
USE_THE_EXTRAS = """
import gymnasium
from gofish_rules import arena, bots, fast, learning, pettingzoo, testing

assert fast.simulate(["forgetful"] * 2, games=10).finished.all()
gymnasium.make("gofish_rules/GoFish-v0").reset(seed=1)
env = pettingzoo.env(2)
env.reset(seed=1)
env.step(env.last()[0]["action_mask"].argmax())
testing.check_variant("kids", games=1)
testing.states().example()
arena.match([lambda: bots.Listener(), "random"], games=4, jobs=2, progress=True)
"""


def run(*command, cwd, status=0):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, input="")
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def installed(folder, *what):
    venv.create(folder / "env", with_pip=True)
    run(folder / "env/bin/pip", "install", *what, cwd=folder)
    return folder / "env/bin"


def assert_it_plays(programs, folder):
    gofish = programs / "gofish"
    assert "Saved. To go on" in run(gofish, "play", "--save", "mine.json", cwd=folder)
    assert "4 games" in run(gofish, *MATCH.split(), "--jobs", "2", cwd=folder)
    assert "moves shorter" in run(gofish, "study", "pairs", "--games=40", "--seed=1", cwd=folder)


def test_the_sdist_builds_a_wheel_that_finds_an_installed_plugin(tmp_path):
    python(
        "-m", "build", "--outdir", tmp_path, ROOT, check=True
    )  # the wheel is built from the sdist
    programs = installed(tmp_path, *tmp_path.glob("*.whl"), ROOT / "examples/gofish-bluff")
    gofish = programs / "gofish"
    assert_it_plays(programs, tmp_path)
    assert list(tmp_path.glob("env/lib/*/site-packages/gofish_rules/py.typed"))

    assert "bluff  (gofish-bluff 0.1.0)" in run(gofish, "plugins", cwd=tmp_path)
    assert run(programs / "python", "-c", RESUME_A_CHALLENGE, cwd=tmp_path) == "26\n"
    assert "Unfinished" in run(gofish, "replay", "game.json", cwd=tmp_path)
    assert (
        "needs the plugin 'bluff'"
        in python("-m", "gofish_rules", "replay", tmp_path / "game.json").stderr
    )

    for extra, flag in ("fast", "--fast"), ("plot", "--plot=wins.png"):
        assert f"the {extra!r} extra" in run(gofish, *MATCH.split(), flag, cwd=tmp_path, status=2)
    importing = programs / "python", "-c", "import gofish_rules.pettingzoo"
    assert "the 'pettingzoo' extra" in run(*importing, cwd=tmp_path, status=1)


def test_a_game_runs_as_a_zipapp_and_frozen_by_pyinstaller_with_its_plugin(tmp_path):
    expected, bluff = python(GAME, check=True).stdout + "bluff\n", ROOT / "examples/gofish-bluff"
    programs = installed(tmp_path, "babel", "pyinstaller")  # Babel can't read its data in a zip

    run(programs / "pip", "install", "--target", "app", ROOT, bluff, cwd=tmp_path)
    shutil.copy(GAME, tmp_path / "app/__main__.py")
    zipapp.create_archive(tmp_path / "app", tmp_path / "game.pyz")
    shutil.rmtree(tmp_path / "app")
    assert run(programs / "python", "game.pyz", "bluff", cwd=tmp_path) == expected

    run(programs / "pip", "install", ROOT, bluff, cwd=tmp_path)
    run(programs / "pyinstaller", shutil.copy(GAME, tmp_path / "game.py"), cwd=tmp_path)
    shutil.rmtree(tmp_path / "env")
    assert run(tmp_path / "dist/game/game", "bluff", cwd=tmp_path) == expected


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="the oldest NumPy has no wheel for it")
def test_it_works_with_the_lowest_versions_that_it_allows(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = "testing", "fast", "pettingzoo", "languages", "plot"
    needs = [need for extra in extras for need in project["optional-dependencies"][extra]]
    lowest = {need.replace(">=", "==") for need in project["dependencies"] + needs}
    programs = installed(tmp_path, ROOT, *lowest)
    assert run(programs / "python", GAME, cwd=tmp_path) == python(GAME).stdout
    run(programs / "python", "-c", USE_THE_EXTRAS, cwd=tmp_path)
    assert "4 games" in run(programs / "gofish", *MATCH.split(), "--plot=wins.png", cwd=tmp_path)


def test_it_installs_from_git(tmp_path):
    shutil.copytree(ROOT / "src", (clone := tmp_path / "clone") / "src")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in ["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]:
        run("git", *command, cwd=clone)
    programs = installed(tmp_path, f"git+{clone.as_uri()}")
    assert_it_plays(programs, tmp_path)


def test_importing_loads_nothing_heavier_than_attrs_and_pluggy():
    script = "import sys; a = set(sys.modules); import gofish_rules; "
    script += "print(*{m.split('.')[0] for m in set(sys.modules) - a} - sys.stdlib_module_names)"
    loaded = python("-c", script, check=True).stdout.split()
    assert set(loaded) == {"attr", "attrs", "pluggy", "gofish_rules"}


def test_a_users_program_and_the_readmes_example_type_check(tmp_path):
    program = Path(__file__).with_name("typed_user.py")
    example = (ROOT / "README.md").read_text().split("```python\n")[1].split("```")[0]
    (tmp_path / "readme.py").write_text(example)
    checked = python("-m", "mypy", "--strict", program, "readme.py", cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout
    python(program, check=True)
